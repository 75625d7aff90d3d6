/* Whether other things stand in front of an instance, found by sampling it with rays. */
#pragma once

#include "scene/explain/subject.h"

/* It takes a bounded time, and finds nothing where that is not enough. Only what is sure to hide
 * counts as covering. */
DioFinding dio_examine_cover(const DioStage *stage, DioPath *path);
