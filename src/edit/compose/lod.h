/* Making levels of detail. Each operation is one undo step, and selects the LODs that it made.
 * A LOD takes the place of its finest level wherever that is used. */
#pragma once

#include "edit/compose/chore.h"
#include "edit/edit.h"
#include "scene/nodes/lod.h"

/* Makes one LOD of each set of the nodes named NAME_lod0, NAME_lod1 and so on; or, without
 * such names, one of all of them, the finest first. A lone group, or with no paths
 * the root, stands for its children with such names. Levels that lie apart are brought together. */
gboolean dio_edit_make_lod(DioDocument *self, const GPtrArray *paths, GError **error);

#define DIO_MAX_GENERATED_LEVELS 8

/* The first and the last level's shares of the triangles; those between fall by equal factors. */
typedef struct {
    gint32 count; /* of the simplified levels */
    double first, last;
} DioLevelPlan;

/* Returns a chore, which the caller owns, that puts each of the nodes in a LOD with
 * simplified copies of itself. */
DioChore *dio_generating_new(DioDocument *document, const GPtrArray *paths, DioLevelPlan plan,
                             GError **error);

/* Gives the children, the finest first, ranges that follow one another and suit their size. */
gboolean dio_edit_spread_ranges(DioDocument *self, DioLod *lod, GError **error);
/* After @use has changed from the range @before: the ends of its neighbours that met its own still
 * do. */
gboolean dio_edit_join_ranges(DioDocument *self, DioLodUse *use, DioVec2 before, GError **error);
/* "house" and 1 for "house_lod1" or "house-LOD1"; otherwise NULL. The caller frees it. */
char *dio_lod_split_name(const char *name, int *level);
