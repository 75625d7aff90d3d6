#include "translator/unit.h"

#include "translator/tokens.h"

#define MAX_ERRORS 50
#define MAX_MESSAGE_LENGTH 400

static void clear_error(gpointer error)
{
    g_free(((DioGlslError *) error)->message);
}

static GArray *variables_new(void)
{
    GArray *variables = g_array_new(FALSE, FALSE, sizeof(DioGlslVariable));

    g_array_set_clear_func(variables, (GDestroyNotify) dio_glsl_variable_clear);
    return variables;
}

void dio_glsl_unit_init(DioGlslUnit *self, GVariant *request)
{
    g_autoptr(GVariantIter) sources = NULL;
    DioGlslLayout *layout = &self->layout;

    *self = (DioGlslUnit){
        .sources = g_array_new(FALSE, FALSE, sizeof(DioGlslSource)),
        .errors = g_array_new(FALSE, FALSE, sizeof(DioGlslError)),
        .uniforms = variables_new(),
        .attributes = variables_new(),
    };
    g_array_set_clear_func(self->errors, clear_error);
    g_variant_get(request, DIO_REQUEST_TYPE, &sources, &layout->input, &layout->output,
                  &layout->max_vertices);
    layout->input = MIN(layout->input, DIO_GLSL_TRIANGLES_ADJACENCY);
    layout->output = MIN(layout->output, DIO_GLSL_TRIANGLES);
    for (DioGlslSource source; g_variant_iter_next(sources, "(iu^&ay^&ay)", &source.index,
                                                   &source.stage, &source.defines, &source.text);)
        g_array_append_val(self->sources, source);
}

void dio_glsl_unit_clear(DioGlslUnit *self)
{
    g_array_unref(self->sources);
    g_array_unref(self->errors);
    g_array_unref(self->uniforms);
    g_array_unref(self->attributes);
    for (guint i = 0; i < DIO_N_GLSL_STAGES; i++) {
        g_free(self->stages[i].text);
        g_free(self->stages[i].extensions);
    }
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(((const DioGlslVariable *) a)->name, ((const DioGlslVariable *) b)->name);
}

static GVariant *write_variables(GArray *variables, gboolean has_failed)
{
    GVariantBuilder list;

    g_array_sort(variables, compare_names);
    g_variant_builder_init(&list, G_VARIANT_TYPE("a" DIO_GLSL_VARIABLE_TYPE));
    for (guint i = 0; i < variables->len && !has_failed; i++) {
        const DioGlslVariable *one = &g_array_index(variables, DioGlslVariable, i);
        GVariant *initial = g_variant_new_fixed_array(
            G_VARIANT_TYPE_DOUBLE, one->initial,
            one->initial ? dio_glsl_variable_count_numbers(one) : 0, sizeof(double));
        g_variant_builder_add(&list, DIO_GLSL_VARIABLE_FORMAT, one->name, one->type, one->scalar,
                              one->columns, one->rows, one->length, initial, one->location,
                              one->is_used, one->is_built_in, one->symbol);
    }
    return g_variant_builder_end(&list);
}

GVariant *dio_glsl_unit_to_reply(DioGlslUnit *self)
{
    const gboolean has_failed = self->errors->len > 0;
    GVariantBuilder errors, stages;

    g_variant_builder_init(&errors, G_VARIANT_TYPE("a" DIO_GLSL_ERROR_TYPE));
    for (guint i = 0; i < self->errors->len; i++) {
        const DioGlslError *error = &g_array_index(self->errors, DioGlslError, i);
        g_variant_builder_add(&errors, DIO_GLSL_ERROR_TYPE, error->shader, error->line,
                              error->message);
    }
    g_variant_builder_init(&stages, G_VARIANT_TYPE("a" DIO_GLSL_CODE_TYPE));
    for (guint i = 0; i < DIO_N_GLSL_STAGES && !has_failed; i++) {
        const DioGlslCode *code = &self->stages[i];
        g_variant_builder_add(&stages, DIO_GLSL_CODE_TYPE, code->text ? code->text : "",
                              code->text ? code->extensions : "", code->traits, code->coordinates);
    }
    return g_variant_new(
        "(****yuu)", g_variant_builder_end(&errors), write_variables(self->uniforms, has_failed),
        write_variables(self->attributes, has_failed), g_variant_builder_end(&stages),
        self->uv_sets, self->layout.input, self->layout.output);
}

gboolean dio_glsl_unit_has_stage(const DioGlslUnit *self, DioGlslStage stage)
{
    for (guint i = 0; i < self->sources->len; i++)
        if (g_array_index(self->sources, DioGlslSource, i).stage == stage)
            return TRUE;
    return FALSE;
}

G_GNUC_PRINTF(3, 0)
static void add_error(DioGlslUnit *self, DioGlslError error, const char *format, va_list arguments)
{
    if (self->errors->len >= MAX_ERRORS)
        return;

    g_autofree char *message = g_strdup_vprintf(format, arguments);
    error.message = g_utf8_make_valid(message, (gssize) MIN(strlen(message), MAX_MESSAGE_LENGTH));
    g_array_append_val(self->errors, error);
}

gboolean dio_glsl_unit_fail(DioGlslUnit *self, int shader, guint line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    add_error(self, (DioGlslError){shader, line}, format, arguments);
    va_end(arguments);
    return FALSE;
}

/* 0 if @text does not have it. */
static guint find_line(const char *text, const char *word)
{
    g_autoptr(GArray) tokens = dio_tokens_new(text);

    for (const DioToken *token = dio_tokens_first(tokens); token->length; token++)
        if (dio_token_is(token, word))
            return token->line;
    return 0;
}

gboolean dio_glsl_unit_fail_at(DioGlslUnit *self, DioGlslStage stage, const char *word,
                               const char *format, ...)
{
    DioGlslError error = {-1};
    va_list arguments;

    for (guint i = 0; i < self->sources->len && !error.line && self->errors->len < MAX_ERRORS;
         i++) {
        const DioGlslSource *source = &g_array_index(self->sources, DioGlslSource, i);
        if (source->stage != stage)
            continue;
        error.line = word ? find_line(source->text, word) : 0;
        if (error.line || error.shader < 0)
            error.shader = source->index;
    }
    va_start(arguments, format);
    add_error(self, error, format, arguments);
    va_end(arguments);
    return FALSE;
}
