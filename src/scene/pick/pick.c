#include "scene/pick/pick.h"

#include "scene/pick/cast.h"
#include "scene/pick/markers.h"
#include "scene/walk/offscreen.h"

typedef struct {
    DioCast cast;
    DioPickFlags flags;
    GHashTable *ignored;
    GArray *hits;
} Search;

static void add_hit(Search *self, double distance, DioVec3 point, gboolean on_top)
{
    DioWalk *walk = self->cast.walk;
    DioPath *path = self->flags & DIO_PICK_INTO_PROXIES ? dio_walk_get_whole_path(walk)
                                                        : dio_walk_get_path(walk);
    const DioHit hit = {dio_path_ref(path), distance, point, on_top};

    g_array_append_val(self->hits, hit);
}

static gboolean test_node(Search *self, const DioVisit *visit)
{
    DioCast *cast = &self->cast;
    DioParts i;

    if (!dio_cast_may_hit(cast, visit->bound) || dio_node_is_offscreen(visit->node))
        return FALSE;
    if (self->ignored && g_hash_table_contains(self->ignored, dio_walk_get_path(cast->walk)))
        return FALSE;
    if (self->flags & DIO_PICK_SOLID && dio_node_has_own(visit->node, DIO_TRAIT_GUIDE))
        return TRUE;

    cast->nearest = cast->aim.end;
    cast->meets_point = FALSE;
    for (dio_walk_init_parts(cast->walk, &i); dio_parts_next(&i);) {
        const double on_top = dio_cast_at_part(cast, &i.part);
        if (isfinite(on_top))
            add_hit(self, on_top, dio_aim_get_point(&cast->aim, on_top), TRUE);
    }
    if (cast->nearest < cast->aim.end) {
        if (self->flags & DIO_PICK_NEAREST)
            cast->aim.end = cast->nearest;
        if (self->hits)
            add_hit(self, cast->nearest,
                    cast->meets_point ? cast->point : dio_aim_get_point(&cast->aim, cast->nearest),
                    cast->aim.on_top);
    }
    return TRUE;
}

/* In a pass of its own a node is met by another ray, and by whether the pass is drawn later. */
static gboolean test_in_pass(Search *self, const DioVisit *visit)
{
    const DioNodePass *pass = visit->pass;
    DioCast *cast = &self->cast;
    const DioAim outer = cast->aim;
    int bin;

    if (pass->order == DIO_PASS_BEFORE || !dio_view_holds(visit->view, cast->pixel))
        return FALSE;
    dio_state_get_bin(dio_walk_get_state(cast->walk), &bin);
    cast->aim = dio_aim_through(visit->view, cast->pixel);
    cast->aim.on_top = pass->order == DIO_PASS_AFTER || bin > 0;

    const gboolean goes_in = test_node(self, visit);
    cast->aim = outer;
    return goes_in;
}

static gboolean cast_at(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Search *self = data;
    const gboolean by_eye = self->cast.cutter != NULL;

    if ((visit->locked && !(self->flags & DIO_PICK_LOCKED)) ||
        (!by_eye && dio_node_follows_eye(visit->node)))
        return FALSE;
    self->cast.walk = walk;
    self->cast.visit = visit;
    return visit->pass && by_eye ? test_in_pass(self, visit) : test_node(self, visit);
}

static gboolean sift(const DioVisit *visit, const DioAabb *box, gpointer data)
{
    const Search *self = data;
    return visit->pass || dio_cast_may_hit(&self->cast, dio_aabb_to_bound(box));
}

static const DioVisitor caster = {cast_at, .sift = sift};

static void cast_at_markers(Search *self, const DioStage *stage, const GArray *markers,
                            DioVec2 pixel)
{
    for (guint i = 0; markers && i < markers->len; i++) {
        const DioMarker *marker = &g_array_index(markers, DioMarker, i);
        const DioVec3 place = dio_mat4_column(&marker->world, 3);
        DioVec2 at;

        if (!marker->locked && dio_marker_project(marker, stage->view, &at) &&
            hypot(at.x - pixel.x, at.y - pixel.y) <= dio_stage_pixels(stage, DIO_MARKER_RADIUS)) {
            const DioHit hit = {dio_path_ref(marker->path),
                                dio_vec3_distance(place, self->cast.aim.ray.origin), place, TRUE};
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
    g_auto(DioCutter) cutter = {stage};
    Search search = {{&cutter, dio_aim_through(stage->view, pixel), pixel}, flags, .hits = found};
    const gboolean finished = dio_stage_visit(stage, NULL, &caster, &search);
    if (whole)
        *whole = finished;
    cast_at_markers(&search, stage, markers, pixel);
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
    Search search = {{.aim = {ray, .end = HUGE_VAL}}, DIO_PICK_NEAREST | DIO_PICK_LOCKED, ignored};

    dio_stage_visit(stage, within, &caster, &search);
    return search.cast.aim.end;
}

typedef struct {
    Search search;
    DioPlumb *plumbs; /* in order of x */
    guint count;
} Sounding;

static int compare_plumbs(const void *a, const void *b)
{
    const double first = ((const DioPlumb *) a)->top.x, second = ((const DioPlumb *) b)->top.x;
    return (first > second) - (first < second);
}

/* The first that is not before @x; it may be past the last. */
static DioPlumb *find_plumb(const Sounding *self, double x)
{
    guint first = 0;

    for (guint end = self->count; first < end;) {
        const guint middle = first + (end - first) / 2;
        if (self->plumbs[middle].top.x < x)
            first = middle + 1;
        else
            end = middle;
    }
    return self->plumbs + first;
}

static gboolean sift_by_plumbs(const DioVisit *visit, const DioAabb *box, gpointer data)
{
    const Sounding *self = data;

    for (const DioPlumb *plumb = find_plumb(self, box->min.x);
         plumb < self->plumbs + self->count && plumb->top.x <= box->max.x; plumb++)
        if (box->min.y <= plumb->top.y && plumb->top.y <= box->max.y)
            return TRUE;
    return FALSE;
}

static gboolean sound(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Sounding *self = data;
    DioCast *cast = &self->search.cast;
    const DioVec3 center = visit->bound.center;
    const double reach = visit->bound.radius * (1 + 1e-9);
    const gboolean is_leaf = dio_node_get_class(visit->node)->get_part != NULL;

    for (DioPlumb *plumb = find_plumb(self, center.x - reach);
         plumb < self->plumbs + self->count && plumb->top.x <= center.x + reach; plumb++) {
        if (fabs(plumb->top.y - center.y) > reach)
            continue;
        cast->aim.ray = (DioRay){plumb->top, {0, 0, plumb->upwards ? 1 : -1}};
        cast->aim.end = plumb->depth;
        if (!dio_cast_may_hit(cast, visit->bound))
            continue;
        if (!cast_at(walk, visit, &self->search))
            return FALSE;
        if (!is_leaf)
            return TRUE;
        if (cast->aim.end < plumb->depth)
            plumb->from_behind = cast->from_behind;
        plumb->depth = cast->aim.end;
    }
    return FALSE;
}

void dio_pick_ground(const DioStage *stage, DioPlumb *plumbs, guint count, GHashTable *ignored)
{
    Sounding sounding = {
        {.flags = DIO_PICK_NEAREST | DIO_PICK_LOCKED, .ignored = ignored}, plumbs, count};

    if (count == 0)
        return;
    for (guint i = 0; i < count; i++)
        plumbs[i].depth = HUGE_VAL;
    qsort(plumbs, count, sizeof *plumbs, compare_plumbs);
    dio_stage_visit(stage, NULL, &(DioVisitor){sound, .sift = sift_by_plumbs}, &sounding);
}
