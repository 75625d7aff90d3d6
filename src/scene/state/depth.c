#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("function", ENUM, DioDepth, function), .label = N_("Keep If"),
     .tooltip = N_("How a pixel’s depth must compare with what is there"),
     .effect = DIO_EFFECT_LOOK, .choices = dio_compare_choices, .initial = {DIO_COMPARE_LESS}},
    {DIO_FIELD("write", BOOL, DioDepth, write), .label = N_("Write"),
     .tooltip = N_("Hide what is drawn behind it later"), .effect = DIO_EFFECT_LOOK,
     .initial = {TRUE}},
    {DIO_FIELD("range", VEC2, DioDepth, range), .label = N_("Range"),
     .tooltip = N_("The depths that the near and far planes map to"), .keys = dio_range_components,
     .effect = DIO_EFFECT_LOOK, .initial = {0, 1}, .soft = {0, 1}},
    {0},
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioDepth *self = attribute;
    DioRaster *raster = &look->pipeline.raster;

    raster->depth_test = dio_state_is_on(state, DIO_MODE_DEPTH_TEST);
    raster->depth_write = dio_state_writes_depth(state);
    if (!self)
        return;
    raster->depth_function = self->function;
    look->raster.depth_range[0] = (float) self->range.x;
    look->raster.depth_range[1] = (float) self->range.y;
}

const DioType dio_depth_type = {
    DIO_TYPE("Depth", DioDepth, &dio_attribute_type),
    .label = N_("Depth"),
    .description = N_("How depth is tested and written"),
    .icon = "dio-depth-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_DEPTH_TEST, 1, .flags = DIO_ATTRIBUTE_ON_GLYPHS,
                                 .apply = apply),
};
