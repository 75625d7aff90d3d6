#include "formats/cloud/scratch.h"

#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

gboolean dio_scratch_open(DioScratch *self, const DioPointFile *file, const char *prefix,
                          GError **error)
{
    char *path = g_strconcat(prefix, ".XXXXXX", NULL);

    self->about = file->records.source->path;
    self->source = g_new(DioSource, 1);
    *self->source = (DioSource){path, .fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600)};
    return self->source->fd >= 0 || dio_scratch_fail(self, errno, error);
}

void dio_scratch_clear(DioScratch *self)
{
    if (self->source && self->source->fd >= 0)
        g_unlink(self->source->path);
    g_clear_pointer(&self->source, dio_source_free);
}

gboolean dio_scratch_put(const DioScratch *self, gint64 start, gconstpointer data, gsize size,
                         GError **error)
{
    for (gsize done = 0; done < size;) {
        const gssize put = pwrite(self->source->fd, (const char *) data + done, size - done,
                                  start + (gint64) done);

        if (put < 0 && errno != EINTR)
            return dio_scratch_fail(self, errno, error);
        done += MAX(put, 0);
    }
    return TRUE;
}

gboolean dio_scratch_fail(const DioScratch *self, int code, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(self->source->path);

    return dio_fail(error, DIO_ERROR_NOT_FOUND,
                    _("%s: so many points need an index, which cannot be written in %s: %s"),
                    self->about, folder, g_strerror(code));
}
