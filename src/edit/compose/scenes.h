/* The scenes that a glTF file has besides its default one. They are kept as unused Groups. */
#pragma once

#include "edit/edit.h"

/* Appends every node that nothing uses to the root, as one undo step, and selects them. */
gboolean dio_edit_add_other_scenes(DioDocument *self, GError **error);
