/* A tile's bounding volume. */
#pragma once

#include "formats/tileset/part.h"

typedef enum {
    DIO_VOLUME_NONE,
    DIO_VOLUME_SPHERE,
    DIO_VOLUME_REGION,
    DIO_VOLUME_BOX
} DioVolumeKind;

typedef struct {
    DioVolumeKind kind;
    /* As in the file: a centre and a radius; west, south, east and north in radians, and two
     * heights; or a centre and three half axes. */
    double numbers[12];
} DioTileVolume;

/* The sphere around it; for a region, in Earth-centred coordinates. Empty if it has no kind. */
DioBound dio_tile_volume_get_bound(const DioTileVolume *self);
/* The share of a box or region that @cell has, when the first @n_axes are halved at each level. */
DioTileVolume dio_tile_volume_divide(const DioTileVolume *self, const DioTileCell *cell,
                                     guint n_axes);
/* The Earth-centred point in the middle of a region's floor. */
DioVec3 dio_tile_region_get_foot(const DioTileVolume *self);
