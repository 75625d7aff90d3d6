#include "formats/survey/picture-rows.h"
#include "core/error.h"
#include "scene/resources.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <setjmp.h>
#include <stdio.h>
#include <unistd.h>

#include <jpeglib.h>
#include <zlib.h>

#define JPEG_QUALITY 92
#define CHUNK_SIZE (1 << 16)
#define PNG_FILTER_UP 2

struct DioPictureRows {
    char *path, *target, *draft;
    FILE *file;
    DioRowsFormat format;
    gsize stride;

    z_stream zlib;
    guint8 *above, *filtered;
    guint8 chunk[CHUNK_SIZE];

    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr jpeg_errors;
    jmp_buf escape;
};

gboolean dio_fail_to_write(const char *path, GError **error)
{
    const int number = errno;

    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(number),
                _("%s: cannot be written: %s"), path, g_strerror(number));
    return FALSE;
}

static void write_chunk(DioPictureRows *self, const char *type, const void *data, guint32 size)
{
    const uLong start = crc32(0, (const Bytef *) type, 4);
    const guint32 length = GUINT32_TO_BE(size);
    const guint32 sum = GUINT32_TO_BE((guint32) crc32(start, data, size));

    fwrite(&length, 4, 1, self->file);
    fwrite(type, 4, 1, self->file);
    fwrite(data, 1, size, self->file);
    fwrite(&sum, 4, 1, self->file);
}

static void deflate_row(DioPictureRows *self, gsize size, int flush)
{
    z_stream *zlib = &self->zlib;

    zlib->next_in = self->filtered;
    zlib->avail_in = (uInt) size;
    for (gboolean is_full = TRUE; is_full;) {
        deflate(zlib, flush);
        is_full = zlib->avail_out == 0;
        if (is_full || flush == Z_FINISH) {
            write_chunk(self, "IDAT", self->chunk, CHUNK_SIZE - zlib->avail_out);
            zlib->next_out = self->chunk;
            zlib->avail_out = CHUNK_SIZE;
        }
    }
}

static gboolean start_png(DioPictureRows *self, guint width, guint height)
{
    const guint32 size[] = {GUINT32_TO_BE(width), GUINT32_TO_BE(height)};
    /* Eight bits, of red, green, blue and alpha. */
    guint8 header[13] = {[8] = 8, [9] = 6};

    memcpy(header, size, sizeof size);
    fputs("\x89PNG\r\n\x1a\n", self->file);
    write_chunk(self, "IHDR", header, sizeof header);
    self->above = g_malloc0(self->stride);
    self->filtered = g_malloc(1 + self->stride);
    self->zlib.next_out = self->chunk;
    self->zlib.avail_out = CHUNK_SIZE;
    /* Photographs gain little from a longer search. */
    return deflateInit2(&self->zlib, 1, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) == Z_OK;
}

static void escape_jpeg(j_common_ptr jpeg)
{
    longjmp(((DioPictureRows *) jpeg->client_data)->escape, 1);
}

static gboolean start_jpeg(DioPictureRows *self, guint width, guint height)
{
    struct jpeg_compress_struct *jpeg = &self->jpeg;

    jpeg->err = jpeg_std_error(&self->jpeg_errors);
    jpeg->err->error_exit = escape_jpeg;
    jpeg->client_data = self;
    if (setjmp(self->escape))
        return FALSE;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, self->file);
    jpeg->image_width = width;
    jpeg->image_height = height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, JPEG_QUALITY, TRUE);
    jpeg_start_compress(jpeg, TRUE);
    return TRUE;
}

/* A NULL @rgba ends it. */
static gboolean add_jpeg_row(DioPictureRows *self, const guint8 *rgba)
{
    if (setjmp(self->escape))
        return FALSE;
    if (rgba)
        jpeg_write_scanlines(&self->jpeg, &(JSAMPROW){(JSAMPROW) rgba}, 1);
    else
        jpeg_finish_compress(&self->jpeg);
    return TRUE;
}

static gboolean open_draft(DioPictureRows *self, GError **error)
{
    GStatBuf old;
    const gboolean existed = g_stat(self->target, &old) == 0;

    if (existed && !S_ISREG(old.st_mode))
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s: it is not a regular file"), self->path);
    if (existed && g_access(self->target, W_OK) != 0)
        return dio_fail_to_write(self->path, error);

    g_autofree char *draft = g_strconcat(self->target, ".XXXXXX", NULL);
    const int fd = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, existed ? old.st_mode & 0777 : 0666);
    if (fd < 0)
        return dio_fail_to_write(self->path, error);
    self->draft = g_steal_pointer(&draft);
    self->file = fdopen(fd, "wb");
    return self->file || dio_fail_to_write(self->path, error);
}

DioPictureRows *dio_picture_rows_new(const char *path, DioRowsFormat format, guint width,
                                     guint height, GError **error)
{
    g_autoptr(DioPictureRows) self = g_new0(DioPictureRows, 1);

    self->path = g_strdup(path);
    self->target = dio_real_path(path);
    self->format = format;
    self->stride = (gsize) width * 4;
    if (!open_draft(self, error))
        return NULL;
    if (format == DIO_ROWS_PNG ? start_png(self, width, height) : start_jpeg(self, width, height))
        return g_steal_pointer(&self);
    dio_fail_to_write(path, error);
    return NULL;
}

gboolean dio_picture_rows_add(DioPictureRows *self, const guint8 *rgba, GError **error)
{
    if (self->format == DIO_ROWS_JPEG)
        return add_jpeg_row(self, rgba) || dio_fail_to_write(self->path, error);

    self->filtered[0] = PNG_FILTER_UP;
    for (gsize i = 0; i < self->stride; i++)
        self->filtered[1 + i] = rgba[i] - self->above[i];
    memcpy(self->above, rgba, self->stride);
    deflate_row(self, 1 + self->stride, Z_NO_FLUSH);
    return !ferror(self->file) || dio_fail_to_write(self->path, error);
}

gboolean dio_picture_rows_finish(DioPictureRows *self, GError **error)
{
    if (self->format == DIO_ROWS_PNG) {
        deflate_row(self, 0, Z_FINISH);
        write_chunk(self, "IEND", "", 0);
    }
    if ((self->format == DIO_ROWS_JPEG && !add_jpeg_row(self, NULL)) || fflush(self->file) != 0 ||
        ferror(self->file) || g_fsync(fileno(self->file)) != 0 ||
        g_rename(self->draft, self->target) != 0)
        return dio_fail_to_write(self->path, error);
    g_clear_pointer(&self->draft, g_free);
    return TRUE;
}

void dio_picture_rows_free(DioPictureRows *self)
{
    deflateEnd(&self->zlib);
    jpeg_destroy_compress(&self->jpeg);
    if (self->file)
        fclose(self->file);
    if (self->draft)
        g_unlink(self->draft);
    g_free(self->above);
    g_free(self->filtered);
    g_free(self->draft);
    g_free(self->target);
    g_free(self->path);
    g_free(self);
}
