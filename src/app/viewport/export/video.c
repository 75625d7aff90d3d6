#include "app/viewport/export/video.h"

#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

struct DioVideo {
    GSubprocess *encoder;
    char *path;
    char *draft; /* beside it; NULL once it has become the video */
    char *log;   /* ffmpeg's messages go to a file, which unlike a pipe cannot fill up */
};

gboolean dio_video_is_available(void)
{
    g_autofree char *program = g_find_program_in_path("ffmpeg");

    return program != NULL;
}

static gboolean fail_with_errno(const DioVideo *self, GError **error)
{
    const int code = errno;
    g_autofree char *name = g_filename_display_name(self->path);

    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(code), "%s: %s", name, g_strerror(code));
    return FALSE;
}

static gboolean fail_with_log(const DioVideo *self, GError **error)
{
    g_autofree char *log = NULL;

    g_file_get_contents(self->log, &log, NULL, NULL);
    g_autofree char *text = g_utf8_make_valid(log ? g_strstrip(log) : "", -1);
    return dio_fail(error, DIO_ERROR_REFUSED, _("ffmpeg could not make the video: %s"), text);
}

DioVideo *dio_video_new(const char *path, int width, int height, double fps, GError **error)
{
    g_autoptr(DioVideo) self = g_new0(DioVideo, 1);
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    char rate[G_ASCII_DTOSTR_BUF_SIZE];

    self->path = g_strdup(path);
    const int file = g_mkstemp_full(draft, O_WRONLY, 0666);
    if (file < 0) {
        fail_with_errno(self, error);
        return NULL;
    }
    g_close(file, NULL);
    self->draft = g_steal_pointer(&draft);

    const int log = g_file_open_tmp("diorama-ffmpeg-XXXXXX", &self->log, error);
    if (log < 0)
        return NULL;

    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE);
    g_autofree char *size = g_strdup_printf("%dx%d", width, height);
    /* Without the prefix, ffmpeg reads a colon in a name as a protocol. */
    g_autofree char *target = g_strconcat("file:", self->draft, NULL);

    g_subprocess_launcher_take_stderr_fd(launcher, log);
    self->encoder = g_subprocess_launcher_spawn(
        launcher, error, "ffmpeg", "-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format",
        "rgba", "-video_size", size, "-framerate", g_ascii_formatd(rate, sizeof rate, "%g", fps),
        "-i", "pipe:0", "-vf",
        "vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p",
        "-colorspace", "bt709", "-crf", "18", "-movflags", "+faststart", "-f", "mp4", target, NULL);
    return self->encoder ? g_steal_pointer(&self) : NULL;
}

gboolean dio_video_add(DioVideo *self, const DioImage *image, GCancellable *cancellable,
                       GError **error)
{
    if (g_output_stream_write_all(g_subprocess_get_stdin_pipe(self->encoder), image->pixels,
                                  (gsize) image->width * image->height * 4, NULL, cancellable,
                                  NULL))
        return TRUE;
    /* Otherwise the pipe broke, and ffmpeg says why as it ends. */
    return g_subprocess_wait(self->encoder, cancellable, error) && fail_with_log(self, error);
}

gboolean dio_video_finish(DioVideo *self, GCancellable *cancellable, GError **error)
{
    if (!g_output_stream_close(g_subprocess_get_stdin_pipe(self->encoder), cancellable, error) ||
        !g_subprocess_wait(self->encoder, cancellable, error))
        return FALSE;
    if (!g_subprocess_get_successful(self->encoder))
        return fail_with_log(self, error);
    if (g_rename(self->draft, self->path) != 0)
        return fail_with_errno(self, error);
    g_clear_pointer(&self->draft, g_free);
    return TRUE;
}

void dio_video_free(DioVideo *self)
{
    if (self->encoder) {
        g_subprocess_force_exit(self->encoder);
        g_subprocess_wait(self->encoder, NULL, NULL);
        g_object_unref(self->encoder);
    }
    if (self->draft)
        g_unlink(self->draft);
    if (self->log)
        g_unlink(self->log);
    g_free(self->path);
    g_free(self->draft);
    g_free(self->log);
    g_free(self);
}
