/* Exporting a document while editing goes on. */
#pragma once

#include "edit/document.h"
#include "formats/export/output.h"

/* Makes the files for @path on a worker, from the document or its selection as it is now, and
 * writes nothing. Cancelling calls @callback at once. */
void dio_document_export_async(DioDocument *self, const char *path, gboolean only_selection,
                               GCancellable *cancellable, GAsyncReadyCallback callback,
                               gpointer data);
/* The caller commits and frees the result. What the format cannot hold goes to @losses. */
DioOutput *dio_document_export_finish(DioDocument *self, GAsyncResult *result, DioProblems *losses,
                                      GError **error);

/* Whether @path is the file that the document was opened from, by whatever spelling or link. */
gboolean dio_document_has_source(DioDocument *self, const char *path);

/* Whether its project file is no longer there, so that closing it may lose the only copy. */
gboolean dio_document_has_lost_file(DioDocument *self);

/* What a file is like now, to tell later whether another program has changed it. The caller frees
 * it. NULL if there is no such file. */
char *dio_file_read_etag(const char *path);
