/* An index over many points, which leaves their arrays alone. The points lie in order along a
 * Morton curve, under a binary tree of boxes. Level L of a node is one of its points from each cell
 * of a grid with 2^L cells a side, so a level is even, and holds the level before. */
#pragma once

#include "core/maths.h"

/* A mesh of so many points and nothing else has a cloud. */
#define DIO_CLOUD_LEAST 200000
/* The level that has every point. */
#define DIO_CLOUD_ALL 22
/* A patch is the largest node with no more points. Nodes within one have no levels. */
#define DIO_PATCH_POINTS 16384
/* The logical pixels to which a point may grow to close the gaps around it. */
#define DIO_CLOUD_WIDEST 8

typedef struct DioCloud DioCloud;

typedef struct {
    float min[3], max[3];
    guint32 first, count; /* along the curve */
    guint32 children;     /* the number of the first of two; or 0. The root is number 0. */
    guint32 tally;        /* private */
} DioCloudNode;

/* Returns one reference, at no cost. @positions are float[3], @points are guint32 and at least one,
 * and @box is around those. Clouds of the same arrays are one. Any thread may use a cloud. */
DioCloud *dio_cloud_new(GBytes *positions, GBytes *points, const DioAabb *box);
DioCloud *dio_cloud_ref(DioCloud *self);
void dio_cloud_unref(DioCloud *self);
/* From now on dio_cloud_new() builds the index, and not its first use. A window wants that done by
 * the thread that reads a file, while a conversion has no use for it. */
void dio_clouds_build_early(void);

/* Borrowed. It builds the index, on every core, if that has not been done. */
const DioCloudNode *dio_cloud_get_nodes(DioCloud *self);

/* After that: the numbers of the vertices along the curve. Borrowed. */
const guint32 *dio_cloud_get_order(const DioCloud *self);

/* The rest is for patches and the nodes above them. */
guint32 dio_cloud_count(const DioCloud *self, const DioCloudNode *node, guint level);
/* The numbers of the vertices in that level, in an array that the caller frees. */
guint32 *dio_cloud_list(const DioCloud *self, const DioCloudNode *node, guint level);
/* The side of a level's cells; 0 for DIO_CLOUD_ALL. */
double dio_cloud_get_cell(const DioCloud *self, guint level);
/* The first level whose cells are at most @size, or DIO_CLOUD_ALL where that saves little. */
guint dio_cloud_find_level(const DioCloud *self, const DioCloudNode *node, double size);
/* How wide its points must be to cover the surface that they are taken to lie on. */
double dio_cloud_get_cover(const DioCloud *self, const DioCloudNode *node);

static inline DioAabb dio_cloud_node_get_box(const DioCloudNode *self)
{
    return (DioAabb){dio_vec3_from_floats(self->min), dio_vec3_from_floats(self->max)};
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioCloud, dio_cloud_unref)
