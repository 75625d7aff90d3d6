/* Joins neighbouring draws of one mesh whose looks differ only in the material's values. Each
 * instance then takes its values from a palette, and the order of drawing stays as it was. */
#pragma once

#include "scene/look/look.h"

/* The instances in one such draw: 16 KiB, the least that a uniform block may hold. */
#define DIO_PALETTE_SIZE 256

/* Mirrors four elements of `palette` in shaders/common.glsl. */
typedef union {
    DioSideUniforms classic;
    DioPhysicalUniforms physical;
} DioPaletteEntry;

/* Joins in place what it can of @draws (DioDraw) from @start on, and adds to @palettes
 * (DioPaletteEntry). A joined draw must go in one call, and so has at most @max_triangles. */
void dio_palette_join(GArray *draws, guint start, GArray *palettes, guint64 max_triangles);
