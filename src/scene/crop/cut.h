/* Cuts surfaces exactly along Crops, on any thread. */
#pragma once

#include "scene/crop/cropping.h"
#include "scene/geometry/geometry.h"

/* What is kept of @surface, whose shape stands at @world (a part's `matrix`: the surface's origin
 * is added here). It has the same origin, and only the vertices that it uses.
 *
 * Triangles and lines that cross are split, and each attribute is interpolated. Triangles that
 * shared an edge share its new vertices, and equal edges of different surfaces get equal ones, so
 * there are no cracks. The cut is not capped, and quads are no longer marked.
 *
 * Returns DIO_REGION_ACROSS with a new surface in *@out, which is not empty. Otherwise all or
 * nothing is kept, and *@out is NULL. */
DioRegionSide dio_cropping_cut(const DioCropping *self, const DioSurface *surface,
                               const DioMat4 *world, DioSurface **out);

/* Such a result, for g_autoptr(). */
typedef DioSurface DioCutSurface;
void dio_cut_surface_free(DioCutSurface *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioCutSurface, dio_cut_surface_free)
