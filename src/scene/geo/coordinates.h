/* Coordinates as people read and paste them. Numbers always have a decimal point, as maps and
 * other programs expect. Returned texts are the caller's to free. */
#pragma once

#include "scene/geo/place.h"

/* "691050.00, 5334120.00, 523.40", or NULL. */
char *dio_place_format_system(const DioPlace *self, DioVec3 world);
/* "48.1371540° N, 11.5761240° E", or NULL. */
char *dio_place_format_degrees(const DioPlace *self, DioVec3 world);
/* The system and the origin, for a list of losses. */
char *dio_context_describe_place(const DioContext *self);

/* How to take numbers that have no degree sign and no N, S, E or W. */
typedef enum {
    DIO_COORDINATES_AUTOMATIC, /* whichever lands in or nearer to the scene */
    DIO_COORDINATES_SYSTEM,
    DIO_COORDINATES_DEGREES, /* latitude first */
} DioCoordinatesKind;

/* Reads two coordinates and perhaps a height, which is always the system's. @world comes in as a
 * point of the scene, whose height stays if the text has none. */
gboolean dio_place_parse(const DioPlace *self, const char *text, DioCoordinatesKind kind,
                         DioVec3 *world, gboolean *has_height, GError **error);
