#include "scene/shader/translator.h"

#include <stdlib.h>

static guint n_made, n_refusals;

DioTranslation *dio_translation_new_empty(void)
{
    DioTranslation *self = g_atomic_rc_box_new0(DioTranslation);

    self->serial = (guint64) g_atomic_int_add(&n_made, 1) + 1;
    return self;
}

DioTranslation *dio_translation_new_failed(int shader, const char *message)
{
    DioTranslation *self = dio_translation_new_empty();

    self->n_errors = 1;
    self->errors = g_new(DioGlslError, 1);
    self->errors[0] = (DioGlslError){shader, 0, g_strdup(message)};
    return self;
}

static void read_variable(GVariant *variant, DioGlslVariable *out)
{
    g_autoptr(GVariant) initial = NULL;
    gsize count;

    g_variant_get(variant, DIO_GLSL_VARIABLE_FORMAT, &out->name, &out->type, &out->scalar,
                  &out->columns, &out->rows, &out->length, &initial, &out->location, &out->is_used,
                  &out->is_built_in, &out->symbol);
    const double *numbers = g_variant_get_fixed_array(initial, &count, sizeof *numbers);
    if (count == dio_glsl_variable_count_numbers(out))
        out->initial = g_memdup2(numbers, count * sizeof *numbers);
}

static DioGlslVariable *read_variables(GVariant *list, guint *count)
{
    *count = g_variant_n_children(list);
    DioGlslVariable *variables = g_new0(DioGlslVariable, *count);

    for (guint i = 0; i < *count; i++) {
        g_autoptr(GVariant) variant = g_variant_get_child_value(list, i);
        read_variable(variant, &variables[i]);
    }
    return variables;
}

DioTranslation *dio_translation_new_from_reply(GBytes *reply)
{
    g_autoptr(GVariant) all =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(DIO_REPLY_TYPE), reply, FALSE));
    g_autoptr(GVariant) errors = NULL, uniforms = NULL, attributes = NULL, stages = NULL;
    DioTranslation *self = dio_translation_new_empty();

    g_variant_get(all, "(****yuu)", &errors, &uniforms, &attributes, &stages, &self->uv_sets,
                  &self->input, &self->output);
    self->n_errors = g_variant_n_children(errors);
    self->errors = g_new0(DioGlslError, self->n_errors);
    for (guint i = 0; i < self->n_errors; i++)
        g_variant_get_child(errors, i, DIO_GLSL_ERROR_TYPE, &self->errors[i].shader,
                            &self->errors[i].line, &self->errors[i].message);
    self->uniforms = read_variables(uniforms, &self->n_uniforms);
    self->attributes = read_variables(attributes, &self->n_attributes);

    for (guint i = 0; i < MIN(g_variant_n_children(stages), DIO_N_GLSL_STAGES); i++) {
        DioGlslCode *code = &self->stages[i];
        g_variant_get_child(stages, i, DIO_GLSL_CODE_TYPE, &code->text, &code->extensions,
                            &code->traits, &code->coordinates);
        if (!*code->text)
            g_clear_pointer(&code->text, g_free);
        self->traits |= code->traits;
    }
    return self;
}

DioTranslation *dio_translation_ref(DioTranslation *self)
{
    return g_atomic_rc_box_acquire(self);
}

void dio_glsl_variable_clear(DioGlslVariable *self)
{
    g_free(self->name);
    g_free(self->type);
    g_free(self->initial);
    g_free(self->symbol);
}

static void free_variables(DioGlslVariable *variables, guint count)
{
    for (guint i = 0; i < count; i++)
        dio_glsl_variable_clear(&variables[i]);
    g_free(variables);
}

static void clear(gpointer data)
{
    DioTranslation *self = data;

    for (guint i = 0; i < self->n_errors; i++)
        g_free(self->errors[i].message);
    g_free(self->errors);
    free_variables(self->uniforms, self->n_uniforms);
    free_variables(self->attributes, self->n_attributes);
    for (guint i = 0; i < DIO_N_GLSL_STAGES; i++) {
        g_free(self->stages[i].text);
        g_free(self->stages[i].extensions);
    }
    g_free(self->refusal);
}

void dio_translation_unref(DioTranslation *self)
{
    g_atomic_rc_box_release_full(self, clear);
}

gboolean dio_translation_has_failed(const DioTranslation *self)
{
    return self->n_errors > 0 || dio_translation_get_refusal(self);
}

gboolean dio_translation_is_empty(const DioTranslation *self)
{
    return self->n_errors == 0 && !self->stages[DIO_GLSL_VERTEX].text &&
           !self->stages[DIO_GLSL_FRAGMENT].text;
}

static int compare_name(gconstpointer name, gconstpointer variable)
{
    return strcmp(name, ((const DioGlslVariable *) variable)->name);
}

const DioGlslVariable *dio_translation_find_uniform(const DioTranslation *self, const char *name)
{
    if (self->n_uniforms == 0)
        return NULL;
    return bsearch(name, self->uniforms, self->n_uniforms, sizeof *self->uniforms, compare_name);
}

const DioGlslVariable *dio_translation_find_element(const DioTranslation *self, const char *name,
                                                    guint *index)
{
    const char *bracket = g_str_has_suffix(name, "]") ? strrchr(name, '[') : NULL;
    const DioGlslVariable *found = dio_translation_find_uniform(self, name);

    *index = 0;
    if (found || !bracket)
        return found;

    g_autofree char *array = g_strndup(name, bracket - name);
    const guint64 number = g_ascii_strtoull(bracket + 1, NULL, 10);
    found = dio_translation_find_uniform(self, array);
    if (!found || number >= found->length)
        return NULL;
    *index = (guint) number;
    return found;
}

void dio_translation_refuse(DioTranslation *self, const char *message)
{
    char *copy = g_utf8_make_valid(message, -1);

    if (g_atomic_pointer_compare_and_exchange(&self->refusal, NULL, copy))
        g_atomic_int_inc(&n_refusals);
    else
        g_free(copy);
}

const char *dio_translation_get_refusal(const DioTranslation *self)
{
    return g_atomic_pointer_get((char **) &self->refusal);
}

guint dio_count_refusals(void)
{
    return g_atomic_int_get(&n_refusals);
}
