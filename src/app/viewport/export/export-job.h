/* Draws frames on the main thread, one at a time, and writes each on a worker. */
#pragma once

#include "app/viewport/viewport-private.h"
#include "render/frames.h"

typedef enum { DIO_EXPORT_PICTURE, DIO_EXPORT_FRAMES, DIO_EXPORT_VIDEO } DioExportKind;

typedef struct {
    DioExportKind kind;
    char *path;      /* numbered for frames: see dio_export_get_file() */
    DioPath *camera; /* NULL for the viewport's own view */
    int width, height;
    double time;      /* of a picture */
    DioFrames frames; /* otherwise */
    guint n_frames;
} DioExport;

typedef void (*DioExportProgress)(guint n_done, gpointer source);

/* The file that frame @index goes to: "shot.png" becomes "shot0007.png". The caller frees it. */
char *dio_export_get_file(const DioExport *self, guint index);

/* Copies @export. The document's own time is not touched. @progress and @callback are given
 * @source, a GObject, and the result is a GTask's boolean. */
void dio_export_run(const DioExport *export, DioViewport *viewport, gpointer source,
                    GCancellable *cancellable, DioExportProgress progress,
                    GAsyncReadyCallback callback);
