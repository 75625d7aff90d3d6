/* The keys of one moving part in one clip, of the kinds that glTF has. */
#pragma once

#include "engines/keyframes.h"
#include "formats/export/bake/bake.h"

typedef struct {
    DioInterpolation interpolation; /* step, linear or cubic */
    guint width;                    /* numbers in a value; a rotation is a unit quaternion */
    GArray *times;                  /* float; they increase from 0 or later */
    GArray *values; /* double: for each key a value, between its two tangents where it is cubic */
} DioTrack;

DioTrack *dio_track_new(DioInterpolation interpolation, guint width);
void dio_track_free(DioTrack *self);
/* @key has a value, or where the track is cubic three. Two keys at one time make a jump. */
void dio_track_add(DioTrack *self, double time, const double *key);

/* Numbers in the value that @self follows. */
guint dio_mover_get_width(const DioMover *self);
/* That value, as the scene was last evaluated. */
void dio_mover_read(const DioMover *self, double *out);
/* Appends a DioPort for each field that the value changes with in the active clip. */
void dio_mover_list_ports(const DioMover *self, GArray *ports);
/* The Keyframes that drive it, as they are, repeated to @length if they loop; NULL where those
 * cannot be written so, or would take more than @limit keys. */
DioTrack *dio_mover_copy_keys(const DioMover *self, double length, guint limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioTrack, dio_track_free)
