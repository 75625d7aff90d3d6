/* Reading a point file's records, wherever they are kept. */
#pragma once

#include "formats/cloud/point-file.h"

const DioPointLimits *dio_points_get_limits(const DioReading *reading);

/* How many records to read at once, so that they stay in a core's cache. */
static inline gsize dio_point_file_get_slice(const DioPointFile *self)
{
    return MAX(((gsize) 256 << 10) / self->size, 1);
}

/* Fails once the reading is cancelled, too. */
gboolean dio_point_file_fetch(const DioPointFile *self, const DioRecords *records, guint64 first,
                              gsize count, guint8 *out, GError **error);

/* Adds to @used the bits that these records set. */
void dio_point_file_note_bits(const DioPointFile *self, const guint8 *records, gsize count,
                              guint8 *used);
/* Fills `summary` from up to @most records from all over the file, always the same. Returns their
 * positions as DioVec3, in an array that the caller owns. */
GArray *dio_point_file_sample(DioPointFile *self, guint most, GError **error);

/* Work that may fail, for each index below a count. */
typedef gboolean (*DioFallibleJob)(guint index, gpointer data, GError **error);

/* Runs them on up to @n_cores, and starts no more once one has failed. */
gboolean dio_points_work(guint count, guint n_cores, DioFallibleJob job, gpointer data,
                         GError **error);
