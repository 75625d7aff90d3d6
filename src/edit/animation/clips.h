/* Making, switching and deleting a document's clips. Each edit is one undo step. */
#pragma once

#include "edit/edit.h"
#include "engines/clip.h"

/* In order. Borrowed until the document next changes. */
const GPtrArray *dio_document_get_clips(DioDocument *self);
/* The one that commands apply to: the active clip of the group that keys the selection, or else of
 * the group last switched, or else the first. Borrowed, or NULL. */
DioClip *dio_document_get_active_clip(DioDocument *self);

void dio_edit_activate_clip(DioDocument *self, DioClip *clip);
/* Returns the active clip, borrowed. Where there is none, it is made, of all the Keyframes that
 * are in no clip. */
DioClip *dio_edit_ensure_clip(DioDocument *self);
/* Adds a clip and makes it active: an empty one, or with @copy one like the active clip. Keys made
 * before there were clips become a clip first. Borrowed. */
DioClip *dio_edit_add_clip(DioDocument *self, gboolean copy);
/* Deletes it with its Keyframes; the first clip left in its group becomes active. */
gboolean dio_edit_delete_clip(DioDocument *self, DioClip *clip, GError **error);
/* The clips that have Keyframes, borrowed, in an array that the caller owns. */
GPtrArray *dio_document_list_keyed_clips(DioDocument *self);
/* Deletes those of @keyed, listed earlier in this transaction, that have since lost all their
 * Keyframes. An active one stays while its group has keys, so that nothing else starts to play. */
void dio_edit_delete_emptied_clips(DioDocument *self, const GPtrArray *keyed);
/* That of the group that keys the selection, or else the scene's own, if there is one. */
void dio_edit_join_active_clip(DioDocument *self, DioKeyframes *track);

/* Fits @arrived, clips that have just been copied into the document, among its own. With @rejoin, a
 * group that has namesakes here joins them. Any other stays a group of its own, and goes on
 * playing; clips in none become one named after @origin. */
void dio_edit_merge_clips(DioDocument *self, const GPtrArray *arrived, const char *origin,
                          gboolean rejoin);
