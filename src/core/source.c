#include "core/source.h"
#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

DioSource *dio_source_open(const char *path, const DioResolver *resolver, GError **error)
{
    g_autoptr(DioSource) self = g_new(DioSource, 1);
    GStatBuf status;

    *self = (DioSource){g_canonicalize_filename(path, NULL), g_strdup(path), resolver, .fd = -1};
    /* A pipe or a device could keep a reader waiting for ever, or act on being opened. */
    const gboolean exists = g_stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        dio_fail(error, DIO_ERROR_UNSUPPORTED, _("%s: it is not a regular file"), path);
        return NULL;
    }
    if (exists)
        self->fd = g_open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC, 0);
    /* Another program has a lease on it, as a file server may, and is now asked to give that up. */
    if (exists && self->fd < 0 && errno == EWOULDBLOCK)
        self->fd = g_open(path, O_RDONLY | O_CLOEXEC, 0);
    if (self->fd < 0 || fstat(self->fd, &status) != 0) {
        dio_fail(error, DIO_ERROR_NOT_FOUND, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    self->size = status.st_size;
    return g_steal_pointer(&self);
}

DioSource *dio_source_new(const char *path, GBytes *bytes, const DioResolver *resolver)
{
    DioSource *self = g_new(DioSource, 1);

    *self = (DioSource){g_canonicalize_filename(path, NULL), g_strdup(path),     resolver,
                        (gint64) g_bytes_get_size(bytes),    g_bytes_ref(bytes), -1};
    return self;
}

void dio_source_free(DioSource *self)
{
    if (self->fd >= 0)
        g_close(self->fd, NULL);
    g_bytes_unref(self->bytes);
    g_free(self->path);
    g_free(self->name);
    g_free(self);
}

gssize dio_source_read(const DioSource *self, gpointer out, gsize size, gint64 offset)
{
    gssize count;

    if (self->bytes) {
        count = offset < self->size ? (gssize) MIN(size, (gsize) (self->size - offset)) : 0;
        if (count > 0)
            memcpy(out, (const char *) g_bytes_get_data(self->bytes, NULL) + offset, count);
        return count;
    }
    do
        count = pread(self->fd, out, size, offset);
    while (count < 0 && errno == EINTR);
    return count;
}
