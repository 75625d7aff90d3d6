/* An open project: its scene, file, undo history, selection, problems and time.
 *
 * Signals:
 *   changed (const DioChangeSet *)  after each transaction, preview, undo and redo
 *   updated ()                      after `changed` and after the time is set: values are current
 *   paged ()                        a paged file has joined the tree or left it, which is no edit
 *   history-changed ()              the steps, the position among them, or `modified`
 *   problems-changed ()
 *   notice (const char *)           an edit left something out; the text is for the user
 *   draft-failed (const GError *)   see edit/draft.h
 * Properties, read-only: "title", "path", "modified". */
#pragma once

#include "edit/change.h"
#include "edit/selection.h"
#include "scene/scene.h"

#include <gio/gio.h>

#define DIO_TYPE_DOCUMENT (dio_document_get_type())
G_DECLARE_FINAL_TYPE(DioDocument, dio_document, DIO, DOCUMENT, GObject)

/* An empty, untitled document. */
DioDocument *dio_document_new(void);
/* A project opens as itself. A model, or a project that could not be read whole, opens untitled, so
 * Save never overwrites it. The root is always a group. */
DioDocument *dio_document_open(const char *path, GCancellable *cancellable, GError **error);
/* A document around @scene, which has been loaded from its file, as dio_document_open() would
 * make it. Takes a reference. */
DioDocument *dio_document_new_for_scene(DioScene *scene);
/* As dio_document_open(), on a worker thread. */
void dio_document_open_async(const char *path, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer data);
DioDocument *dio_document_open_finish(GAsyncResult *result, GError **error);
/* Makes it untitled, as a bundled example should be. */
void dio_document_forget_path(DioDocument *self);

/* Saves as a project, which becomes the document's path. A failure leaves it modified. */
gboolean dio_document_save(DioDocument *self, const char *path, GError **error);
/* @error is NULL on success. */
typedef void (*DioSavedFunc)(DioDocument *document, const GError *error, gpointer data);
/* Saves the document as it is now, on a worker, while editing goes on; later edits stay unsaved.
 * @done is always called, from the main loop, or at once if the path is refused. */
void dio_document_save_async(DioDocument *self, const char *path, DioSavedFunc done, gpointer data);
gboolean dio_document_is_saving(DioDocument *self);
/* Whether its file has changed on disk since it was opened or saved. */
gboolean dio_document_changed_on_disk(DioDocument *self);

/* All borrowed. */
DioScene *dio_document_get_scene(DioDocument *self);
DioGraph *dio_document_get_graph(DioDocument *self);
DioSelection *dio_document_get_selection(DioDocument *self);
/* Its paths, and the primary one or NULL: what a window gives an edit to work on. */
const GPtrArray *dio_document_get_selected(DioDocument *self);
DioPath *dio_document_get_primary(DioDocument *self);
/* NULL while untitled. */
const char *dio_document_get_path(DioDocument *self);
/* The base name of its file or of the model it came from, or "Untitled". */
const char *dio_document_get_title(DioDocument *self);
gboolean dio_document_get_modified(DioDocument *self);
/* What reading the file found, and what is wrong with objects now. */
const DioProblems *dio_document_get_problems(DioDocument *self);
gboolean dio_document_has_problem(DioDocument *self, gconstpointer object);
/* Whether @object may be edited: what a proxy shows may not. */
gboolean dio_document_owns(DioDocument *self, gconstpointer object);

/* @name, or it with a number after it, such that no object has it. The caller frees it. */
char *dio_document_make_name(DioDocument *self, const char *name);

/* Never marks the document modified. */
void dio_document_set_time(DioDocument *self, double time);
double dio_document_get_time(DioDocument *self);
/* Evaluates and emits `updated`, after a change outside undo such as hiding or muting. */
void dio_document_update(DioDocument *self);
/* Emits `paged` if that is due; for whoever has paged its scene. Selected nodes' files stay. */
void dio_document_tell_of_paging(DioDocument *self);

/* Transactions. One gesture is one transaction, and one undo step. They nest: only the outermost
 * has a label (translated: "Move") and emits, but an inner rollback undoes only its own part. */
void dio_document_begin(DioDocument *self, const char *label);
/* Joins the previous step if that has the same @key and nothing came between: for spin buttons. */
void dio_document_begin_merging(DioDocument *self, const char *label, const char *key);
/* Emits the changes so far, during a drag. Setting a field again adds nothing to the step. */
void dio_document_preview(DioDocument *self);
void dio_document_commit(DioDocument *self);
void dio_document_rollback(DioDocument *self);
/* Commits if @succeeded, rolls back if not, and returns it. */
gboolean dio_document_end(DioDocument *self, gboolean succeeded);
gboolean dio_document_in_transaction(DioDocument *self);

/* FALSE when there is nothing to do, or during a transaction. Both restore the selection. */
gboolean dio_document_undo(DioDocument *self);
gboolean dio_document_redo(DioDocument *self);
/* Steps below the position are done; those from it on can be redone. */
guint dio_document_get_n_steps(DioDocument *self);
guint dio_document_get_position(DioDocument *self);
const char *dio_document_get_step_label(DioDocument *self, guint step);
void dio_document_go_to(DioDocument *self, guint position);
