/* Cuts each bucket into tiles, and joins those into the one tree of an index. */
#pragma once

#include "formats/cloud/buckets.h"

/* Writes the whole index to the empty @out. */
gboolean dio_buckets_tile(const DioBuckets *self, DioScratch *out, GError **error);
