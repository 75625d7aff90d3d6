#include "scene/rig/skin.h"
#include "scene/nodes/transform.h"

#include <glib/gi18n-lib.h>

static const DioField use_fields[] = {
    {DIO_FIELD("number", INT, DioJointUse, number), .label = N_("Joint Number"),
     .tooltip = N_("What the joint is called in a mesh’s joint numbers"),
     .hard = {0, DIO_MAX_JOINTS - 1}},
    {DIO_FIELD("inverse-bind", MATRIX, DioJointUse, inverse_bind),
     .label = N_("Inverse Bind Matrix"), .tooltip = N_("From the mesh as modelled to the joint"),
     .flags = DIO_FIELD_ADVANCED},
    {0},
};

const DioType dio_joint_use_type = {
    DIO_TYPE("JointUse", DioJointUse, &dio_use_type),
    .label = N_("Joint"),
    .description = N_("How a skin is bound to one joint"),
    .icon = "dio-skin-symbolic",
    .fields = use_fields,
    .flags = DIO_TYPE_INTERNAL,
};

static const DioField fields[] = {
    {DIO_FIELD("joints", REFERENCE, DioSkin, joints), .label = N_("Joints"),
     .tooltip = N_("The transforms that the vertices follow"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_WEAK, .target = &dio_transform_type},
    {0},
};

const DioType dio_skin_type = {
    DIO_TYPE("Skin", DioSkin, &dio_object_type),
    .label = N_("Skin"),
    .description = N_("The joints that bend a mesh"),
    .icon = "dio-skin-symbolic",
    .fields = fields,
    .flags = DIO_TYPE_INTERNAL,
    .use_type = &dio_joint_use_type,
    .use_field = "joints",
};

void dio_skin_add_joint(DioSkin *self, gpointer joint, const DioMat4 *inverse_bind)
{
    g_return_if_fail(self->joints.length < DIO_MAX_JOINTS);
    DioJointUse *use = (DioJointUse *) dio_object_link(self, "joints", joint)->use;
    use->number = (gint32) self->joints.length - 1;
    use->inverse_bind = inverse_bind ? *inverse_bind : dio_mat4_identity;
}

gboolean dio_node_is_joint(gconstpointer node)
{
    for (const DioLink *link = ((const DioObject *) node)->users; link; link = link->next_user)
        if (dio_link_get_field(link) == &fields[0])
            return TRUE;
    return FALSE;
}
