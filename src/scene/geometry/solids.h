/* Primitive solids, centred on the origin with their axis along Z. One source file each. */
#pragma once

#include "scene/geometry/geometry.h"

/* `center` and `rotation` place it within its Shape. `color` is its vertices'.
 */
typedef struct {
    DioGeometry geometry;
    DioVec3 center;
    DioRotation rotation;
    DioColor color;
} DioSolid;

typedef struct {
    DioSolid solid;
    DioVec3 size;
} DioBox;
/* In XY, facing +Z. */
typedef struct {
    DioSolid solid;
    DioVec2 size;
    gint32 segments;
} DioPlane;
typedef struct {
    DioSolid solid;
    double radius;
    gint32 segments;
} DioSphere;
typedef struct {
    DioSolid solid;
    double radius, tube_radius;
    gint32 segments;
} DioTorus;

/* A Cylinder, Cone or Capsule. The centre is half way up; a capsule's caps add to its height. */
typedef struct {
    DioSolid solid;
    double radius, height;
    gint32 segments;
} DioColumn;

/* A grid from the origin towards +X and +Y, its `heights` (floats) row by row. */
typedef struct {
    DioSolid solid;
    gint32 columns;
    DioVec2 spacing;
    GBytes *heights;
} DioHeightField;

extern const DioType dio_solid_type, dio_box_type, dio_plane_type, dio_sphere_type, dio_torus_type,
    dio_cylinder_type, dio_cone_type, dio_capsule_type, dio_height_field_type;
