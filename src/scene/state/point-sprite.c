#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("from-bottom", BOOL, DioPointSprite, from_bottom), .label = N_("From the Bottom"),
     .tooltip = N_("T runs upwards over each point, so that a picture stands upright"),
     .effect = DIO_EFFECT_LOOK, .initial = {TRUE}},
    {0},
};

const DioType dio_point_sprite_type = {
    DIO_TYPE("PointSprite", DioPointSprite, &dio_attribute_type),
    .label = N_("Point Sprite"),
    .description = N_("Lays the unit’s whole texture on each point"),
    .icon = "dio-point-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_POINT_SPRITE, 1, DIO_ATTRIBUTE_PER_UNIT),
};
