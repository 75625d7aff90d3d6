/* Picture files. Each reader returns one reference. */
#pragma once

#include "scene/image.h"

DioImage *dio_image_load(const char *path, GError **error);
/* The same for the bytes of such a file. */
DioImage *dio_image_decode(GBytes *data, GError **error);
/* Checks such bytes without decoding them, and returns one blank pixel in their place. */
DioImage *dio_image_skim(GBytes *data, GError **error);
/* Replaces @path atomically. The image's first row is the bottom one, as OpenGL reads it. */
gboolean dio_image_save_png(const DioImage *image, const char *path, GError **error);
/* The bytes that dio_image_save_png() would write. The caller unrefs them. */
GBytes *dio_image_encode_png(const DioImage *image, GError **error);
/* The pixels with only the channels that the picture has. The caller frees them. */
guint8 *dio_image_pack(const DioImage *image);
