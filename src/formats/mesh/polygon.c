#include "formats/mesh/polygon.h"

/* A corner in the polygon's plane, where the polygon runs anticlockwise. */
typedef struct {
    double x, y;
    guint32 before, after;
    gboolean is_cut;
} Corner;

static DioVec3 get_normal(const DioVec3 *points, guint count)
{
    DioVec3 sum = {0};

    for (guint i = 2; i < count; i++)
        sum = dio_vec3_add(sum, dio_vec3_cross(dio_vec3_sub(points[i - 1], points[0]),
                                               dio_vec3_sub(points[i], points[0])));
    return sum;
}

gboolean dio_polygon_is_convex(const DioVec3 *points, guint count)
{
    const DioVec3 normal = get_normal(points, count);
    DioVec3 in = dio_vec3_sub(points[0], points[count - 1]);

    for (guint i = 0; i < count; i++) {
        const DioVec3 out = dio_vec3_sub(points[i + 1 < count ? i + 1 : 0], points[i]);

        if (dio_vec3_dot(out, out) == 0)
            continue;
        /* A straight corner would leave a triangle without area, and may hide a turn back. */
        if (dio_vec3_dot(dio_vec3_cross(in, out), normal) <= 0)
            return FALSE;
        in = out;
    }
    return TRUE;
}

/* Positive where the three run anticlockwise. */
static double get_turn(const Corner *a, const Corner *b, const Corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static gboolean coincide(const Corner *a, const Corner *b)
{
    return a->x == b->x && a->y == b->y;
}

static Corner *flatten(const DioVec3 *points, guint count)
{
    const DioVec3 n = get_normal(points, count);
    const double normal[] = {n.x, n.y, n.z};
    const guint axis = fabs(n.x) > MAX(fabs(n.y), fabs(n.z)) ? 0 : fabs(n.y) > fabs(n.z) ? 1 : 2;
    Corner *corners = g_new(Corner, count);

    for (guint i = 0; i < count; i++) {
        const DioVec3 p = dio_vec3_sub(points[i], points[0]);
        const double xyz[] = {p.x, p.y, p.z};

        corners[i] = (Corner){xyz[(axis + 1) % 3], xyz[(axis + 2) % 3] * copysign(1, normal[axis]),
                              (i + count - 1) % count, (i + 1) % count};
    }
    return corners;
}

/* Only one of the @dents can lie in the way. Where a hole is joined to the outline, corners come
 * twice, and those do not. */
static gboolean is_ear(const Corner *corners, guint32 tip, const guint32 *dents, guint n_dents)
{
    const Corner *b = &corners[tip], *a = &corners[b->before], *c = &corners[b->after];

    if (coincide(a, b) || coincide(b, c) || coincide(a, c))
        return TRUE;
    if (!(get_turn(a, b, c) > 0))
        return FALSE;
    for (guint i = 0; i < n_dents; i++) {
        const Corner *p = &corners[dents[i]];

        if (!p->is_cut && get_turn(c, a, p) >= 0 && get_turn(a, b, p) >= 0 &&
            get_turn(b, c, p) >= 0 && !coincide(p, a) && !coincide(p, b) && !coincide(p, c))
            return FALSE;
    }
    return TRUE;
}

gboolean dio_polygon_triangulate(const DioVec3 *points, guint count, guint32 *out, gint64 *budget)
{
    g_autofree Corner *corners = flatten(points, count);
    g_autofree guint32 *dents = g_new(guint32, count);
    guint n_dents = 0, n_tried = 0;

    for (guint i = 0; i < count; i++)
        if (get_turn(&corners[corners[i].before], &corners[i], &corners[corners[i].after]) <= 0)
            dents[n_dents++] = i;
    for (guint32 left = count, tip = 0; left > 2;) {
        Corner *corner = &corners[tip];

        *budget -= n_dents + 1;
        if (*budget < 0)
            return FALSE;
        /* One that crosses itself may have no ear. */
        if (left > 3 && n_tried++ < left && !is_ear(corners, tip, dents, n_dents)) {
            tip = corner->after;
            continue;
        }
        *out++ = corner->before;
        *out++ = tip;
        *out++ = corner->after;
        corners[corner->before].after = corner->after;
        corners[corner->after].before = corner->before;
        corner->is_cut = TRUE;
        /* Passing over one avoids a fan of slivers. */
        tip = corners[corner->after].after;
        n_tried = 0;
        left--;
    }
    return TRUE;
}
