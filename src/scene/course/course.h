/* The node that users call a Path: a curve that draws nothing, for others to follow. It has no
 * bound, so that it changes no picture. */
#pragma once

#include "scene/course/spline.h"
#include "scene/node.h"

/* An engine that refers to a Path hangs on the Transforms above it too, of which no wire tells it.
 * So each update calls its changed() with that field, and it invalidates itself if they have moved.
 */
typedef struct {
    DioNode node;
    GBytes *points;   /* DioVec3 */
    GBytes *tangents; /* DioVec3, by point; one that is zero or missing is automatic */
    gboolean closed, smooth;
    DioSpline *spline; /* cache */
} DioCourse;

extern const DioType dio_course_type;

/* In the space that it stands in. Borrowed until it next changes. */
const DioSpline *dio_course_get_spline(DioCourse *self);
