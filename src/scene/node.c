#include "scene/node.h"
#include "scene/opaque.h"
#include "scene/prefetch.h"
#include "scene/state/state-set.h"

#include <glib/gi18n-lib.h>

#define LOOKAHEAD 5

static const DioField fields[] = {
    {DIO_FIELD("state", REFERENCE, DioNode, state), .label = N_("State"),
     .tooltip = N_("The render state for this node and all below it"), .effect = DIO_EFFECT_BOUNDS,
     .target = &dio_state_set_type},
    {DIO_FIELD("mask", MASK, DioNode, mask), .label = N_("Mask"),
     .tooltip = N_("With no bit set, the node and all below it are left out"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {G_MAXUINT32}, .flags = DIO_FIELD_ADVANCED},
    {.name = "descriptions",
     .kind = DIO_KIND_STRING,
     .label = N_("Descriptions"),
     .tooltip = N_("Notes on the node"),
     .flags = DIO_FIELD_MULTI | DIO_FIELD_RARE | DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {.name = "user-data",
     .kind = DIO_KIND_STRING,
     .label = N_("User Data"),
     .tooltip = N_("Values for other programs, each as key=value"),
     .flags = DIO_FIELD_MULTI | DIO_FIELD_RARE | DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {0},
};

const DioType dio_node_type = {
    DIO_TYPE("Node", DioNode, &dio_object_type),
    .label = N_("Node"),
    .description = N_("Anything that stands in the tree"),
    .icon = "dio-group-symbolic",
    .fields = fields,
    .flags = DIO_TYPE_ABSTRACT,
    .placeholder = &dio_opaque_node_type,
    .klass = &(const DioNodeClass){0},
};

static const DioLinks none;

const DioLinks *dio_node_get_geometry(const DioNode *self)
{
    return dio_node_get_class(self)->geometry ? dio_node_get_class(self)->geometry(self) : &none;
}

const DioLinks *dio_node_get_children(DioNode *self)
{
    return dio_node_get_class(self)->children ? dio_node_get_class(self)->children(self) : &none;
}

/* Centred on the box around the children's spheres, as OpenSceneGraph's is: LOD distances hang on
 * it. */
static DioBound refresh_children(const DioLinks *children, DioTraits *traits)
{
    DioLink *const *links = dio_links_items(children);
    DioAabb box = DIO_AABB_EMPTY;
    for (guint i = 0; i < children->length; i++) {
        DioNode *child = DIO_NODE(links[i]->target);
        /* Many children are a wait for memory: for the link, the node, and then its own link. */
        if (i + 3 * LOOKAHEAD < children->length) {
            __builtin_prefetch(links[i + 3 * LOOKAHEAD]);
            dio_node_prefetch(links[i + 2 * LOOKAHEAD]->target);
            dio_group_prefetch_link(DIO_NODE(links[i + LOOKAHEAD]->target));
        }
        if (child->object.flags & DIO_OBJECT_STALE)
            dio_node_refresh(child);
        *traits |= child->traits;
        if (child->bound.radius < 0)
            continue;
        const DioVec3 reach = {child->bound.radius, child->bound.radius, child->bound.radius};
        dio_aabb_add_point(&box, dio_vec3_sub(child->bound.center, reach));
        dio_aabb_add_point(&box, dio_vec3_add(child->bound.center, reach));
    }
    if (dio_aabb_is_empty(&box))
        return DIO_BOUND_EMPTY;

    DioBound bound = {dio_aabb_center(&box), 0};
    for (guint i = 0; i < children->length; i++) {
        const DioBound *child = &DIO_NODE(links[i]->target)->bound;
        const double reach =
            child->radius < 0 ? 0 : dio_vec3_distance(child->center, bound.center) + child->radius;
        bound.radius = MAX(bound.radius, reach);
    }
    return bound;
}

void dio_node_refresh(DioNode *self)
{
    if (!(self->object.flags & DIO_OBJECT_STALE))
        return;
    const DioNodeClass *klass = dio_node_get_class(self);
    const DioLinks *children = dio_node_get_children(self);
    DioTraits traits = klass->get_part && !klass->may_bake ? DIO_TRAIT_LIVE : 0;
    DioBound around;
    const DioBound *inner = &around;
    if (children->length == 1) {
        DioNode *child = dio_links_target(children, 0);
        if (child->object.flags & DIO_OBJECT_STALE)
            dio_node_refresh(child);
        traits |= child->traits;
        inner = &child->bound;
    } else {
        around = refresh_children(children, &traits);
    }
    self->bound = klass->bound ? klass->bound(self, *inner) : *inner;
    self->traits = (traits & ~klass->withholds) | (klass->traits ? klass->traits(self) : 0);
    self->object.flags &= ~DIO_OBJECT_STALE;
}

DioBound dio_node_get_bound(DioNode *self)
{
    dio_node_refresh(self);
    return self->bound;
}

void dio_node_set_hidden(DioNode *self, gboolean hidden)
{
    if (!hidden == !(self->object.flags & DIO_OBJECT_HIDDEN))
        return;
    self->object.flags ^= DIO_OBJECT_HIDDEN;
    dio_object_touch(self, DIO_EFFECT_BOUNDS);
}
