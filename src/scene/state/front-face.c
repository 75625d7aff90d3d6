#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("clockwise", BOOL, DioFrontFace, clockwise), .label = N_("Clockwise"),
     .tooltip = N_("The front is the side whose corners run clockwise"), .effect = DIO_EFFECT_LOOK},
    {0},
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioFrontFace *self = attribute;

    look->pipeline.raster.clockwise = self && self->clockwise;
}

const DioType dio_front_face_type = {
    DIO_TYPE("FrontFace", DioFrontFace, &dio_attribute_type),
    .label = N_("Front Face"),
    .description = N_("Which winding is the front"),
    .icon = "dio-front-face-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.apply = apply),
};
