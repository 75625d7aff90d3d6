/* Between classic and physical materials. Each function is one undo step. */
#pragma once

#include "edit/edit.h"

/* Puts the nearest material of the other kind in the place of @material, in every state set that
 * uses it. A set's texture on unit 0 becomes the colour map, and the other way round. Refuses a
 * material that is wired or keyed, whose motion would be lost. */
gboolean dio_edit_convert_material(DioDocument *self, gpointer material, GError **error);
/* Makes every classic material at or below @nodes a physical one. Fails if there is none. */
gboolean dio_edit_make_materials_physical(DioDocument *self, const GPtrArray *nodes,
                                          GError **error);
