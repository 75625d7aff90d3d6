/* Turns any motion into keys with straight lines between them, for the formats that have no more.
 *
 * Between the keys, each number is true to DIO_SAMPLE_TOLERANCE of a unit or of its own range,
 * whichever is less, but to no more than a millionth of that range; a rotation, turning the short
 * way, to DIO_SAMPLE_DEGREES. A jump becomes two keys as near as 32-bit times allow. */
#pragma once

#include "engines/keyframes.h"

#include <gio/gio.h>

#define DIO_SAMPLE_TOLERANCE 1e-3
#define DIO_SAMPLE_DEGREES 0.02
/* The most keys that one sampled motion should get, and all of one animation together. */
#define DIO_MAX_SAMPLES 216000
#define DIO_MAX_TOTAL_SAMPLES 10000000
/* The loss to list for an object when dio_sample() fails. */
#define DIO_TOO_MUCH_MOTION _("it moves too much for its samples to be true")

/* The limit for each of @n_motions. */
static inline guint dio_share_samples(guint n_motions)
{
    return MIN(DIO_MAX_TOTAL_SAMPLES / MAX(n_motions, 1), DIO_MAX_SAMPLES);
}

typedef struct {
    /* Writes the @width numbers of any @time from @first to @last. */
    void (*read)(gpointer data, double time, double *out);
    gpointer data;
    guint width;
    gboolean turns; /* the first four numbers are a unit quaternion */
    double first, last;
    gboolean loops; /* @last is @first again, so its key gets the value of just before */
    GArray *marks;  /* double, or NULL: times that must be looked at; they get sorted */
    guint limit;    /* of the keys; there may always be a few */
    GCancellable *cancellable;
} DioSampledMotion;

/* Fills @times with the keys and @values with their numbers, both doubles. Returns FALSE if the
 * limit is too low for the tolerance; the keys then still span the whole time. */
gboolean dio_sample(const DioSampledMotion *sampling, GArray *times, GArray *values);

/* Appends to @marks when, up to @length, the scene's time reaches each of @keys, multiplied by
 * @rate: however briefly they move something, it is then seen. */
void dio_marks_add_keys(GArray *marks, DioKeyframes *keys, double length, double rate);
/* The same for all the Keyframes that @object depends on. */
void dio_marks_add_upstream(GArray *marks, DioObject *object, double length, double rate);
