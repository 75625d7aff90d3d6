/* One colour for everything that a node draws, without changing anything outside it. */
#pragma once

#include "edit/state/value-edit.h"

/* The field that is painted in a material of @type, classic or physical. */
const DioField *dio_paint_field(const DioType *type);
/* The materials whose colour shows on one node and nowhere else, for keying; NULL for several
 * nodes, for materials of both kinds, or where painting would first have to change more than that
 * field. The caller owns the array, which owns them. */
GPtrArray *dio_paint_list_materials(const GPtrArray *nodes);
/* The diffuse or base colour of the first of @nodes. FALSE if it draws no geometry. Only a sample
 * of a long list is compared. */
gboolean dio_paint_peek(const GPtrArray *nodes, DioValue *color, DioMixed *mixed);

/* Edits the materials below each node if nothing else uses them, and stops vertex colours from
 * replacing theirs. Otherwise the node gets a material, which overrides any below it. */
gboolean dio_edit_paint(DioDocument *self, const GPtrArray *nodes, const DioValueEdit *edit,
                        GError **error);
