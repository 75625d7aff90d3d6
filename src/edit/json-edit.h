/* Setting fields from text, for scripts. */
#pragma once

#include "edit/edit.h"

/* Sets the authored value or the links of @port from @json, as a project file would have them, in
 * one undo step. Refuses a `value-type` that a wire does not fit. An unreadable value that the file
 * had for the field is dropped for good. The message does not name the field. */
gboolean dio_edit_set_json(DioDocument *self, DioPort port, const char *json, GError **error);
