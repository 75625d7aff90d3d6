/* The index of a point file that is too large to read whole: a tree of tiles, each with its records
 * in one run. A leaf has all the points of its region, and any other tile an even choice of those
 * below it. It is a file in the user's cache folder, made again whenever it is not there. */
#pragma once

#include "formats/cloud/point-file.h"

#define DIO_MAX_INDEXED_POINTS G_GUINT64_CONSTANT(4000000000)
#define DIO_MAX_TILE_POINTS 32768
#define DIO_MAX_TILE_CHILDREN 8

/* The file is this, the records, and then the tiles, in the machine's own byte order. */
typedef struct {
    gint64 size; /* of the file */
    guint64 n_tiles;
    DioPointSummary summary;
} DioIndexHeader;

/* The root is number 0, and children follow their parent. */
typedef struct {
    gint64 start;
    guint64 count;
    guint32 first_child, n_children;
    DioAabb box; /* of all below it */
    double cell; /* it has one point from each cube of this side; 0 in a leaf */
} DioIndexTile;

/* Caller-owned, and starts zeroed. */
typedef struct {
    DioSource *source;
    DioIndexHeader header;
} DioPointIndex;

/* Finds or builds it, and gives @file its summary. */
gboolean dio_point_index_open(DioPointIndex *self, DioPointFile *file, GError **error);
void dio_point_index_clear(DioPointIndex *self);
gboolean dio_point_index_get_tile(const DioPointIndex *self, const DioPointFile *file,
                                  guint64 number, DioIndexTile *out, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioPointIndex, dio_point_index_clear)
