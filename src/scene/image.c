#include "scene/image.h"
#include "scene/resources.h"

DioImage *dio_image_new_take(guint width, guint height, guint channels, guint8 *pixels)
{
    guint8 least_alpha = 255;
    for (gsize i = 0; i < (gsize) width * height; i++)
        least_alpha &= pixels[4 * i + 3];
    DioImage *self = g_atomic_rc_box_new(DioImage);
    *self = (DioImage){width, height, channels, least_alpha != 255, pixels};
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
    const guint width = MAX(self->width >> level, 1), height = MAX(self->height >> level, 1);

    if (level == 0)
        return dio_image_ref(self);

    guint8 *pixels = g_malloc((gsize) width * height * 4);
    dio_image_resample(self, width, height, pixels);
    return dio_image_new_take(width, height, self->channels, pixels);
}

guint dio_image_find_level(const DioImage *self, guint side)
{
    guint level = 0;

    while (MAX(self->width, self->height) >> level > MAX(side, 1))
        level++;
    return level;
}

gboolean dio_image_is_translucent(const DioImage *self)
{
    return self->translucent;
}

static void clear(gpointer data)
{
    g_free(((DioImage *) data)->pixels);
    g_free(((DioImage *) data)->radiance);
}

void dio_image_unref(DioImage *self)
{
    g_atomic_rc_box_release_full(self, clear);
}

static gsize measure(gconstpointer image)
{
    const DioImage *self = image;
    return (gsize) self->width * self->height * (4 + (self->radiance ? 3 * sizeof(float) : 0));
}

const DioResourceKind dio_image_kind = {(GDestroyNotify) dio_image_unref, measure};
