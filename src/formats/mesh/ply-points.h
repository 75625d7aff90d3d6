/* A binary PLY file of nothing but vertices as a point file, for one too large to read whole. */
#pragma once

#include "formats/mesh/ply-layout.h"

/* Where one number is in a row. Its type is DIO_PLY_NONE if it is not there. */
typedef struct {
    DioPlyType type;
    gsize place;
    double full; /* what it counts to */
} DioPlyNumber;

typedef struct {
    guint64 count;
    gsize size;
    DioPlyNumber numbers[10]; /* of the position, the normal, and the colour with alpha */
} DioPlyRows;

/* @file is at the first of the @rows. */
gboolean dio_ply_read_points(const DioReading *reading, const DioMeshFile *file,
                             const DioPlyLayout *layout, const DioPlyRows *rows, GError **error);
