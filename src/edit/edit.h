/* The undoable edits that all operations are made of. Each is a step by itself outside a
 * transaction, and changes nothing when it fails. */
#pragma once

#include "core/error.h"
#include "edit/document.h"
#include "scene/nodes/transform.h"

/* Fails, saying why, for an object that is in a proxy's file or has been deleted. */
gboolean dio_edit_check_owned(DioDocument *self, gconstpointer object, GError **error);

/* Sets the authored value. Setting `value-type` converts the variants and drops wires that no
 * longer fit. See dio_edit_set_shown() in edit/animation/keying.h for what the user edits directly.
 */
gboolean dio_edit_set(DioDocument *self, gpointer object, const DioField *field,
                      const DioValue *value, GError **error);
/* The same by name, converting @value. */
gboolean dio_edit_set_named(DioDocument *self, gpointer object, const char *name,
                            const DioValue *value, GError **error);
/* Sets whichever of the Transform's fields must change to give @matrix. */
gboolean dio_edit_set_matrix(DioDocument *self, DioTransform *transform, const DioMat4 *matrix,
                             GError **error);

/* Makes an object in the document. Borrowed. */
gpointer dio_edit_create(DioDocument *self, const DioType *type);
/* Adds a new object, and the new objects that it refers to. The caller keeps its reference. */
void dio_edit_adopt(DioDocument *self, gpointer object);
/* Deletes an object of any type with its uses and wires, and what only it used. */
gboolean dio_edit_delete(DioDocument *self, gpointer object, GError **error);

/* Deletes the object if nothing uses it any more, and then likewise what it used. */
void dio_edit_sweep(DioDocument *self, gpointer object);

/* Refuses wrong types and cycles. The targets of @added are in the document. The targets of the
 * removed links stay in it. */
gboolean dio_edit_splice(DioDocument *self, gpointer owner, const DioField *field, guint index,
                         guint n_removed, DioLink *const *added, guint n_added, GError **error);
#define DIO_APPEND G_MAXUINT
/* Inserts a use of @target in a list, or replaces a single reference, whose old target is then
 * deleted if nothing else uses it. Returns the link, borrowed, or NULL. */
DioLink *dio_edit_link(DioDocument *self, gpointer owner, const DioField *field, guint index,
                       gpointer target, GError **error);
/* The same in the place of @link, whose data the new link gets. */
DioLink *dio_edit_replace(DioDocument *self, DioLink *link, gpointer target, GError **error);
/* Removes the links, and deletes what only they used: that includes engines left driving nothing.
 */
gboolean dio_edit_unlink(DioDocument *self, DioLink *const *links, guint n_links, GError **error);
/* Gives the link's owner a copy of its target, and of what that uses, in its place. Returns the
 * new link, borrowed, or NULL. */
DioLink *dio_edit_make_unique(DioDocument *self, DioLink *link, GError **error);

/* Replaces any wire that ends at @target. */
gboolean dio_edit_connect(DioDocument *self, DioPort source, DioPort target, GError **error);
void dio_edit_disconnect(DioDocument *self, DioPort target);
