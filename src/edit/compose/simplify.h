/* Geometry with about a @share of the triangles. Each returns one reference to new geometry without
 * state, or NULL if it would have no fewer. */
#pragma once

#include "scene/geometry/geometry.h"

/* A box is as simple as it gets. */
#define DIO_FEWEST_TRIANGLES 12

/* It keeps more where that would move the surface by over @tolerance of its size. Any thread may
 * call it. */
DioGeometry *dio_simplify_surface(const DioSurface *surface, double share, double tolerance);
/* @solid has `segments`, and stays a solid. */
DioGeometry *dio_simplify_solid(DioGeometry *solid, double share);
