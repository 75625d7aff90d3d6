/* A document's list of what importing could not keep: see formats/left-out.h. */
#pragma once

#include "edit/document.h"

gboolean dio_document_has_left_out(DioDocument *self);
/* Adds the list of a scene whose content comes into the document. */
void dio_edit_inherit_left_out(DioDocument *self, const DioScene *embedded);
/* Empties the list, as one undo step. */
gboolean dio_edit_dismiss_left_out(DioDocument *self, GError **error);
