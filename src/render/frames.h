/* The frames of a sequence of pictures, and the names of their files. */
#pragma once

#include <glib.h>

/* Frame n is at n / fps seconds whatever the range, so that parts of one can be made apart. */
typedef struct {
    gint64 first, last; /* both included */
    double fps;
} DioFrames;

/* The frames from @from to @to seconds, both included. Fails if there is none. */
gboolean dio_frames_init(DioFrames *self, double from, double to, double fps, GError **error);

static inline double dio_frames_get_time(const DioFrames *self, gint64 number)
{
    return (double) number / self->fps;
}

/* @pattern with its one %d or %04d replaced by @number, and each %% by %. Any other % stands for
 * itself. NULL unless there is exactly one place for the number; otherwise the caller frees it. */
char *dio_frames_expand_name(const char *pattern, gint64 number);
