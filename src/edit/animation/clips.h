/* Making, switching and deleting a document's clips. Each edit is one undo step. */
#pragma once

#include "edit/edit.h"
#include "engines/clip.h"

/* In order. Borrowed until the document next changes. */
const GPtrArray *dio_document_get_clips(DioDocument *self);
/* The active clip of the group that keys the node @at, which may be NULL; or else of the group last
 * switched, or else the first. Borrowed, or NULL. */
DioClip *dio_document_find_active_clip(DioDocument *self, const DioPath *at);
/* That for the primary selection: the one that the timeline shows. */
DioClip *dio_document_get_active_clip(DioDocument *self);

void dio_edit_activate_clip(DioDocument *self, DioClip *clip);
/* Makes an active clip of all the Keyframes that are in no clip. Borrowed. */
DioClip *dio_edit_gather_clip(DioDocument *self);
/* Adds a clip to the group of @model and makes it active: an empty one, or with @copy one like
 * @model. Without a @model, keys made before there were clips become one first. Borrowed. */
DioClip *dio_edit_add_clip(DioDocument *self, DioClip *model, gboolean copy);
/* Deletes it with its Keyframes; the first clip left in its group becomes active. */
gboolean dio_edit_delete_clip(DioDocument *self, DioClip *clip, GError **error);
/* The clips that have Keyframes, borrowed, in an array that the caller owns. */
GPtrArray *dio_document_list_keyed_clips(DioDocument *self);
/* Deletes those of @keyed, listed earlier in this transaction, that have since lost all their
 * Keyframes. An active one stays while its group has keys, so that nothing else starts to play. */
void dio_edit_delete_emptied_clips(DioDocument *self, const GPtrArray *keyed);
/* That of the group that keys @driven, or else the scene's own, if there is one. The selection
 * stands in for a @driven that is NULL or in no node. */
void dio_edit_join_active_clip(DioDocument *self, DioKeyframes *track, gconstpointer driven);

/* Fits @arrived, clips that have just been copied into the document, among its own. With @rejoin, a
 * group that has namesakes here joins them. Any other stays a group of its own, and goes on
 * playing; clips in none become one named after @origin. */
void dio_edit_merge_clips(DioDocument *self, const GPtrArray *arrived, const char *origin,
                          gboolean rejoin);
