/* Makes RGBA pixels smaller as OpenGL does for mipmaps. */
#pragma once

#include "scene/image.h"

/* A side of a picture at @level. */
static inline guint dio_side_at(guint side, guint level)
{
    return level < 32 ? MAX(side >> level, 1) : 1;
}

/* Returns the next level, which g_free() frees. What @is_srgb is averaged as light. */
guint8 *dio_halve(const guint8 *pixels, guint width, guint height, gboolean is_srgb);
/* As dio_image_get_level(). */
DioImage *dio_image_shrink(const DioImage *self, guint level, gboolean is_srgb, GError **error);
