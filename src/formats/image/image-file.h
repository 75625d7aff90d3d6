/* Picture files. Each reader returns one reference. */
#pragma once

#include "scene/image.h"

/* These read only the header, and the picture gives its pixels on request. */
DioImage *dio_image_open_file(const char *path, GError **error);
DioImage *dio_image_open(GBytes *data, GError **error);
/* Whether all of such a picture can be decoded. A JPEG that is cut short fails, though it shows. */
gboolean dio_image_verify(const DioImage *image, GError **error);

/* These decode it at once. */
DioImage *dio_image_load(const char *path, GError **error);
DioImage *dio_image_decode(GBytes *data, GError **error);

/* Replaces @path atomically. The image's first row is the bottom one, as OpenGL reads it. */
gboolean dio_image_save_png(const DioImage *image, const char *path, GError **error);
/* The bytes that dio_image_save_png() would write. The caller unrefs them. */
GBytes *dio_image_encode_png(const DioImage *image, GError **error);
/* The same as a JPEG, without alpha, at a @quality from 1 to 100. */
GBytes *dio_image_encode_jpeg(const DioImage *image, int quality, GError **error);
/* The pixels of a decoded picture with only the channels that it has. The caller frees them. */
guint8 *dio_image_pack(const DioImage *image);
