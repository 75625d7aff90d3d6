/* The node that users call a Path: a curve that draws nothing, for others to follow. */
#pragma once

#include "scene/course/spline.h"
#include "scene/node.h"

typedef struct {
    DioNode node;
    GBytes *points; /* DioVec3 */
    gboolean closed, smooth;
    DioSpline *spline; /* cache */
} DioCourse;

extern const DioType dio_course_type;

/* In the space that it stands in. Borrowed until it next changes. */
const DioSpline *dio_course_get_spline(DioCourse *self);
