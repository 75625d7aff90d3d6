/* Draws frames, or the pieces of an orthophoto, on the main thread, one at a time, and writes each
 * on a worker. The window goes on while the paged files of each are read. */
#pragma once

#include "app/viewport/viewport-private.h"
#include "formats/survey/orthophoto.h"
#include "render/frames.h"

typedef enum {
    DIO_EXPORT_PICTURE,
    DIO_EXPORT_FRAMES,
    DIO_EXPORT_VIDEO,
    DIO_EXPORT_ORTHOPHOTO,
} DioExportKind;

typedef struct {
    DioExportKind kind;
    char *path;      /* numbered for frames: see dio_export_get_file() */
    DioPath *camera; /* NULL for the viewport's own view */
    int width, height;
    double time;      /* of a picture or an orthophoto */
    DioFrames frames; /* otherwise */
    guint n_frames;
    DioOrthoGrid grid; /* of an orthophoto */
} DioExport;

typedef void (*DioExportProgress)(guint n_done, guint total, gpointer source);

/* The file that frame @index goes to: "shot.png" becomes "shot0007.png". The caller frees it. */
char *dio_export_get_file(const DioExport *self, guint index);

/* Copies @export. The document's own time is not touched. @progress and @callback are given
 * @source, a GObject, and the result is a GTask's boolean. */
void dio_export_run(const DioExport *export, DioViewport *viewport, gpointer source,
                    GCancellable *cancellable, DioExportProgress progress,
                    GAsyncReadyCallback callback);
/* Finds what an orthophoto would cover. The result is a GTask's pointer to a DioAabb. */
void dio_export_measure(DioViewport *viewport, gpointer source, GCancellable *cancellable,
                        GAsyncReadyCallback callback);
