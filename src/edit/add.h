/* Adding a node where the user can see it. */
#pragma once

#include "edit/structure.h"

/* Moves a new @node, which is to go at the insertion point for @at, as the next function would. */
void dio_edit_bring_into_view(DioDocument *self, DioPath *at, const DioView *view, DioNode *node);

/* As dio_edit_add(). A camera takes the place of @view. Anything else that has a place goes to what
 * @view looks at, if its parent's origin is far from both that and the scene. */
gboolean dio_edit_add_in_view(DioDocument *self, DioPath *at, const DioType *type,
                              const DioView *view, GError **error);
