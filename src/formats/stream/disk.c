#include "formats/stream/disk.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <sys/file.h>
#include <unistd.h>

gboolean dio_disk_fail(const char *path, GError **error)
{
    const int number = errno;

    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(number),
                _("%s: cannot be written: %s"), path, g_strerror(number));
    return FALSE;
}

gboolean dio_disk_read(int fd, gpointer data, guint64 size, guint64 place)
{
    for (guint64 done = 0; done < size;) {
        const gssize count = pread(fd, (char *) data + done, size - done, (off_t) (place + done));

        if (count == 0 || (count < 0 && errno != EINTR))
            return FALSE;
        done += MAX(count, 0);
    }
    return TRUE;
}

gboolean dio_disk_write(int fd, gconstpointer data, guint64 size, guint64 *place)
{
    for (guint64 done = 0; done < size;) {
        const gssize count =
            pwrite(fd, (const char *) data + done, size - done, (off_t) (*place + done));

        if (count < 0 && errno != EINTR)
            return FALSE;
        done += MAX(count, 0);
    }
    *place += size;
    return TRUE;
}

gboolean dio_disk_try_lock(int fd, const char *path)
{
    GStatBuf held, named;

    if (flock(fd, LOCK_EX | LOCK_NB) != 0)
        return errno != EWOULDBLOCK && errno != EINTR;
    return fstat(fd, &held) == 0 && g_stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

char *dio_file_identify(const char *path)
{
    GStatBuf status;

    return g_stat(path, &status) == 0
               ? g_strdup_printf("%jx:%jx", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino)
               : NULL;
}

char *dio_file_stamp(const char *path)
{
    GStatBuf about;

    if (g_stat(path, &about) != 0 || g_access(path, R_OK) != 0)
        return g_strdup("missing");
    return g_strdup_printf("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT ".%ld", (gint64) about.st_size,
                           (gint64) about.st_mtim.tv_sec, about.st_mtim.tv_nsec);
}

void dio_file_append_stamp(const char *path, GString *out)
{
    g_autofree char *stamp = dio_file_stamp(path);

    g_string_append_c(g_string_append(out, stamp), '\n');
}
