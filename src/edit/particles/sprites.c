#include "edit/particles/sprites.h"

#include "formats/image/image-file.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

#define SIDE 64

static double smooth(double part)
{
    part = CLAMP(part, 0, 1);
    return part * part * (3 - 2 * part);
}

/* From 0 to 1, and the same on every machine. */
static double roll(guint32 x, guint32 y)
{
    guint32 bits = x * 374761393u + y * 668265263u;

    bits = (bits ^ bits >> 13) * 1274126177u;
    return (bits ^ bits >> 16) / (double) G_MAXUINT32;
}

static double get_noise(double x, double y)
{
    const guint32 column = (guint32) x, row = (guint32) y;
    const double across = smooth(x - column), down = smooth(y - row);

    return (roll(column, row) * (1 - across) + roll(column + 1, row) * across) * (1 - down) +
           (roll(column, row + 1) * (1 - across) + roll(column + 1, row + 1) * across) * down;
}

/* @x and @y are from 0 to 1. */
static double get_billow(double x, double y)
{
    return 0.55 * get_noise(4 * x + 3, 4 * y + 7) + 0.3 * get_noise(8 * x + 20, 8 * y) +
           0.15 * get_noise(16 * x, 16 * y + 40);
}

static DioImage *paint(DioSprite sprite)
{
    guint8 *pixels = g_malloc_n((gsize) SIDE * SIDE, 4), *pixel = pixels;

    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++, pixel += 4) {
            const double x = column / (SIDE - 1.0), y = row / (SIDE - 1.0);
            const double inside = 1 - 2 * hypot(x - 0.5, y - 0.5);
            const double billow = sprite == DIO_SPRITE_PUFF ? get_billow(x, y) : 1;
            const double alpha = sprite == DIO_SPRITE_PUFF
                                     ? smooth(inside * 1.4) * smooth(billow * 1.3 + inside - 0.6)
                                     : smooth(inside);

            memset(pixel, (int) lround(255 * (0.92 + 0.08 * billow)), 3);
            pixel[3] = (guint8) lround(255 * alpha);
        }
    }
    return dio_image_new_take(SIDE, SIDE, 4, pixels);
}

DioObject *dio_sprite_get_texture(DioDocument *document, DioSprite sprite, GError **error)
{
    g_autoptr(DioImage) image = paint(sprite);
    g_autoptr(GBytes) file = dio_image_encode_png(image, error);

    if (!file)
        return NULL;

    g_autoptr(GPtrArray) known =
        dio_graph_list(dio_document_get_graph(document), &dio_texture_type);
    for (guint i = 0; i < known->len; i++) {
        DioTexture *texture = known->pdata[i];
        if (DIO_OBJECT(texture)->type == &dio_texture_type && texture->data &&
            g_bytes_equal(texture->data, file) && !dio_texture_get_camera(texture))
            return dio_object_ref(texture);
    }

    DioTexture *texture = dio_object_new(&dio_texture_type);
    DIO_OBJECT(texture)->name = g_strdup(sprite == DIO_SPRITE_PUFF ? _("Puff") : _("Soft Dot"));
    texture->sampler.wrap_s = texture->sampler.wrap_t = DIO_WRAP_CLAMP_TO_EDGE;
    dio_object_set_named(texture, "data", &DIO_VALUE_ARRAY(BYTE, file));
    return DIO_OBJECT(texture);
}
