#include "scene/explain/spray.h"

#include "scene/walk/offscreen.h"
#include "scene/walk/walk.h"

static void widen(DioSpray *self, const DioView *view, DioVec3 point)
{
    const DioVec2 low = {view->inset_left, view->inset_top};
    const DioVec2 high = {low.x + view->width, low.y + view->height};
    DioVec2 from = low, to = high;

    /* What reaches behind the eye may be anywhere in the view. */
    if (dio_view_project(view, point, &from))
        to = from = (DioVec2){CLAMP(from.x, low.x, high.x), CLAMP(from.y, low.y, high.y)};
    self->low = (DioVec2){MIN(self->low.x, from.x), MIN(self->low.y, from.y)};
    self->high = (DioVec2){MAX(self->high.x, to.x), MAX(self->high.y, to.y)};
}

/* Of all that are offered, each has the same chance to be kept. */
static void offer_vertex(DioSpray *self, const DioView *view, DioVec3 point)
{
    DioVec2 pixel;

    if (!dio_view_project(view, point, &pixel) || !dio_view_holds(view, pixel))
        return;

    const guint seen = self->n_vertices++;
    const guint slot =
        DIO_N_GRID_SAMPLES + (seen < DIO_N_GRID_SAMPLES
                                  ? seen
                                  : (guint) g_rand_int_range(self->random, 0, (int) seen + 1));
    if (slot < DIO_MAX_SPRAY) {
        self->pixels[slot] = pixel;
        self->count = MAX(self->count, slot + 1);
    }
}

static void offer_list(DioSpray *self, const DioView *view, const DioSurface *surface,
                       const DioMat4 *world, GBytes *list, guint n_corners)
{
    /* A ray through a vertex itself may just miss. */
    static const double inwards = 0.02;
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);
    gsize length;
    const guint32 *indices = dio_bytes_elements(list, sizeof *indices, &length);

    for (gsize i = 0; i < length; i += 1 + length / DIO_N_GRID_SAMPLES) {
        const gsize first = i - i % n_corners;
        DioVec3 point = dio_vec3_scale(dio_vec3_from_floats(positions + 3 * (gsize) indices[i]),
                                       1 - inwards * n_corners);

        for (gsize k = first; k < first + n_corners && k < length; k++)
            point = dio_vec3_add(
                point,
                dio_vec3_scale(dio_vec3_from_floats(positions + 3 * (gsize) indices[k]), inwards));
        offer_vertex(self, view, dio_mat4_transform_point(world, point));
    }
}

static gboolean find_outline(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    DioSpray *self = data;
    DioParts i;

    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);) {
        const DioSurface *surface = i.part.surface;
        const DioAabb *box = i.part.plate ? i.part.plate : &surface->box;
        DioMat4 placed;

        if (!i.part.shows || dio_aabb_is_empty(box))
            continue;

        const DioMat4 *world =
            i.part.plate ? i.part.matrix : dio_surface_place(surface, i.part.matrix, &placed);
        for (guint bits = 0; bits < 8; bits++)
            widen(self, visit->view,
                  dio_mat4_transform_point(world, dio_vec3(bits & 1 ? box->max.x : box->min.x,
                                                           bits & 2 ? box->max.y : box->min.y,
                                                           bits & 4 ? box->max.z : box->min.z)));
        if (i.part.plate)
            continue;
        offer_list(self, visit->view, surface, world, surface->triangles, 3);
        offer_list(self, visit->view, surface, world, surface->lines, 2);
        offer_list(self, visit->view, surface, world, surface->points, 1);
    }
    return !dio_node_is_offscreen(visit->node);
}

static void lay_grid(DioSpray *self)
{
    for (guint row = 0; row < DIO_GRID_SIDE; row++)
        for (guint column = 0; column < DIO_GRID_SIDE; column++)
            self->pixels[row * DIO_GRID_SIDE + column] = (DioVec2){
                self->low.x + (self->high.x - self->low.x) * (column + 0.5) / DIO_GRID_SIDE,
                self->low.y + (self->high.y - self->low.y) * (row + 0.5) / DIO_GRID_SIDE};
}

gboolean dio_spray_init(DioSpray *self, const DioStage *stage, DioPath *path)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(0);

    *self = (DioSpray){
        {HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}, DIO_N_GRID_SAMPLES, .random = random};

    const gboolean is_found =
        dio_stage_visit(stage, path, &(DioVisitor){find_outline, .sift = dio_sift_by_view}, self) &&
        self->low.x <= self->high.x;
    self->random = NULL;
    if (is_found)
        lay_grid(self);
    return is_found;
}
