/* Keys on fields. */
#pragma once

#include "edit/edit.h"

/* Sets what the user sees of a field, from the inspector or a gizmo: a key at the current time
 * where Keyframes drive the field or auto-key is on, and otherwise the authored value. */
gboolean dio_edit_set_shown(DioDocument *self, gpointer object, const DioField *field,
                            const DioValue *value, GError **error);
