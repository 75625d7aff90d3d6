/* JPEG, through libjpeg-turbo. */
#include "core/error.h"
#include "formats/image/decoders.h"
#include "formats/image/image-file.h"

#include <glib/gi18n-lib.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jerror.h>
#include <jpeglib.h>

/* Each scan goes over the whole picture, and takes only a few bytes of the file. */
#define MAX_SCANS 256
#define MAX_HALVINGS 3

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    gboolean is_cut;
} Errors;

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_progress_mgr progress;
    Errors errors;
    guint8 *pixels;
} Decoder;

G_NORETURN static void escape(j_common_ptr jpeg)
{
    longjmp(((Errors *) jpeg->err)->escape, 1);
}

static void note_message(j_common_ptr jpeg, int level)
{
    ((Errors *) jpeg->err)->is_cut |= jpeg->err->msg_code == JWRN_HIT_MARKER;
}

static struct jpeg_error_mgr *errors_init(Errors *self)
{
    jpeg_std_error(&self->manager);
    self->manager.error_exit = escape;
    self->manager.emit_message = note_message;
    return &self->manager;
}

static void count_scans(j_common_ptr jpeg)
{
    if (((j_decompress_ptr) jpeg)->input_scan_number > MAX_SCANS)
        escape(jpeg);
}

static void decoder_clear(Decoder *self)
{
    jpeg_destroy_decompress(&self->jpeg);
    g_free(self->pixels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoder, decoder_clear)

gboolean dio_jpeg_detect(const guint8 *data, gsize size)
{
    return size >= 2 && data[0] == 0xff && data[1] == 0xd8;
}

static gboolean read_header(Decoder *self, GBytes *file, GError **error)
{
    self->jpeg.err = errors_init(&self->errors);
    if (setjmp(self->errors.escape))
        return dio_image_fail_short(error);
    jpeg_create_decompress(&self->jpeg);
    jpeg_mem_src(&self->jpeg, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    jpeg_read_header(&self->jpeg, TRUE);
    return dio_image_check_size(self->jpeg.image_width, self->jpeg.image_height, error);
}

static guint count_channels(const Decoder *self)
{
    return self->jpeg.num_components == 1 ? 1 : 3;
}

gboolean dio_jpeg_probe(const DioSource *source, GBytes *head, DioImageHeader *out, GError **error)
{
    g_auto(Decoder) decoder = {0};

    if (!read_header(&decoder, head, error))
        return FALSE;
    *out = (DioImageHeader){decoder.jpeg.image_width, decoder.jpeg.image_height,
                            count_channels(&decoder), .scales = TRUE};
    return TRUE;
}

/* Adobe's programs store how much of each ink is left out. */
static void convert_inks(guint8 *pixel, gsize count, gboolean is_inverted)
{
    const guint flip = is_inverted ? 0 : 255;

    for (; count > 0; count--, pixel += 4) {
        for (guint i = 0; i < 3; i++)
            pixel[i] = (guint8) (((pixel[i] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        pixel[3] = 255;
    }
}

/* What a file that is cut short lacks comes out grey. */
static gboolean read_rows(Decoder *self, guint halvings, GError **error)
{
    struct jpeg_decompress_struct *const jpeg = &self->jpeg;

    if (setjmp(self->errors.escape))
        return dio_image_fail_short(error);
    self->progress.progress_monitor = count_scans;
    jpeg->progress = &self->progress;
    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg->scale_num = 1;
    jpeg->scale_denom = 1u << halvings;
    jpeg_start_decompress(jpeg);
    self->pixels = dio_image_allocate(jpeg->output_width, jpeg->output_height, error);
    while (self->pixels && jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = &self->pixels[(gsize) (jpeg->output_height - 1 - jpeg->output_scanline) *
                                     jpeg->output_width * 4];

        jpeg_read_scanlines(jpeg, &row, 1);
        if (jpeg->out_color_space == JCS_CMYK)
            convert_inks(row, jpeg->output_width, jpeg->saw_Adobe_marker);
    }
    return self->pixels != NULL;
}

DioImage *dio_jpeg_decode_scaled(GBytes *file, guint *halvings, gboolean *is_cut, GError **error)
{
    g_auto(Decoder) decoder = {0};

    *halvings = MIN(*halvings, MAX_HALVINGS);
    if (!read_header(&decoder, file, error) || !read_rows(&decoder, *halvings, error))
        return NULL;
    *is_cut = decoder.errors.is_cut;
    return dio_image_new_take(decoder.jpeg.output_width, decoder.jpeg.output_height,
                              count_channels(&decoder), g_steal_pointer(&decoder.pixels));
}

DioImage *dio_jpeg_decode(GBytes *file, GError **error)
{
    return dio_jpeg_decode_scaled(file, &(guint){0}, &(gboolean){FALSE}, error);
}

gboolean dio_jpeg_read(GBytes *file, DioPixels *out, GError **error)
{
    g_autoptr(DioImage) image = dio_jpeg_decode(file, error);

    if (image)
        dio_pixels_take_samples(out, image->width, image->height, image->channels, 1,
                                dio_image_pack(image));
    return image != NULL;
}

typedef struct {
    struct jpeg_compress_struct jpeg;
    Errors errors;
    unsigned char *data;
    unsigned long size;
} Encoder;

static gboolean write_rows(Encoder *self, const DioImage *image, int quality)
{
    struct jpeg_compress_struct *const jpeg = &self->jpeg;

    jpeg->err = errors_init(&self->errors);
    if (setjmp(self->errors.escape))
        return FALSE;
    jpeg_create_compress(jpeg);
    jpeg_mem_dest(jpeg, &self->data, &self->size);
    jpeg->image_width = image->width;
    jpeg->image_height = image->height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(jpeg);
    if (image->channels <= 2)
        jpeg_set_colorspace(jpeg, JCS_GRAYSCALE);
    jpeg_set_quality(jpeg, quality, TRUE);
    jpeg_start_compress(jpeg, TRUE);
    for (gsize y = image->height; y-- > 0;)
        jpeg_write_scanlines(jpeg, &(JSAMPROW){&image->pixels[y * image->width * 4]}, 1);
    jpeg_finish_compress(jpeg);
    return TRUE;
}

GBytes *dio_image_encode_jpeg(const DioImage *image, int quality, GError **error)
{
    g_autoptr(DioImage) decoded = image->pixels ? NULL : dio_image_get_pixels(image, error);
    Encoder encoder = {0};

    if (!image->pixels && !decoded)
        return NULL;

    const gboolean is_written = write_rows(&encoder, decoded ? decoded : image, quality);
    jpeg_destroy_compress(&encoder.jpeg);
    if (is_written)
        return g_bytes_new_with_free_func(encoder.data, encoder.size, free, encoder.data);
    dio_fail(error, DIO_ERROR_LIMIT, _("the picture is too large for a JPEG file"));
    return NULL;
}
