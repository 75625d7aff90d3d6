/* How the coordinates of a LAS file become metres in the world, by its coordinate system. */
#pragma once

#include "formats/cloud/las-header.h"
#include "scene/geo/place.h"

/* Caller-owned, and starts zeroed. */
typedef struct {
    char *crs;      /* NULL where there is none, and coordinates stay as far out as they are */
    DioVec3 origin; /* in that system */
    DioVec3 units;  /* take the file's coordinates to the system's, or else to metres */
    DioMat4 matrix; /* then takes offsets from the origin to the world */
    DioPlace *geographic; /* does both instead, where no matrix can; or NULL */
} DioLasFrame;

/* The origin is @origin if that is given, and otherwise a round place near the file's point @near.
 * What it cannot use of the header is a remark on @file. */
void dio_las_frame_init(DioLasFrame *self, const DioLasHeader *header, DioMeshFile *file,
                        DioVec3 near, const DioVec3 *origin);
void dio_las_frame_clear(DioLasFrame *self);
/* From the file's coordinates, in place. */
void dio_las_frame_apply(const DioLasFrame *self, DioVec3 *points, gsize count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioLasFrame, dio_las_frame_clear)
