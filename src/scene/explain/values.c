#include "scene/explain/values.h"

#include "scene/explain/describe.h"
#include "scene/shader/shader.h"
#include "scene/state/attributes.h"
#include "scene/state/physical-material.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

/* Numbers of a uniform that are shown. */
#define MAX_NUMBERS 9

/* Takes @item, and leaves out an empty one. */
static void append(GString *text, char *item)
{
    if (*item)
        g_string_append_printf(text, "%s%s", text->len ? " · " : "", item);
    g_free(item);
}

static char *describe_named_field(const DioObject *object, const char *name)
{
    return dio_describe_field(object, dio_object_find_field(object, name));
}

static char *describe_numbers(const DioUniform *uniform)
{
    GString *text = g_string_new(NULL);
    guint columns, rows;

    dio_uniform_type_get_shape((DioUniformType) uniform->type, &columns, &rows);

    const gsize count = (gsize) dio_uniform_count_values(uniform) * columns * rows;
    for (guint i = 0; i < MIN(count, MAX_NUMBERS); i++) {
        g_autofree char *number = dio_describe_number(
            dio_uniform_get_number(uniform, i / (columns * rows), i / rows % columns, i % rows),
            DIO_UNIT_NONE);
        g_string_append_printf(text, "%s%s", i ? "; " : "", number);
    }
    g_string_append(text, count > MAX_NUMBERS ? " …" : "");
    return g_string_free(text, FALSE);
}

static void append_uniform(GString *text, const DioUniform *uniform)
{
    const char *type = _(dio_uniform_type_choices[uniform->type].label);
    const gboolean is_array = uniform->elements.array && g_bytes_get_size(uniform->elements.array);

    append(text, is_array ? g_strdup_printf("%s[%u]", type, dio_uniform_count_values(uniform))
                          : g_strdup(type));
    if (is_array || uniform->value.kind == DIO_KIND_MATRIX || uniform->type == DIO_UNIFORM_UINT)
        append(text, describe_numbers(uniform));
    else if (uniform->type == DIO_UNIFORM_SAMPLER)
        append(text, g_strdup_printf(_("Unit %d"), uniform->value.integer));
    else
        append(text, describe_named_field(&uniform->object, "value"));
}

static void append_define(GString *text, const DioDefine *define)
{
    if (define->on && define->value && *define->value)
        append(text, describe_named_field(&define->object, "value"));
    else
        append(text, g_strdup(define->on ? _("Defined") : _("Not defined")));
}

static void append_stages(GString *text, const DioUserProgram *program)
{
    guint seen = 0;

    for (guint i = 0; i < program->shaders.length; i++) {
        const DioShader *shader = dio_links_target(&program->shaders, i);
        if (dio_object_is_a(shader, &dio_shader_type))
            seen |= 1u << shader->stage;
    }
    for (guint stage = 0; seen >> stage; stage++)
        if (seen >> stage & 1)
            append(text, g_strdup(_(dio_shader_stage_choices[stage].label)));
    if (!seen)
        append(text, g_strdup(_("No shaders")));
}

static void append_fields(GString *text, const DioObject *attribute)
{
    const gboolean is_texture = dio_object_is_a(attribute, &dio_texture_type);
    const DioObject *camera =
        is_texture ? dio_texture_get_camera((const DioTexture *) attribute) : NULL;

    /* Their entries are called Material and Texture, like the plain kinds'. */
    if (attribute->type == &dio_physical_material_type)
        append(text, g_strdup(_("Physical")));
    else if (is_texture && attribute->type != &dio_texture_type)
        append(text, g_strdup(_(attribute->type->label)));
    if (camera) {
        g_autofree char *name = dio_describe_identity(camera);
        append(text, g_strdup_printf(_("Shows “%s”"), name));
    }
    append(text, dio_describe_object(attribute));
}

char *dio_describe_attribute(const DioObject *attribute)
{
    const DioType *type = attribute->type;
    GString *text = g_string_new(NULL);

    /* A variable's name is in that of its entry. */
    if (attribute->name && *attribute->name && type != &dio_uniform_type &&
        type != &dio_define_type)
        append(text, g_strdup(dio_object_get_label(attribute)));

    if (type == &dio_uniform_type)
        append_uniform(text, (const DioUniform *) attribute);
    else if (type == &dio_define_type)
        append_define(text, (const DioDefine *) attribute);
    else if (type == &dio_program_type)
        append_stages(text, (const DioUserProgram *) attribute);
    else if (type == &dio_clip_plane_type)
        append(text, describe_named_field(attribute, "plane"));
    else
        append_fields(text, attribute);
    if (text->len == 0)
        g_string_append(text, _("Default values"));
    return g_string_free(text, FALSE);
}
