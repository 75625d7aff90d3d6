/* Paths between files, and replacing a file safely. Returned strings are the caller's to free. */
#pragma once

#include <glib.h>

/* The absolute path that @reference, as written in @referrer, means. A URL stays as it is, and so
 * does anything without a @referrer. */
char *dio_file_resolve(const char *reference, const char *referrer);
/* The reverse, with forward slashes. A NULL @referrer leaves @path absolute. */
char *dio_file_relative(const char *path, const char *referrer);

/* Atomic and synced. It keeps the permissions of an old file, and follows a symbolic link. */
gboolean dio_file_replace(const char *path, const char *data, gsize length, GError **error);
