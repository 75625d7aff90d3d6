/* Writes a PNG or JPEG file row by row, from the top, so that its size costs no memory. One thread
 * at a time may use it. */
#pragma once

#include <glib.h>

#define DIO_MAX_JPEG_SIDE 65500

typedef enum { DIO_ROWS_PNG, DIO_ROWS_JPEG } DioRowsFormat;

typedef struct DioPictureRows DioPictureRows;

/* Nothing is at @path until dio_picture_rows_finish(). */
DioPictureRows *dio_picture_rows_new(const char *path, DioRowsFormat format, guint width,
                                     guint height, GError **error);
/* JPEG ignores the alpha. */
gboolean dio_picture_rows_add(DioPictureRows *self, const guint8 *rgba, GError **error);
/* After the last row: puts the file in its place. */
gboolean dio_picture_rows_finish(DioPictureRows *self, GError **error);
/* An unfinished file is removed. */
void dio_picture_rows_free(DioPictureRows *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioPictureRows, dio_picture_rows_free)
