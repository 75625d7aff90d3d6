#include "scene/shader/shader.h"

#include <glib/gi18n-lib.h>

const DioChoice dio_uniform_type_choices[] = {
    {"float", "float"},      {"vec2", "vec2"},     {"vec3", "vec3"},           {"vec4", "vec4"},
    {"color", N_("Colour")}, {"int", "int"},       {"ivec2", "ivec2"},         {"ivec3", "ivec3"},
    {"ivec4", "ivec4"},      {"uint", "uint"},     {"uvec2", "uvec2"},         {"uvec3", "uvec3"},
    {"uvec4", "uvec4"},      {"bool", "bool"},     {"bvec2", "bvec2"},         {"bvec3", "bvec3"},
    {"bvec4", "bvec4"},      {"mat2", "mat2"},     {"mat3", "mat3"},           {"mat4", "mat4"},
    {"mat2x3", "mat2x3"},    {"mat2x4", "mat2x4"}, {"mat3x2", "mat3x2"},       {"mat3x4", "mat3x4"},
    {"mat4x2", "mat4x2"},    {"mat4x3", "mat4x3"}, {"sampler", N_("Sampler")}, {NULL},
};

static const DioKind kinds[] = {
    DIO_KIND_DOUBLE, DIO_KIND_VEC2,   DIO_KIND_VEC3,   DIO_KIND_VEC4,   DIO_KIND_COLOR,
    DIO_KIND_INT,    DIO_KIND_VEC2,   DIO_KIND_VEC3,   DIO_KIND_VEC4,   DIO_KIND_MASK,
    DIO_KIND_VEC2,   DIO_KIND_VEC3,   DIO_KIND_VEC4,   DIO_KIND_BOOL,   DIO_KIND_VEC2,
    DIO_KIND_VEC3,   DIO_KIND_VEC4,   DIO_KIND_MATRIX, DIO_KIND_MATRIX, DIO_KIND_MATRIX,
    DIO_KIND_MATRIX, DIO_KIND_MATRIX, DIO_KIND_MATRIX, DIO_KIND_MATRIX, DIO_KIND_MATRIX,
    DIO_KIND_MATRIX, DIO_KIND_INT,
};

G_STATIC_ASSERT(G_N_ELEMENTS(kinds) == DIO_UNIFORM_SAMPLER + 1);

static const DioField fields[] = {
    {DIO_FIELD("value-type", ENUM, DioUniform, type), .label = N_("Type"),
     .tooltip = N_("As the shader declares it"), .effect = DIO_EFFECT_LOOK,
     .choices = dio_uniform_type_choices, .kinds = kinds, .flags = DIO_FIELD_RETYPES},
    {DIO_FIELD("value", VARIANT, DioUniform, value), .label = N_("Value"),
     .tooltip = N_("What the shader reads; for a sampler, the texture unit"),
     .effect = DIO_EFFECT_LOOK},
    {DIO_FIELD("elements", VARIANT, DioUniform, elements), .label = N_("Elements"),
     .tooltip = N_("The values of an array, in place of the one value"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_ADVANCED},
    {0},
};

void dio_uniform_type_get_shape(DioUniformType type, guint *columns, guint *rows)
{
    const char *name = dio_uniform_type_choices[type].name;
    const gboolean is_matrix = kinds[type] == DIO_KIND_MATRIX;

    *columns = is_matrix ? (guint) g_ascii_digit_value(name[strlen("mat")]) : 1;
    *rows = is_matrix ? (guint) g_ascii_digit_value(name[strlen(name) - 1])
                      : dio_kind_components(kinds[type]);
}

gboolean dio_uniform_fits(const DioUniform *self, const DioGlslVariable *variable)
{
    const gboolean is_unsigned = self->type >= DIO_UNIFORM_UINT && self->type <= DIO_UNIFORM_UVEC4;
    const gboolean is_real =
        self->type <= DIO_UNIFORM_COLOR || kinds[self->type] == DIO_KIND_MATRIX;
    guint columns, rows;

    dio_uniform_type_get_shape(self->type, &columns, &rows);
    if (columns != variable->columns || rows != variable->rows)
        return FALSE;
    switch (variable->scalar) {
    case DIO_GLSL_FLOAT:
    case DIO_GLSL_DOUBLE:
        return is_real;
    case DIO_GLSL_UINT:
        return is_unsigned;
    case DIO_GLSL_BOOL:
        return TRUE;
    default:
        return !is_real && !is_unsigned;
    }
}

guint dio_uniform_count_values(const DioUniform *self)
{
    gsize length;

    dio_bytes_elements(self->elements.array, dio_kind_size(self->elements.kind), &length);
    return (guint) MAX(length, 1);
}

double dio_uniform_get_number(const DioUniform *self, guint index, guint column, guint row)
{
    const DioValue all = {self->elements.kind, TRUE, .array = self->elements.array};
    DioValue value = self->value;

    if (dio_value_get_length(&all) > 0)
        dio_value_peek_element(&all, index, &value);
    if (value.kind == DIO_KIND_MATRIX)
        return value.matrix.m[column * 4 + row];
    return column == 0 && row < dio_kind_components(value.kind)
               ? dio_value_get_component(&value, row)
               : 0;
}

const char *dio_variable_get_name(const DioObject *self)
{
    return self->name;
}

void dio_variable_changed(DioObject *self, const DioField *field)
{
    if (field->offset == offsetof(DioObject, name))
        dio_object_touch(self, DIO_EFFECT_LOOK);
}

const DioType dio_uniform_type = {
    DIO_TYPE("Uniform", DioUniform, &dio_attribute_type),
    .label = N_("Uniform"),
    .description = N_("A value that programs read by its name"),
    .icon = "dio-uniform-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.get_name = dio_variable_get_name),
    .changed = dio_variable_changed,
};
