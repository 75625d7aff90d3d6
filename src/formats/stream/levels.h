/* The levels of a LOD, as every streaming export counts them. */
#pragma once

#include "formats/stream/branch.h"

/* The measures at which the levels of a LOD show, the coarsest first: see dio_lod_wants(). A step
 * of DioExportOptions' `level` is one of these. The caller owns the array of double. */
GArray *dio_lod_list_levels(const DioLod *self);
/* Whether a child that shows at the @coarse measure is gone at the @fine one. */
gboolean dio_lod_replaces(const DioLod *self, double coarse, double fine);
/* Which of the @n_levels of a LOD is the @wanted `level`, if its first lies @steps down. */
guint dio_choose_level(int wanted, guint steps, guint n_levels);
/* Those of the @children of its LOD that show at @measure, in an array that owns them. */
GPtrArray *dio_branch_list_level(const DioBranch *self, const GPtrArray *children, double measure);
