#include "scene/explain/cover.h"

#include "scene/explain/describe.h"
#include "scene/explain/hiding.h"
#include "scene/pick/cast.h"
#include "scene/walk/offscreen.h"

#include <glib/gi18n-lib.h>

/* Rays across and down its rectangle, and at most as many again as there are in that grid at its
 * vertices, which find a corner that peeps out. */
#define GRID 12
#define N_GRID (GRID * GRID)
#define MAX_SAMPLES (2 * N_GRID)
#define MOSTLY 0.75
/* Of the grid's rays, that must meet it for a share to mean anything. */
#define MIN_MET 8

#define OWN_NODES 2000
#define OTHER_NODES 200000
#define CAST_BUDGET 30000

/* Where one ray meets one of its parts. */
typedef struct {
    guint sample;
    DioLayer layer;
    DioPath *cover; /* owned, or NULL */
    double cover_distance;
    DioHiding hiding;
} Spot;

typedef struct {
    DioPath *path;
    DioCutter cutter;
    DioVec2 low, high; /* around it, in the picture */
    guint n_samples;
    DioVec2 samples[MAX_SAMPLES]; /* the grid comes first */
    guint n_vertices;
    GRand *random;
    GArray *spots;
    guint casts_left;
} Survey;

static void widen(Survey *self, const DioView *view, DioVec3 point)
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
static void offer_vertex(Survey *self, const DioView *view, DioVec3 point)
{
    DioVec2 pixel;

    if (!dio_view_project(view, point, &pixel) || !dio_view_holds(view, pixel))
        return;

    const guint seen = self->n_vertices++;
    const guint slot =
        N_GRID + (seen < N_GRID ? seen : (guint) g_rand_int_range(self->random, 0, (int) seen + 1));
    if (slot < MAX_SAMPLES) {
        self->samples[slot] = pixel;
        self->n_samples = MAX(self->n_samples, slot + 1);
    }
}

static void offer_list(Survey *self, const DioView *view, const DioSurface *surface,
                       const DioMat4 *world, GBytes *list, guint n_corners)
{
    /* A ray through a vertex itself may just miss. */
    static const double inwards = 0.02;
    const float *positions = dio_bytes_elements(surface->positions, 1, NULL);
    gsize length;
    const guint32 *indices = dio_bytes_elements(list, sizeof *indices, &length);

    for (gsize i = 0; i < length; i += 1 + length / N_GRID) {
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
    Survey *self = data;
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

static void lay_grid(Survey *self)
{
    for (guint row = 0; row < GRID; row++)
        for (guint column = 0; column < GRID; column++)
            self->samples[row * GRID + column] =
                (DioVec2){self->low.x + (self->high.x - self->low.x) * (column + 0.5) / GRID,
                          self->low.y + (self->high.y - self->low.y) * (row + 0.5) / GRID};
}

/* How far along the ray through @sample the @part is, or HUGE_VAL. */
static double measure(Survey *self, DioCast *cast, const DioPart *part, guint sample)
{
    cast->pixel = self->samples[sample];
    cast->aim = dio_aim_through(cast->visit->view, cast->pixel);
    cast->nearest = cast->aim.end;
    if (!dio_view_holds(cast->visit->view, cast->pixel) ||
        !dio_cast_may_hit(cast, cast->visit->bound))
        return HUGE_VAL;
    if (self->casts_left == 0) {
        dio_walk_stop(cast->walk);
        return HUGE_VAL;
    }
    self->casts_left--;

    const double on_top = dio_cast_at_part(cast, part);
    return cast->nearest < cast->aim.end ? cast->nearest : on_top;
}

static gboolean find_spots(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Survey *self = data;
    DioCast cast = {&self->cutter, .walk = walk, .visit = visit};
    DioParts i;

    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);) {
        Spot spot = {.layer = dio_layer_describe(walk, visit, &i.part)};

        /* Then it is not where the rays find it. */
        if (spot.layer.is_moved)
            dio_walk_stop(walk);
        for (; spot.sample < self->n_samples; spot.sample++) {
            spot.layer.distance = measure(self, &cast, &i.part, spot.sample);
            if (isfinite(spot.layer.distance))
                g_array_append_val(self->spots, spot);
        }
    }
    return !dio_node_is_offscreen(visit->node);
}

/* Whether @bound may reach into the rectangle of the samples. */
static gboolean may_reach(const Survey *self, const DioView *view, DioBound bound)
{
    const double across = (view->right - view->left) / view->width;
    const double down = (view->top - view->bottom) / view->height;
    DioView narrow = *view;

    narrow.left = view->left + across * (self->low.x - view->inset_left);
    narrow.right = view->left + across * (self->high.x - view->inset_left);
    narrow.top = view->top - down * (self->low.y - view->inset_top);
    narrow.bottom = view->top - down * (self->high.y - view->inset_top);
    return isinf(bound.radius) || dio_view_may_see(&narrow, bound);
}

static void note_cover(Spot *spot, DioPath *path, double distance, DioHiding hiding)
{
    /* What is seen there is what is nearest, and opaque. */
    if (spot->cover &&
        (hiding < spot->hiding || (hiding == spot->hiding && distance >= spot->cover_distance)))
        return;
    g_clear_pointer(&spot->cover, dio_path_unref);
    spot->cover = dio_path_ref(path);
    spot->cover_distance = distance;
    spot->hiding = hiding;
}

static void cover_with_part(Survey *self, DioCast *cast, const DioPart *part)
{
    DioLayer layer = dio_layer_describe(cast->walk, cast->visit, part);
    guint measured = G_MAXUINT;

    for (guint i = 0; layer.is_whole && i < self->spots->len; i++) {
        Spot *spot = &g_array_index(self->spots, Spot, i);

        if (spot->sample != measured)
            layer.distance = measure(self, cast, part, measured = spot->sample);

        const DioHiding hiding =
            isfinite(layer.distance) ? dio_layer_hides(&layer, &spot->layer) : DIO_HIDING_NONE;
        if (hiding != DIO_HIDING_NONE)
            note_cover(spot, dio_walk_get_path(cast->walk), layer.distance, hiding);
    }
}

/* A camera that clears its viewport after the scene wipes out what the scene drew there. */
static void cover_with_clearing(Survey *self, DioWalk *walk, const DioVisit *visit)
{
    DioNodePass pass;

    dio_node_get_class(visit->node)->get_pass(visit->node, visit->view, &pass);
    if (visit->pass || !pass.clears_color || pass.order != DIO_PASS_AFTER)
        return;
    for (guint i = 0; i < self->spots->len; i++) {
        Spot *spot = &g_array_index(self->spots, Spot, i);
        if (!spot->layer.turn.camera && dio_view_holds(&pass.view, self->samples[spot->sample]))
            note_cover(spot, dio_walk_get_path(walk), -HUGE_VAL, DIO_HIDING_OPAQUE);
    }
}

static gboolean find_covers(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Survey *self = data;
    DioCast cast = {&self->cutter, .walk = walk, .visit = visit, .skips_thin = TRUE};
    DioParts i;

    if (!may_reach(self, visit->view, visit->bound) || dio_node_is_offscreen(visit->node) ||
        (visit->node == dio_path_get_node(self->path) &&
         dio_path_equal(dio_walk_get_whole_path(walk), self->path)))
        return FALSE;
    if (dio_node_get_class(visit->node)->get_pass)
        cover_with_clearing(self, walk, visit);
    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);)
        if (i.part.shows && !i.part.plate)
            cover_with_part(self, &cast, &i.part);
    return TRUE;
}

static int compare_spots(gconstpointer a, gconstpointer b)
{
    const Spot *first = a, *second = b;

    if (first->sample != second->sample)
        return first->sample < second->sample ? -1 : 1;
    /* One that is not covered speaks for its ray. */
    return (first->cover != NULL) - (second->cover != NULL);
}

static void clear_spot(gpointer data)
{
    g_clear_pointer(&((Spot *) data)->cover, dio_path_unref);
}

static char *describe(const Spot *chief, gboolean is_alone, gboolean wholly)
{
    g_autofree char *name = dio_describe_instance(chief->cover);
    g_autofree char *text =
        g_strdup_printf(wholly ? (is_alone ? _("It is covered by “%s”.")
                                           : _("It is covered by “%s” and other objects."))
                               : (is_alone ? _("It is mostly covered by “%s”.")
                                           : _("It is mostly covered by “%s” and other objects.")),
                        name);
    g_autofree char *how =
        chief->hiding == DIO_HIDING_DEPTH
            ? g_strdup_printf(_("“%s” is not opaque, but it is drawn first and writes depth."),
                              name)
            : NULL;

    return g_strjoin(" ", text, how, NULL);
}

static DioFinding conclude(Survey *self)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(dio_path_hash, dio_path_equal);
    guint n_met = 0, n_covered = 0, most = 0;
    gboolean wholly = TRUE;
    const Spot *chief = NULL;

    g_array_sort(self->spots, compare_spots);
    for (guint i = 0; i < self->spots->len; i++) {
        const Spot *spot = &g_array_index(self->spots, Spot, i);
        if (i > 0 && spot[-1].sample == spot->sample)
            continue;

        n_met += spot->sample < N_GRID;
        n_covered += spot->sample < N_GRID && spot->cover;
        wholly = wholly && spot->cover;
        if (!spot->cover)
            continue;

        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, spot->cover)) + 1;
        g_hash_table_insert(counts, spot->cover, GUINT_TO_POINTER(count));
        if (count > most) {
            most = count;
            chief = spot;
        }
    }
    if (!chief || !(wholly || (n_met >= MIN_MET && n_covered >= MOSTLY * n_met)))
        return (DioFinding){0};

    char *text = describe(chief, g_hash_table_size(counts) == 1, wholly);
    return (DioFinding){DIO_REASON_COVERED, dio_path_ref(chief->cover), wholly ? text : NULL,
                        wholly ? NULL : text};
}

static gboolean survey(Survey *self, const DioStage *stage)
{
    DioStage brief = *stage;

    brief.limit = OWN_NODES;
    if (!dio_stage_walk(&brief, self->path, find_outline, self) || self->low.x > self->high.x)
        return FALSE;
    lay_grid(self);
    if (!dio_stage_walk(&brief, self->path, find_spots, self) || self->spots->len == 0)
        return FALSE;
    g_array_sort(self->spots, compare_spots);

    /* What has been found by the time that a budget runs out is true all the same. */
    brief.limit = OTHER_NODES;
    dio_stage_walk(&brief, NULL, find_covers, self);
    return TRUE;
}

DioFinding dio_examine_cover(const DioStage *stage, DioPath *path)
{
    if (!path->parent || (stage->isolate && path->depth <= stage->isolate->depth))
        return (DioFinding){0};

    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    Survey self = {path,   {stage},          {HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL},
                   N_GRID, .random = random, .spots = spots,       .casts_left = CAST_BUDGET};

    g_array_set_clear_func(spots, clear_spot);

    const DioFinding finding = survey(&self, stage) ? conclude(&self) : (DioFinding){0};
    dio_cutter_clear(&self.cutter);
    return finding;
}
