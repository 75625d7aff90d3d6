#include "scene/paging/tally.h"

#include "core/parallel.h"
#include "scene/paging/tiles.h"
#include "scene/walk/box.h"

/* A tile is read again for each way in which it is turned, up to so many. */
#define MAX_TURNS 32
#define MAX_PLACES 1000000

/* A file under a matrix without translation. */
typedef struct Turn {
    DioMat4 matrix;
    DioCensus census;
    struct Turn *next;
} Turn;

typedef struct {
    gboolean measures;
    const DioTileListener *listener;
    GCancellable *cancellable;
    GMutex lock;       /* for the rest, and the listener */
    GHashTable *turns; /* the first Turn, by file; one that is being read has none */
    DioFindings findings;
} Tally;

typedef struct {
    DioProxy *proxy;
    DioMat4 world;
    gboolean is_real; /* otherwise it is only counted */
    DioCensus census;
    DioCropping *cropping; /* owned */
} Place;

typedef struct {
    Tally *tally;
    const DioTile *parent;
    GArray *places;
} Level;

static void turns_free(gpointer data)
{
    for (Turn *turn = data, *next; turn; turn = next) {
        next = turn->next;
        g_free(turn);
    }
}

static gboolean is_turned_alike(const DioMat4 *a, const DioMat4 *b)
{
    for (guint i = 0; i < 12; i++)
        if (a->m[i] != b->m[i])
            return FALSE;
    return TRUE;
}

/* Whether it is known under @matrix, or else under enough others to stand in loosely. */
static gboolean recall(Tally *self, const char *key, const DioMat4 *matrix, DioCensus *out)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    guint count = 0;

    for (const Turn *turn = g_hash_table_lookup(self->turns, key); turn; turn = turn->next) {
        DioMat4 back;

        *out = turn->census;
        if (!self->measures || is_turned_alike(&turn->matrix, matrix))
            return TRUE;
        if (++count < MAX_TURNS)
            continue;
        if (!dio_aabb_is_empty(&out->box) && dio_mat4_invert(&turn->matrix, &back)) {
            dio_mat4_multiply(matrix, &back, &back);
            out->box = dio_aabb_transform(&out->box, &back);
        }
        out->loose = TRUE;
        return TRUE;
    }
    return FALSE;
}

static void note(Tally *self, const char *key, const Turn *turn, DioScene *tile,
                 const GError *error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    Turn *first = g_hash_table_lookup(self->turns, key), *own = g_memdup2(turn, sizeof *turn);

    if (first) {
        own->next = first->next;
        first->next = own;
        return;
    }
    g_hash_table_insert(self->turns, g_strdup(key), own);
    dio_findings_add(&self->findings, tile, error);
    if (tile && self->listener)
        self->listener->func(tile, self->listener->data);
}

static void take(Tally *self, const DioTile *parent, DioScene *scene, const DioMat4 *world,
                 DioCensus *out);

static void take_place(guint index, gpointer data)
{
    const Level *level = data;
    Tally *self = level->tally;
    Place *place = &g_array_index(level->places, Place, index);
    const DioProxy *proxy = place->proxy;
    g_autofree char *key =
        g_strconcat(proxy->file, "\n", proxy->part ? proxy->part : "", "\n", proxy->clip, NULL);
    Turn turn = {place->world, {.box = DIO_AABB_EMPTY}};

    turn.matrix.m[12] = turn.matrix.m[13] = turn.matrix.m[14] = 0;
    if (g_cancellable_is_cancelled(self->cancellable) ||
        recall(self, key, &turn.matrix, &place->census))
        return;

    const DioTile tile = {level->parent, proxy};
    g_autoptr(GError) error = NULL;
    g_autoptr(DioScene) scene = dio_tile_read(&tile, self->cancellable, &error);

    if (scene)
        take(self, &tile, scene, &turn.matrix, &turn.census);
    note(self, key, &turn, scene, error);
    place->census = turn.census;
}

static void clear_place(gpointer place)
{
    dio_cropping_unref(((Place *) place)->cropping);
}

static void add_box(DioCensus *census, const Place *place)
{
    const DioVec3 shift = dio_mat4_column(&place->world, 3);
    const DioAabb *own = &place->census.box;

    if (!place->is_real || dio_aabb_is_empty(own))
        return;

    const DioAabb box = dio_cropping_trim_box(
        place->cropping, (DioAabb){dio_vec3_add(own->min, shift), dio_vec3_add(own->max, shift)});
    if (!dio_aabb_is_empty(&box))
        dio_aabb_add(&census->box, &box);
    census->loose |= place->census.loose;
}

static gboolean find_place(DioWalk *walk, const DioVisit *visit, gpointer places)
{
    if (dio_node_is_waiting(visit->node)) {
        const Place place = {(DioProxy *) visit->node,
                             visit->world,
                             TRUE,
                             {.box = DIO_AABB_EMPTY},
                             dio_cropping_ref(visit->cropping)};
        g_array_append_val(places, place);
    }
    return TRUE;
}

/* Returns whether each was found on every path to it. */
static gboolean list_places(const Tally *self, DioNode *root, const DioMat4 *world, GArray *places)
{
    static const DioVisitor visitor = {find_place, .flags = DIO_VISIT_ABSENT,
                                       .wanted = DIO_TRAIT_PAGED};

    if (self->measures &&
        dio_stage_visit_node(&(DioStage){.limit = MAX_PLACES}, root, world, &visitor, places))
        return TRUE;

    g_autoptr(GPtrArray) proxies = dio_node_list_tiles(root);
    for (guint i = 0; i < proxies->len; i++) {
        const Place place = {proxies->pdata[i], dio_mat4_identity, FALSE, {.box = DIO_AABB_EMPTY}};

        if (dio_node_is_waiting(proxies->pdata[i]))
            g_array_append_val(places, place);
    }
    return FALSE;
}

static void take(Tally *self, const DioTile *parent, DioScene *scene, const DioMat4 *world,
                 DioCensus *out)
{
    DioNode *root = dio_scene_get_root(scene);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
    g_autoptr(GHashTable) unloaded = g_hash_table_new(NULL, NULL);

    g_array_set_clear_func(places, clear_place);
    dio_node_refresh(root);

    const gboolean is_whole =
        !(root->traits & DIO_TRAIT_PAGED) || list_places(self, root, world, places);
    dio_parallel_for(places->len, take_place, &(Level){self, parent, places});
    if (!self->measures)
        return;

    for (guint i = 0; i < places->len; i++) {
        Place *place = &g_array_index(places, Place, i);
        g_hash_table_insert(unloaded, place->proxy, &place->census);
    }
    dio_census_take_with(out, root, world, unloaded);
    for (guint i = 0; i < places->len; i++)
        add_box(out, &g_array_index(places, Place, i));
    if (!is_whole && out->triangles > 0) {
        const DioAabb around = dio_bound_to_aabb(dio_bound_transform(root->bound, world));

        dio_aabb_add(&out->box, &around);
        out->loose = TRUE;
    }
}

static int compare_problems(gconstpointer left, gconstpointer right)
{
    const DioProblem *a = *(const DioProblem *const *) left,
                     *b = *(const DioProblem *const *) right;
    return strcmp(a->message, b->message);
}

/* The cores found them in any order. */
static void report(const DioProblems *found, DioProblems *problems)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();

    for (guint i = 0; i < dio_problems_count(found); i++)
        g_ptr_array_add(sorted, (gpointer) dio_problems_get(found, i));
    g_ptr_array_sort(sorted, compare_problems);
    for (guint i = 0; i < sorted->len; i++)
        dio_problems_add_copy(problems, sorted->pdata[i], NULL);
}

gboolean dio_scene_tally(DioScene *self, DioCensus *census, DioProblems *problems,
                         const DioTileListener *listener, GCancellable *cancellable)
{
    g_autoptr(GHashTable) turns =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, turns_free);
    Tally tally = {census != NULL, listener, cancellable, .turns = turns};

    g_mutex_init(&tally.lock);
    take(&tally, NULL, self, &dio_mat4_identity, census);
    g_mutex_clear(&tally.lock);
    if (problems && tally.findings.problems)
        report(tally.findings.problems, problems);
    dio_findings_clear(&tally.findings);
    return !g_cancellable_is_cancelled(cancellable);
}
