#include "scene/pick/cast.h"

#include "scene/cloud/search.h"
#include "scene/pick/bvh.h"

/* How near to a line or point a click must be, in logical pixels. */
#define REACH 4
/* Of that: how near a point of a cloud must be to count as under the pointer, at the least. */
#define LEAST_COVER 0.3

/* The radius of the cone that a click reaches. */
static double reach_at(const DioCast *self, double distance)
{
    if (!self->cutter)
        return 0;
    return dio_stage_pixels(self->cutter->stage, REACH) *
           dio_view_get_pixel_size(self->visit->view,
                                   dio_aim_get_point(&self->aim, MAX(distance, 0)));
}

gboolean dio_cast_may_hit(const DioCast *self, DioBound bound)
{
    if (bound.radius < 0 || isinf(bound.radius))
        return bound.radius > 0;

    const double middle =
        dio_vec3_dot(dio_vec3_sub(bound.center, self->aim.ray.origin), self->aim.ray.direction);
    const double radius = bound.radius * (1 + 1e-9) + reach_at(self, middle + bound.radius);

    return middle + radius >= self->aim.start && middle - radius <= self->aim.end &&
           dio_vec3_distance(dio_aim_get_point(&self->aim, middle), bound.center) <= radius;
}

/* The sides of the current part's triangles that are drawn. */
static DioMeetings find_sides(const DioCast *self, const DioState *state)
{
    if (self->part->plate || !dio_state_is_on(state, DIO_MODE_CULL_FACE))
        return DIO_MEETS_FRONT | DIO_MEETS_BACK;

    const DioCullFace *cull = dio_state_get(state, &dio_cull_face_type);
    const DioFrontFace *winding = dio_state_get(state, &dio_front_face_type);
    const DioFace culled = cull ? cull->face : DIO_FACE_BACK;

    if (culled == DIO_FACE_BOTH)
        return 0;

    const gboolean mirrored =
        !dio_state_flips_mirrored(state) && dio_mat4_determinant(self->world) < 0;
    const gboolean reversed = mirrored != (winding && winding->clockwise);
    return (culled == DIO_FACE_BACK) != reversed ? DIO_MEETS_FRONT : DIO_MEETS_BACK;
}

/* Whether the current part is drawn at @point, where @side of it is met; a line has none. */
static gboolean is_drawn(DioCast *self, DioVec3 point, DioMeetings side)
{
    if (!dio_cropping_keeps(self->visit->cropping, point))
        return FALSE;
    if (!self->cutter)
        return TRUE;
    if (!self->knows_state) {
        g_auto(DioState) state = {0};

        dio_state_init_for_part(&state, self->walk, self->part);
        self->sides = find_sides(self, &state);
        dio_cutter_find(self->cutter, self->walk, self->visit, self->part, &state, &self->cuts);
        self->knows_state = TRUE;
    }
    return (self->sides & side) == side && dio_cuts_keep(&self->cuts, point, self->pixel);
}

static gboolean enter_box(const DioAabb *box, gpointer data)
{
    const DioCast *self = data;
    const DioRay ray = self->local;
    const double origin[] = {ray.origin.x, ray.origin.y, ray.origin.z};
    const double step[] = {ray.direction.x, ray.direction.y, ray.direction.z};
    const double low[] = {box->min.x, box->min.y, box->min.z};
    const double high[] = {box->max.x, box->max.y, box->max.z};
    double first = self->aim.start, last = self->nearest;

    for (guint k = 0; k < 3; k++) {
        if (step[k] == 0) {
            if (origin[k] < low[k] || origin[k] > high[k])
                return FALSE;
            continue;
        }
        const double a = (low[k] - origin[k]) / step[k], b = (high[k] - origin[k]) / step[k];
        first = MAX(first, MIN(a, b));
        last = MIN(last, MAX(a, b));
    }
    return first <= last + 1e-9 * fabs(last);
}

/* Möller and Trumbore's test, with no threshold on the area, so that tiny triangles are hit. */
static gboolean test_triangle(const DioVec3 corners[3], gpointer data)
{
    DioCast *self = data;
    const DioVec3 a = dio_vec3_sub(corners[1], corners[0]),
                  b = dio_vec3_sub(corners[2], corners[0]);
    const DioVec3 p = dio_vec3_cross(self->local.direction, b);
    const double determinant = dio_vec3_dot(a, p);

    if (determinant == 0)
        return TRUE;

    const DioVec3 s = dio_vec3_sub(self->local.origin, corners[0]), q = dio_vec3_cross(s, a);
    const double u = dio_vec3_dot(s, p) / determinant;
    const double v = dio_vec3_dot(self->local.direction, q) / determinant;
    const double distance = dio_vec3_dot(b, q) / determinant;

    if (u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9 && distance >= self->aim.start &&
        distance < self->nearest &&
        is_drawn(self, dio_aim_get_point(&self->aim, distance),
                 determinant > 0 ? DIO_MEETS_FRONT : DIO_MEETS_BACK)) {
        self->nearest = distance;
        self->from_behind = determinant < 0;
        self->meets_point = FALSE;
    }
    return TRUE;
}

/* It comes forward by the reach, to win over a surface that it lies on. */
static void meet_thin(DioCast *self, double distance, const DioVec3 *point)
{
    distance = MAX(distance - reach_at(self, distance), self->aim.start);
    if (distance >= self->nearest)
        return;
    self->nearest = distance;
    self->meets_point = point != NULL;
    if (point)
        self->point = *point;
}

static void test_segment(DioCast *self, DioVec3 from, DioVec3 to)
{
    const DioVec3 direction = self->aim.ray.direction;
    const DioVec3 offset = dio_vec3_sub(from, self->aim.ray.origin), span = dio_vec3_sub(to, from);
    const DioVec3 beside = dio_vec3_cross(offset, direction),
                  drift = dio_vec3_cross(span, direction);
    const double squared = dio_vec3_dot(drift, drift);
    const double t = squared > 0 ? CLAMP(-dio_vec3_dot(beside, drift) / squared, 0, 1) : 0;
    const double distance = dio_vec3_dot(dio_vec3_add(offset, dio_vec3_scale(span, t)), direction);

    if (distance < self->aim.start)
        return;

    if (dio_vec3_length(dio_vec3_add(beside, dio_vec3_scale(drift, t))) <=
            reach_at(self, distance) &&
        is_drawn(self, dio_vec3_add(from, dio_vec3_scale(span, t)), 0))
        meet_thin(self, distance, NULL);
}

static void test_lines(DioCast *self, const DioSurface *surface)
{
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);
    gsize length;
    const guint32 *indices = dio_bytes_elements(surface->lines, sizeof *indices, &length);

    for (gsize i = 0; i + 1 < length; i += 2) {
        const DioVec3 from = dio_vec3_from_floats(positions + 3 * (gsize) indices[i]);
        const DioVec3 to = dio_vec3_from_floats(positions + 3 * (gsize) indices[i + 1]);
        test_segment(self, dio_mat4_transform_point(self->world, from),
                     dio_mat4_transform_point(self->world, to));
    }
}

/* The search for the point that a click means: the nearest to the eye of those that cover the
 * pointer, or else the nearest to the pointer. Offsets from the ray are shares of the reach. */
typedef struct {
    DioCast *cast;
    double scale; /* of the cast's `world` */
    double least; /* the offset within which any point covers */
    gboolean is_found, covers;
    double offset, distance;
    DioVec3 point;
} Choice;

/* Returns how far @point is from the ray. */
static double place_by_ray(const DioRay *ray, DioVec3 point, double *distance)
{
    const DioVec3 offset = dio_vec3_sub(point, ray->origin);

    *distance = dio_vec3_dot(offset, ray->direction);
    return dio_vec3_length(dio_vec3_cross(offset, ray->direction));
}

static double get_cover_share(const Choice *self, double cover, double reach)
{
    return CLAMP(cover * self->scale / 2 / reach, self->least, 1);
}

static gboolean may_hold_choice(const DioAabb *box, double cover, gpointer data)
{
    const Choice *self = data;
    const DioCast *cast = self->cast;
    const DioBound bound = dio_bound_transform(dio_aabb_to_bound(box), cast->world);
    double distance;
    const double gap = place_by_ray(&cast->aim.ray, bound.center, &distance) - bound.radius;
    const double reach = reach_at(cast, distance + bound.radius);
    const double share = get_cover_share(self, cover, reach);

    if (distance + bound.radius < cast->aim.start ||
        distance - bound.radius > (self->covers ? self->distance : cast->nearest + reach))
        return FALSE;
    return !(gap > reach * (self->covers ? share : MAX(self->offset, share))) &&
           dio_cropping_classify_box(cast->visit->cropping, box, cast->world) != DIO_REGION_CUT;
}

static gboolean offer_point(DioVec3 own, double cover, gpointer data)
{
    Choice *self = data;
    DioCast *cast = self->cast;
    const DioVec3 point = dio_mat4_transform_point(cast->world, own);
    double distance;
    const double gap = place_by_ray(&cast->aim.ray, point, &distance);
    const double reach = reach_at(cast, distance), offset = gap / reach;
    const gboolean covers = offset <= get_cover_share(self, cover, reach);
    const gboolean is_better =
        self->covers ? covers && distance < self->distance : covers || offset < self->offset;

    if (is_better && distance >= cast->aim.start && distance - reach < cast->nearest &&
        is_drawn(cast, point, 0))
        *self = (Choice){cast, self->scale, self->least, TRUE, covers, offset, distance, point};
    return TRUE;
}

static void test_points(DioCast *self, const DioSurface *surface)
{
    const DioPointQuery query = {may_hold_choice, offer_point, self->local.direction};
    Choice choice = {self, dio_mat4_max_scale(self->world), surface->cloud ? LEAST_COVER : 1,
                     .offset = 1};

    dio_surface_search_points(surface, &query, &choice);
    if (choice.is_found)
        meet_thin(self, choice.distance, &choice.point);
}

/* For a shape that is scaled flat, and whose space the ray therefore cannot be taken into. */
static gboolean test_world_triangle(const DioVec3 corners[3], gpointer data)
{
    const DioCast *self = data;
    DioVec3 placed[3];

    for (guint i = 0; i < 3; i++)
        placed[i] = dio_mat4_transform_point(self->world, corners[i]);
    return test_triangle(placed, data);
}

static gboolean enter_world_box(const DioAabb *box, gpointer data)
{
    const DioAabb placed = dio_aabb_transform(box, ((const DioCast *) data)->world);

    return enter_box(&placed, data);
}

/* Takes the ray into the space of @world, where that has one. */
static DioTriangleQuery enter_space(DioCast *self, const DioMat4 *world)
{
    DioMat4 inverse;

    self->world = world;
    self->local = self->aim.ray;
    if (!dio_mat4_invert(world, &inverse))
        return (DioTriangleQuery){enter_world_box, test_world_triangle};

    const DioVec3 offset = dio_vec3_sub(self->aim.ray.origin, dio_mat4_column(world, 3));
    self->local = (DioRay){dio_mat4_transform_vector(&inverse, offset),
                           dio_mat4_transform_vector(&inverse, self->aim.ray.direction)};
    return (DioTriangleQuery){enter_box, test_triangle};
}

static void test_surface(DioCast *self, const DioPart *part)
{
    DioMat4 placed;
    const DioTriangleQuery query =
        enter_space(self, dio_surface_place(part->surface, part->matrix, &placed));

    dio_surface_search(part->surface, &query, self);
    if (self->cutter && !self->skips_thin) {
        test_lines(self, part->surface);
        if (part->surface->points)
            test_points(self, part->surface);
    }
    self->world = NULL;
}

static double test_plate(DioCast *self, const DioPart *part)
{
    const double start = self->aim.start, end = self->nearest;
    const gboolean on_top = part->role == DIO_ROLE_SCREEN_TEXT;
    DioVec3 c[4];

    dio_part_get_corners(part, c);
    self->local = self->aim.ray;
    if (on_top) {
        self->aim.start = -HUGE_VAL;
        self->nearest = HUGE_VAL;
    }
    test_triangle((DioVec3[]){c[0], c[1], c[2]}, self);
    test_triangle((DioVec3[]){c[0], c[2], c[3]}, self);

    const double met = self->nearest;
    self->aim.start = start;
    self->nearest = !on_top && met < end ? met - reach_at(self, met) : end;
    return on_top ? met : HUGE_VAL;
}

double dio_cast_at_part(DioCast *self, const DioPart *part)
{
    double on_top = HUGE_VAL;

    self->part = part;
    self->knows_state = FALSE;
    /* Nothing lands on smoke. */
    if (part->shows && !part->plate && (self->cutter || !part->is_fleeting))
        test_surface(self, part);
    else if (part->shows && self->cutter)
        on_top = test_plate(self, part);
    self->part = NULL;
    return on_top;
}

DioAim dio_aim_through(const DioView *view, DioVec2 pixel)
{
    const DioRay ray = dio_view_get_ray(view, pixel.x, pixel.y);
    const double slant = -dio_mat4_transform_vector(&view->world_to_eye, ray.direction).z;

    /* With fitted planes, an orthographic view also shows what is behind its eye. */
    return (DioAim){
        ray, view->orthographic && view->near_clip == 0 ? -HUGE_VAL : view->near_clip / slant,
        view->far_clip > 0 ? view->far_clip / slant : HUGE_VAL};
}
