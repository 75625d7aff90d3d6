#include "scene/explain/cover.h"

#include "scene/explain/describe.h"
#include "scene/explain/hiding.h"
#include "scene/explain/spray.h"
#include "scene/pick/cast.h"
#include "scene/walk/offscreen.h"

#include <glib/gi18n-lib.h>

#define MOSTLY 0.75
/* Of the grid's rays, that must meet it for a share to mean anything. */
#define MIN_MET 8

/* A fleeting surface is sorted for rays anew each time. */
#define MAX_FLEETING_VERTICES 10000

#define OWN_NODES 2000
#define OTHER_NODES 200000
/* Work, in comparisons of a sample with a circle. All of it takes some hundredths of a second. */
#define BUDGET 16000000
#define AIM_COST 25
#define CAST_COST 500
#define LAYER_COST 2000

/* Where one ray meets one of its parts. */
typedef struct {
    guint sample;
    DioLayer layer;
    DioPath *cover; /* owned, or NULL */
    double cover_distance;
    DioHiding hiding;
    DioTurn cover_turn;
    gboolean is_spoilt;
    DioTurn spoiler; /* the last layer here that spoils the depth */
} Spot;

typedef struct {
    DioPath *path;
    DioCutter cutter;
    DioSpray spray;
    GArray *spots;
    guint budget;
} Survey;

/* FALSE, with the walk stopped, once the budget is gone. */
static gboolean spend(Survey *self, DioWalk *walk, guint cost)
{
    self->budget -= MIN(self->budget, cost);
    if (self->budget == 0)
        dio_walk_stop(walk);
    return self->budget > 0;
}

static DioLayer describe_layer(Survey *self, const DioCast *cast, const DioPart *part)
{
    spend(self, cast->walk, LAYER_COST);
    return dio_layer_describe(cast->walk, cast->visit, part);
}

/* How far along the ray through @sample the @part is, or HUGE_VAL. */
static double measure(Survey *self, DioCast *cast, const DioPart *part, guint sample)
{
    cast->pixel = self->spray.pixels[sample];
    cast->aim = dio_aim_through(cast->visit->view, cast->pixel);
    cast->nearest = cast->aim.end;
    if (!spend(self, cast->walk, AIM_COST) || !dio_view_holds(cast->visit->view, cast->pixel) ||
        !dio_cast_may_hit(cast, cast->visit->bound) || !spend(self, cast->walk, CAST_COST))
        return HUGE_VAL;

    const double on_top = dio_cast_at_part(cast, part);
    return cast->nearest < cast->aim.end ? cast->nearest : on_top;
}

static gboolean find_spots(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Survey *self = data;
    DioCast cast = {&self->cutter, .walk = walk, .visit = visit};
    DioParts i;

    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);) {
        if (i.part.is_fleeting && i.part.surface->n_vertices > MAX_FLEETING_VERTICES) {
            dio_walk_stop(walk);
            break;
        }

        Spot spot = {.layer = describe_layer(self, &cast, &i.part)};

        /* Then it is not where the rays find it. */
        if (spot.layer.is_moved)
            dio_walk_stop(walk);
        for (; spot.sample < self->spray.count; spot.sample++) {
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

    narrow.left = view->left + across * (self->spray.low.x - view->inset_left);
    narrow.right = view->left + across * (self->spray.high.x - view->inset_left);
    narrow.top = view->top - down * (self->spray.low.y - view->inset_top);
    narrow.bottom = view->top - down * (self->spray.high.y - view->inset_top);
    return isinf(bound.radius) || dio_view_may_see(&narrow, bound);
}

static gboolean may_cover(const DioVisit *visit, const DioAabb *box, gpointer self)
{
    return may_reach(self, visit->view, dio_aabb_to_bound(box));
}

static void note_cover(Spot *spot, DioPath *path, const DioLayer *layer, DioHiding hiding)
{
    /* What is seen there is what is nearest, and opaque. */
    if (spot->cover && (hiding < spot->hiding ||
                        (hiding == spot->hiding && layer->distance >= spot->cover_distance)))
        return;
    g_clear_pointer(&spot->cover, dio_path_unref);
    spot->cover = dio_path_ref(path);
    spot->cover_distance = layer->distance;
    spot->cover_turn = layer->turn;
    spot->hiding = hiding;
}

static void note_layer(Spot *spot, DioWalk *walk, const DioLayer *layer)
{
    const DioHiding hiding = dio_layer_hides(layer, &spot->layer);

    if (hiding != DIO_HIDING_NONE) {
        note_cover(spot, dio_walk_get_path(walk), layer, hiding);
    } else if (layer->spoils_depth && dio_turn_compare(&layer->turn, &spot->layer.turn) <= 0 &&
               (!spot->is_spoilt || dio_turn_compare(&layer->turn, &spot->spoiler) > 0)) {
        spot->is_spoilt = TRUE;
        spot->spoiler = layer->turn;
    }
}

/* A quick sieve, which may lose a little at the rim of a wide view: a circle around the node. */
static DioBound find_blot(const DioVisit *visit)
{
    const DioBound bound = visit->bound;
    DioVec2 middle;

    if (visit->pass ||
        dio_vec3_distance(bound.center, dio_view_get_eye(visit->view)) < 3 * bound.radius ||
        !dio_view_project(visit->view, bound.center, &middle))
        return (DioBound){.radius = HUGE_VAL};
    return (DioBound){{middle.x, middle.y, 0},
                      2 * bound.radius / dio_view_get_pixel_size(visit->view, bound.center)};
}

static void cover_with_part(Survey *self, DioCast *cast, const DioPart *part)
{
    const DioBound blot = find_blot(cast->visit);
    gboolean is_described = FALSE;
    guint measured = G_MAXUINT;
    double distance = HUGE_VAL;
    DioLayer layer;

    if (!spend(self, cast->walk, self->spots->len))
        return;
    for (guint i = 0; i < self->spots->len; i++) {
        Spot *spot = &g_array_index(self->spots, Spot, i);
        const DioVec2 pixel = self->spray.pixels[spot->sample];

        if (fabs(pixel.x - blot.center.x) > blot.radius ||
            fabs(pixel.y - blot.center.y) > blot.radius)
            continue;
        if (spot->sample != measured)
            distance = measure(self, cast, part, spot->sample);
        measured = spot->sample;
        if (!isfinite(distance))
            continue;
        if (!is_described)
            layer = describe_layer(self, cast, part);
        is_described = TRUE;
        if (!layer.is_whole && !layer.spoils_depth)
            return;
        layer.distance = distance;
        note_layer(spot, cast->walk, &layer);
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
        if (!spot->layer.turn.camera &&
            dio_view_holds(&pass.view, self->spray.pixels[spot->sample]))
            note_cover(spot, dio_walk_get_path(walk),
                       &(DioLayer){-HUGE_VAL, {.camera = visit->node, .order = pass.order}},
                       DIO_HIDING_OPAQUE);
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
        if (i.part.shows && !i.part.plate && !i.part.is_fleeting)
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

    for (guint i = 0; i < self->spots->len; i++) {
        Spot *spot = &g_array_index(self->spots, Spot, i);
        if (spot->is_spoilt && dio_turn_compare(&spot->spoiler, &spot->cover_turn) >= 0)
            clear_spot(spot);
    }
    g_array_sort(self->spots, compare_spots);
    for (guint i = 0; i < self->spots->len; i++) {
        const Spot *spot = &g_array_index(self->spots, Spot, i);
        if (i > 0 && spot[-1].sample == spot->sample)
            continue;

        n_met += spot->sample < DIO_N_GRID_SAMPLES;
        n_covered += spot->sample < DIO_N_GRID_SAMPLES && spot->cover;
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
    if (!dio_spray_init(&self->spray, &brief, self->path))
        return FALSE;
    if (!dio_stage_visit(&brief, self->path, &(DioVisitor){find_spots, .sift = dio_sift_by_view},
                         self) ||
        self->budget == 0 || self->spots->len == 0)
        return FALSE;
    g_array_sort(self->spots, compare_spots);

    /* What has been found by the time that a budget runs out is true all the same. */
    brief.limit = OTHER_NODES;
    dio_stage_visit(&brief, NULL, &(DioVisitor){find_covers, .sift = may_cover}, self);
    return TRUE;
}

DioFinding dio_examine_cover(const DioStage *stage, DioPath *path)
{
    if (!path->parent || (stage->isolate && path->depth <= stage->isolate->depth))
        return (DioFinding){0};

    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    Survey self = {path, {stage}, .spots = spots, .budget = BUDGET};

    g_array_set_clear_func(spots, clear_spot);

    const DioFinding finding = survey(&self, stage) ? conclude(&self) : (DioFinding){0};
    dio_cutter_clear(&self.cutter);
    return finding;
}
