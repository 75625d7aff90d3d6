/* A coordinate reference system, for place.c. Any thread may use one. */
#pragma once

#include "scene/geo/earth.h"

typedef enum {
    DIO_CRS_LOCAL,
    DIO_CRS_TANGENT, /* ENU */
    DIO_CRS_PROJECTED,
    DIO_CRS_GEOGRAPHIC,
    DIO_CRS_GEOCENTRIC,
} DioCrsKind;

typedef struct DioCrsOperation DioCrsOperation;

typedef struct {
    DioCrsKind kind;
    char *definition, *name;
    char *wkt;                  /* of a projected system's horizontal part */
    DioVec3 unit;               /* metres; 1 for an angle */
    DioGeodetic tangent;        /* where an ENU system touches */
    DioCrsOperation *operation; /* PROJ's, to WGS 84; NULL for a local or ENU system */
} DioCrs;

/* Returns one reference. */
DioCrs *dio_crs_get(const char *definition, GError **error);
void dio_crs_unref(DioCrs *self);

/* These three are for a system with an `operation`. */
gboolean dio_crs_to_geodetic(const DioCrs *self, DioVec3 coordinates, DioGeodetic *out);
gboolean dio_crs_from_geodetic(const DioCrs *self, DioGeodetic at, DioVec3 *out);
/* As dio_place_get_caveat(), around @coordinates. */
const char *dio_crs_get_caveat(const DioCrs *self, DioVec3 coordinates);
