/* Small pictures of the user's files, cached. diorama-tool draws them, so that a huge or damaged
 * file cannot slow or end the editor. */
#pragma once

#include <gio/gio.h>

/* As it is shown. The files have twice as many pixels each way, for dense screens. */
#define DIO_PREVIEW_WIDTH 216
#define DIO_PREVIEW_HEIGHT 120

/* Where the PNG of the file at @path, as that is now, is or would be. The caller frees it. */
char *dio_preview_get_path(const char *path);
/* Starts drawing it. Returns the process, which the caller owns, or NULL. */
GSubprocess *dio_preview_draw(const char *path);
/* Deletes every picture but those of @paths, which may be NULL. */
void dio_previews_keep_only(GStrv paths);
