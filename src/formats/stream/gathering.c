#include "formats/stream/gathering.h"

#include "core/wire.h"
#include "formats/export/holdings.h"
#include "formats/stream/levels.h"
#include "formats/stream/tile-records.h"

#include <glib/gi18n-lib.h>
#include <stdatomic.h>

/* The whole is estimated once this share of the limit is reached. */
#define EARLY 64
#define EARLY_PROBES 48
#define LEVEL_PROBES 12
#define GOLDEN_RATIO 0.6180339887498949

typedef struct {
    DioOutput *output;
    DioSpool *spool; /* NULL for a probe, which takes one of each list and stores nothing */
    guint64 limit;
    const GError *refusal;
    atomic_uint_fast64_t size;
    GHashTable *pictures; /* of the probes: from the hash of each to that of its first branch */
} Gatherer;

/* What the recursion hands down. */
typedef struct {
    Gatherer *gatherer;
    int level;   /* the one that is wanted */
    guint steps; /* the one that it is at */
    guint part, n_parts;
    double dice; /* of a probe: from 0 to 1 */
} Way;

typedef struct {
    Way way;
    DioHarvest *harvests;
} Sharing;

static void take_branch(DioBranch *branch, Way way, DioHarvest *out);
static void take_fork(DioBranch *fork, Way way, DioHarvest *out);

static void count_size(Gatherer *self, guint64 added)
{
    const guint64 before = atomic_fetch_add(&self->size, added), early = self->limit / EARLY;
    gboolean is_over = before + added > self->limit;
    DioEstimate whole;

    if (self->limit == 0)
        return;
    if (!is_over && before < early && before + added >= early &&
        dio_estimate(self->output, self->output->options->level, EARLY_PROBES, &whole, NULL))
        is_over = 0.95 * whole.bytes - 3 * whole.doubt > (double) self->limit;
    if (is_over)
        dio_conversion_fail(self->output->conversion, self->refusal);
}

static double count_triangles(const DioBake *bake)
{
    double count = 0;

    for (guint i = 0; i < bake->nodes->len; i++) {
        const guint index = dio_bake_get_node(bake, i)->mesh;
        const DioBakedMesh *mesh = index != DIO_NO_INDEX ? bake->meshes->pdata[index] : NULL;

        for (guint k = 0; mesh && k < mesh->n_pieces; k++)
            if (mesh->pieces[k].triangles)
                count += (double) g_bytes_get_size(mesh->pieces[k].triangles) / 12;
    }
    return count;
}

static gboolean is_shared(const Gatherer *self, const DioBake *bake, GBytes *picture)
{
    const DioBranch *branch = bake->output->branch;
    /* Equal in each run for one branch, and seldom for two. */
    guint way = 1;
    const guint hash = g_bytes_hash(picture);
    gpointer first;

    for (; branch; branch = branch->parent)
        way = way * 1000003 + branch->index;
    if (g_hash_table_lookup_extended(self->pictures, GUINT_TO_POINTER(hash), NULL, &first))
        return GPOINTER_TO_UINT(first) != way;
    g_hash_table_insert(self->pictures, GUINT_TO_POINTER(hash), GUINT_TO_POINTER(way));
    return FALSE;
}

static gboolean store(Gatherer *self, DioBake *bake, DioHarvest *out, GError **error)
{
    g_auto(DioFragment) fragment;
    guint64 added, place;

    dio_fragment_init(&fragment);
    if (!self->output->format->holdings->joinery->make(bake, &fragment, error))
        return FALSE;
    if (!self->spool) {
        out->bytes += (double) dio_fragment_get_size(&fragment);
        /* A picture is stored once, however many tiles show it. */
        for (guint i = 0; i < fragment.pictures->len; i++)
            if (is_shared(self, bake, fragment.pictures->pdata[i]))
                out->bytes -= (double) g_bytes_get_size(fragment.pictures->pdata[i]);
        out->triangles += count_triangles(bake);
        return TRUE;
    }
    if (!(place = dio_spool_add_fragment(self->spool, &fragment, &added, error)))
        return FALSE;
    g_array_append_val(out->places, place);
    out->bytes += (double) added;
    count_size(self, added);
    return TRUE;
}

static void take_content(DioBranch *branch, Gatherer *self, DioHarvest *out)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DioBake) bake =
        dio_bake_new_for_branch(branch, self->output->format->holdings->joinery->flags, &error);

    if (!bake || (bake->nodes->len > 1 && !store(self, bake, out, &error)))
        dio_conversion_fail(branch->conversion, error);
    else
        dio_bake_list_lines(bake, out->lines);
}

static void take_fork_job(DioBranch *branch, guint index, gpointer data)
{
    const Sharing *sharing = data;
    take_fork(branch, sharing->way, &sharing->harvests[index]);
}

static void take_branch_job(DioBranch *branch, guint index, gpointer data)
{
    const Sharing *sharing = data;
    take_branch(branch, sharing->way, &sharing->harvests[index]);
}

static void take_each(DioBranch *above, const GPtrArray *all, DioBranchJob job, Way way,
                      DioHarvest *out)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    guint first = 0, count = all->len;
    const gboolean is_shared_out = count > 1 && way.n_parts > 1;

    /* The first list of several is the one that the parts share out. */
    if (count > 1) {
        first = (guint) ((guint64) count * way.part / way.n_parts);
        count = (guint) ((guint64) count * (way.part + 1) / way.n_parts) - first;
        way.part = 0;
        way.n_parts = 1;
    }

    const double weight = way.gatherer->spool ? 1 : count;
    if (!way.gatherer->spool && count > 1) {
        const guint pick = MIN((guint) (way.dice * count), count - 1);

        way.dice = way.dice * count - pick;
        first += pick;
        count = 1;
    }

    g_autofree DioHarvest *harvests = g_new(DioHarvest, count);
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(chosen, all->pdata[first + i]);
        dio_harvest_init(&harvests[i]);
    }
    dio_branch_for_each(above, chosen, job, &(Sharing){way, harvests});
    for (guint i = 0; i < count; i++) {
        /* The other parts know nothing of it, so what stood in would overlap their work. */
        harvests[i].has_hole &= !is_shared_out;
        dio_harvest_take(out, &harvests[i], weight);
        dio_harvest_clear(&harvests[i]);
    }
}

static void take_forks_below(DioBranch *branch, Way way, DioHarvest *out)
{
    g_autoptr(GPtrArray) forks = dio_branch_list_forks(branch);
    take_each(branch, forks, take_fork_job, way, out);
}

static void take_branch(DioBranch *branch, Way way, DioHarvest *out)
{
    if (dio_node_is_fork(branch->node)) {
        take_fork(branch, way, out);
        return;
    }
    if (way.part == 0)
        take_content(branch, way.gatherer, out);
    take_forks_below(branch, way, out);
}

static void take_tile(DioBranch *fork, Way way, DioHarvest *out)
{
    DioSpool *spool = way.gatherer->spool;
    g_auto(DioHarvest) own;
    g_autoptr(GError) error = NULL;

    dio_harvest_init(&own);
    guint64 place = spool ? dio_tile_recall(spool, fork, &own) : 0;
    if (place) {
        count_size(way.gatherer, (guint64) own.bytes);
    } else {
        g_autoptr(DioBranch) inner = dio_branch_read(fork, own.lines);

        own.has_hole = !inner;
        if (inner)
            take_branch(inner, way, &own);
        if (spool && dio_conversion_goes_on(fork->conversion, NULL) &&
            !(place = dio_tile_record(spool, fork, inner ? inner->scene : NULL, &own, &error)))
            dio_conversion_fail(fork->conversion, error);
    }
    /* Its record stands for these. */
    g_ptr_array_set_size(own.lines, 0);
    g_array_append_vals(g_array_set_size(own.places, 0), &place, place ? 1 : 0);
    dio_harvest_take(out, &own, 1);
}

/* Initialises @out. */
static void take_level(DioBranch *fork, const GPtrArray *children, const GArray *measures,
                       guint index, Way way, DioHarvest *out)
{
    g_autoptr(GPtrArray) level =
        dio_branch_list_level(fork, children, g_array_index(measures, double, index));

    way.steps += index;
    dio_harvest_init(out);
    out->deepest = way.steps;
    take_each(fork, level, take_branch_job, way, out);
}

/* A level of a paged one replaces the one before only if it has no hole. */
static void take_lod(DioBranch *fork, Way way, DioHarvest *out)
{
    const DioLod *lod = (const DioLod *) fork->node;
    g_autoptr(GArray) measures = dio_lod_list_levels(lod);

    if (measures->len == 0)
        return;

    g_autoptr(GPtrArray) children = dio_branch_list_children(fork);
    const double *at = (const double *) measures->data;
    const guint last = dio_choose_level(way.level, way.steps, measures->len);
    g_auto(DioHarvest) own;

    take_level(fork, children, measures, last, way, &own);
    for (guint i = last; lod->paged && own.has_hole && i-- > 0;) {
        /* What the finer level only adds to is there already. */
        if (!dio_lod_replaces(lod, at[i], at[last])) {
            own.has_hole = FALSE;
            break;
        }

        g_auto(DioHarvest) coarse;
        take_level(fork, children, measures, i, way, &coarse);
        /* Of work that is shared out, this part may rightly have none. */
        if (coarse.bytes > 0 || (way.n_parts > 1 && !coarse.has_hole))
            dio_harvest_replace(&own, &coarse);
    }
    /* What is cropped away is not missed. */
    own.has_hole &= !(lod->paged && last > 0 && fork->crops);
    own.has_levels |= measures->len > 1;
    dio_harvest_take(out, &own, 1);
}

static void take_fork(DioBranch *fork, Way way, DioHarvest *out)
{
    if (dio_node_is_waiting(fork->node))
        take_tile(fork, way, out);
    else
        take_lod(fork, way, out);
}

static gboolean is_moved(const DioBranch *branch)
{
    for (; branch; branch = branch->parent)
        if (dio_object_get_wires_in(branch->node))
            return TRUE;
    return FALSE;
}

static gboolean run(Gatherer *self, int level, double dice, double share, DioHarvest *out,
                    GError **error)
{
    g_autoptr(DioBranch) root = dio_conversion_get_root(self->output->conversion);
    Way way = {self, level, .dice = dice};

    root->share = share;
    dio_export_options_get_part(self->output->options, &way.part, &way.n_parts, NULL);

    g_autoptr(GPtrArray) forks = dio_branch_list_forks(root);
    for (guint i = 0; self->spool && i < forks->len; i++)
        if (is_moved(forks->pdata[i]))
            dio_output_lose(self->output, NULL,
                            _("Paged tiles stay as they are at the present moment"));
    take_each(root, forks, take_fork_job, way, out);
    return dio_conversion_goes_on(self->output->conversion, error);
}

GArray *dio_gather(DioOutput *output, DioSpool *spool, guint64 limit, const GError *refusal,
                   double share, GError **error)
{
    Gatherer self = {output, spool, limit, refusal};
    const int level = output->options->level;
    g_auto(DioHarvest) harvest;

    dio_harvest_init(&harvest);
    if (!run(&self, level, 0, share, &harvest, error))
        return NULL;
    if (level == DIO_EXPORT_FINEST && harvest.has_levels)
        dio_output_lose(output, NULL, _("Only the finest level of the tiles is kept"));
    else if (harvest.has_levels)
        dio_output_lose(output, NULL, _("Only level %u of the tiles is kept"), harvest.deepest);
    else if (harvest.places->len > 0)
        dio_output_lose(output, NULL, _("Paged files are joined into one model"));
    return dio_tile_list_fragments(spool, harvest.places, error);
}

gboolean dio_estimate(DioOutput *output, int level, guint n_probes, DioEstimate *out,
                      GError **error)
{
    g_autoptr(GHashTable) pictures = g_hash_table_new(NULL, NULL);
    double squares = 0;

    *out = (DioEstimate){0};
    for (guint i = 0; i < n_probes; i++) {
        /* One in each of as many even shares of the scene. */
        const double dice = (i + fmod((i + 1) * GOLDEN_RATIO, 1)) / n_probes;
        g_auto(DioHarvest) harvest;

        dio_harvest_init(&harvest);
        if (!run(&(Gatherer){output, .pictures = pictures}, level, dice, 0, &harvest, error))
            return FALSE;
        out->bytes += harvest.bytes / n_probes;
        out->triangles += harvest.triangles / n_probes;
        out->deepest = MAX(out->deepest, harvest.deepest);
        squares += harvest.bytes * harvest.bytes / n_probes;
    }
    out->doubt = sqrt(MAX(squares - out->bytes * out->bytes, 0) / MAX(n_probes - 1, 1));
    return TRUE;
}

GArray *dio_estimate_levels(DioOutput *output, GError **error)
{
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(DioEstimate));
    DioEstimate finest, estimate;

    if (!dio_estimate(output, DIO_EXPORT_FINEST, LEVEL_PROBES, &finest, error))
        return NULL;
    for (guint level = 0; level < finest.deepest; level++) {
        if (!dio_estimate(output, (int) level, LEVEL_PROBES, &estimate, error))
            return NULL;
        g_array_append_val(levels, estimate);
    }
    g_array_append_val(levels, finest);
    return g_steal_pointer(&levels);
}
