#include "formats/files.h"
#include "core/error.h"
#include "scene/resources.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

char *dio_file_follow(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? dio_real_path(path) : g_strdup(path);
}

/* @path, which need not exist, in a folder with no link on the way to it. */
static char *make_folder_real(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *real = dio_real_path(folder);
    g_autofree char *name = g_path_get_basename(path);
    return g_build_filename(real, name, NULL);
}

/* Whether @reference means the same to the system as it does as text: "../" out of a linked folder
 * leads to the parent of its target. */
static gboolean is_plain(const char *reference, const char *referrer)
{
    gsize length = 0;

    if (g_file_test(referrer, G_FILE_TEST_IS_SYMLINK))
        return FALSE;
    while (g_str_has_prefix(reference + length, "../"))
        length += strlen("../");
    if (length == 0)
        return TRUE;

    g_autofree char *folder = g_path_get_dirname(referrer), *climb = g_strndup(reference, length);
    g_autofree char *as_text = g_canonicalize_filename(climb, folder);
    g_autofree char *as_walked = g_build_filename(folder, climb, NULL);
    return !g_file_test(folder, G_FILE_TEST_EXISTS) || dio_file_is_same(as_text, as_walked);
}

static char *resolve_as_text(const char *reference, const char *referrer)
{
    g_autofree char *folder = g_path_get_dirname(referrer);
    return g_canonicalize_filename(reference, folder);
}

char *dio_file_resolve(const char *reference, const char *referrer)
{
    if (!referrer || !*reference || g_uri_peek_scheme(reference))
        return g_strdup(reference);
    g_autofree char *as_text = resolve_as_text(reference, referrer);
    if (is_plain(reference, referrer))
        return g_steal_pointer(&as_text);

    /* Stores such as git-annex keep each file elsewhere, and its neighbours beside the link. */
    g_autofree char *target = dio_real_path(referrer), *real = resolve_as_text(reference, target);
    return g_file_test(real, G_FILE_TEST_EXISTS) || !g_file_test(as_text, G_FILE_TEST_EXISTS)
               ? g_steal_pointer(&real)
               : g_steal_pointer(&as_text);
}

static char *relate_as_text(const char *path, const char *referrer)
{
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

char *dio_file_relative(const char *path, const char *referrer)
{
    if (!referrer || !g_path_is_absolute(path))
        return g_strdup(path);
    g_autofree char *as_text = relate_as_text(path, referrer);
    if (is_plain(as_text, referrer))
        return g_steal_pointer(&as_text);

    /* The path may come through a link too, or lead through one on purpose. */
    g_autofree char *target = dio_file_follow(referrer), *real = make_folder_real(target);
    g_autofree char *real_path = make_folder_real(path);
    g_autofree char *given = relate_as_text(path, real),
                    *followed = relate_as_text(real_path, real);
    return strlen(followed) < strlen(given) ? g_steal_pointer(&followed) : g_steal_pointer(&given);
}

int dio_file_lock(const char *path)
{
    for (;;) {
        /* NFS locks only what is open for writing. */
        const int fd = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                           ? g_open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC, 0)
                           : -1;
        GStatBuf held, named;
        int result;

        if (fd < 0)
            return -1;
        while ((result = flock(fd, LOCK_EX)) != 0 && errno == EINTR)
            continue;
        /* Whoever held it has probably put a new file in its place. */
        if (result != 0 || fstat(fd, &held) != 0 || g_stat(path, &named) != 0 ||
            (held.st_dev == named.st_dev && held.st_ino == named.st_ino))
            return fd;
        g_close(fd, NULL);
    }
}

GBytes *dio_source_read_all(const DioSource *self, GCancellable *cancellable, GError **error)
{
    if (self->bytes)
        return g_bytes_ref(self->bytes);

    const gsize piece = 16 << 20, size = (gsize) self->size;
    g_autofree char *data = g_try_malloc(size + 1);
    gsize done = 0;
    gssize count = 1;
    while (data && done < size && count > 0) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error)) {
            g_prefix_error(error, "%s: ", self->name);
            return NULL;
        }
        count = dio_source_read(self, data + done, MIN(size - done, piece), (gint64) done);
        done += MAX(count, 0);
    }
    if (data && count >= 0)
        return g_bytes_new_take(g_steal_pointer(&data), done);
    dio_fail(error, DIO_ERROR_LIMIT, "%s: %s", self->name, g_strerror(data ? errno : ENOMEM));
    return NULL;
}

GBytes *dio_file_read(const char *path, GCancellable *cancellable, GError **error)
{
    g_autoptr(DioSource) source = dio_source_open(path, &dio_disk_resolver, error);
    return source ? dio_source_read_all(source, cancellable, error) : NULL;
}

static char *disk_find(const DioResolver *self, const char *written, const char *referrer,
                       const char *more)
{
    return dio_file_find(written, referrer, more);
}

static gboolean disk_has(const DioResolver *self, const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static DioSource *disk_open(const DioResolver *self, const char *path, GError **error)
{
    return dio_source_open(path, self, error);
}

const DioResolver dio_disk_resolver = {disk_find, disk_has, disk_open};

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
