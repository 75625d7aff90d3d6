/* What a reader reads: bytes, on the disk or in memory, and a way to the files that they name. */
#pragma once

#include <glib.h>

typedef struct DioSource DioSource;
typedef struct DioResolver DioResolver;

/* Several threads may use one at once. */
struct DioResolver {
    /* The path that the name @written means in the file at @referrer, whether or not anything is
     * there. @more is a search path, or NULL. The caller frees it. */
    char *(*find)(const DioResolver *self, const char *written, const char *referrer,
                  const char *more);
    gboolean (*has)(const DioResolver *self, const char *path);
    /* Returns what dio_source_free() frees. The message starts with @path. */
    DioSource *(*open)(const DioResolver *self, const char *path, GError **error);
};

/* Read-only. A file is never mapped: one that shrank meanwhile would end the process. */
struct DioSource {
    char *path; /* absolute; for messages, and where relative names lead from */
    char *name; /* the path as it was given */
    const DioResolver *resolver;
    gint64 size; /* when it was opened */
    GBytes *bytes;
    int fd; /* where there are no `bytes` */
    /* Borrowed: which piece of the file is meant, as its reader names them; NULL for the whole. */
    const char *part;
};

/* These borrow @resolver. Only a regular file opens; the message starts with @path. */
DioSource *dio_source_open(const char *path, const DioResolver *resolver, GError **error);
DioSource *dio_source_new(const char *path, GBytes *bytes, const DioResolver *resolver);
void dio_source_free(DioSource *self);

/* As pread(), and never interrupted: how many bytes it got, 0 at the end, or -1 with errno set. */
gssize dio_source_read(const DioSource *self, gpointer out, gsize size, gint64 offset);

static inline char *dio_source_find(const DioSource *self, const char *written, const char *more)
{
    return self->resolver->find(self->resolver, written, self->path, more);
}

static inline gboolean dio_source_has(const DioSource *self, const char *path)
{
    return self->resolver->has(self->resolver, path);
}

static inline DioSource *dio_source_open_other(const DioSource *self, const char *path,
                                               GError **error)
{
    return self->resolver->open(self->resolver, path, error);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioSource, dio_source_free)
