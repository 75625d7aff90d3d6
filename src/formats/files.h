/* Paths between files, and replacing a file safely. Returned strings are the caller's to free. */
#pragma once

#include "core/source.h"

#include <gio/gio.h>

/* Where @path leads if it is itself a symbolic link, and otherwise @path. */
char *dio_file_follow(const char *path);
/* The absolute path that @reference, as written in @referrer, means. A URL stays as it is, and so
 * does anything without a @referrer. It counts from where links to @referrer lead, unless the file
 * is found only from the link. */
char *dio_file_resolve(const char *reference, const char *referrer);
/* The reverse, with forward slashes. A NULL @referrer leaves @path absolute. */
char *dio_file_relative(const char *path, const char *referrer);
/* Like dio_file_resolve(), but it looks for a file that is not there: in any letter
 * case, with backslashes as separators, in the folders of the search path @more, which may be
 * NULL, and last by its base name alone. */
char *dio_file_find(const char *written, const char *referrer, const char *more);

/* Finds files with dio_file_find(), and opens the regular ones. */
extern const DioResolver dio_disk_resolver;

/* These return one reference to all the content. The message starts with the path. */
GBytes *dio_source_read_all(const DioSource *self, GCancellable *cancellable, GError **error);
GBytes *dio_file_read(const char *path, GCancellable *cancellable, GError **error);
/* Atomic and synced. It keeps the permissions of an old file, and follows a symbolic link. */
gboolean dio_file_replace(const char *path, const char *data, gsize length, GError **error);
/* Waits until no other process holds @path, for reading and then replacing it. Returns a descriptor
 * that holds it until it is closed, or -1 where the file cannot be written anyway. */
int dio_file_lock(const char *path);
/* Whether both name one file that exists, by whatever spelling or link. NULL names none. */
gboolean dio_file_is_same(const char *a, const char *b);
