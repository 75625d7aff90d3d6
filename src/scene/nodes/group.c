#include "scene/nodes/group.h"
#include "scene/rig/skeleton.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("children", REFERENCE, DioGroup, children), .label = N_("Children"),
     .tooltip = N_("The nodes in the group"), .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_MULTI,
     .target = &dio_node_type},
    {0},
};

const DioField *dio_group_children_field(void)
{
    return &fields[0];
}

const DioLinks *dio_group_get_children(DioNode *node)
{
    return &((DioGroup *) node)->children;
}

const DioType dio_group_type = {
    DIO_TYPE("Group", DioGroup, &dio_node_type),
    .label = N_("Group"),
    .description = N_("Holds other nodes"),
    .icon = "dio-group-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){.children = dio_group_get_children},
    .changed = dio_skeleton_notify,
};
