/* A decoded picture: immutable, and shared by atomic reference counting. */
#pragma once

#include <glib.h>

typedef struct {
    guint width, height;
    guint channels;       /* in the file: 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA */
    gboolean translucent; /* some alpha is below 255 */
    guint8 *pixels;       /* always RGBA; the first row is at texture coordinate 0 */
    guint slices;         /* of a volume, which lie one above another; or 0 */
    float *radiance; /* of an .hdr file, or else NULL: linear RGB, which `pixels` clip. Owned. */
} DioImage;

extern const struct DioResourceKind dio_image_kind;

/* Takes @pixels, which g_free() frees. */
DioImage *dio_image_new_take(guint width, guint height, guint channels, guint8 *pixels);
/* Writes its nearest pixels to @out, which has room for @width × @height. */
void dio_image_resample(const DioImage *self, guint width, guint height, guint8 *out);
DioImage *dio_image_ref(DioImage *self);
void dio_image_unref(DioImage *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioImage, dio_image_unref)
