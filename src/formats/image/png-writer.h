/* Encodes a PNG file row by row, from the top. */
#pragma once

#include <glib.h>

typedef struct DioPngWriter DioPngWriter;

/* It appends to @out, which it borrows, and which the caller may empty between calls. @channels are
 * as in DioImage. NULL if there is not enough memory. */
DioPngWriter *dio_png_writer_new(guint width, guint height, guint channels, GByteArray *out);
/* The file is complete after the last row. */
void dio_png_writer_add(DioPngWriter *self, const guint8 *rgba);
void dio_png_writer_free(DioPngWriter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioPngWriter, dio_png_writer_free)
