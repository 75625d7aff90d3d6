/* A picture: immutable, and shared by atomic reference counting. Any thread may call these.
 *
 * It is either decoded, and has `pixels`, or knows only what its file's header says, and has a
 * `source`. A scene's pictures are of the second sort: ask dio_image_get_pixels() for theirs. */
#pragma once

#include <glib.h>

typedef struct DioImageSource DioImageSource;

typedef struct {
    guint width, height;
    guint channels;       /* in the file: 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA */
    gboolean translucent; /* some alpha is below 255; without `pixels`, only that some may be */
    guint8 *pixels;       /* always RGBA; the first row is at texture coordinate 0 */
    guint slices;         /* of a volume, which lie one above another; or 0 */
    float *radiance; /* of an .hdr file, or else NULL: linear RGB, which `pixels` clip. Owned. */
    DioImageSource *source; /* owned; see scene/image/source.h */
} DioImage;

extern const struct DioResourceKind dio_image_kind;

/* Takes @pixels, which g_free() frees. */
DioImage *dio_image_new_take(guint width, guint height, guint channels, guint8 *pixels);
DioImage *dio_image_ref(const DioImage *self);
void dio_image_unref(DioImage *self);

/* Returns one reference to it decoded, or NULL if it is damaged. Nothing is kept, so each call may
 * decode it again. */
DioImage *dio_image_get_pixels(const DioImage *self, GError **error);
/* The same, with each side halved @level times, rounding down to no less than 1. That costs less
 * for a JPEG. */
DioImage *dio_image_get_level(const DioImage *self, guint level, GError **error);
/* The first level whose sides are at most @side. */
guint dio_image_find_level(const DioImage *self, guint side);
/* Whether some alpha is below 255. Where the header cannot say, the first call decodes it. */
gboolean dio_image_is_translucent(const DioImage *self);

/* Writes the nearest pixels of a decoded picture to @out, which has room for @width × @height. */
void dio_image_resample(const DioImage *self, guint width, guint height, guint8 *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioImage, dio_image_unref)
