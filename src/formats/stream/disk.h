/* What the work folders of all streaming exports need of the file system. */
#pragma once

#include <glib.h>

/* Says from errno why @path cannot be written, and returns FALSE. */
gboolean dio_disk_fail(const char *path, GError **error);
/* These move all @size bytes at @place, or return FALSE. Writing advances it, and sets errno. */
gboolean dio_disk_read(int fd, gpointer data, guint64 size, guint64 place);
gboolean dio_disk_write(int fd, gconstpointer data, guint64 size, guint64 *place);
/* Locks @fd, which was opened at @path, until it is closed. FALSE if another has it, or has removed
 * the file; then open it again. Where the file system has no locks, it holds nothing. */
gboolean dio_disk_try_lock(int fd, const char *path);

/* The caller frees these two. */
/* Text that is equal for all the names of one file; NULL if there is none. */
char *dio_file_identify(const char *path);
/* Text that changes when the file does, comes or goes. */
char *dio_file_stamp(const char *path);
/* The same as a line. */
void dio_file_append_stamp(const char *path, GString *out);
