/* Copy and paste, as the JSON text of a project whose root holds the copied nodes. */
#pragma once

#include "edit/edit.h"

/* The nodes with all they use and the engines that drive them in any clip; NULL if there is none.
 * The caller frees it. */
char *dio_edit_copy(DioDocument *self, const GPtrArray *paths);
/* The same, of the nodes as they are now. A worker writes the text, unless there is little. */
void dio_edit_copy_async(DioDocument *self, const GPtrArray *paths, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer data);
char *dio_edit_copy_finish(GAsyncResult *result, GError **error);

/* Adds the nodes at the insertion point for @at, and selects them. They go on following what they
 * followed in this document; where that is not here, the document emits `notice`. */
gboolean dio_edit_paste(DioDocument *self, DioPath *at, const char *text, GError **error);
/* Its first half, on a worker unless @text is short. Finishing returns one reference. */
void dio_clipboard_parse_async(DioDocument *self, const char *text, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer data);
DioScene *dio_clipboard_parse_finish(GAsyncResult *result, GError **error);
/* Its second half, which renames the nodes in @scene. */
gboolean dio_edit_paste_scene(DioDocument *self, DioPath *at, DioScene *scene, GError **error);

/* Copies the nodes of @paths, which are of the document @source, as dio_edit_drop() would. */
gboolean dio_edit_drop_from(DioDocument *self, DioDocument *source, const GPtrArray *paths,
                            DioPath *parent, guint index, GError **error);

/* Copies the objects of @scene, but for its context, into the document, with new ids. Returns the
 * copy of its root, which is borrowed and not yet linked anywhere. Call it in a transaction. */
DioNode *dio_edit_absorb(DioDocument *self, DioScene *scene);
/* Returns one reference to a new scene with copies of @nodes under its root. */
DioScene *dio_edit_extract(DioDocument *self, DioNode *const *nodes, guint n_nodes);
