/* The keys of one Keyframes engine as a list that is simple to change. */
#pragma once

#include "engines/keyframes.h"

typedef struct {
    double time;
    DioValue value;
    gint32 easing;                            /* an index into dio_easing_choices */
    gboolean given_tangents;                  /* otherwise they are automatic */
    double tangents[2][DIO_MAX_TANGENT_SIZE]; /* reaching, leaving */
    gboolean selected;                        /* for the caller; never stored */
} DioKey;

/* The caller owns the array of DioKey, which owns the values. */
GArray *dio_keys_new(guint capacity);
GArray *dio_keys_read(DioKeyframes *track);
/* Appends a copy of @key, and returns it. */
DioKey *dio_keys_append(GArray *keys, const DioKey *key);

/* One of the fields that hold the keys. */
typedef struct {
    const DioField *field;
    DioValue value;
} DioKeyColumn;

#define DIO_N_KEY_COLUMNS 6

/* Sorts @keys by time, keeping the order of equals, and gives what @track's fields must be to hold
 * them. The caller clears the values. */
void dio_keys_pack(GArray *keys, const DioKeyframes *track, DioKeyColumn out[DIO_N_KEY_COLUMNS]);
