/* Pixels as OpenGL takes them, and their passage to and from picture files. */
#pragma once

#include <glib.h>

typedef struct {
    guint32 width, height, depth;
    guint32 internal_format, format, type; /* OpenGL's numbers; blocks are named by `format` */
    guint32 packing;                       /* each row is padded to a multiple of 1, 2, 4 or 8 */
    GBytes *data;    /* owned: every level, bottom row first, in this machine's byte order */
    GBytes *mipmaps; /* owned: the guint32 offsets of the levels after the first; or NULL */
} DioPixels;

void dio_pixels_clear(DioPixels *self);

/* Returns one reference to a KTX file from which dio_pixels_from_file() gives back every number
 * and pixel, even of a format that cannot be drawn. Sizes that the data does not bear out are
 * errors. */
GBytes *dio_pixels_to_file(const DioPixels *self, GError **error);
/* The pixels of any picture file, in its own channels, depth, blocks and levels. Their rows are
 * padded to @packing; 0 leaves that to the file. The caller clears @out, which a failure leaves
 * empty. */
gboolean dio_pixels_from_file(GBytes *file, guint32 packing, DioPixels *out, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioPixels, dio_pixels_clear)
