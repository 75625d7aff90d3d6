#include "formats/cloud/tiling.h"

#include "formats/cloud/index.h"
#include "formats/cloud/records.h"
#include "scene/cloud/cloud.h"
#include "scene/geometry/geometry.h"

/* Of a tile that is not a leaf. */
#define MAX_CHOSEN 28672
#define FANOUT 4
/* Each has a load in memory, which is a bucket unless that came out much too full. */
#define MAX_CORES 4
#define LOAD_BUCKETS 2
#define MAX_LOAD_BYTES ((gsize) 48 << 20)

/* So the children of a tile's node have levels. */
G_STATIC_ASSERT(DIO_MAX_TILE_POINTS >= DIO_PATCH_POINTS);

typedef struct Tile {
    DioIndexTile entry;
    struct Tile *children[DIO_MAX_TILE_CHILDREN]; /* owned */
} Tile;

typedef struct {
    guint bucket, first_block;
    gsize count;
} Portion;

typedef struct {
    const DioBuckets *buckets;
    DioScratch *out;
    GArray *portions;
    GPtrArray *tiles, *parents; /* one row of the tree, and the row above while it is made */
} Tiling;

/* Records in memory, with an index. */
typedef struct {
    const Tiling *tiling;
    guint8 *records;
    DioVec3 *positions;
    DioCloud *cloud;
    const DioCloudNode *nodes;
} Load;

static void tile_free(gpointer data)
{
    Tile *self = data;

    for (guint i = 0; self && i < DIO_MAX_TILE_CHILDREN; i++)
        tile_free(self->children[i]);
    g_free(self);
}

static void load_clear(Load *self)
{
    g_free(self->records);
    g_free(self->positions);
    g_clear_pointer(&self->cloud, dio_cloud_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Load, load_clear)

static void index_load(Load *self, gsize count)
{
    const DioPointFile *file = self->tiling->buckets->file;
    float *floats = g_new(float, 3 * count);
    g_autoptr(GBytes) positions = g_bytes_new_take(floats, 3 * count * sizeof *floats);
    g_autoptr(GBytes) points = dio_indices_new_in_order((guint32) count);
    DioSurface surface = {.positions = positions, .points = points};

    self->positions = g_new(DioVec3, count);
    file->get_positions(file, self->records, count, self->positions);

    const double *exact = (const double *) self->positions;
    for (gsize i = 0; i < 3 * count; i += 3)
        for (gsize k = 0; k < 3; k++)
            floats[i + k] = (float) CLAMP(exact[i + k] - exact[k], -G_MAXFLOAT, G_MAXFLOAT);
    dio_surface_measure(&surface);
    self->cloud = dio_cloud_new(positions, points, &surface.box);
    self->nodes = dio_cloud_get_nodes(self->cloud);
}

/* Writes the records of a @tile whose children are done: all of a leaf's, or else a choice. */
static gboolean write_tile(const Load *self, const DioCloudNode *node, Tile *tile, GError **error)
{
    const gsize size = self->tiling->buckets->file->size;
    DioIndexTile *entry = &tile->entry;
    guint level = entry->n_children > 0 ? DIO_CLOUD_ALL - 1 : DIO_CLOUD_ALL;

    while (entry->n_children > 0 && dio_cloud_count(self->cloud, node, level) > MAX_CHOSEN)
        level--;
    entry->count = dio_cloud_count(self->cloud, node, level);
    entry->cell = dio_cloud_get_cell(self->cloud, level);
    entry->box = DIO_AABB_EMPTY;
    for (guint i = 0; i < entry->n_children; i++) {
        dio_aabb_add(&entry->box, &tile->children[i]->entry.box);
        entry->cell = MAX(entry->cell, tile->children[i]->entry.cell);
    }

    g_autofree guint32 *chosen = dio_cloud_list(self->cloud, node, level);
    g_autofree guint8 *records = g_malloc_n(entry->count, size);
    for (gsize i = 0; i < entry->count; i++) {
        memcpy(records + i * size, self->records + chosen[i] * size, size);
        dio_aabb_add_point(&entry->box, self->positions[chosen[i]]);
    }
    entry->start = dio_scratch_reserve(self->tiling->out, entry->count * size);
    return dio_scratch_put(self->tiling->out, entry->start, records, entry->count * size, error);
}

/* Cuts the fullest of the nodes at and below @node in two, until none has much over its share. */
static guint choose_children(const Load *self, const DioCloudNode *node, const DioCloudNode **out)
{
    const guint32 most = MAX(node->count / (FANOUT - 1), DIO_MAX_TILE_POINTS);
    guint count = 1;

    for (out[0] = node; count < DIO_MAX_TILE_CHILDREN; count++) {
        guint fullest = 0;

        for (guint i = 1; i < count; i++)
            fullest = out[i]->count > out[fullest]->count ? i : fullest;
        if (out[fullest]->count <= most)
            break;
        out[count] = &self->nodes[out[fullest]->children + 1];
        out[fullest] = &self->nodes[out[fullest]->children];
    }
    return count > 1 ? count : 0;
}

static gboolean cut(const Load *self, const DioCloudNode *node, Tile *tile, GError **error)
{
    const DioCloudNode *children[DIO_MAX_TILE_CHILDREN];

    tile->entry.n_children = choose_children(self, node, children);
    for (guint i = 0; i < tile->entry.n_children; i++) {
        tile->children[i] = g_new0(Tile, 1);
        if (!cut(self, children[i], tile->children[i], error))
            return FALSE;
    }
    return write_tile(self, node, tile, error);
}

static gboolean cut_portion(guint index, gpointer data, GError **error)
{
    const Tiling *self = data;
    const Portion *portion = &g_array_index(self->portions, Portion, index);
    g_auto(Load) load = {self, g_malloc_n(portion->count, self->buckets->file->size)};

    if (!dio_buckets_fetch(self->buckets, portion->bucket, portion->first_block, portion->count,
                           load.records, error))
        return FALSE;
    index_load(&load, portion->count);
    self->tiles->pdata[index] = g_new0(Tile, 1);
    return cut(&load, load.nodes, self->tiles->pdata[index], error);
}

static gboolean join(guint index, gpointer data, GError **error)
{
    const Tiling *self = data;
    const DioPointFile *file = self->buckets->file;
    const guint first = index * FANOUT, n_children = MIN(FANOUT, self->tiles->len - first);
    g_auto(Load) load = {self};
    gsize count = 0;

    if (n_children == 1) {
        self->parents->pdata[index] = g_steal_pointer(&self->tiles->pdata[first]);
        return TRUE;
    }

    Tile *tile = self->parents->pdata[index] = g_new0(Tile, 1);
    tile->entry.n_children = n_children;
    for (guint i = 0; i < n_children; i++) {
        const Tile *child = tile->children[i] = g_steal_pointer(&self->tiles->pdata[first + i]);
        const DioRecords records = {self->out->source, child->entry.start, child->entry.count};

        load.records = g_realloc_n(load.records, count + records.count, file->size);
        if (!dio_point_file_fetch(file, &records, 0, records.count,
                                  load.records + count * file->size, error))
            return FALSE;
        count += records.count;
    }
    index_load(&load, count);
    return write_tile(&load, load.nodes, tile, error);
}

static GArray *list_portions(const DioBuckets *buckets)
{
    const DioPointFile *file = buckets->file;
    const gsize most =
        MIN((gsize) LOAD_BUCKETS * dio_points_get_limits(file->reading)->bucket_points,
            MAX_LOAD_BYTES / file->size);
    const guint n_blocks = (guint) MAX(most / buckets->block, 1);
    GArray *portions = g_array_new(FALSE, FALSE, sizeof(Portion));

    for (guint bucket = 0; bucket < buckets->count; bucket++) {
        for (guint first = 0; first < buckets->blocks[bucket]->len; first += n_blocks) {
            const gsize left = buckets->sizes[bucket] - first * buckets->block;
            const Portion portion = {bucket, first, MIN(left, n_blocks * buckets->block)};

            g_array_append_val(portions, portion);
        }
    }
    return portions;
}

/* They are numbered row by row, so the same file always gives the same numbers. */
static gboolean write_table(const Tiling *self, Tile *root, GError **error)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(DioIndexTile));

    g_ptr_array_add(queue, root);
    for (guint i = 0; i < queue->len; i++) {
        Tile *tile = queue->pdata[i];

        tile->entry.first_child = queue->len;
        g_array_append_val(entries, tile->entry);
        for (guint k = 0; k < tile->entry.n_children; k++)
            g_ptr_array_add(queue, tile->children[k]);
    }

    const gsize size = entries->len * sizeof(DioIndexTile);
    const gint64 start = dio_scratch_reserve(self->out, size);
    const DioIndexHeader header = {start + (gint64) size, entries->len,
                                   self->buckets->file->summary};
    return dio_scratch_put(self->out, start, entries->data, size, error) &&
           dio_scratch_put(self->out, 0, &header, sizeof header, error);
}

static GPtrArray *make_row(guint length)
{
    GPtrArray *row = g_ptr_array_new_with_free_func(tile_free);

    g_ptr_array_set_size(row, (int) length);
    return row;
}

gboolean dio_buckets_tile(const DioBuckets *self, DioScratch *out, GError **error)
{
    g_autoptr(GArray) portions = list_portions(self);
    Tiling tiling = {self, out, portions, make_row(portions->len)};

    dio_scratch_reserve(out, sizeof(DioIndexHeader));

    gboolean is_done = dio_points_work(portions->len, MAX_CORES, cut_portion, &tiling, error);
    while (is_done && tiling.tiles->len > 1) {
        tiling.parents = make_row((tiling.tiles->len + FANOUT - 1) / FANOUT);
        is_done = dio_points_work(tiling.parents->len, MAX_CORES, join, &tiling, error);
        g_ptr_array_unref(tiling.tiles);
        tiling.tiles = tiling.parents;
    }
    is_done = is_done && write_table(&tiling, tiling.tiles->pdata[0], error);
    g_ptr_array_unref(tiling.tiles);
    return is_done;
}
