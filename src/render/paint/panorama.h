/* The light that surrounds a scene, blurred once for each roughness. It needs no OpenGL. */
#pragma once

#include "scene/image.h"
#include "scene/state/textures.h"

/* Level n is for the roughness r at which r · (2 − r) = n / DIO_BLUR_LEVELS. */
#define DIO_BLUR_LEVELS 5
#define DIO_N_HARMONICS 9

/* Linear red, green and blue, with the first row at the bottom. */
typedef struct {
    guint width, height;
    float *rgb;
} DioRadiance;

/* Caller-owned. */
typedef struct {
    /* Cube maps, each half as wide as the last, with OpenGL's six faces one above the other. */
    DioRadiance levels[DIO_BLUR_LEVELS];
    /* What a white matt surface shows: the factors of 1, x, y, z, xy, yz, xz, 3z² − 1 and x² − y²
     * in its normal. */
    float harmonics[DIO_N_HARMONICS][4];
} DioPanorama;

/* From a decoded equirectangular @image with +X at its middle and +Z at its top, or if that is NULL
 * from the built-in studio. */
void dio_panorama_init(DioPanorama *self, const DioImage *image);
void dio_panorama_clear(DioPanorama *self);

/* The light of a decoded @image, averaged down to at most @max_side pixels a side, and within what
 * a half float holds. The caller frees `rgb`. */
DioRadiance dio_radiance_from_image(const DioImage *image, guint max_side);
