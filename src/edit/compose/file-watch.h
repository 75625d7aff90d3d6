/* Keeps the list of a document's files, and reads each again when it changes on disk.
 *
 * Signals:
 *   changed ()                             the list is a new one
 *   reloading (GCancellable *cancellable)  files are being read again, in the background
 *   reloaded (GPtrArray *paths)            those files were; NULL if it was cancelled */
#pragma once

#include "edit/compose/references.h"

#define DIO_TYPE_FILE_WATCH (dio_file_watch_get_type())
G_DECLARE_FINAL_TYPE(DioFileWatch, dio_file_watch, DIO, FILE_WATCH, GObject)

/* Takes a reference to @document. */
DioFileWatch *dio_file_watch_new(DioDocument *document);
/* Of DioReference, borrowed until "changed". It follows an edit at the next idle moment, so the
 * objects of their uses must not be touched. */
const GPtrArray *dio_file_watch_get_references(DioFileWatch *self);
/* Starts to read @path again; NULL stands for every file. */
void dio_file_watch_reload(DioFileWatch *self, const char *path);
