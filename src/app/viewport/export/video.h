/* A video file that ffmpeg encodes from pictures. The calls block, and any one thread at a time
 * may make them. */
#pragma once

#include "scene/image.h"

#include <gio/gio.h>

typedef struct DioVideo DioVideo;

gboolean dio_video_is_available(void);

/* An MP4 file at the absolute @path. Odd sizes gain a row or column, as players need. */
DioVideo *dio_video_new(const char *path, int width, int height, double fps, GError **error);
/* @image has the video's size, and its first row is the bottom one. */
gboolean dio_video_add(DioVideo *self, const DioImage *image, GCancellable *cancellable,
                       GError **error);
/* Only now is an older file at the path replaced. */
gboolean dio_video_finish(DioVideo *self, GCancellable *cancellable, GError **error);
/* An unfinished video leaves nothing behind. */
void dio_video_free(DioVideo *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioVideo, dio_video_free)
