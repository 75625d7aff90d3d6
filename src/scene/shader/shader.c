#include "scene/shader/shader.h"

#include <glib/gi18n-lib.h>

static const DioChoice stages[] = {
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
     .choices = stages, .flags = DIO_FIELD_FIXED},
    {DIO_FIELD("source", STRING, DioShader, source), .label = N_("Source"),
     .tooltip = N_("Its GLSL, used in place of the file"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_MULTILINE | DIO_FIELD_FIXED},
    {DIO_FIELD("file", FILE, DioShader, file), .label = N_("File"),
     .tooltip = N_("A file of GLSL, read again when it changes"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_FIXED},
    {0},
};

const DioType dio_shader_type = {
    DIO_TYPE("Shader", DioShader, &dio_object_type),
    .label = N_("Shader"),
    .description = N_("The GLSL of one stage of a program"),
    .icon = "dio-program-symbolic",
    .fields = fields,
};
