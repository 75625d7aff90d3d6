/* The one pass over a large point file. It deals the records into buckets on the disk, each a
 * region that fits in memory. A sample chooses the regions, so they are about equally full. */
#pragma once

#include "formats/cloud/scratch.h"

/* Caller-owned, and starts zeroed. It borrows the file and the spill. */
typedef struct {
    const DioPointFile *file;
    DioScratch *spill;
    guint count;     /* a power of two; neighbours in number lie together */
    GArray **blocks; /* for each: where its blocks start in the spill, as gint64 */
    guint64 *sizes;  /* the records in each */
    gsize block;     /* the records in a block, but for a bucket's last */
} DioBuckets;

/* It completes the summary of @file, too. */
gboolean dio_buckets_fill(DioBuckets *self, DioPointFile *file, DioScratch *spill, GError **error);
void dio_buckets_clear(DioBuckets *self);
/* Reads @count records of a @bucket from the start of its block @first on. */
gboolean dio_buckets_fetch(const DioBuckets *self, guint bucket, guint first, gsize count,
                           guint8 *out, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioBuckets, dio_buckets_clear)
