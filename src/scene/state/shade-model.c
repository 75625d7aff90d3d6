#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("flat", BOOL, DioShadeModel, flat), .label = N_("Flat"),
     .tooltip = N_("Give each face one colour"), .effect = DIO_EFFECT_LOOK},
    {0},
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioShadeModel *self = attribute;

    look->pipeline.features.flat = self && self->flat;
}

const DioType dio_shade_model_type = {
    DIO_TYPE("ShadeModel", DioShadeModel, &dio_attribute_type),
    .label = N_("Shade Model"),
    .description = N_("Smooth or flat shading"),
    .icon = "dio-shade-model-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.apply = apply),
};
