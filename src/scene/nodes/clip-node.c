#include "scene/nodes/clip-node.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("planes", REFERENCE, DioClipNode, planes), .label = N_("Planes"),
     .tooltip = N_("The clip planes that stand in its space"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI, .target = &dio_clip_plane_type},
    {DIO_FIELD("absolute", BOOL, DioClipNode, absolute), .label = N_("Absolute"),
     .tooltip = N_("Ignore all transforms above, and stand in the eye’s space"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_ADVANCED},
    {0},
};

guint dio_clip_node_get_numbers(const DioObject *object)
{
    const DioClipNode *self = (const DioClipNode *) object;
    guint numbers = 0;

    for (guint i = 0; object->type == &dio_clip_node_type && i < self->planes.length; i++) {
        const DioClipPlane *plane = dio_links_target(&self->planes, i);
        if (plane->object.type == &dio_clip_plane_type)
            numbers |= 1u << (guint) plane->number % DIO_N_CLIP_PLANES;
    }
    return numbers;
}

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_PLANES;
}

const DioType dio_clip_node_type = {
    DIO_TYPE("ClipNode", DioClipNode, &dio_group_type),
    .label = N_("Clip Node"),
    .description = N_("Cuts its children by planes that move with it"),
    .icon = "dio-clip-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){.children = dio_group_get_children, .traits = traits},
};
