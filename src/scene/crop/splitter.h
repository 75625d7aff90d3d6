/* Splits primitives until each piece lies on one side of a region, and lists those that are kept.
 * It knows only places: a new vertex is a blend of earlier ones. */
#pragma once

#include "scene/crop/region.h"

/* Vertex `from[0]`, moved by `shares` of the way to each of the other two. */
typedef struct {
    guint32 from[3];
    double shares[2];
} DioBlend;

typedef struct DioSplitter DioSplitter;

/* It borrows all. @matrix leads from @positions, which are float[3], to the region's space. */
DioSplitter *dio_splitter_new(const DioRegion *region, const float *positions, guint32 n_vertices,
                              const DioMat4 *matrix);
void dio_splitter_free(DioSplitter *self);

/* Appends to the guint32 array @kept what is kept of a point, a line or a triangle, as @n_corners
 * says. Returns whether that is all of it. */
gboolean dio_splitter_add(DioSplitter *self, const guint32 *corners, guint n_corners, GArray *kept);
/* Of DioBlend: the new vertices, which are numbered on from the given ones. Borrowed. */
const GArray *dio_splitter_get_blends(const DioSplitter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioSplitter, dio_splitter_free)
