/* Muting is no step of the document, but changes the state in effect as an edit does. These tell
 * the panels so. */
#pragma once

#include "edit/edit.h"
#include "scene/state/state.h"

void dio_document_mute(DioDocument *self, DioStateSet *set, DioEntry entry, gboolean muted);
/* Every entry of the state sets @sets. */
void dio_document_unmute(DioDocument *self, const GPtrArray *sets);
