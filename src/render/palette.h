/* Joins neighbouring draws of one mesh whose looks differ only in the material's values. Each
 * instance then takes its values from a palette, and the order of drawing stays as it was. */
#pragma once

#include "render/look.h"

/* The instances in one such draw: 16 KiB, the least that a uniform block may hold. */
#define DIO_PALETTE_SIZE 256

/* Mirrors four elements of `palette` in shaders/common.glsl. */
typedef union {
    DioSideUniforms classic;
    DioPhysicalUniforms physical;
} DioPaletteEntry;

/* Equal for looks that differ in nothing but what a palette holds; 0 if @self cannot use one. */
guint64 dio_look_get_family(const DioLook *self);

/* Joins what it can of @draws (DioDraw) in place, and fills @palettes (DioPaletteEntry). */
void dio_palette_join(GArray *draws, GArray *palettes);
