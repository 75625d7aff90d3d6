#include "formats/files.h"
#include "core/error.h"
#include "scene/resources.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

char *dio_file_resolve(const char *reference, const char *referrer)
{
    if (!referrer || !*reference || g_uri_peek_scheme(reference))
        return g_strdup(reference);
    g_autofree char *folder = g_path_get_dirname(referrer);
    return g_canonicalize_filename(reference, folder);
}

char *dio_file_relative(const char *path, const char *referrer)
{
    if (!referrer || !g_path_is_absolute(path))
        return g_strdup(path);
    gsize shared = 0;
    for (gsize i = 0; path[i] && path[i] == referrer[i]; i++)
        if (path[i] == '/')
            shared = i + 1;
    GString *relative = g_string_new(NULL);
    for (const char *slash = strchr(referrer + shared, '/'); slash; slash = strchr(slash + 1, '/'))
        g_string_append(relative, "../");
    g_string_append(relative, path + shared);
    /* "a:b.png" would read back as a URL. */
    if (g_uri_peek_scheme(relative->str))
        g_string_prepend(relative, "./");
    return g_string_free(relative, FALSE);
}

/* Not mapped: a file that shrank meanwhile would end the process. */
static GBytes *read_all(int fd, GCancellable *cancellable, GError **error)
{
    const gsize piece = 16 << 20;
    GStatBuf status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        dio_fail(error, DIO_ERROR_NOT_FOUND, "%s", g_strerror(errno));
        return NULL;
    }
    /* A pipe or a device might never end. */
    if (!S_ISREG(status.st_mode)) {
        dio_fail(error, DIO_ERROR_UNSUPPORTED, _("it is not a regular file"));
        return NULL;
    }

    const gsize size = (gsize) status.st_size;
    g_autofree char *data = g_try_malloc(size + 1);
    gsize done = 0;
    gssize count = 1;
    while (data && done < size && (count > 0 || (count < 0 && errno == EINTR))) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;
        count = read(fd, data + done, MIN(size - done, piece));
        done += MAX(count, 0);
    }
    if (data && count >= 0)
        return g_bytes_new_take(g_steal_pointer(&data), done);
    dio_fail(error, DIO_ERROR_LIMIT, "%s", g_strerror(data ? errno : ENOMEM));
    return NULL;
}

GBytes *dio_file_read(const char *path, GCancellable *cancellable, GError **error)
{
    const int fd = g_open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC, 0);
    GBytes *bytes = read_all(fd, cancellable, error);
    if (fd >= 0)
        g_close(fd, NULL);
    if (!bytes)
        g_prefix_error(error, "%s: ", path);
    return bytes;
}

static gboolean fail_to_save(const char *path, int number, GError **error)
{
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(number),
                _("%s: cannot be written: %s"), path, g_strerror(number));
    return FALSE;
}

gboolean dio_file_replace(const char *path, const char *data, gsize length, GError **error)
{
    g_autofree char *target = dio_real_path(path);
    GStatBuf old;
    const gboolean existed = g_stat(target, &old) == 0;
    if (existed && !S_ISREG(old.st_mode))
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s: it is not a regular file"), path);
    /* Renaming would get round a file's being read-only. */
    if (existed && g_access(target, W_OK) != 0)
        return fail_to_save(path, errno, error);

    const int mode = existed ? (int) (old.st_mode & 0777) : 0666;
    if (!g_file_set_contents_full(target, data, (gssize) length,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  mode, error)) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    /* The umask has narrowed the mode. A file system without modes refuses, and that is fine. */
    if (existed)
        g_chmod(target, mode);
    return TRUE;
}

gboolean dio_file_is_same(const char *a, const char *b)
{
    GStatBuf first, second;
    return a && b && g_stat(a, &first) == 0 && g_stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}
