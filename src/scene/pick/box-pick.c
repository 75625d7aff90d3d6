/* Picking with a rectangle: each primitive is clipped by the planes that the rectangle sweeps. */
#include "scene/cloud/search.h"
#include "scene/crop/cut.h"
#include "scene/pick/bvh.h"
#include "scene/pick/markers.h"
#include "scene/pick/pick.h"
#include "scene/walk/cuts.h"

#define N_SIDES 4
#define MAX_PLANES (N_SIDES + DIO_MAX_CUTS)

typedef struct {
    DioVec2 low, high;
    DioCutter *cutter;
    gboolean may_cut_all;
    const DioView *view; /* that the planes are of, or NULL */
    DioVec3 eye;         /* planes are relative to it, for precision */
    guint n_planes;
    DioVec4 planes[MAX_PLANES]; /* the sides, and then any cuts; with unit normals */
    DioVec4 local[MAX_PLANES];
    const DioCropping *cropping; /* of the node being tested */
    const DioMat4 *world;        /* of the points being tested */
    gboolean touched;
    GPtrArray *paths;
} Sweep;

static DioVec3 get_normal(DioVec4 plane)
{
    return dio_vec3(plane.x, plane.y, plane.z);
}

static gboolean enter_box(const DioAabb *box, gpointer data)
{
    const Sweep *self = data;

    for (guint p = 0; p < self->n_planes; p++) {
        const DioVec3 n = get_normal(self->local[p]);
        const DioVec3 inmost = {n.x > 0 ? box->max.x : box->min.x,
                                n.y > 0 ? box->max.y : box->min.y,
                                n.z > 0 ? box->max.z : box->min.z};
        if (dio_plane_measure(self->local[p], inmost) < 0)
            return FALSE;
    }
    return TRUE;
}

static gboolean test_triangle(const DioVec3 corners[3], gpointer data)
{
    Sweep *self = data;

    self->touched = dio_planes_leave_any(self->local, self->n_planes, corners, 3);
    return !self->touched;
}

static void test_lines(Sweep *self, const DioSurface *surface)
{
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);
    gsize length;
    const guint32 *indices = dio_bytes_elements(surface->lines, sizeof *indices, &length);

    for (gsize i = 0; i + 1 < length && !self->touched; i += 2) {
        DioVec3 ends[2];
        for (guint k = 0; k < 2; k++)
            ends[k] = dio_vec3_from_floats(positions + 3 * (gsize) indices[i + k]);
        self->touched = dio_planes_leave_any(self->local, self->n_planes, ends, 2);
    }
}

static gboolean enter_points(const DioAabb *box, double cover, gpointer data)
{
    const Sweep *self = data;

    return enter_box(box, data) &&
           dio_cropping_classify_box(self->cropping, box, self->world) != DIO_REGION_CUT;
}

static gboolean test_point(DioVec3 point, double cover, gpointer data)
{
    Sweep *self = data;

    self->touched =
        dio_planes_leave_any(self->local, self->n_planes, &point, 1) &&
        dio_cropping_keeps(self->cropping, dio_mat4_transform_point(self->world, point));
    return !self->touched;
}

static void enter_space(Sweep *self, const DioMat4 *world)
{
    const DioVec3 origin = dio_vec3_sub(dio_mat4_column(world, 3), self->eye);

    for (guint p = 0; p < self->n_planes; p++) {
        const DioVec3 n = get_normal(self->planes[p]);
        self->local[p] = (DioVec4){
            dio_vec3_dot(n, dio_mat4_column(world, 0)), dio_vec3_dot(n, dio_mat4_column(world, 1)),
            dio_vec3_dot(n, dio_mat4_column(world, 2)), dio_plane_measure(self->planes[p], origin)};
    }
}

static void test_part(Sweep *self, const DioPart *part)
{
    static const DioTriangleQuery query = {enter_box, test_triangle};
    DioVec3 corners[4];
    DioMat4 placed;

    if (part->plate) {
        dio_part_get_corners(part, corners);
        enter_space(self, &dio_mat4_identity);
        self->touched = dio_planes_leave_any(self->local, self->n_planes, corners, 4);
        return;
    }
    self->world = dio_surface_place(part->surface, part->matrix, &placed);
    enter_space(self, self->world);
    dio_surface_search(part->surface, &query, self);
    test_lines(self, part->surface);
    if (!self->touched)
        dio_surface_search_points(part->surface, &(DioPointQuery){enter_points, test_point}, self);
    self->world = NULL;
}

static void set_planes(Sweep *self, const DioView *view, DioVec2 low, DioVec2 high)
{
    const DioVec3 right = dio_mat4_column(&view->eye_to_world, 0);
    const DioVec3 up = dio_mat4_column(&view->eye_to_world, 1);
    /* Each side runs anticlockwise on the screen. */
    const DioVec3 sides[] = {dio_vec3_scale(up, -1), dio_vec3_scale(right, -1), up, right};

    self->view = view;
    self->n_planes = N_SIDES;
    self->eye = dio_view_get_eye(view);
    for (guint p = 0; p < self->n_planes; p++) {
        const DioVec2 corner = p < 2 ? low : high;
        const DioRay ray = dio_view_get_ray(view, corner.x, corner.y);
        const DioVec3 normal = dio_vec3_normalize(dio_vec3_cross(sides[p], ray.direction));
        self->planes[p] = (DioVec4){normal.x, normal.y, normal.z,
                                    -dio_vec3_dot(normal, dio_vec3_sub(ray.origin, self->eye))};
    }
}

/* Tests a part that the rectangle touches again, for what its cuts leave of it. */
static void test_cut_part(Sweep *self, DioWalk *walk, const DioVisit *visit, const DioPart *part)
{
    g_auto(DioState) state = {0};
    DioVec2 low = self->low, high = self->high;
    DioCuts cuts;

    dio_state_init_for_part(&state, walk, part);
    dio_cutter_find(self->cutter, walk, visit, part, &state, &cuts);
    if (cuts.scissor) {
        low = (DioVec2){MAX(low.x, cuts.low.x), MAX(low.y, cuts.low.y)};
        high = (DioVec2){MIN(high.x, cuts.high.x), MIN(high.y, cuts.high.y)};
    }
    self->touched = FALSE;
    if (low.x >= high.x || low.y >= high.y)
        return;

    set_planes(self, visit->view, low, high);
    for (guint i = 0; i < cuts.count; i++) {
        self->planes[self->n_planes] = cuts.planes[i];
        self->planes[self->n_planes++].w = dio_plane_measure(cuts.planes[i], self->eye);
    }
    test_part(self, part);
    set_planes(self, visit->view, self->low, self->high);
}

/* Tests a part that the rectangle touches again, for what the Crops above it leave. */
static void test_cropped_part(Sweep *self, DioWalk *walk, const DioVisit *visit,
                              const DioPart *part)
{
    g_autoptr(DioCutSurface) cut = NULL;
    DioPart left = *part;

    self->touched = part->plate || dio_cropping_cut(visit->cropping, part->surface, part->matrix,
                                                    &cut) != DIO_REGION_CUT;
    left.surface = cut ? cut : part->surface;
    if (self->touched)
        test_cut_part(self, walk, visit, &left);
}

static gboolean may_touch(Sweep *self, const DioVisit *visit, DioBound bound)
{
    /* The next pass's view may come to have the address of the last one's. */
    if (visit->pass || visit->view != self->view)
        set_planes(self, visit->view, self->low, self->high);

    const DioVec3 center = dio_vec3_sub(bound.center, self->eye);
    for (guint p = 0; p < self->n_planes; p++)
        if (dio_plane_measure(self->planes[p], center) < -bound.radius)
            return FALSE;
    return bound.radius >= 0;
}

static gboolean sift(const DioVisit *visit, const DioAabb *box, gpointer data)
{
    return may_touch(data, visit, dio_aabb_to_bound(box));
}

/* The tag is set where something may cut what is below. */
static gboolean sweep_over(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Sweep *self = data;
    DioParts i;

    if (visit->locked || (visit->pass && visit->pass->order == DIO_PASS_BEFORE) ||
        !may_touch(self, visit, visit->bound))
        return FALSE;
    /* One part is enough to take a proxy. */
    if (visit->in_proxy && self->paths->len > 0 &&
        self->paths->pdata[self->paths->len - 1] == dio_walk_get_path(walk))
        return FALSE;

    if (!visit->tag && (self->may_cut_all || dio_cuts_may_come_from(visit->node)))
        dio_walk_set_tag(walk, self);
    self->touched = FALSE;
    self->cropping = visit->cropping;
    for (dio_walk_init_parts(walk, &i); !self->touched && dio_parts_next(&i);) {
        if (i.part.shows)
            test_part(self, &i.part);
        /* Points have been tested against the Crops already. */
        if (self->touched && visit->cropping && !i.part.surface->cloud)
            test_cropped_part(self, walk, visit, &i.part);
        else if (self->touched &&
                 (visit->tag || (i.part.geometry && dio_cuts_may_come_from(i.part.geometry))))
            test_cut_part(self, walk, visit, &i.part);
    }
    /* The same goes for copies, which all have one path. */
    if (self->touched) {
        g_ptr_array_add(self->paths, dio_path_ref(dio_walk_get_path(walk)));
        dio_walk_skip_copies(walk);
    }
    return TRUE;
}

GPtrArray *dio_pick_box(const DioStage *stage, const GArray *markers, DioVec2 from, DioVec2 to,
                        gboolean *whole)
{
    const DioVec2 low = {MIN(from.x, to.x) - 0.5, MIN(from.y, to.y) - 0.5};
    const DioVec2 high = {MAX(from.x, to.x) + 0.5, MAX(from.y, to.y) + 0.5};
    g_auto(DioCutter) cutter = {stage};
    /* A walk does not visit what is above an isolated node. */
    const gboolean may_cut_all = dio_stage_has_section(stage) || stage->isolate ||
                                 dio_cuts_may_come_from(dio_scene_get_context(stage->scene));
    Sweep sweep = {low, high, &cutter, may_cut_all,
                   .paths = g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref)};

    const gboolean finished =
        dio_stage_visit(stage, NULL, &(DioVisitor){sweep_over, .sift = sift}, &sweep);
    if (whole)
        *whole = finished;

    for (guint i = 0; markers && i < markers->len; i++) {
        const DioMarker *marker = &g_array_index(markers, DioMarker, i);
        DioVec2 at;
        if (!marker->locked && dio_marker_project(marker, stage->view, &at) && at.x >= low.x &&
            at.x <= high.x && at.y >= low.y && at.y <= high.y)
            g_ptr_array_add(sweep.paths, dio_path_ref(marker->path));
    }
    return sweep.paths;
}
