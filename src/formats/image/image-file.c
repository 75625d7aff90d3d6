#include "formats/image/image-file.h"

#include "core/error.h"
#include "core/limits.h"
#include "formats/files.h"
#include "formats/image/decoders.h"
#include "formats/image/png-writer.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stb_image.h>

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

static guint8 *allocate(gsize size, GError **error)
{
    guint8 *pixels = g_try_malloc(size);
    if (!pixels)
        dio_fail(error, DIO_ERROR_LIMIT, _("there is not enough memory for the picture"));
    return pixels;
}

guint8 *dio_image_allocate(guint width, guint height, GError **error)
{
    return allocate((gsize) width * height * 4, error);
}

static gboolean check_bytes(gsize size, GError **error)
{
    if (size == 0)
        return dio_fail(error, DIO_ERROR_SYNTAX, _("the file is empty"));
    return size <= DIO_MAX_ARRAY_BYTES ||
           dio_fail(error, DIO_ERROR_LIMIT, _("the picture file is larger than 1 GiB"));
}

guint8 *dio_image_allocate_bytes(gsize size, GError **error)
{
    return check_bytes(size, error) ? allocate(size, error) : NULL;
}

gboolean dio_image_fail_short(GError **error)
{
    return dio_fail(error, DIO_ERROR_SYNTAX, _("the picture is damaged or cut short"));
}

static gboolean probe_with_stb(const DioSource *source, GBytes *file, DioImageHeader *out,
                               GError **error)
{
    static const char ktx2[] = "\xabKTX 20";
    int width, height, channels;

    if (g_bytes_get_size(file) >= strlen(ktx2) &&
        memcmp(g_bytes_get_data(file, NULL), ktx2, strlen(ktx2)) == 0)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED, _("KTX2 pictures are kept, but not drawn"));
    if (!stbi_info_from_memory(g_bytes_get_data(file, NULL), (int) g_bytes_get_size(file), &width,
                               &height, &channels))
        return dio_fail(
            error, DIO_ERROR_UNSUPPORTED,
            _("not a readable PNG, JPEG, TGA, BMP, GIF, PNM, HDR, SGI, DDS or KTX picture"));
    *out = (DioImageHeader){width, ABS((gint64) height), channels};
    /* A BMP that is stored top down has a negative height. */
    return dio_image_check_size(width, ABS((gint64) height), error);
}

typedef struct {
    int width, height, channels, sample_size;
    gpointer data;
} Samples;

/* As bytes of RGBA, or else as the file has them. */
static gboolean load_with_stb(GBytes *file, gboolean as_rgba, Samples *out, GError **error)
{
    const guint8 *data = g_bytes_get_data(file, NULL);
    const int size = (int) g_bytes_get_size(file);

    if (!probe_with_stb(NULL, file, &(DioImageHeader){0}, error))
        return FALSE;
    stbi_set_flip_vertically_on_load_thread(TRUE);
    /* It leaves the 16 bits of a PNM file in the wrong order. */
    out->sample_size = !as_rgba && data[0] != 'P' && stbi_is_16_bit_from_memory(data, size) ? 2 : 1;
    if (out->sample_size == 2)
        out->data =
            stbi_load_16_from_memory(data, size, &out->width, &out->height, &out->channels, 0);
    else
        out->data = stbi_load_from_memory(data, size, &out->width, &out->height, &out->channels,
                                          as_rgba ? 4 : 0);
    return out->data || dio_image_fail_short(error);
}

static DioImage *decode_with_stb(GBytes *file, GError **error)
{
    Samples got = {0};
    return load_with_stb(file, TRUE, &got, error)
               ? dio_image_new_take(got.width, got.height, got.channels, got.data)
               : NULL;
}

static gboolean read_with_stb(GBytes *file, DioPixels *out, GError **error)
{
    Samples got = {0};

    if (!load_with_stb(file, FALSE, &got, error))
        return FALSE;
    dio_pixels_take_samples(out, got.width, got.height, got.channels, got.sample_size, got.data);
    return TRUE;
}

typedef struct {
    gboolean (*detect)(const guint8 *data, gsize size);
    DioImageProbe *probe;
    gboolean (*read)(GBytes *file, DioPixels *out, GError **error);
    DioImage *(*decode)(GBytes *file, GError **error); /* where that is not by way of `read` */
    /* Optional. */
    DioImage *(*decode_scaled)(GBytes *file, guint *halvings, gboolean *is_cut, GError **error);
} Reader;

static const Reader *find_reader(GBytes *file, GError **error)
{
    static const Reader readers[] = {
        {dio_jpeg_detect, dio_jpeg_probe, dio_jpeg_read, dio_jpeg_decode, dio_jpeg_decode_scaled},
        {dio_png_detect, dio_png_probe, read_with_stb, decode_with_stb},
        {dio_sgi_detect, dio_sgi_probe, dio_sgi_read},
        {dio_ktx_detect, dio_ktx_probe, dio_ktx_read},
        {dio_dds_detect, dio_dds_probe, dio_dds_read, dio_dds_decode},
        {dio_hdr_detect, dio_hdr_probe, dio_hdr_read, dio_hdr_decode},
        {NULL, probe_with_stb, read_with_stb, decode_with_stb},
    };
    gsize size;
    const guint8 *data = g_bytes_get_data(file, &size);
    const Reader *reader = readers;

    if (!check_bytes(size, error))
        return NULL;
    while (reader->detect && !reader->detect(data, size))
        reader++;
    return reader;
}

gboolean dio_image_read_pixels(GBytes *file, DioPixels *out, GError **error)
{
    const Reader *reader = find_reader(file, error);
    return reader && reader->read(file, out, error);
}

DioImage *dio_image_decode(GBytes *data, GError **error)
{
    const Reader *reader = find_reader(data, error);
    g_auto(DioPixels) pixels = {0};

    if (reader && reader->decode)
        return reader->decode(data, error);
    return reader && reader->read(data, &pixels, error) ? dio_pixels_decode(&pixels, error) : NULL;
}

DioImage *dio_image_decode_scaled(GBytes *file, guint *halvings, gboolean *is_cut, GError **error)
{
    const Reader *reader = find_reader(file, error);

    if (reader && reader->decode_scaled)
        return reader->decode_scaled(file, halvings, is_cut, error);
    *halvings = 0;
    *is_cut = FALSE;
    return reader ? dio_image_decode(file, error) : NULL;
}

gboolean dio_image_probe(const DioSource *source, GBytes *head, DioImageHeader *out, GError **error)
{
    const Reader *reader = find_reader(head, error);
    return reader && reader->probe(source, head, out, error);
}

DioSource *dio_image_open_source(const char *path, GError **error)
{
    GStatBuf status;

    if (g_stat(path, &status) != 0) {
        dio_fail(error, DIO_ERROR_NOT_FOUND, "%s", g_strerror(errno));
        return NULL;
    }
    /* A pipe or a device would never end. */
    if (!S_ISREG(status.st_mode) || status.st_size > DIO_MAX_ARRAY_BYTES) {
        dio_fail(error, DIO_ERROR_LIMIT, _("not an ordinary file of at most 1 GiB"));
        return NULL;
    }

    DioSource *source = dio_source_open(path, &dio_disk_resolver, NULL);
    if (!source)
        dio_fail(error, DIO_ERROR_NOT_FOUND, "%s", g_strerror(errno));
    return source;
}

DioImage *dio_image_load(const char *path, GError **error)
{
    g_autoptr(DioImage) stored = dio_image_open_file(path, error);
    return stored ? dio_image_get_pixels(stored, error) : NULL;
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

static GBytes *encode_png(const DioImage *image, GError **error)
{
    g_autoptr(GByteArray) png = g_byte_array_new();
    g_autoptr(DioPngWriter) writer =
        dio_png_writer_new(image->width, image->height, image->channels, png);

    if (!writer) {
        dio_fail(error, DIO_ERROR_LIMIT, _("there is not enough memory for the picture"));
        return NULL;
    }
    for (gsize y = image->height; y-- > 0;)
        dio_png_writer_add(writer, &image->pixels[y * image->width * 4]);
    return g_byte_array_free_to_bytes(g_steal_pointer(&png));
}

GBytes *dio_image_encode_png(const DioImage *image, GError **error)
{
    if (image->pixels)
        return encode_png(image, error);

    g_autoptr(DioImage) decoded = dio_image_get_pixels(image, error);
    return decoded ? encode_png(decoded, error) : NULL;
}

gboolean dio_image_save_png(const DioImage *image, const char *path, GError **error)
{
    g_autoptr(GBytes) png = dio_image_encode_png(image, error);
    return png && dio_file_replace(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error);
}
