#include "scene/cloud/search.h"

#include "scene/cloud/cloud.h"

typedef struct {
    const DioSurface *surface;
    const float *positions;
    const DioCloudNode *nodes;
    const DioPointQuery *query;
    gpointer data;
} Search;

static gboolean offer(const Search *self, const guint32 *points, gsize count, double cover)
{
    for (gsize i = 0; i < count; i++)
        if (!self->query->point(dio_vec3_from_floats(self->positions + 3 * (gsize) points[i]),
                                cover, self->data))
            return FALSE;
    return TRUE;
}

/* @cover is infinite above the patches, where it is not known yet. */
static gboolean descend(const Search *self, const DioCloudNode *node, double cover)
{
    const DioCloud *cloud = self->surface->cloud;
    const DioAabb box = dio_cloud_node_get_box(node);

    if (isinf(cover) && node->count <= DIO_PATCH_POINTS)
        cover = dio_cloud_get_cover(cloud, node);
    if (!self->query->enter(&box, cover, self->data))
        return TRUE;
    if (!node->children)
        return offer(self, dio_cloud_get_order(cloud) + node->first, node->count, cover);

    const DioCloudNode *halves = self->nodes + node->children;
    const DioAabb one = dio_cloud_node_get_box(&halves[0]);
    const DioAabb other = dio_cloud_node_get_box(&halves[1]);
    const DioVec3 step = dio_vec3_sub(dio_aabb_center(&other), dio_aabb_center(&one));
    const guint first = dio_vec3_dot(step, self->query->direction) < 0;
    return descend(self, &halves[first], cover) && descend(self, &halves[1 - first], cover);
}

void dio_surface_search_points(const DioSurface *self, const DioPointQuery *query, gpointer data)
{
    gsize count;
    const guint32 *points = dio_bytes_elements(self->points, sizeof *points, &count);
    Search search = {self, dio_bytes_elements(self->positions, 1, NULL), NULL, query, data};

    if (!self->cloud) {
        offer(&search, points, count, 0);
        return;
    }
    search.nodes = dio_cloud_get_nodes(self->cloud);
    descend(&search, search.nodes, self->closes_gaps ? HUGE_VAL : 0);
}

typedef struct {
    const DioMat4 *world;
    DioAabb *box;
    DioVec3 outwards; /* in the world */
    double furthest;
} Reach;

static gboolean may_reach_further(const DioAabb *box, double cover, gpointer data)
{
    const Reach *self = data;
    const DioAabb placed = dio_aabb_transform(box, self->world);

    return MAX(dio_vec3_dot(placed.min, self->outwards), dio_vec3_dot(placed.max, self->outwards)) >
           self->furthest;
}

static gboolean reach_to(DioVec3 point, double cover, gpointer data)
{
    Reach *self = data;

    point = dio_mat4_transform_point(self->world, point);
    self->furthest = MAX(self->furthest, dio_vec3_dot(point, self->outwards));
    dio_aabb_add_point(self->box, point);
    return TRUE;
}

void dio_surface_enclose_points(const DioSurface *self, const DioMat4 *world, DioAabb *box)
{
    /* A search for each side; without a cloud, the first comes to every point. */
    for (gsize side = 0; side < (self->cloud ? 6 : 1); side++) {
        const double sign = side < 3 ? 1 : -1, *row = world->m + side % 3;
        const DioPointQuery query = {may_reach_further, reach_to,
                                     dio_vec3_scale(dio_vec3(row[0], row[4], row[8]), -sign)};
        Reach reach = {world, box,
                       dio_vec3_scale(dio_mat4_column(&dio_mat4_identity, side % 3), sign),
                       -HUGE_VAL};

        dio_surface_search_points(self, &query, &reach);
    }
}
