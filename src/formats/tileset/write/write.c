/* A scene falls into blocks, which any process may convert. Whichever finds them all done makes the
 * levels above them, and the tileset. */
#include "formats/tileset/write/write.h"

#include "core/error.h"
#include "formats/export/bake/bake.h"
#include "formats/files.h"
#include "formats/stream/usage.h"
#include "formats/tileset/write/blocks.h"
#include "formats/tileset/write/recipe.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define CROWN_SHARE 0.03

/* What is left to do when the files are made. */
typedef struct {
    DioStore *store;
    char *path;
    GBytes *json;         /* NULL while blocks are missing */
    char *stamp;          /* of the tileset that was there at the start */
    gboolean is_accepted; /* so the blocks stay for another try, even if the tileset fails */
} Ending;

typedef struct {
    DioOutput *output;
    DioConversion *conversion;
    DioTileFrame frame;
    Ending *ending;
    DioBranch *root;
    GArray *blocks, *trunks;
    GPtrArray *forks; /* the blocks that this process converts on every core */
} Writer;

static void clear_writer(Writer *self)
{
    g_ptr_array_unref(self->forks);
    g_clear_pointer(&self->blocks, g_array_unref);
    g_clear_pointer(&self->trunks, g_array_unref);
    dio_branch_unref(self->root);
    dio_tile_frame_clear(&self->frame);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writer, clear_writer)

static DioTileBlock *get_block(const Writer *self, guint index)
{
    return &g_array_index(self->blocks, DioTileBlock, index);
}

/* Takes @tile, which may be NULL. Returns what is known of the finished folder. */
static DioShelved *shelve(const DioTiling *tiling, DioOutTile *tile, gboolean lacks)
{
    g_autoptr(DioShelved) shelved = g_new0(DioShelved, 1);
    g_autoptr(GError) error = NULL;

    if (tile && tile->children)
        dio_out_tile_set_apart(tile, tiling, "0");
    if (tile)
        *shelved = (DioShelved){NULL,      g_strdup(tile->uri), g_strdup(tile->mesh),
                                tile->box, tile->error,         tile->texel};
    shelved->lacks = lacks;
    dio_out_tile_free(tile);
    if (!dio_conversion_goes_on(tiling->conversion, NULL))
        return NULL;
    if (dio_shelf_finish(tiling->shelf, shelved, &error))
        return g_steal_pointer(&shelved);
    dio_conversion_fail(tiling->conversion, error);
    return NULL;
}

static void list_lines(const Writer *self, const DioShelved *shelved)
{
    for (guint i = 0; shelved->lines[i]; i++)
        dio_conversion_lose(self->conversion, shelved->lines[i]);
}

/* Returns whether that took the @share of a block that is no fork. */
static gboolean convert_block(const Writer *self, const DioTileBlock *block, double share)
{
    g_autoptr(DioShelved) shelved = dio_store_find(self->ending->store, block->key);
    g_autoptr(GError) error = NULL;

    if (shelved) {
        list_lines(self, shelved);
        return FALSE;
    }

    g_autoptr(DioShelf) shelf = dio_shelf_new(self->ending->store, block->key, &error);
    const DioTiling tiling = {self->conversion, &self->frame, shelf};
    if (!shelf) {
        dio_conversion_fail(self->conversion, error);
        return FALSE;
    }

    gboolean lacks = FALSE;
    DioOutTile *tile = block->cargo
                           ? dio_out_tile_divide(&tiling, block->branch, "0", block->cargo, share)
                           : dio_out_tile_crown(&tiling, block->branch, "0",
                                                dio_tiling_convert(&tiling, block->branch, "1",
                                                                   block->steps, &lacks));
    shelved = shelve(&tiling, tile, lacks);
    return shelved != NULL;
}

static void convert_fork(DioBranch *branch, guint index, gpointer data)
{
    const Writer *self = data;
    convert_block(self, self->forks->pdata[index], 0);
}

static void convert_share(Writer *self, guint part, guint n_parts)
{
    const double share =
        (1 - CROWN_SHARE) / MAX((self->blocks->len + n_parts - 1 - part) / n_parts, 1);
    g_autoptr(GPtrArray) branches = g_ptr_array_new();

    dio_store_look(self->ending->store);
    for (gsize i = part; i < self->blocks->len; i += n_parts) {
        DioTileBlock *block = get_block(self, i);

        if (!block->cargo) {
            g_ptr_array_add(self->forks, block);
            g_ptr_array_add(branches, block->branch);
        } else if (!convert_block(self, block, share)) {
            dio_conversion_advance(self->conversion, share);
        }
    }
    self->root->share = share * branches->len;
    dio_branch_for_each(self->root, branches, convert_fork, self);
}

static DioOutTile *stand_for(const DioShelved *shelved)
{
    DioOutTile *tile = g_new(DioOutTile, 1);

    *tile = (DioOutTile){
        shelved->box,
        shelved->error,
        shelved->texel,
        g_strconcat("../", shelved->folder, "/", shelved->entry, NULL),
        shelved->mesh ? g_strconcat("../", shelved->folder, "/", shelved->mesh, NULL) : NULL,
        .count = 1};
    return tile;
}

static gboolean is_used(const char *path, gpointer conversion)
{
    return dio_conversion_uses_file(conversion, path);
}

static gboolean refuse_emptiness(const Writer *self, GError **error)
{
    return dio_fail(error, DIO_ERROR_REFUSED,
                    _("%s: the scene shows nothing, so there are no tiles to write"),
                    self->output->path);
}

/* The topmost tiles: those of the finished @blocks, under the coarser levels of the trunks. */
static GPtrArray *list_tops(const Writer *self, const DioTiling *tiling, const GPtrArray *blocks)
{
    GPtrArray *tiles = dio_out_tiles_new();
    gboolean lacks = FALSE;

    for (guint n_trunks = self->trunks->len, end = blocks->len;; n_trunks--) {
        const DioTileTrunk *trunk =
            n_trunks > 0 ? &g_array_index(self->trunks, DioTileTrunk, n_trunks - 1) : NULL;

        for (guint i = trunk ? trunk->first : 0; i < end; i++) {
            const DioShelved *block = blocks->pdata[i];
            DioOutTile *tile = block->entry ? stand_for(block) : NULL;

            lacks |= block->lacks;
            if (!tile)
                continue;
            g_ptr_array_add(tiles, tile);
            /* Its parent's error is measured from its samples. */
            if (trunk && tile->mesh) {
                dio_out_tile_read_back(tile, tiling);
                g_clear_pointer(&tile->cargo, dio_cargo_free);
            }
        }
        if (!trunk)
            return tiles;

        g_autofree char *name = g_strdup_printf("1-%u", n_trunks);
        tiles = dio_tiling_add_coarser(tiling, trunk->lod, trunk->level, name, tiles, &lacks);
        end = trunk->first;
    }
}

/* Makes the levels above the finished @blocks, and the text of the tileset. */
static gboolean complete(Writer *self, const GPtrArray *blocks, GError **error)
{
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GChecksum) digest =
        dio_tiling_start_digest(&(DioTiling){self->conversion, &self->frame});
    DioStore *store = self->ending->store;

    for (guint i = 0; i < blocks->len; i++) {
        const DioShelved *block = blocks->pdata[i];

        list_lines(self, block);
        g_hash_table_add(kept, block->folder);
        g_checksum_update(digest, (const guchar *) block->folder, -1);
    }
    for (guint i = 0; i < self->trunks->len; i++)
        dio_branch_digest(g_array_index(self->trunks, DioTileTrunk, i).lod, store, digest);
    if (blocks->len == 0)
        return refuse_emptiness(self, error);

    g_autofree char *key = dio_store_make_key("top", digest);
    g_autoptr(DioShelf) shelf = dio_shelf_new(store, key, error);
    if (!shelf)
        return FALSE;

    const DioTiling tiling = {self->conversion, &self->frame, shelf};
    GPtrArray *tiles = list_tops(self, &tiling, blocks);
    const gboolean needs_top = tiles->len > 1 || (tiles->len > 0 && self->trunks->len > 0);
    g_autoptr(DioOutTile) root = dio_out_tile_crown(&tiling, self->root, "0", tiles);
    g_autoptr(DioShelved) top = needs_top ? shelve(&tiling, NULL, FALSE) : NULL;
    if (!dio_conversion_goes_on(self->conversion, error))
        return FALSE;
    if (!root)
        return refuse_emptiness(self, error);

    g_autofree char *name = g_path_get_basename(dio_store_get_path(store));
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    g_autofree char *prefix = g_strconcat(escaped, "/", top ? top->folder : "", "/", NULL);
    self->ending->json = dio_out_tile_to_json(root, prefix, &self->frame);
    if (top)
        g_hash_table_add(kept, top->folder);
    dio_store_mark(store, kept, is_used, self->conversion);
    return TRUE;
}

static gboolean refuse_changes(const Ending *self, GError **error)
{
    return dio_fail(error, DIO_ERROR_REFUSED,
                    _("%s: files changed during the conversion; run it again to finish"),
                    self->path);
}

/* Under the lock, so that no other process removes a block meanwhile. */
static gboolean complete_if_last(Writer *self, gboolean is_alone, GError **error)
{
    g_autoptr(GPtrArray) done = g_ptr_array_new_with_free_func((GDestroyNotify) dio_shelved_free);

    dio_store_look(self->ending->store);
    for (guint i = 0; i < self->blocks->len && done->len == i; i++) {
        DioShelved *shelved = dio_store_find(self->ending->store, get_block(self, i)->key);

        if (shelved)
            g_ptr_array_add(done, shelved);
    }
    if (done->len == self->blocks->len)
        return complete(self, done, error);
    if (is_alone)
        return refuse_changes(self->ending, error);
    dio_output_advise(self->output,
                      _("This part is done. The last part to end writes the tileset."));
    return TRUE;
}

static gboolean commit(gpointer data, GCancellable *cancellable, GError **error)
{
    Ending *self = data;

    self->is_accepted = TRUE;
    if (!self->json)
        return TRUE;
    if (!dio_store_lock(self->store, cancellable, error))
        return FALSE;

    const gboolean is_written =
        (dio_store_is_as_marked(self->store) || refuse_changes(self, error)) &&
        dio_file_replace(self->path, g_bytes_get_data(self->json, NULL),
                         g_bytes_get_size(self->json), error);
    if (is_written)
        dio_store_sweep(self->store);
    dio_store_unlock(self->store);
    return is_written;
}

static void take_back(Ending *self)
{
    dio_store_lock(self->store, NULL, NULL);

    /* Another process may have put these blocks to use. */
    g_autofree char *stamp = dio_file_stamp(self->path);
    if (g_str_equal(stamp, self->stamp))
        dio_store_undo(self->store);
}

static void ending_free(gpointer data, gboolean is_refused)
{
    Ending *self = data;

    if (is_refused && !self->is_accepted)
        take_back(self);
    dio_store_free(self->store);
    g_clear_pointer(&self->json, g_bytes_unref);
    g_free(self->path);
    g_free(self->stamp);
    g_free(self);
}

static Ending *start_ending(DioOutput *output)
{
    g_autofree char *base = output->scene->file ? g_path_get_dirname(output->scene->file) : NULL;
    Ending *self = g_new(Ending, 1);

    *self = (Ending){dio_store_new(output->path, base), g_strdup(output->path), NULL,
                     dio_file_stamp(output->path)};
    output->ending = (DioOutputEnding){commit, ending_free, self, .has_main_file = TRUE};
    return self;
}

gboolean dio_export_tileset(DioOutput *output, GError **error)
{
    DioConversion *conversion = output->conversion;
    guint part, n_parts;
    g_auto(Writer) self = {output, conversion, .ending = start_ending(output),
                           .root = dio_conversion_get_root(conversion), .forks = g_ptr_array_new()};
    if (!dio_export_options_get_part(output->options, &part, &n_parts, error))
        return FALSE;
    if (!dio_tile_frame_init(&self.frame, output->scene, error)) {
        g_prefix_error(error, "%s: ", output->path);
        return FALSE;
    }
    if (self.frame.place && dio_place_get_caveat(self.frame.place))
        dio_output_advise(output, dio_place_get_caveat(self.frame.place));

    dio_output_lose_spare(output);
    dio_conversion_note_tile(conversion, output->scene);
    self.root->share = 0;
    self.blocks = dio_tiling_list_blocks(&(DioTiling){conversion, &self.frame}, self.ending->store,
                                         self.root, &self.trunks);
    if (!dio_conversion_goes_on(conversion, error) ||
        !dio_conversion_may_replace(conversion, output->path, error))
        return FALSE;
    convert_share(&self, part, n_parts);
    if (!dio_conversion_goes_on(conversion, error) ||
        !dio_conversion_may_replace(conversion, output->path, error) ||
        !dio_store_lock(self.ending->store, output->cancellable, error))
        return FALSE;

    const gboolean is_done = complete_if_last(&self, n_parts == 1, error);
    dio_store_unlock(self.ending->store);
    dio_conversion_advance(conversion, is_done ? CROWN_SHARE : 0);
    return is_done;
}
