#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("size", DOUBLE, DioPoint, size), .label = N_("Size"),
     .tooltip = N_("The width of points on the screen"), .effect = DIO_EFFECT_LOOK,
     .unit = DIO_UNIT_PIXELS, .initial = {1}, .hard = {0, G_MAXDOUBLE}, .soft = {1, 20}},
    {DIO_FIELD("min-size", DOUBLE, DioPoint, min_size), .label = N_("Least Size"),
     .tooltip = N_("Attenuation makes no point smaller"), .effect = DIO_EFFECT_LOOK,
     .unit = DIO_UNIT_PIXELS, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("max-size", DOUBLE, DioPoint, max_size), .label = N_("Greatest Size"),
     .tooltip = N_("No point is larger"), .effect = DIO_EFFECT_LOOK, .unit = DIO_UNIT_PIXELS,
     .initial = {100}, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("attenuation", VEC3, DioPoint, attenuation), .label = N_("Attenuation"),
     .tooltip = N_("The constant, linear and quadratic shrinking with distance"),
     .keys = dio_attenuation_components, .effect = DIO_EFFECT_LOOK, .initial = {1, 0, 0},
     .flags = DIO_FIELD_ADVANCED},
    {0},
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioPoint *self = attribute;
    DioLookUniforms *uniforms = &look->uniforms;

    if (!self)
        return;
    look->pipeline.features.dots = (guint8) self->dots;
    uniforms->point_size[0] = (float) self->size;
    uniforms->point_size[1] = (float) self->min_size;
    uniforms->point_size[2] = (float) self->max_size;
    uniforms->point_attenuation[0] = (float) self->attenuation.x;
    uniforms->point_attenuation[1] = (float) self->attenuation.y;
    uniforms->point_attenuation[2] = (float) self->attenuation.z;
}

const DioType dio_point_type = {
    DIO_TYPE("Point", DioPoint, &dio_attribute_type),
    .label = N_("Point"),
    .description = N_("How large points are"),
    .icon = "dio-point-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.apply = apply),
};
