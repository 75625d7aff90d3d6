/* Exporting a document while editing goes on. */
#pragma once

#include "edit/document.h"
#include "formats/stream/gathering.h"

/* How far a worker has come. It is a g_atomic_rc_box, and any thread may use it. */
typedef struct {
    gint millionths;
} DioExportGauge;

/* A caller-owned value that borrows everything. */
typedef struct {
    const char *path;
    gboolean only_selection;
    const DioExportOptions *options; /* optional */
    DioExportGauge *gauge;           /* optional; the export takes a reference */
} DioExportOrder;

/* Makes the files on a worker, from the document or its selection as it is now, and replaces
 * nothing. Cancelling calls @callback at once. */
void dio_document_export_async(DioDocument *self, const DioExportOrder *order,
                               GCancellable *cancellable, GAsyncReadyCallback callback,
                               gpointer data);
/* The caller commits and frees the result. What the format cannot hold goes to @losses. */
DioOutput *dio_document_export_finish(DioDocument *self, GAsyncResult *result, DioProblems *losses,
                                      GError **error);

/* In the same way, estimates each level of the tiles for a format that streams. */
void dio_document_estimate_async(DioDocument *self, const DioExportOrder *order,
                                 GCancellable *cancellable, GAsyncReadyCallback callback,
                                 gpointer data);
/* At least one DioEstimate, from the coarsest level on, in an array that the caller owns. */
GArray *dio_document_estimate_finish(GAsyncResult *result, GError **error);

/* What the user calls an export to @path: its file, or its folder of tiles. The caller frees it. */
char *dio_export_get_title(const char *path);

/* Whether @path is the file that the document was opened from, by whatever spelling or link. */
gboolean dio_document_has_source(DioDocument *self, const char *path);

/* Whether its project file is no longer there, so that closing it may lose the only copy. */
gboolean dio_document_has_lost_file(DioDocument *self);

/* What a file is like now, to tell later whether another program has changed it. The caller frees
 * it. NULL if there is no such file. */
char *dio_file_read_etag(const char *path);
