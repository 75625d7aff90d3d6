/* Where a scene is on Earth: a coordinate system, and the coordinates of the world's origin in it.
 *
 * The world is always in metres. In a projected, ENU or local system its axes are the system's, so
 * a point's coordinates are the origin's plus its own, in the system's units. In a geographic or
 * Earth-centred system its axes point east, north and up at the origin; but an origin at the
 * Earth's centre keeps the Earth's axes.
 *
 * System coordinates are easting, northing, height, or longitude, latitude, height, whatever order
 * the system's authority gives them. Without a vertical system, heights are above the WGS 84
 * ellipsoid, in the horizontal unit.
 *
 * A place never changes, and any thread may use it. Systems are cached, so only the first place in
 * each is slow. A conversion that returns FALSE has no answer: the place is not on Earth, or the
 * point is outside what the system can express. */
#pragma once

#include "scene/context.h"
#include "scene/geo/earth.h"

typedef struct DioPlace DioPlace;

/* @crs is `EPSG:32632`, `EPSG:32632+5773`, `ENU:latitude,longitude`, WKT, a PROJ string, or
 * `LOCAL`. Returns one reference. The error's message names no file. */
DioPlace *dio_place_new(const char *crs, DioVec3 origin, GError **error);
/* From `crs` and `crs-origin`. NULL, without an error, where `crs` is empty. */
DioPlace *dio_place_new_for_context(const DioContext *context, GError **error);
DioPlace *dio_place_ref(DioPlace *self);
void dio_place_unref(DioPlace *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioPlace, dio_place_unref)

/* For a reader: sets the two fields of a context that is in no document yet. */
void dio_context_set_place(DioContext *self, const char *crs, DioVec3 origin);
/* The same, so that the world's axes are east, north and up at @at: dio_earth_frame() is then the
 * matrix from the world to Earth-centred coordinates. It needs no PROJ. */
void dio_context_set_place_enu(DioContext *self, DioGeodetic at);

/* FALSE for a local system, which has coordinates but no place. */
gboolean dio_place_is_on_earth(const DioPlace *self);
/* Whether its first two coordinates are angles. */
gboolean dio_place_is_geographic(const DioPlace *self);
/* Whether its third is a height, as in all but an Earth-centred system. */
gboolean dio_place_has_heights(const DioPlace *self);
/* Borrowed, for people: "WGS 84 / UTM zone 32N". */
const char *dio_place_get_name(const DioPlace *self);
/* Borrowed, for people: why positions on Earth may be metres off, such as a geoid that is not
 * installed. Or NULL. */
const char *dio_place_get_caveat(const DioPlace *self);

gboolean dio_place_to_system(const DioPlace *self, DioVec3 world, DioVec3 *out);
gboolean dio_place_from_system(const DioPlace *self, DioVec3 coordinates, DioVec3 *world);
/* For a reader: the matrix that takes coordinates minus the origin's to the world. In a projected
 * system in metres it is the identity; in feet, a scale. FALSE in a geographic system, where each
 * point needs dio_place_from_system(). */
gboolean dio_place_get_offsets_to_world(const DioPlace *self, DioMat4 *out);

gboolean dio_place_to_geodetic(const DioPlace *self, DioVec3 world, DioGeodetic *out);
gboolean dio_place_from_geodetic(const DioPlace *self, DioGeodetic at, DioVec3 *world);
/* Earth-centred coordinates are EPSG:4978. */
gboolean dio_place_to_earth(const DioPlace *self, DioVec3 world, DioVec3 *out);
gboolean dio_place_from_earth(const DioPlace *self, DioVec3 earth, DioVec3 *world);

/* The affine matrix from the world to Earth-centred coordinates that is exact at the point @world
 * and best around it, with the grid's convergence and scale. In a projected system the Earth curves
 * away from it by d² / 12,740 km: 1 cm at 357 m, 5 cm at 800 m. Otherwise it is exact everywhere.
 */
gboolean dio_place_get_frame(const DioPlace *self, DioVec3 world, DioMat4 *out);
/* The matrix from the world of @self to that of @to, likewise. Within one system it is exact. */
gboolean dio_place_get_move(const DioPlace *self, const DioPlace *to, DioVec3 world, DioMat4 *out);

/* The world's XY plane as a map, for a world file: a point is at origin + xy / unit. */
typedef struct {
    DioVec2 origin;
    double unit; /* metres */
    char *wkt;   /* for a .prj file, to be freed; NULL in a local system */
} DioMapGrid;

/* FALSE where Z is not up. */
gboolean dio_place_get_map_grid(const DioPlace *self, DioMapGrid *out);
