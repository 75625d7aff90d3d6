/* Which of the nodes above a picked shape a click means. Plain groups are like folders, and are
 * passed over; a Transform, LOD, Billboard, Proxy or leaf is a model, or a part of one. */
#pragma once

#include "scene/path.h"

/* The outermost model around @hit that is inside @scope and does not hold @selected as a part:
 * once the user has gone into a model, clicks stay among its parts. @scope (NULL for the root) and
 * @selected may be NULL. The result is @hit or an ancestor, borrowed. */
DioPath *dio_pick_model(DioPath *hit, const DioPath *scope, const DioPath *selected);
/* The next part below @model on the way to @hit, or @hit. Borrowed. */
DioPath *dio_pick_part(DioPath *hit, const DioPath *model);
