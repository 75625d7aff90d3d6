/* What some new nodes need in order to do anything. */
#pragma once

#include "edit/edit.h"

/* Gives a ClipNode a plane through its children, a TexGenNode a generator and its modes, and a
 * ShadowedScene a LightSource if the scene has none. It is part of the edit that added @node. */
gboolean dio_edit_furnish(DioDocument *self, DioNode *node, GError **error);
