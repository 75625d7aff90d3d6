/* Values at given times, and the way between them. */
#pragma once

#include "core/link.h"
#include "engines/blend.h"

/* The keys are read at (time − start) · speed. A loop runs from the first key's time to the last's.
 * Times do not decrease; two keys at one time make a jump.
 *
 * A scene may hold tens of thousands, so these fields are rare:
 * - `value`, the output, which playback seldom stores;
 * - `easings`: for the stretch after each key, an index into dio_easing_choices;
 * - `in-tangents` and `out-tangents`: for each key, dio_keyframes_tangent_size() slopes a second,
 * as in glTF. A key without them, or marked in `auto-tangents`, gets smooth ones that do not
 * overshoot;
 * - `clip` and `targets`, which belong to engines/clip.h. */
typedef struct {
    DioObject object;
    gint32 value_type;    /* DioValueType */
    gint32 interpolation; /* DioInterpolation */
    gint32 loop;          /* DioLoop */
    guint32 n_keys;       /* cache, like the two pointers */
    const double *key_times;
    const guint8 *key_values;
    double start, speed, time;
    GBytes *times;
    DioVariantArray values;
} DioKeyframes;

extern const DioType dio_keyframes_type;

#define DIO_MAX_TANGENT_SIZE 4

/* For readers: gives new Keyframes their kind and keys. Takes @times and @values. */
void dio_keyframes_take_keys(DioKeyframes *self, DioKind kind, GBytes *times, GBytes *values);

DioKind dio_keyframes_get_kind(const DioKeyframes *self);
/* The value of key @index, borrowed until the keys change. */
void dio_keyframes_peek_key(const DioKeyframes *self, guint index, DioValue *out);
/* What key @index has in `easings`. */
int dio_keyframes_get_easing(const DioKeyframes *self, guint index);
/* The keys that have both a time and a value. */
guint dio_keyframes_count(DioKeyframes *self);
/* Borrowed until the keys change. */
const double *dio_keyframes_get_times(DioKeyframes *self);
/* The last key at or before @time, or -1. */
int dio_keyframes_find(DioKeyframes *self, double time);
/* Where among the keys' times the engine is at @time. */
double dio_keyframes_get_key_time(DioKeyframes *self, double time);
/* Replaces @out, which is of the keys' kind, by the value at @key_time. */
void dio_keyframes_sample(DioKeyframes *self, double key_time, DioValue *out);
/* Of the stretch after key @index. */
DioInterpolation dio_keyframes_get_interpolation(DioKeyframes *self, guint index);

/* Slopes to a key: 4 for a rotation, and 0 for kinds that follow no curve. */
guint dio_keyframes_tangent_size(const DioKeyframes *self);
gboolean dio_keyframes_has_auto_tangents(DioKeyframes *self, guint index);
/* The slopes in effect on leaving key @index, or on reaching it. */
void dio_keyframes_get_tangent(DioKeyframes *self, guint index, gboolean leaving,
                               double slopes[DIO_MAX_TANGENT_SIZE]);
