/* A new file in the cache, which any thread may append to and read while an index is built. */
#pragma once

#include "formats/cloud/point-file.h"

#include <stdatomic.h>

/* Caller-owned, and starts zeroed. */
typedef struct {
    DioSource *source;
    const char *about; /* borrowed: the path of the point file */
    atomic_llong end;
} DioScratch;

/* Its name starts with the path @prefix. */
gboolean dio_scratch_open(DioScratch *self, const DioPointFile *file, const char *prefix,
                          GError **error);
/* Removes it, unless it has been renamed. */
void dio_scratch_clear(DioScratch *self);

/* Returns where @size bytes may be put. */
static inline gint64 dio_scratch_reserve(DioScratch *self, gsize size)
{
    return atomic_fetch_add(&self->end, (long long) size);
}
gboolean dio_scratch_put(const DioScratch *self, gint64 start, gconstpointer data, gsize size,
                         GError **error);
/* Sets @error for the errno @code, and returns FALSE. */
gboolean dio_scratch_fail(const DioScratch *self, int code, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioScratch, dio_scratch_clear)
