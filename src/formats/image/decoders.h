/* The readers of each kind of picture file, and what they share. A failed reader may leave
 * something in @out to be cleared. */
#pragma once

#include "formats/image/pixels.h"
#include "scene/image.h"

gboolean dio_image_check_size(gint64 width, gint64 height, GError **error);
/* Room for an RGBA picture of a checked size; g_free() frees it. */
guint8 *dio_image_allocate(guint width, guint height, GError **error);
/* The same for at most DIO_MAX_ARRAY_BYTES. */
guint8 *dio_image_allocate_bytes(gsize size, GError **error);
/* Sets @error and returns FALSE. */
gboolean dio_image_fail_short(GError **error);

/* Takes @data, which g_free() frees: rows of grey or RGB, with or without alpha, in samples of one
 * or two bytes. */
void dio_pixels_take_samples(DioPixels *self, guint width, guint height, guint channels,
                             guint sample_size, gpointer data);
gboolean dio_pixels_check_drawable(const DioPixels *self, GError **error);
/* Returns one reference to the largest level, with its slices one after another. */
DioImage *dio_pixels_decode(const DioPixels *self, GError **error);

/* With the reader that suits @file, and the padding that it has there. */
gboolean dio_image_read_pixels(GBytes *file, DioPixels *out, GError **error);

gboolean dio_sgi_detect(const guint8 *data, gsize size);
gboolean dio_sgi_read(GBytes *file, DioPixels *out, GError **error);

gboolean dio_dds_detect(const guint8 *data, gsize size);
gboolean dio_dds_read(GBytes *file, DioPixels *out, GError **error);
DioImage *dio_dds_decode(GBytes *file, GError **error);

gboolean dio_ktx_detect(const guint8 *data, gsize size);
gboolean dio_ktx_read(GBytes *file, DioPixels *out, GError **error);

gboolean dio_hdr_detect(const guint8 *data, gsize size);
gboolean dio_hdr_read(GBytes *file, DioPixels *out, GError **error);
DioImage *dio_hdr_decode(GBytes *file, GError **error);
