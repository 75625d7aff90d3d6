#include "formats/survey/picture-rows.h"
#include "core/error.h"
#include "formats/image/png-writer.h"
#include "scene/resources.h"

#include "formats/stream/disk.h"
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <setjmp.h>
#include <stdio.h>
#include <unistd.h>

#include <jpeglib.h>

#define JPEG_QUALITY 92

struct DioPictureRows {
    char *path, *target, *draft;
    FILE *file;
    DioRowsFormat format;

    DioPngWriter *png;
    GByteArray *encoded;

    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr jpeg_errors;
    jmp_buf escape;
};

static gboolean start_png(DioPictureRows *self, guint width, guint height)
{
    self->png = dio_png_writer_new(width, height, 4, self->encoded);
    return self->png != NULL;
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
        return dio_disk_fail(self->path, error);

    g_autofree char *draft = g_strconcat(self->target, ".XXXXXX", NULL);
    const int fd = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, existed ? old.st_mode & 0777 : 0666);
    if (fd < 0)
        return dio_disk_fail(self->path, error);
    self->draft = g_steal_pointer(&draft);
    self->file = fdopen(fd, "wb");
    return self->file || dio_disk_fail(self->path, error);
}

DioPictureRows *dio_picture_rows_new(const char *path, DioRowsFormat format, guint width,
                                     guint height, GError **error)
{
    g_autoptr(DioPictureRows) self = g_new0(DioPictureRows, 1);

    self->path = g_strdup(path);
    self->target = dio_real_path(path);
    self->format = format;
    self->encoded = g_byte_array_new();
    if (!open_draft(self, error))
        return NULL;
    if (format == DIO_ROWS_PNG ? start_png(self, width, height) : start_jpeg(self, width, height))
        return g_steal_pointer(&self);
    dio_disk_fail(path, error);
    return NULL;
}

gboolean dio_picture_rows_add(DioPictureRows *self, const guint8 *rgba, GError **error)
{
    if (self->format == DIO_ROWS_JPEG)
        return add_jpeg_row(self, rgba) || dio_disk_fail(self->path, error);

    dio_png_writer_add(self->png, rgba);
    fwrite(self->encoded->data, 1, self->encoded->len, self->file);
    g_byte_array_set_size(self->encoded, 0);
    return !ferror(self->file) || dio_disk_fail(self->path, error);
}

gboolean dio_picture_rows_finish(DioPictureRows *self, GError **error)
{
    if ((self->format == DIO_ROWS_JPEG && !add_jpeg_row(self, NULL)) || fflush(self->file) != 0 ||
        ferror(self->file) || g_fsync(fileno(self->file)) != 0 ||
        g_rename(self->draft, self->target) != 0)
        return dio_disk_fail(self->path, error);
    g_clear_pointer(&self->draft, g_free);
    return TRUE;
}

void dio_picture_rows_free(DioPictureRows *self)
{
    g_clear_pointer(&self->png, dio_png_writer_free);
    g_byte_array_unref(self->encoded);
    jpeg_destroy_compress(&self->jpeg);
    if (self->file)
        fclose(self->file);
    if (self->draft)
        g_unlink(self->draft);
    g_free(self->draft);
    g_free(self->target);
    g_free(self->path);
    g_free(self);
}
