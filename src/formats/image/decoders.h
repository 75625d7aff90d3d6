/* The readers of each kind of picture file, and what they share. A failed reader may leave
 * something in @out to be cleared. */
#pragma once

#include "core/source.h"
#include "formats/image/pixels.h"
#include "scene/image/mipmaps.h"

/* What a file says before its pixels. */
typedef struct {
    guint width, height, channels, slices; /* as in DioImage */
    gboolean scales, has_idle_alpha;       /* as in DioImageSource */
    DioCompression blocks;
    guint n_levels;                   /* of those blocks, that are whole */
    guint32 offsets[DIO_MAX_MIPMAPS]; /* of each, in the file */
} DioImageHeader;

/* @head is the start of @source. Where it is too short, the error is DIO_ERROR_SYNTAX. */
typedef gboolean DioImageProbe(const DioSource *source, GBytes *head, DioImageHeader *out,
                               GError **error);
/* The first chooses among the others. */
DioImageProbe dio_image_probe, dio_jpeg_probe, dio_png_probe, dio_sgi_probe, dio_dds_probe,
    dio_ktx_probe, dio_hdr_probe;

/* Returns what dio_source_free() frees. The message does not name @path. */
DioSource *dio_image_open_source(const char *path, GError **error);
/* As `decode` of DioImageSourceClass. *@is_cut says that it shows only part of the picture. */
DioImage *dio_image_decode_scaled(GBytes *file, guint *halvings, gboolean *is_cut, GError **error);
/* Makes the levels of blocks after the @last that it has, but none before @first. */
void dio_mipmaps_complete_blocks(DioMipmaps *self, guint last, guint first);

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
/* What decoding would give of pixels with these numbers; it leaves the levels to the caller. */
gboolean dio_pixels_describe(const DioPixels *self, DioImageHeader *out, GError **error);
/* Returns one reference to the largest level, with its slices one after another. */
DioImage *dio_pixels_decode(const DioPixels *self, GError **error);

/* With the reader that suits @file, and the padding that it has there. */
gboolean dio_image_read_pixels(GBytes *file, DioPixels *out, GError **error);

gboolean dio_jpeg_detect(const guint8 *data, gsize size);
gboolean dio_jpeg_read(GBytes *file, DioPixels *out, GError **error);
DioImage *dio_jpeg_decode(GBytes *file, GError **error);
DioImage *dio_jpeg_decode_scaled(GBytes *file, guint *halvings, gboolean *is_cut, GError **error);

gboolean dio_png_detect(const guint8 *data, gsize size);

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
