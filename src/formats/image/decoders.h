/* The decoders for what stb_image does not read, and what they share. */
#pragma once

#include "scene/image.h"

gboolean dio_image_check_size(gint64 width, gint64 height, GError **error);
/* Room for an RGBA picture of a checked size; g_free() frees it. */
guint8 *dio_image_allocate(guint width, guint height, GError **error);
/* Sets @error and returns FALSE. */
gboolean dio_image_fail_short(GError **error);

gboolean dio_sgi_detect(const guint8 *data, gsize size);
DioImage *dio_sgi_decode(const guint8 *data, gsize size, GError **error);

gboolean dio_dds_detect(const guint8 *data, gsize size);
/* The largest level of the first surface, with its rows in the order stored. */
DioImage *dio_dds_decode(const guint8 *data, gsize size, GError **error);
gboolean dio_hdr_detect(const guint8 *data, gsize size);
DioImage *dio_hdr_decode(const guint8 *data, gsize size, GError **error);
