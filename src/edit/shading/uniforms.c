#include "edit/shading/uniforms.h"

#include "edit/state/state-edit.h"
#include "edit/state/value-edit.h"
#include "scene/shader/job.h"

#include <glib/gi18n-lib.h>

/* Of a DioMat4. */
#define COLUMN_LENGTH 4

static void read_numbers(DioUniformType type, const double *numbers, DioValue *value)
{
    guint columns, rows;

    dio_uniform_type_get_shape(type, &columns, &rows);
    for (guint i = 0; i < columns * rows; i++) {
        const double number = isfinite(numbers[i]) ? numbers[i] : 0;

        if (columns == 1)
            dio_value_set_component(value, i, number);
        else
            value->numbers[i / rows * COLUMN_LENGTH + i % rows] = number;
    }
}

DioObject *dio_uniform_new(const char *name, DioUniformType type, guint length,
                           const double *numbers)
{
    DioObject *self = dio_object_new(&dio_uniform_type);
    guint columns, rows;

    self->name = g_strdup(name);
    dio_object_set_named(self, "value-type", &DIO_VALUE(ENUM, .integer = type));
    dio_uniform_type_get_shape(type, &columns, &rows);

    const DioKind kind = dio_object_get_kind(self, dio_object_find_field(self, "value"));
    g_autoptr(GByteArray) elements = g_byte_array_new();
    DioValue value;
    for (gsize i = 0; i < MAX(length, 1); i++) {
        dio_value_init(&value, kind, FALSE);
        if (numbers)
            read_numbers(type, numbers + i * columns * rows, &value);
        g_byte_array_append(elements, (const guint8 *) value.numbers, dio_kind_size(kind));
    }

    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(g_steal_pointer(&elements));
    if (length > 0)
        dio_object_set_named(self, "elements", &(DioValue){kind, TRUE, .array = bytes});
    else
        dio_object_set_named(self, "value", &value);
    return self;
}

DioUniformType dio_uniform_type_for(const DioGlslVariable *declared)
{
    static const DioUniformType scalars[] = {
        [DIO_GLSL_FLOAT] = DIO_UNIFORM_FLOAT, [DIO_GLSL_DOUBLE] = DIO_UNIFORM_FLOAT,
        [DIO_GLSL_INT] = DIO_UNIFORM_INT,     [DIO_GLSL_UINT] = DIO_UNIFORM_UINT,
        [DIO_GLSL_BOOL] = DIO_UNIFORM_BOOL,   [DIO_GLSL_SAMPLER] = DIO_UNIFORM_SAMPLER,
    };
    g_autofree char *name = g_ascii_strdown(declared->name, -1);

    for (DioUniformType type = DIO_UNIFORM_MAT2; type <= DIO_UNIFORM_MAT4X3; type++) {
        guint columns, rows;
        dio_uniform_type_get_shape(type, &columns, &rows);
        if (columns == declared->columns && rows == declared->rows)
            return type;
    }

    /* Each scalar is followed by its vectors. */
    const DioUniformType type = scalars[declared->scalar] + declared->rows - 1;
    return type == DIO_UNIFORM_VEC4 && (strstr(name, "color") || strstr(name, "colour"))
               ? DIO_UNIFORM_COLOR
               : type;
}

static gboolean check_name(const DioObject *variable, GError **error)
{
    /* A uniform may be a member of a struct, as "lamps[1].color" is. */
    const char *pattern = variable->type == &dio_uniform_type
                              ? "^[A-Za-z_]\\w*(\\[\\d+\\]|\\.[A-Za-z_]\\w*)*$"
                              : "^[A-Za-z_]\\w*$";
    const char *name = variable->name ? variable->name : "";

    return (g_str_is_ascii(name) &&
            g_regex_match_simple(pattern, name, G_REGEX_DOLLAR_ENDONLY, 0)) ||
           dio_fail(error, DIO_ERROR_VALUE,
                    _("“%s” is no name in GLSL, which takes letters, digits and _, and no digit "
                      "first"),
                    name);
}

static gboolean put(DioDocument *self, gpointer holder, DioObject *variable, GError **error)
{
    DioStateSet *set = dio_edit_ensure_state(self, holder, error);
    return set && dio_edit_put_attribute(self, set, variable, 0, error);
}

gboolean dio_edit_add_variable(DioDocument *self, const GPtrArray *holders, DioObject *variable,
                               GError **error)
{
    g_autofree char *label = g_strdup_printf(_("Add %s"), _(variable->type->label));
    gboolean succeeded = check_name(variable, error);

    dio_document_begin(self, label);
    for (guint i = 0; succeeded && i < holders->len; i++)
        succeeded = put(self, holders->pdata[i], variable, error);
    return dio_document_end(self, succeeded);
}

gboolean dio_uniform_sets(gconstpointer attribute, const DioGlslVariable *declared)
{
    const DioObject *object = attribute;

    if (object->type != &dio_uniform_type || !object->name ||
        !g_str_has_prefix(object->name, declared->name))
        return FALSE;

    const char *rest = object->name + strlen(declared->name);
    return !*rest || (*rest == '[' && declared->length > 0);
}

gboolean dio_state_lacks_uniform(const DioState *state, const DioGlslVariable *declared)
{
    for (guint i = 0; i < state->n_settings; i++)
        if (dio_uniform_sets(state->settings[i].attribute, declared))
            return FALSE;
    return declared->is_used && !declared->is_built_in;
}

/* What sets the program; if that is in a proxy's file, the proxy. Borrowed. */
static gpointer find_holder(DioDocument *self, const DioExplanation *site)
{
    const DioClaim *claim = dio_explanation_get_winner(site, dio_entry_of(&dio_program_type, 0));
    const DioPath *path = site->path;

    if (dio_document_owns(self, claim->offer.holder))
        return (gpointer) claim->offer.holder;
    while (!dio_document_owns(self, dio_path_get_node(path)))
        path = path->parent;
    return dio_path_get_node(path);
}

/* One that is only muted must not be replaced. */
static gboolean is_claimed(const DioExplanation *site, const DioGlslVariable *declared)
{
    guint n_claims = 0;

    dio_explanation_get_claims(site, dio_entry_of_name(&dio_uniform_type, declared->name),
                               &n_claims);
    return n_claims > 0;
}

gboolean dio_edit_add_needed_uniforms(DioDocument *self, const DioExplanation *site,
                                      const char *name, GError **error)
{
    g_autoptr(DioTranslation) translation = dio_state_translate_program(&site->state);
    g_autoptr(GPtrArray) uniforms = dio_objects_new();
    gboolean succeeded = TRUE;

    if (!translation || translation->n_errors > 0)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("Only a program that is in effect and has no errors says what it needs"));
    for (guint i = 0; i < translation->n_uniforms; i++) {
        const DioGlslVariable *declared = &translation->uniforms[i];

        if (dio_state_lacks_uniform(&site->state, declared) && !is_claimed(site, declared) &&
            (!name || g_str_equal(name, declared->name)))
            g_ptr_array_add(uniforms,
                            dio_uniform_new(declared->name, dio_uniform_type_for(declared),
                                            declared->length, declared->initial));
    }
    if (uniforms->len == 0)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("Every uniform that “%s” reads is set, or muted"),
                        dio_object_get_label(dio_site_get_program(site)));

    gpointer holder = find_holder(self, site);
    dio_document_begin(self, _("Add Needed Uniforms"));
    for (guint i = 0; succeeded && i < uniforms->len; i++)
        succeeded = put(self, holder, uniforms->pdata[i], error);
    return dio_document_end(self, succeeded);
}
