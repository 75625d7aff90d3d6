/* Adding a node where the user can see it. */
#pragma once

#include "edit/structure.h"

/* As dio_edit_add(). A camera takes the place of @view. Anything else that has a place goes to what
 * @view looks at, if its parent's origin is far from both that and the scene. */
gboolean dio_edit_add_in_view(DioDocument *self, DioPath *at, const DioType *type,
                              const DioView *view, GError **error);
