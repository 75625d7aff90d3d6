/* One holder's value for one state entry, with the controls that edit, flag, mute and remove it. */
#pragma once

#include "app/state-page/scope.h"

/* @scope outlives it. */
GtkWidget *dio_claim_row_new(DioStateScope *scope);
/* Takes what it needs from @claim; NULL hides it. A @contested one always says how it fared, so
 * that no row moves from under the pointer when a flag changes the winner. */
void dio_claim_row_show(GtkWidget *self, const DioClaim *claim, gboolean contested);
