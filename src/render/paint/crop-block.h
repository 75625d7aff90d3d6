/* The `Crops` block of shaders/crop.glsl. */
#pragma once

#include "scene/crop/cropping.h"

/* The 16 KiB that every driver allows: seven of the largest polygons, or 200 boxes. */
#define DIO_CROP_VECTORS 1024

/* Appends @cropping as it is seen in @view. Crops past the block's room, the outermost, are left
 * out. */
void dio_crop_block_append(GByteArray *bytes, const DioCropping *cropping, const DioView *view);
