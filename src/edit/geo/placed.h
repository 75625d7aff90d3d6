/* Models that know their place, as they come into a document. */
#pragma once

#include "edit/document.h"

/* Whether @scene names a system that is understood. */
gboolean dio_scene_is_placed(const DioScene *scene);
/* Within a transaction: gives the document the place of @model, unless it has one. */
gboolean dio_edit_take_place(DioDocument *self, const DioScene *model, GError **error);
/* The matrix from the world of the placed @model to the document's. The error says why there is
 * none, and names no file. */
gboolean dio_document_find_move(DioDocument *self, const DioScene *model, DioMat4 *out,
                                GError **error);
