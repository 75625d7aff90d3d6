/* The state that no model format holds. */
#pragma once

#include "formats/export/bake/piece.h"
#include "formats/export/output.h"
#include "scene/state/state.h"

/* Notes each attribute and mode of @state that changes how @piece looks and cannot be exported. */
void dio_state_list_losses(const DioState *state, const DioBakedPiece *piece, DioOutput *output);
