/* The WGS 84 ellipsoid. */
#pragma once

#include "core/maths.h"

/* Degrees east and north, and metres above the ellipsoid. */
typedef struct {
    double longitude, latitude, height;
} DioGeodetic;

/* To and from Earth-centred coordinates, EPSG:4978. */
DioVec3 dio_earth_from_geodetic(DioGeodetic at);
DioGeodetic dio_earth_to_geodetic(DioVec3 earth);
/* The matrix from metres east, north and up of @at to Earth-centred coordinates. */
void dio_earth_frame(DioGeodetic at, DioMat4 *out);
