#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("offset", VEC2, DioTexMatrix, offset), .label = N_("Offset"),
     .tooltip = N_("Added to the coordinates"), .effect = DIO_EFFECT_LOOK, .soft = {-1, 1}},
    {DIO_FIELD("angle", DOUBLE, DioTexMatrix, angle), .label = N_("Angle"),
     .tooltip = N_("Turns the coordinates about their origin"), .effect = DIO_EFFECT_LOOK,
     .unit = DIO_UNIT_DEGREES, .soft = {-180, 180}},
    {DIO_FIELD("scale", VEC2, DioTexMatrix, scale), .label = N_("Scale"),
     .tooltip = N_("How often the image repeats"), .effect = DIO_EFFECT_LOOK, .initial = {1, 1}},
    {DIO_FIELD("matrix", MATRIX, DioTexMatrix, matrix), .label = N_("Matrix"),
     .tooltip = N_("Applied last"), .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_ADVANCED},
    {0},
};

void dio_tex_matrix_get(const DioTexMatrix *self, DioMat4 *out)
{
    dio_mat4_compose(dio_vec3(self->offset.x, self->offset.y, 0),
                     dio_quat_from_axis(dio_vec3(0, 0, 1), self->angle),
                     dio_vec3(self->scale.x, self->scale.y, 1), out);
    dio_mat4_multiply(&self->matrix, out, out);
}

const DioType dio_tex_matrix_type = {
    DIO_TYPE("TexMatrix", DioTexMatrix, &dio_attribute_type),
    .label = N_("Texture Matrix"),
    .description = N_("Moves, turns and scales texture coordinates"),
    .icon = "dio-tex-matrix-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.flags = DIO_ATTRIBUTE_PER_UNIT),
};
