#include "scene/crop/cropping.h"

#include "scene/crop/crop.h"

#define ACTS_BEYOND_BOUND                                                                          \
    (DIO_TRAIT_LIGHT | DIO_TRAIT_CAMERA | DIO_TRAIT_SOUND | DIO_TRAIT_SENSOR | DIO_TRAIT_PLANES |  \
     DIO_TRAIT_GUIDE)

DioCropping *dio_cropping_new(DioCropping *outer, DioRegion *region, const DioMat4 *world)
{
    DioMat4 from_world;

    if (!region || !dio_mat4_invert(world, &from_world))
        return dio_cropping_ref(outer);

    DioCropping *self = g_atomic_rc_box_new(DioCropping);
    *self = (DioCropping){dio_cropping_ref(outer), dio_region_ref(region), from_world};
    return self;
}

DioCropping *dio_cropping_enter(DioCropping *outer, DioNode *node, const DioMat4 *world)
{
    DioCrop *crop = (DioCrop *) node;
    DioMat4 placed;

    if (!dio_node_is_crop(node))
        return dio_node_get_class(node)->get_pass ? NULL : dio_cropping_ref(outer);
    dio_mat4_multiply(world, &crop->matrix, &placed);
    return dio_cropping_new(outer, dio_crop_get_region(crop), &placed);
}

DioCropping *dio_cropping_ref(DioCropping *self)
{
    return self ? g_atomic_rc_box_acquire(self) : NULL;
}

static void clear(gpointer data)
{
    DioCropping *self = data;

    dio_cropping_unref(self->outer);
    dio_region_unref(self->region);
}

void dio_cropping_unref(DioCropping *self)
{
    if (self)
        g_atomic_rc_box_release_full(self, clear);
}

gboolean dio_cropping_keeps(const DioCropping *self, DioVec3 point)
{
    while (self &&
           dio_region_keeps(self->region, dio_mat4_transform_point(&self->from_world, point)))
        self = self->outer;
    return !self;
}

DioRegionSide dio_cropping_classify_bound(const DioCropping *self, DioBound bound)
{
    DioRegionSide side = DIO_REGION_KEPT;

    for (; self && side != DIO_REGION_CUT; self = self->outer) {
        const DioRegionSide own =
            dio_region_classify_bound(self->region, dio_bound_transform(bound, &self->from_world));
        side = MIN(side, own);
    }
    return side;
}

DioRegionSide dio_cropping_classify_box(const DioCropping *self, const DioAabb *box,
                                        const DioMat4 *world)
{
    DioRegionSide side = DIO_REGION_KEPT;
    DioMat4 matrix;

    for (; self && side != DIO_REGION_CUT; self = self->outer) {
        dio_mat4_multiply(&self->from_world, world, &matrix);
        const DioRegionSide own = dio_region_classify_box(self->region, box, &matrix);
        side = MIN(side, own);
    }
    return side;
}

DioRegionSide dio_cropping_classify_node(const DioCropping *self, const DioNode *node,
                                         const DioMat4 *world)
{
    if (self && (node->bound.radius < 0 || node->traits & DIO_TRAIT_UNBOUNDED))
        return DIO_REGION_ACROSS;

    const DioRegionSide side =
        dio_cropping_classify_bound(self, dio_bound_transform(node->bound, world));
    return side == DIO_REGION_CUT && node->traits & ACTS_BEYOND_BOUND ? DIO_REGION_ACROSS : side;
}

static DioAabb overlap(const DioAabb *a, const DioAabb *b)
{
    const DioAabb both = {
        {MAX(a->min.x, b->min.x), MAX(a->min.y, b->min.y), MAX(a->min.z, b->min.z)},
        {MIN(a->max.x, b->max.x), MIN(a->max.y, b->max.y), MIN(a->max.z, b->max.z)}};

    return both.min.x <= both.max.x && both.min.y <= both.max.y && both.min.z <= both.max.z
               ? both
               : DIO_AABB_EMPTY;
}

DioAabb dio_cropping_trim_box(const DioCropping *self, DioAabb box)
{
    DioMat4 world;

    if (dio_cropping_classify_box(self, &box, &dio_mat4_identity) == DIO_REGION_CUT)
        return DIO_AABB_EMPTY;
    for (; self && !dio_aabb_is_empty(&box); self = self->outer) {
        if (self->region->keeps_outside || !dio_mat4_invert(&self->from_world, &world))
            continue;

        DioAabb own = dio_aabb_transform(&box, &self->from_world);
        own = overlap(&own, &self->region->box);
        own = dio_aabb_transform(&own, &world);
        box = overlap(&box, &own);
    }
    return box;
}
