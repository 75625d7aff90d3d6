/* From the world to the layer of marks. */
#include "app/viewport/viewport-private.h"

/* Logical pixels: cairo's coordinates wrap some way past this. */
#define FARTHEST 1e5
/* Of the other end's depth: how near to the eye a line is followed. */
#define NEAREST 1e-6

static gboolean project(const DioView *view, DioVec3 place, DioVec2 *at)
{
    if (!dio_view_project(view, place, at))
        return FALSE;
    *at = (DioVec2){at->x / view->scale, at->y / view->scale};
    return isfinite(at->x + at->y);
}

gboolean dio_view_project_mark(const DioView *view, DioVec3 place, DioVec2 *at)
{
    return project(view, place, at) && fabs(at->x) < FARTHEST && fabs(at->y) < FARTHEST;
}

/* @end, or if that is behind the eye, the last point on the way there from @other that is not. */
static DioVec3 bring_forward(const DioView *view, DioVec3 end, DioVec3 other)
{
    const double own = -dio_mat4_transform_point(&view->world_to_eye, end).z;
    const double depth = -dio_mat4_transform_point(&view->world_to_eye, other).z;

    if (view->orthographic || depth <= 0 || own > depth * NEAREST)
        return end;
    return dio_vec3_add(
        other, dio_vec3_scale(dio_vec3_sub(end, other), depth * (1 - NEAREST) / (depth - own)));
}

/* Narrows the shares @kept of the way from @from to @to, to what is between 0 and @size. */
static void clip(DioVec2 *kept, double from, double to, double size)
{
    if (from == to) {
        kept->y = from < 0 || from > size ? -1 : kept->y;
        return;
    }

    const double low = -from / (to - from), high = (size - from) / (to - from);
    *kept = (DioVec2){fmax(kept->x, fmin(low, high)), fmin(kept->y, fmax(low, high))};
}

gboolean dio_view_project_line(const DioView *view, DioVec3 from, DioVec3 to, DioVec2 *start,
                               DioVec2 *end)
{
    DioVec2 a, b, kept = {0, 1};

    if (!project(view, bring_forward(view, from, to), &a) ||
        !project(view, bring_forward(view, to, from), &b))
        return FALSE;
    clip(&kept, a.x, b.x, view->width / view->scale);
    clip(&kept, a.y, b.y, view->height / view->scale);
    *start = (DioVec2){a.x + (b.x - a.x) * kept.x, a.y + (b.y - a.y) * kept.x};
    *end = (DioVec2){a.x + (b.x - a.x) * kept.y, a.y + (b.y - a.y) * kept.y};
    return kept.x <= kept.y;
}

void dio_cairo_add_line(cairo_t *cr, const DioView *view, DioVec3 from, DioVec3 to)
{
    DioVec2 a, b;

    if (dio_view_project_line(view, from, to, &a, &b)) {
        cairo_move_to(cr, a.x, a.y);
        cairo_line_to(cr, b.x, b.y);
    }
}
