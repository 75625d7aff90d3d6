#include "scene/nodes/tex-gen-node.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("generator", REFERENCE, DioTexGenNode, generator), .label = N_("Generator"),
     .tooltip = N_("The texture generator whose planes stand in its space"),
     .effect = DIO_EFFECT_BOUNDS, .target = &dio_tex_gen_type},
    {DIO_FIELD("unit", INT, DioTexGenNode, unit), .label = N_("Unit"),
     .tooltip = N_("The texture unit that it applies to"), .effect = DIO_EFFECT_BOUNDS,
     .hard = {0, DIO_N_UNITS - 1}},
    {DIO_FIELD("absolute", BOOL, DioTexGenNode, absolute), .label = N_("Absolute"),
     .tooltip = N_("Ignore all transforms above, and stand in the eye’s space"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_ADVANCED},
    {0},
};

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_PLANES;
}

const DioType dio_tex_gen_node_type = {
    DIO_TYPE("TexGenNode", DioTexGenNode, &dio_group_type),
    .label = N_("Texture Generator Node"),
    .description = N_("Projects texture coordinates from where it stands"),
    .icon = "dio-tex-gen-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){.children = dio_group_get_children, .traits = traits},
};
