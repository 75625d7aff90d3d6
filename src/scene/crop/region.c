#include "scene/crop/region.h"

/* As a share of the largest coordinate: a few hundred times what a double is off by. */
#define TOLERANCE 1e-13

DioRegion *dio_region_new(const DioVec2 *corners, guint n_corners, double bottom, double top,
                          gboolean keeps_outside)
{
    DioAabb box = DIO_AABB_EMPTY;
    double largest = 1;

    if (n_corners < 3 || n_corners > DIO_MAX_REGION_CORNERS || isnan(bottom) || isnan(top))
        return NULL;
    for (guint i = 0; i < n_corners; i++) {
        if (!isfinite(corners[i].x + corners[i].y))
            return NULL;
        dio_aabb_add_point(&box, dio_vec3(corners[i].x, corners[i].y, 0));
        largest = fmax(largest, fmax(fabs(corners[i].x), fabs(corners[i].y)));
    }
    box.min.z = MIN(bottom, top);
    box.max.z = MAX(bottom, top);

    DioRegion *self = g_atomic_rc_box_alloc(sizeof *self + n_corners * sizeof *corners);
    *self = (DioRegion){box, keeps_outside != FALSE, largest * TOLERANCE, n_corners};
    memcpy(self->corners, corners, n_corners * sizeof *corners);
    return self;
}

DioRegion *dio_region_ref(DioRegion *self)
{
    return g_atomic_rc_box_acquire(self);
}

void dio_region_unref(DioRegion *self)
{
    g_atomic_rc_box_release(self);
}

/* Whether @point is within @reach of the side from @a to @b, in plan. */
static gboolean is_near_side(DioVec2 a, DioVec2 b, DioVec3 point, double reach)
{
    const DioVec2 along = {b.x - a.x, b.y - a.y}, to = {point.x - a.x, point.y - a.y};
    const double square = along.x * along.x + along.y * along.y;
    const double t = square > 0 ? CLAMP((to.x * along.x + to.y * along.y) / square, 0, 1) : 0;
    const DioVec2 gap = {to.x - t * along.x, to.y - t * along.y};

    return gap.x * gap.x + gap.y * gap.y <= reach * reach;
}

static gboolean is_near_outline(const DioRegion *self, DioVec3 point, double reach)
{
    for (guint i = 0, before = self->n_corners - 1; i < self->n_corners; before = i++)
        if (is_near_side(self->corners[before], self->corners[i], point, reach))
            return TRUE;
    return FALSE;
}

static gboolean is_over_polygon(const DioRegion *self, DioVec3 point)
{
    gboolean is_inside = FALSE;

    for (guint i = 0, before = self->n_corners - 1; i < self->n_corners; before = i++) {
        const DioVec2 a = self->corners[before], b = self->corners[i];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x - a.x < (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            is_inside = !is_inside;
    }
    return is_inside;
}

/* Whether all within @reach of @center, along each axis, is off the box around the prism. */
static gboolean is_clear(const DioRegion *self, DioVec3 center, DioVec3 reach)
{
    const DioVec3 low = dio_vec3_sub(center, reach), high = dio_vec3_add(center, reach);

    return high.x < self->box.min.x || high.y < self->box.min.y || high.z < self->box.min.z ||
           low.x > self->box.max.x || low.y > self->box.max.y || low.z > self->box.max.z;
}

gboolean dio_region_keeps(const DioRegion *self, DioVec3 point)
{
    const double slack = self->tolerance;
    const gboolean is_inside =
        !is_clear(self, point, dio_vec3(slack, slack, slack)) &&
        (is_over_polygon(self, point) || is_near_outline(self, point, slack));

    return is_inside != self->keeps_outside;
}

static DioRegionSide get_side(const DioRegion *self, gboolean is_inside)
{
    return is_inside != self->keeps_outside ? DIO_REGION_KEPT : DIO_REGION_CUT;
}

/* For what no side of the polygon comes near, and reaches @half above and below @center. */
static DioRegionSide classify_column(const DioRegion *self, DioVec3 center, double half)
{
    if (!is_over_polygon(self, center))
        return get_side(self, FALSE);
    return center.z - half >= self->box.min.z && center.z + half <= self->box.max.z
               ? get_side(self, TRUE)
               : DIO_REGION_ACROSS;
}

DioRegionSide dio_region_classify_bound(const DioRegion *self, DioBound bound)
{
    const double reach = bound.radius + self->tolerance;

    if (!isfinite(reach + bound.center.x + bound.center.y + bound.center.z))
        return DIO_REGION_ACROSS;
    if (is_clear(self, bound.center, dio_vec3(reach, reach, reach)))
        return get_side(self, FALSE);
    return is_near_outline(self, bound.center, reach) ? DIO_REGION_ACROSS
                                                      : classify_column(self, bound.center, reach);
}

/* A box in the region's space: each arm leads from its middle to that of a face. */
typedef struct {
    DioVec3 center, arms[3];
    double slack;
} Solid;

static gboolean is_parted_along(const Solid *self, DioVec2 axis, DioVec2 a, DioVec2 b)
{
    const double from = (a.x - self->center.x) * axis.x + (a.y - self->center.y) * axis.y;
    const double to = (b.x - self->center.x) * axis.x + (b.y - self->center.y) * axis.y;
    double reach = self->slack * (fabs(axis.x) + fabs(axis.y));

    for (guint i = 0; i < 3; i++)
        reach += fabs(self->arms[i].x * axis.x + self->arms[i].y * axis.y);
    return MIN(from, to) > reach || MAX(from, to) < -reach;
}

/* In plan, by separating axes. */
static gboolean meets_side(const Solid *self, DioVec2 a, DioVec2 b)
{
    if (is_parted_along(self, (DioVec2){a.y - b.y, b.x - a.x}, a, b) ||
        is_parted_along(self, (DioVec2){b.x - a.x, b.y - a.y}, a, b))
        return FALSE;
    for (guint i = 0; i < 3; i++)
        if (is_parted_along(self, (DioVec2){-self->arms[i].y, self->arms[i].x}, a, b))
            return FALSE;
    return TRUE;
}

DioRegionSide dio_region_classify_box(const DioRegion *self, const DioAabb *box,
                                      const DioMat4 *matrix)
{
    if (dio_aabb_is_empty(box))
        return DIO_REGION_CUT;

    const DioVec3 half = dio_vec3_scale(dio_vec3_sub(box->max, box->min), 0.5);
    const Solid solid = {dio_mat4_transform_point(matrix, dio_aabb_center(box)),
                         {dio_vec3_scale(dio_mat4_column(matrix, 0), half.x),
                          dio_vec3_scale(dio_mat4_column(matrix, 1), half.y),
                          dio_vec3_scale(dio_mat4_column(matrix, 2), half.z)},
                         self->tolerance};
    DioVec3 reach = {solid.slack, solid.slack, solid.slack};

    for (guint i = 0; i < 3; i++)
        reach = dio_vec3_add(
            reach, dio_vec3(fabs(solid.arms[i].x), fabs(solid.arms[i].y), fabs(solid.arms[i].z)));
    if (!isfinite(dio_vec3_dot(reach, solid.center)))
        return DIO_REGION_ACROSS;
    if (is_clear(self, solid.center, reach))
        return get_side(self, FALSE);
    for (guint i = 0, before = self->n_corners - 1; i < self->n_corners; before = i++)
        if (meets_side(&solid, self->corners[before], self->corners[i]))
            return DIO_REGION_ACROSS;
    return classify_column(self, solid.center, reach.z);
}
