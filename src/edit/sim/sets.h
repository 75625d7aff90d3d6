/* Edits to the sets of a MultiSwitch. Each is one undo step, and changes nothing when it fails. */
#pragma once

#include "edit/edit.h"
#include "scene/sim/multi-switch.h"

/* Adds a copy of the active set, and makes that the active one. @name may be NULL. */
gboolean dio_edit_add_set(DioDocument *self, DioMultiSwitch *node, const char *name,
                          GError **error);
gboolean dio_edit_rename_set(DioDocument *self, DioMultiSwitch *node, guint set, const char *name,
                             GError **error);
/* The later sets move up. The last one that is left cannot go. */
gboolean dio_edit_remove_set(DioDocument *self, DioMultiSwitch *node, guint set, GError **error);
/* Makes @set the one that shows, by its name if the node chooses so. */
gboolean dio_edit_activate_set(DioDocument *self, DioMultiSwitch *node, guint set, GError **error);
/* @link is one of a MultiSwitch's children. */
gboolean dio_edit_show_in_set(DioDocument *self, DioLink *link, guint set, gboolean on,
                              GError **error);
