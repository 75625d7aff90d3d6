#include "scene/shader/shader.h"

#include <glib/gi18n-lib.h>

static const DioChoice inputs[] = {
    {"points", N_("Points")},
    {"lines", N_("Lines")},
    {"triangles", N_("Triangles")},
    {"lines-adjacency", N_("Lines with Neighbours")},
    {"triangles-adjacency", N_("Triangles with Neighbours")},
    {NULL},
};

static const DioChoice outputs[] = {
    {"points", N_("Points")},
    {"line-strip", N_("Line Strip")},
    {"triangle-strip", N_("Triangle Strip")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("shaders", REFERENCE, DioUserProgram, shaders), .label = N_("Shaders"),
     .tooltip = N_("Its stages; the fixed pipeline does those that it lacks"),
     .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_MULTI, .target = &dio_shader_type},
    {DIO_FIELD("bindings", STRING, DioUserProgram, bindings), .label = N_("Attribute Bindings"),
     .tooltip = N_("Which vertex attribute each input reads, as name=location"),
     .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_MULTI | DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD("geometry-input", ENUM, DioUserProgram, geometry_input),
     .label = N_("Geometry Input"),
     .tooltip = N_("What a geometry shader takes, unless it says so itself"),
     .effect = DIO_EFFECT_LOOK, .choices = inputs, .initial = {DIO_GEOMETRY_TRIANGLES},
     .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD("geometry-output", ENUM, DioUserProgram, geometry_output),
     .label = N_("Geometry Output"),
     .tooltip = N_("What a geometry shader makes, unless it says so itself"),
     .effect = DIO_EFFECT_LOOK, .choices = outputs, .initial = {DIO_GEOMETRY_TRIANGLES},
     .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD("geometry-vertices", INT, DioUserProgram, geometry_vertices),
     .label = N_("Geometry Vertices"),
     .tooltip = N_("The most vertices that a geometry shader makes, unless it says so itself"),
     .effect = DIO_EFFECT_LOOK, .initial = {1}, .hard = {0, 1024},
     .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {0},
};

const DioType dio_program_type = {
    DIO_TYPE("Program", DioUserProgram, &dio_attribute_type),
    .label = N_("Program"),
    .description = N_("Draws with shaders written in GLSL"),
    .icon = "dio-program-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.flags = DIO_ATTRIBUTE_HAS_PARTS),
};

void dio_shader_register_types(void)
{
    dio_type_register(&dio_shader_type);
    dio_attribute_register(&dio_program_type);
    dio_attribute_register(&dio_uniform_type);
    dio_attribute_register(&dio_define_type);
}
