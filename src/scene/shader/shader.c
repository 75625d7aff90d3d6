#include "scene/shader/shader.h"

#include "scene/needs.h"

#include <glib/gi18n-lib.h>

const DioChoice dio_shader_stage_choices[] = {
    {"vertex", N_("Vertex")},
    {"fragment", N_("Fragment")},
    {"geometry", N_("Geometry")},
    {"tessellation-control", N_("Tessellation Control")},
    {"tessellation-evaluation", N_("Tessellation Evaluation")},
    {"compute", N_("Compute")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("stage", ENUM, DioShader, stage), .label = N_("Stage"),
     .tooltip = N_("The step of drawing that it takes over"), .effect = DIO_EFFECT_LOOK,
     .choices = dio_shader_stage_choices, .flags = DIO_FIELD_FIXED},
    {DIO_FIELD("source", STRING, DioShader, source), .label = N_("Source Code"),
     .tooltip = N_("Its GLSL, used in place of the file"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_MULTILINE | DIO_FIELD_FIXED},
    {DIO_FIELD("file", FILE, DioShader, file), .label = N_("File"),
     .tooltip = N_("A file of GLSL, read again when it changes"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_FIXED},
    {0},
};

static gsize measure(gconstpointer text)
{
    return strlen(text);
}

const DioResourceKind dio_shader_text_kind = {g_free, measure};

static gboolean has_source(const DioShader *self)
{
    return self->source && *self->source;
}

const char *dio_shader_get_text(const DioShader *self, GError **error)
{
    const char *text = has_source(self) ? self->source : dio_object_peek_need(self, 0, error);
    return text ? text : "";
}

/* The file is held even behind a source, which may be emptied at any time. */
static DioNeed describe_need(const DioObject *object, guint index)
{
    return (DioNeed){&dio_shader_text_kind, ((const DioShader *) object)->file};
}

const DioType dio_shader_type = {
    DIO_TYPE("Shader", DioShader, &dio_object_type),
    .label = N_("Shader"),
    .description = N_("The GLSL of one stage of a program"),
    .icon = "dio-program-symbolic",
    .fields = fields,
    .needs = &(const DioNeeds){1, describe_need, .effect = DIO_EFFECT_LOOK},
};
