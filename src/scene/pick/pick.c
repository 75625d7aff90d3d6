#include "scene/pick/pick.h"

#include "scene/pick/bvh.h"
#include "scene/pick/markers.h"
#include "scene/state/attributes.h"

/* How near to a line or point a click must be, in logical pixels. */
#define REACH 4

typedef enum { SIDE_UNKNOWN, SIDE_FRONT = 1, SIDE_BACK = 2, SIDE_BOTH = 3, SIDE_NONE = 4 } Sides;

/* The ray in one view, and the stretch of it that is still searched. */
typedef struct {
    DioRay ray;
    double start, end;
    gboolean on_top; /* the view is that of a pass over the scene */
} Aim;

typedef struct {
    const DioStage *stage;
    Aim aim;
    DioVec2 pixel;
    DioPickFlags flags;
    gboolean by_eye; /* a click, not a probe: it meets what is drawn, thin things included */
    GHashTable *ignored;
    GArray *hits;

    /* About the node being tested. */
    DioWalk *walk;
    const DioView *view;
    const DioMat4 *world;
    const DioGeometry *geometry;
    Sides sides;
    DioRay local;
    double nearest;
    gboolean from_behind; /* of that hit */
} Cast;

static DioVec3 along(DioRay ray, double distance)
{
    return dio_vec3_add(ray.origin, dio_vec3_scale(ray.direction, distance));
}

/* The radius of the cone that a click reaches. */
static double reach_at(const Cast *self, double distance)
{
    if (!self->by_eye)
        return 0;
    return dio_stage_pixels(self->stage, REACH) *
           dio_view_get_pixel_size(self->view, along(self->aim.ray, MAX(distance, 0)));
}

static gboolean may_hit(const Cast *self, DioBound bound)
{
    if (bound.radius < 0 || isinf(bound.radius))
        return bound.radius > 0;

    const double middle =
        dio_vec3_dot(dio_vec3_sub(bound.center, self->aim.ray.origin), self->aim.ray.direction);
    const double radius = bound.radius * (1 + 1e-9) + reach_at(self, middle + bound.radius);

    return middle + radius >= self->aim.start && middle - radius <= self->aim.end &&
           dio_vec3_distance(along(self->aim.ray, middle), bound.center) <= radius;
}

/* The sides of the current geometry's triangles that are drawn. */
static Sides find_sides(const Cast *self)
{
    g_auto(DioState) state = {0};

    dio_state_init_copy(&state, dio_walk_get_state(self->walk));
    if (self->geometry)
        dio_state_enter(&state, self->geometry, NULL);
    if (!dio_state_is_on(&state, DIO_MODE_CULL_FACE))
        return SIDE_BOTH;

    const DioCullFace *cull = dio_state_get(&state, &dio_cull_face_type);
    const DioFrontFace *winding = dio_state_get(&state, &dio_front_face_type);
    const DioFace culled = cull ? cull->face : DIO_FACE_BACK;

    if (culled == DIO_FACE_BOTH)
        return SIDE_NONE;

    const gboolean mirrored =
        !dio_state_flips_mirrored(&state) && dio_mat4_determinant(self->world) < 0;
    const gboolean reversed = mirrored != (winding && winding->clockwise);
    return (culled == DIO_FACE_BACK) != reversed ? SIDE_FRONT : SIDE_BACK;
}

static gboolean enter_box(const DioAabb *box, gpointer data)
{
    const Cast *self = data;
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
    Cast *self = data;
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
        distance < self->nearest) {
        if (self->sides == SIDE_UNKNOWN)
            self->sides = find_sides(self);
        if (self->sides & (determinant > 0 ? SIDE_FRONT : SIDE_BACK)) {
            self->nearest = distance;
            self->from_behind = determinant < 0;
        }
    }
    return TRUE;
}

/* A point is a segment with equal ends. */
static void test_segment(Cast *self, DioVec3 from, DioVec3 to)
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

    /* It comes forward by the reach, to win over a surface that it lies on. */
    const double reach = reach_at(self, distance);
    if (dio_vec3_length(dio_vec3_add(beside, dio_vec3_scale(drift, t))) <= reach)
        self->nearest = MIN(self->nearest, MAX(distance - reach, self->aim.start));
}

static void test_thin(Cast *self, const DioSurface *surface, GBytes *list, guint n_ends)
{
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);
    gsize length;
    const guint32 *indices = dio_bytes_elements(list, sizeof *indices, &length);

    for (gsize i = 0; i + n_ends <= length; i += n_ends) {
        const DioVec3 from = dio_vec3_from_floats(positions + 3 * (gsize) indices[i]);
        const DioVec3 to = dio_vec3_from_floats(positions + 3 * (gsize) indices[i + n_ends - 1]);
        test_segment(self, dio_mat4_transform_point(self->world, from),
                     dio_mat4_transform_point(self->world, to));
    }
}

/* For a shape that is scaled flat, and whose space the ray therefore cannot be taken into. */
static gboolean test_world_triangle(const DioVec3 corners[3], gpointer data)
{
    const Cast *self = data;
    DioVec3 placed[3];

    for (guint i = 0; i < 3; i++)
        placed[i] = dio_mat4_transform_point(self->world, corners[i]);
    return test_triangle(placed, data);
}

static gboolean enter_world_box(const DioAabb *box, gpointer data)
{
    const DioAabb placed = dio_aabb_transform(box, ((const Cast *) data)->world);

    return enter_box(&placed, data);
}

/* Takes the ray into the space of @world, where that has one. */
static DioTriangleQuery enter_space(Cast *self, const DioMat4 *world)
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

static void test_surface(Cast *self, const DioPart *part)
{
    DioMat4 placed;
    const DioTriangleQuery query =
        enter_space(self, dio_surface_place(part->surface, part->matrix, &placed));

    self->geometry = part->geometry;
    self->sides = self->by_eye ? SIDE_UNKNOWN : SIDE_BOTH;
    dio_surface_search(part->surface, &query, self);
    if (self->by_eye) {
        test_thin(self, part->surface, part->surface->lines, 2);
        test_thin(self, part->surface, part->surface->points, 1);
    }
    self->world = NULL;
}

static void add_hit(Cast *self, gboolean on_top)
{
    DioPath *path = self->flags & DIO_PICK_INTO_PROXIES ? dio_walk_get_whole_path(self->walk)
                                                        : dio_walk_get_path(self->walk);
    const DioHit hit = {dio_path_ref(path), self->nearest, along(self->aim.ray, self->nearest),
                        on_top};

    g_array_append_val(self->hits, hit);
}

static void test_plate(Cast *self, const DioPart *part)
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
    self->sides = SIDE_BOTH;
    test_triangle((DioVec3[]){c[0], c[1], c[2]}, self);
    test_triangle((DioVec3[]){c[0], c[2], c[3]}, self);
    if (on_top) {
        if (isfinite(self->nearest))
            add_hit(self, TRUE);
        self->aim.start = start;
        self->nearest = end;
    } else if (self->nearest < end) {
        self->nearest -= reach_at(self, self->nearest);
    }
}

static Aim aim_through(const DioView *view, DioVec2 pixel)
{
    const DioRay ray = dio_view_get_ray(view, pixel.x, pixel.y);
    const double slant = -dio_mat4_transform_vector(&view->world_to_eye, ray.direction).z;

    /* With fitted planes, an orthographic view also shows what is behind its eye. */
    return (Aim){ray,
                 view->orthographic && view->near_clip == 0 ? -HUGE_VAL : view->near_clip / slant,
                 view->far_clip > 0 ? view->far_clip / slant : HUGE_VAL};
}

static gboolean test_node(Cast *self, const DioVisit *visit)
{
    DioParts i;

    if (!may_hit(self, visit->bound))
        return FALSE;
    if (self->ignored && g_hash_table_contains(self->ignored, dio_walk_get_path(self->walk)))
        return FALSE;

    self->nearest = self->aim.end;
    for (dio_walk_init_parts(self->walk, &i); dio_parts_next(&i);) {
        if (i.part.shows && !i.part.plate)
            test_surface(self, &i.part);
        else if (i.part.shows && self->by_eye)
            test_plate(self, &i.part);
    }
    if (self->nearest < self->aim.end) {
        if (self->flags & DIO_PICK_NEAREST)
            self->aim.end = self->nearest;
        if (self->hits)
            add_hit(self, self->aim.on_top);
    }
    return TRUE;
}

/* In a pass of its own a node is met by another ray, and by whether the pass is drawn later. */
static gboolean test_in_pass(const Cast *self, const DioVisit *visit)
{
    const DioNodePass *pass = visit->pass;
    Cast own = *self;
    int bin;

    if (pass->order == DIO_PASS_BEFORE || !dio_view_holds(visit->view, self->pixel))
        return FALSE;
    dio_state_get_bin(dio_walk_get_state(self->walk), &bin);
    own.aim = aim_through(visit->view, self->pixel);
    own.aim.on_top = pass->order == DIO_PASS_AFTER || bin > 0;
    return test_node(&own, visit);
}

static gboolean cast_at(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Cast *self = data;

    if ((visit->locked && !(self->flags & DIO_PICK_LOCKED)) ||
        (!self->by_eye && dio_node_follows_eye(visit->node)))
        return FALSE;
    self->walk = walk;
    self->view = visit->view;
    return visit->pass && self->by_eye ? test_in_pass(self, visit) : test_node(self, visit);
}

static void cast_at_markers(Cast *self, const GArray *markers, DioVec2 pixel)
{
    for (guint i = 0; markers && i < markers->len; i++) {
        const DioMarker *marker = &g_array_index(markers, DioMarker, i);
        const DioVec3 place = dio_mat4_column(&marker->world, 3);
        DioVec2 at;

        if (!marker->locked && dio_marker_project(marker, self->stage->view, &at) &&
            hypot(at.x - pixel.x, at.y - pixel.y) <=
                dio_stage_pixels(self->stage, DIO_MARKER_RADIUS)) {
            const DioHit hit = {dio_path_ref(marker->path),
                                dio_vec3_distance(place, self->aim.ray.origin), place, TRUE};
            g_array_append_val(self->hits, hit);
        }
    }
}

static int compare_hits(gconstpointer a, gconstpointer b)
{
    const DioHit *first = a, *second = b;

    if (first->on_top != second->on_top)
        return second->on_top - first->on_top;
    return (first->distance > second->distance) - (first->distance < second->distance);
}

static void clear_hit(gpointer data)
{
    dio_path_unref(((DioHit *) data)->path);
}

GArray *dio_pick(const DioStage *stage, const GArray *markers, DioVec2 pixel, DioPickFlags flags,
                 gboolean *whole)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(DioHit));
    Cast cast = {stage, aim_through(stage->view, pixel), pixel, flags, TRUE, .hits = found};
    const gboolean finished = dio_stage_walk(stage, NULL, cast_at, &cast);
    if (whole)
        *whole = finished;
    cast_at_markers(&cast, markers, pixel);
    g_array_sort(found, compare_hits);

    g_autoptr(GHashTable) seen = g_hash_table_new(dio_path_hash, dio_path_equal);
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(DioHit));
    g_array_set_clear_func(hits, clear_hit);
    for (guint i = 0; i < found->len; i++) {
        DioHit *hit = &g_array_index(found, DioHit, i);
        if ((flags & DIO_PICK_NEAREST && i > 0) || g_hash_table_contains(seen, hit->path)) {
            clear_hit(hit);
        } else {
            g_hash_table_add(seen, hit->path);
            g_array_append_val(hits, *hit);
        }
    }
    return hits;
}

double dio_pick_surface(const DioStage *stage, DioRay ray, DioPath *within, GHashTable *ignored)
{
    Cast cast = {stage,
                 {ray, .end = HUGE_VAL},
                 .flags = DIO_PICK_NEAREST | DIO_PICK_LOCKED,
                 .ignored = ignored};

    dio_stage_walk(stage, within, cast_at, &cast);
    return cast.aim.end;
}

typedef struct {
    Cast cast;
    DioPlumb *plumbs; /* in order of x */
    guint count;
} Sounding;

static int compare_plumbs(const void *a, const void *b)
{
    const double first = ((const DioPlumb *) a)->top.x, second = ((const DioPlumb *) b)->top.x;
    return (first > second) - (first < second);
}

static gboolean sound(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Sounding *self = data;
    const DioVec3 center = visit->bound.center;
    const double reach = visit->bound.radius * (1 + 1e-9);
    const gboolean is_leaf = dio_node_get_class(visit->node)->get_part != NULL;
    guint first = 0;

    for (guint end = self->count; first < end;) {
        const guint middle = first + (end - first) / 2;
        if (self->plumbs[middle].top.x < center.x - reach)
            first = middle + 1;
        else
            end = middle;
    }
    for (DioPlumb *plumb = self->plumbs + first;
         plumb < self->plumbs + self->count && plumb->top.x <= center.x + reach; plumb++) {
        if (fabs(plumb->top.y - center.y) > reach)
            continue;
        self->cast.aim.ray = (DioRay){plumb->top, {0, 0, plumb->upwards ? 1 : -1}};
        self->cast.aim.end = plumb->depth;
        if (!may_hit(&self->cast, visit->bound))
            continue;
        if (!cast_at(walk, visit, &self->cast))
            return FALSE;
        if (!is_leaf)
            return TRUE;
        if (self->cast.aim.end < plumb->depth)
            plumb->from_behind = self->cast.from_behind;
        plumb->depth = self->cast.aim.end;
    }
    return FALSE;
}

void dio_pick_ground(const DioStage *stage, DioPlumb *plumbs, guint count, GHashTable *ignored)
{
    Sounding sounding = {
        {stage, .flags = DIO_PICK_NEAREST | DIO_PICK_LOCKED, .ignored = ignored}, plumbs, count};

    if (count == 0)
        return;
    for (guint i = 0; i < count; i++)
        plumbs[i].depth = HUGE_VAL;
    qsort(plumbs, count, sizeof *plumbs, compare_plumbs);
    dio_stage_walk(stage, NULL, sound, &sounding);
}
