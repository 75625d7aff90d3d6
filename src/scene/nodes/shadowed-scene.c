#include "scene/nodes/shadowed-scene.h"
#include "scene/state/state-set.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("enabled", BOOL, DioShadowedScene, enabled), .label = N_("Enabled"),
     .tooltip = N_("Off, it is a plain group"), .effect = DIO_EFFECT_BOUNDS, .initial = {TRUE}},
    {DIO_FIELD("light", INT, DioShadowedScene, light), .label = N_("Light Number"),
     .tooltip = N_("The Light Source that casts them; −1 takes the first that there is"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {-1}, .hard = {-1, DIO_N_LIGHTS - 1}},
    {DIO_FIELD("cast-mask", MASK, DioShadowedScene, cast_mask), .label = N_("Casting Mask"),
     .tooltip = N_("Only nodes whose mask has one of these bits cast shadows"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {G_MAXUINT32}, .flags = DIO_FIELD_ADVANCED},
    {0},
};

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_LIGHT;
}

const DioType dio_shadowed_scene_type = {
    DIO_TYPE("ShadowedScene", DioShadowedScene, &dio_group_type),
    .label = N_("Shadowed Scene"),
    .description = N_("A group in which a Light Source casts shadows"),
    .icon = "dio-environment-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){.children = dio_group_get_children, .traits = traits},
};
