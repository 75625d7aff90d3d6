#include "scene/image.h"

#include "scene/image/halving.h"
#include "scene/image/source.h"

DioImage *dio_image_new_take(guint width, guint height, guint channels, guint8 *pixels)
{
    guint8 least_alpha = 255;
    for (gsize i = 0; i < (gsize) width * height && least_alpha == 255; i++)
        least_alpha = pixels[4 * i + 3];
    DioImage *self = g_atomic_rc_box_new(DioImage);
    *self = (DioImage){width, height, channels, least_alpha != 255, pixels};
    return self;
}

DioImage *dio_image_new_stored(guint width, guint height, guint channels, DioImageSource *source)
{
    DioImage *self = g_atomic_rc_box_new(DioImage);

    *self = (DioImage){width, height, channels, channels % 2 == 0, .source = source};
    if (!self->translucent)
        source->alpha = DIO_ALPHA_ALL_FULL;
    return self;
}

void dio_image_resample(const DioImage *self, guint width, guint height, guint8 *out)
{
    for (gsize y = 0; y < height; y++) {
        const guint8 *row = &self->pixels[y * self->height / height * self->width * 4];
        for (gsize x = 0; x < width; x++)
            memcpy(&out[(y * width + x) * 4], &row[x * self->width / width * 4], 4);
    }
}

DioImage *dio_image_ref(const DioImage *self)
{
    return g_atomic_rc_box_acquire((gpointer) self);
}

DioImage *dio_image_get_pixels(const DioImage *self, GError **error)
{
    return dio_image_get_level(self, 0, error);
}

DioImage *dio_image_get_level(const DioImage *self, guint level, GError **error)
{
    return dio_image_shrink(self, MIN(level, dio_image_find_level(self, 1)), FALSE, error);
}

guint dio_image_find_level(const DioImage *self, guint side)
{
    guint level = 0;

    while (MAX(self->width, self->height) >> level > MAX(side, 1))
        level++;
    return level;
}

static void clear(gpointer data)
{
    DioImage *self = data;

    g_free(self->pixels);
    g_free(self->radiance);
    if (!self->source)
        return;
    if (self->source->damage)
        g_error_free(self->source->damage);
    self->source->klass->free(self->source);
}

void dio_image_unref(DioImage *self)
{
    g_atomic_rc_box_release_full(self, clear);
}
