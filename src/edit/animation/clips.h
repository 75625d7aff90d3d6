/* Making, switching and deleting a document's clips. Each edit is one undo step. */
#pragma once

#include "edit/edit.h"
#include "engines/clip.h"

/* In order. Borrowed until the document next changes. */
const GPtrArray *dio_document_get_clips(DioDocument *self);
/* Borrowed, or NULL. */
DioClip *dio_document_get_active_clip(DioDocument *self);

void dio_edit_activate_clip(DioDocument *self, DioClip *clip);
/* Returns the active clip, borrowed. Where there is none, it is made, of all the Keyframes that
 * are in no clip. */
DioClip *dio_edit_ensure_clip(DioDocument *self);
/* Adds a clip and makes it active: an empty one, or with @copy one like the active clip. Keys made
 * before there were clips become a clip first. Borrowed. */
DioClip *dio_edit_add_clip(DioDocument *self, gboolean copy);
/* Deletes it with its Keyframes; the first clip left becomes active. */
gboolean dio_edit_delete_clip(DioDocument *self, DioClip *clip, GError **error);
/* Does nothing where no clip is active. */
void dio_edit_join_active_clip(DioDocument *self, DioKeyframes *track);

/* Fits @arrived, clips that have just been copied into the document, among its own. Each joins the
 * clip with its name, or else goes last. If the one that was playing has no namesake, the active
 * clip gets copies of its Keyframes, so that they go on playing. */
void dio_edit_merge_clips(DioDocument *self, const GPtrArray *arrived);
