#include "formats/image/image-file.h"

#include "core/error.h"
#include "core/limits.h"
#include "formats/files.h"
#include "formats/image/decoders.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stb_image.h>
#include <stb_image_write.h>

gboolean dio_image_check_size(gint64 width, gint64 height, GError **error)
{
    if (width <= 0 || height <= 0)
        return dio_fail(error, DIO_ERROR_SYNTAX, _("the picture has no pixels"));
    if (width > DIO_MAX_IMAGE_SIDE || height > DIO_MAX_IMAGE_SIDE)
        return dio_fail(error, DIO_ERROR_LIMIT,
                        _("the picture is %ld by %ld pixels; the limit is %d a side"), (long) width,
                        (long) height, DIO_MAX_IMAGE_SIDE);
    return TRUE;
}

guint8 *dio_image_allocate(guint width, guint height, GError **error)
{
    guint8 *pixels = g_try_malloc_n(height, (gsize) width * 4);
    if (!pixels)
        dio_fail(error, DIO_ERROR_LIMIT, _("there is not enough memory for the picture"));
    return pixels;
}

gboolean dio_image_fail_short(GError **error)
{
    return dio_fail(error, DIO_ERROR_SYNTAX, _("the picture is damaged or cut short"));
}

static DioImage *decode_with_stb(const guint8 *data, int size, GError **error)
{
    int width, height, channels;
    if (!stbi_info_from_memory(data, size, &width, &height, &channels)) {
        dio_fail(error, DIO_ERROR_UNSUPPORTED,
                 _("not a readable PNG, JPEG, TGA, BMP, GIF, PNM, HDR, SGI or DDS picture"));
        return NULL;
    }
    /* A BMP that is stored top down has a negative height. */
    if (!dio_image_check_size(width, ABS((gint64) height), error))
        return NULL;

    stbi_set_flip_vertically_on_load_thread(TRUE);
    guint8 *pixels = stbi_load_from_memory(data, size, &width, &height, &channels, 4);
    if (!pixels) {
        dio_image_fail_short(error);
        return NULL;
    }
    return dio_image_new_take(width, height, channels, pixels);
}

DioImage *dio_image_decode(GBytes *data, GError **error)
{
    gsize size;
    const guint8 *bytes = g_bytes_get_data(data, &size);

    if (size == 0 || size > DIO_MAX_ARRAY_BYTES) {
        dio_fail(error, size ? DIO_ERROR_LIMIT : DIO_ERROR_SYNTAX,
                 size ? _("the picture file is larger than 1 GiB") : _("the file is empty"));
        return NULL;
    }
    if (dio_sgi_detect(bytes, size))
        return dio_sgi_decode(bytes, size, error);
    if (dio_dds_detect(bytes, size))
        return dio_dds_decode(bytes, size, error);
    if (dio_hdr_detect(bytes, size))
        return dio_hdr_decode(bytes, size, error);
    return decode_with_stb(bytes, (int) size, error);
}

static DioImage *load(const char *path, GError **error)
{
    GStatBuf status;
    char *contents;
    gsize size;

    if (g_stat(path, &status) != 0) {
        dio_fail(error, DIO_ERROR_NOT_FOUND, "%s", g_strerror(errno));
        return NULL;
    }
    /* A pipe or a device would never end. */
    if (!S_ISREG(status.st_mode) || status.st_size > DIO_MAX_ARRAY_BYTES) {
        dio_fail(error, DIO_ERROR_LIMIT, _("not an ordinary file of at most 1 GiB"));
        return NULL;
    }
    if (!g_file_get_contents(path, &contents, &size, error))
        return NULL;

    g_autoptr(GBytes) data = g_bytes_new_take(contents, size);
    return dio_image_decode(data, error);
}

DioImage *dio_image_load(const char *path, GError **error)
{
    DioImage *image = load(path, error);
    if (!image)
        g_prefix_error(error, "%s: ", path);
    return image;
}

static void append_bytes(void *array, void *data, int size)
{
    g_byte_array_append(array, data, size);
}

guint8 *dio_image_pack(const DioImage *image)
{
    const gsize count = (gsize) image->width * image->height, channels = image->channels;
    guint8 *packed = g_malloc_n(count, channels);

    for (gsize i = 0; i < count; i++) {
        for (gsize c = 0; c < channels; c++)
            packed[i * channels + c] = image->pixels[i * 4 + (channels == 2 && c == 1 ? 3 : c)];
    }
    return packed;
}

GBytes *dio_image_encode_png(const DioImage *image, GError **error)
{
    const gsize stride = (gsize) image->width * image->channels;
    g_autofree guint8 *packed = dio_image_pack(image);
    g_autoptr(GByteArray) png = g_byte_array_new();

    /* A negative stride flips it; stb's own switch for that is shared by all threads. */
    if (!stbi_write_png_to_func(append_bytes, png, (int) image->width, (int) image->height,
                                (int) image->channels, packed + stride * (image->height - 1),
                                -(int) stride)) {
        dio_fail(error, DIO_ERROR_LIMIT, _("there is not enough memory for the picture"));
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&png));
}

gboolean dio_image_save_png(const DioImage *image, const char *path, GError **error)
{
    g_autoptr(GBytes) png = dio_image_encode_png(image, error);
    return png && dio_file_replace(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error);
}
