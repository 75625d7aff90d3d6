/* Editing the keys of one Keyframes engine, a track. */
#pragma once

#include "edit/edit.h"
#include "engines/key-list.h"

/* Keys closer together than this, in seconds, are at one time. */
#define DIO_KEY_TOLERANCE 1e-5

/* Sorts @keys by time, keeping the order of equals, and makes them the track's. */
gboolean dio_edit_write_keys(DioDocument *self, DioKeyframes *track, GArray *keys, GError **error);

/* The last key at @key_time, or -1. */
int dio_track_find_key(DioKeyframes *track, double key_time);
/* Sets the key at @key_time, adding it if there is none. Converts @value. */
gboolean dio_edit_put_key(DioDocument *self, DioKeyframes *track, double key_time,
                          const DioValue *value, GError **error);

/* The timeline shows a track's keys where they fall after its start and speed. One that waits for
 * an event counts as starting at 0. */
double dio_track_to_timeline(const DioKeyframes *track, double key_time);
double dio_track_from_timeline(const DioKeyframes *track, double time);
/* The time on the track's own clock, as a key's time, and not folded into any loop. */
double dio_track_get_now(DioKeyframes *track);
/* The same, folded into its loop. */
double dio_track_get_key_time(DioKeyframes *track);
/* What it drives, for people: "Arm › Translation". The caller frees it. */
char *dio_track_describe(const DioKeyframes *track);
/* The curves that it has: one for each number of its values, or none. */
guint dio_track_count_curves(const DioKeyframes *track);
