/* Picking with a rectangle: each primitive is clipped by the planes that the rectangle sweeps. */
#include "scene/pick/bvh.h"
#include "scene/pick/markers.h"
#include "scene/pick/pick.h"

#define N_PLANES 4
/* Each plane adds at most one corner to a convex polygon; the rest is room for rounding. */
#define MAX_CORNERS 64

/* Inside is where normal · point + offset is not negative. */
typedef struct {
    DioVec3 normal;
    double offset;
} Plane;

typedef struct {
    DioVec2 low, high;
    const DioView *view;    /* that the planes are of, or NULL */
    DioVec3 eye;            /* planes are relative to it, for precision */
    Plane planes[N_PLANES]; /* of unit length */
    Plane local[N_PLANES];
    gboolean touched;
    GPtrArray *paths;
} Sweep;

static double height(Plane plane, DioVec3 point)
{
    return dio_vec3_dot(plane.normal, point) + plane.offset;
}

static gboolean reaches_inside(const Plane *planes, const DioVec3 *corners, guint length)
{
    DioVec3 buffers[2][MAX_CORNERS];
    guint n_passed = 0;

    /* Most of what a large box takes is wholly inside it, and needs no clipping. */
    while (n_passed < N_PLANES && height(planes[n_passed], corners[0]) >= 0)
        n_passed++;
    if (n_passed == N_PLANES)
        return TRUE;

    for (guint p = 0; p < N_PLANES && length > 0; p++) {
        DioVec3 *kept = buffers[p % 2];
        guint n_kept = 0;

        for (guint i = 0; i < length; i++) {
            const DioVec3 a = corners[i], b = corners[(i + 1) % length];
            const double from = height(planes[p], a), to = height(planes[p], b);
            if (from >= 0)
                kept[n_kept++] = a;
            if ((from >= 0) != (to >= 0))
                kept[n_kept++] =
                    dio_vec3_add(a, dio_vec3_scale(dio_vec3_sub(b, a), from / (from - to)));
        }
        corners = kept;
        length = n_kept;
    }
    return length > 0;
}

static gboolean enter_box(const DioAabb *box, gpointer data)
{
    const Sweep *self = data;

    for (guint p = 0; p < N_PLANES; p++) {
        const DioVec3 n = self->local[p].normal;
        const DioVec3 inmost = {n.x > 0 ? box->max.x : box->min.x,
                                n.y > 0 ? box->max.y : box->min.y,
                                n.z > 0 ? box->max.z : box->min.z};
        if (height(self->local[p], inmost) < 0)
            return FALSE;
    }
    return TRUE;
}

static gboolean test_triangle(const DioVec3 corners[3], gpointer data)
{
    Sweep *self = data;

    self->touched = reaches_inside(self->local, corners, 3);
    return !self->touched;
}

static void test_thin(Sweep *self, const DioSurface *surface, GBytes *list, guint n_ends)
{
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);
    gsize length;
    const guint32 *indices = dio_bytes_elements(list, sizeof *indices, &length);

    for (gsize i = 0; i + n_ends <= length && !self->touched; i += n_ends) {
        DioVec3 ends[2];
        for (guint k = 0; k < n_ends; k++)
            ends[k] = dio_vec3_from_floats(positions + 3 * (gsize) indices[i + k]);
        self->touched = reaches_inside(self->local, ends, n_ends);
    }
}

static void enter_space(Sweep *self, const DioMat4 *world)
{
    const DioVec3 origin = dio_vec3_sub(dio_mat4_column(world, 3), self->eye);

    for (guint p = 0; p < N_PLANES; p++) {
        const DioVec3 n = self->planes[p].normal;
        self->local[p] = (Plane){{dio_vec3_dot(n, dio_mat4_column(world, 0)),
                                  dio_vec3_dot(n, dio_mat4_column(world, 1)),
                                  dio_vec3_dot(n, dio_mat4_column(world, 2))},
                                 height(self->planes[p], origin)};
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
        self->touched = reaches_inside(self->local, corners, 4);
        return;
    }
    enter_space(self, dio_surface_place(part->surface, part->matrix, &placed));
    dio_surface_search(part->surface, &query, self);
    test_thin(self, part->surface, part->surface->lines, 2);
    test_thin(self, part->surface, part->surface->points, 1);
}

static void set_planes(Sweep *self, const DioView *view)
{
    const DioVec3 right = dio_mat4_column(&view->eye_to_world, 0);
    const DioVec3 up = dio_mat4_column(&view->eye_to_world, 1);
    /* Each side runs anticlockwise on the screen. */
    const DioVec3 sides[] = {dio_vec3_scale(up, -1), dio_vec3_scale(right, -1), up, right};

    self->view = view;
    self->eye = dio_view_get_eye(view);
    for (guint p = 0; p < N_PLANES; p++) {
        const DioVec2 corner = p < 2 ? self->low : self->high;
        const DioRay ray = dio_view_get_ray(view, corner.x, corner.y);
        const DioVec3 normal = dio_vec3_normalize(dio_vec3_cross(sides[p], ray.direction));
        self->planes[p] =
            (Plane){normal, -dio_vec3_dot(normal, dio_vec3_sub(ray.origin, self->eye))};
    }
}

static gboolean sweep_over(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Sweep *self = data;
    DioParts i;

    if (visit->pass && visit->pass->order == DIO_PASS_BEFORE)
        return FALSE;
    /* The next pass's view may come to have the address of the last one's. */
    if (visit->pass || visit->view != self->view)
        set_planes(self, visit->view);

    const DioVec3 center = dio_vec3_sub(visit->bound.center, self->eye);
    if (visit->locked || visit->bound.radius < 0)
        return FALSE;
    for (guint p = 0; p < N_PLANES; p++) {
        if (height(self->planes[p], center) < -visit->bound.radius)
            return FALSE;
    }
    /* One part is enough to take a proxy. */
    if (visit->in_proxy && self->paths->len > 0 &&
        self->paths->pdata[self->paths->len - 1] == dio_walk_get_path(walk))
        return FALSE;

    self->touched = FALSE;
    for (dio_walk_init_parts(walk, &i); !self->touched && dio_parts_next(&i);)
        if (i.part.shows)
            test_part(self, &i.part);
    if (self->touched)
        g_ptr_array_add(self->paths, dio_path_ref(dio_walk_get_path(walk)));
    return TRUE;
}

GPtrArray *dio_pick_box(const DioStage *stage, const GArray *markers, DioVec2 from, DioVec2 to,
                        gboolean *whole)
{
    const DioVec2 low = {MIN(from.x, to.x) - 0.5, MIN(from.y, to.y) - 0.5};
    const DioVec2 high = {MAX(from.x, to.x) + 0.5, MAX(from.y, to.y) + 0.5};
    Sweep sweep = {low, high,
                   .paths = g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref)};

    const gboolean finished = dio_stage_walk(stage, NULL, sweep_over, &sweep);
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
