/* What the tests of OBJ, PLY and STL share. */
#pragma once

#include "../osg/support.h"
#include "scene/geometry/mesh.h"
#include "scene/state/physical-material.h"

/* Returns one reference to the scene in a file of these bytes. Without @problems there may be none,
 * not even a notice. */
DioScene *load_bytes(const char *name, gconstpointer bytes, gsize size, DioProblems *problems);
DioScene *load_text(const char *name, const char *text, DioProblems *problems);
/* Checks that the file is refused with @message after its name. */
void assert_refused(const char *name, gconstpointer bytes, gsize size, const char *message);

/* These are borrowed. */
const DioSurface *get_only_surface(DioScene *scene);
/* Of the shape that is the first child of the node @name. */
const DioSurface *get_surface_of(DioScene *scene, const char *name, guint index);
/* The element of @array, of @width floats, that a corner of the triangles has; z is 0 for two. */
DioVec3 get_at_corner(const DioSurface *surface, GBytes *array, gsize width, gsize corner);
/* With the origin. */
DioVec3 get_corner(const DioSurface *surface, gsize corner);
/* The sum of the triangles' areas; each must face @normal. */
double measure_area(const DioSurface *surface, DioVec3 normal);
