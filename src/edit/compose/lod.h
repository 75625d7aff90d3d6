/* Making levels of detail. Each operation is one undo step, and selects the LODs that it made. */
#pragma once

#include "edit/compose/chore.h"
#include "edit/edit.h"
#include "scene/nodes/lod.h"

/* Makes one LOD of each set of the nodes named NAME_lod0, NAME_lod1 and so on; or, without
 * such names, one of all of them, the finest first. A lone group, or with no paths
 * the root, stands for its children with such names. Levels that lie apart are brought together. */
gboolean dio_edit_make_lod(DioDocument *self, const GPtrArray *paths, GError **error);

/* Returns a chore, which the caller owns, that puts each of the nodes in a LOD with
 * simplified copies of itself. */
DioChore *dio_generating_new(DioDocument *document, const GPtrArray *paths, GError **error);

/* Gives the children, the finest first, ranges that follow one another and suit their size. */
gboolean dio_edit_spread_ranges(DioDocument *self, DioLod *lod, GError **error);
/* "house" and 1 for "house_lod1" or "house-LOD1"; otherwise NULL. The caller frees it. */
char *dio_lod_split_name(const char *name, int *level);
