/* Hiding and locking, which are for the editor only: neither is saved or undone. @flag is
 * DIO_OBJECT_HIDDEN or DIO_OBJECT_LOCKED. */
#pragma once

#include "edit/document.h"

/* Whether there are paths, and the node of each has @flag. */
gboolean dio_paths_have_flag(const GPtrArray *paths, DioObjectFlags flag);
/* Gives the nodes @flag, or takes it away if they all have it. */
void dio_edit_toggle_flag(DioDocument *self, const GPtrArray *paths, DioObjectFlags flag);
void dio_edit_toggle_node_flag(DioDocument *self, DioNode *node, DioObjectFlags flag);
/* Takes @flag from every node. */
void dio_edit_clear_flag(DioDocument *self, DioObjectFlags flag);
