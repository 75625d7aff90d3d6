/* A scene falls into blocks, which any process may convert. Whichever finds them all done makes the
 * levels above them, and the tileset. */
#include "formats/tileset/write/write.h"

#include "config.h"
#include "core/error.h"
#include "formats/export/picture.h"
#include "formats/files.h"
#include "formats/stream/usage.h"
#include "formats/tileset/write/recipe.h"
#include "formats/tileset/write/tile.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* Raise it when the same sources come to give other tiles. */
#define RECIPE "1"
/* More LODs than this that page nothing, such as the trees of a wood, would be too many tiles. */
#define MAX_PLAIN_LODS 256
#define CROWN_SHARE 0.03

typedef struct {
    DioBranch *branch;
    DioCargo *cargo; /* what the branch shows without its forks; NULL if it is a fork */
    char *key;
} Block;

/* What is left to do when the files are made. */
typedef struct {
    DioStore *store;
    char *path;
    GBytes *json; /* NULL while blocks are missing */
    int lock;
    char *stamp;          /* of the tileset that was there at the start */
    gboolean is_accepted; /* so the blocks stay for another try, even if the tileset fails */
} Ending;

typedef struct {
    DioOutput *output;
    DioConversion *conversion;
    DioTileFrame frame;
    Ending *ending;
    DioBranch *root;
    GArray *blocks;
    GPtrArray *forks; /* the blocks that this process converts on every core */
} Writer;

static void clear_block(gpointer data)
{
    Block *self = data;

    dio_cargo_free(self->cargo);
    dio_branch_unref(self->branch);
    g_free(self->key);
}

static void clear_writer(Writer *self)
{
    g_ptr_array_unref(self->forks);
    g_array_unref(self->blocks);
    dio_branch_unref(self->root);
    dio_tile_frame_clear(&self->frame);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writer, clear_writer)

static Block *get_block(const Writer *self, guint index)
{
    return &g_array_index(self->blocks, Block, index);
}

/* Of what every block depends on. */
static GChecksum *start_digest(const Writer *self)
{
    const DioScene *scene = self->output->scene;
    const DioContext *context = dio_scene_get_context(scene);
    const DioVec3 at = dio_mat4_column(&self->frame.to_earth, 3);
    /* Rounded, as machines may differ in the last digits. */
    g_autofree char *text = g_strdup_printf(RECIPE " " DIO_VERSION " %d %.0f %.0f %.0f %s",
                                            self->output->options->level, at.x, at.y, at.z,
                                            context->crs ? context->crs : "");
    const double numbers[] = {context->crs_origin.x, context->crs_origin.y, context->crs_origin.z,
                              dio_scene_get_graph(scene)->time};
    GChecksum *digest = g_checksum_new(G_CHECKSUM_MD5);

    g_checksum_update(digest, (const guchar *) text, -1);
    g_checksum_update(digest, (const guchar *) numbers, sizeof numbers);
    return digest;
}

static char *make_label(const Writer *self, const DioBranch *branch)
{
    const DioScene *scene = dio_object_get_scene(branch->node);
    const char *name = branch->node->object.name;

    if (dio_node_is_waiting(branch->node))
        return dio_picture_get_stem(((const DioProxy *) branch->node)->file);
    if (scene && scene != self->output->scene && scene->file)
        return dio_picture_get_stem(scene->file);
    return g_strdup(name ? name : "");
}

/* Takes @cargo. */
static void add_block(Writer *self, DioBranch *branch, DioCargo *cargo, gboolean keeps_levels)
{
    g_autoptr(GChecksum) digest = start_digest(self);
    g_autofree char *label = make_label(self, branch);

    g_checksum_update(digest, (const guchar[]){cargo != NULL, keeps_levels}, 2);
    dio_branch_digest(branch, self->ending->store, digest);

    const Block block = {dio_branch_ref(branch), cargo, dio_store_make_key(label, digest)};
    g_array_append_val(self->blocks, block);
}

static gboolean has_too_many_levels(DioBranch *branch)
{
    g_autoptr(GPtrArray) forks = dio_branch_list_forks(branch);
    guint count = 0;

    for (guint i = 0; i < forks->len; i++)
        count += !(((DioBranch *) forks->pdata[i])->node->traits & DIO_TRAIT_PAGED);
    return count > MAX_PLAIN_LODS;
}

/* What a @fork always shows, if it is a file or has only one level; or else NULL. */
static GPtrArray *look_into(DioBranch *fork)
{
    if (dio_node_is_waiting(fork->node)) {
        GPtrArray *roots = g_ptr_array_new_with_free_func((GDestroyNotify) dio_branch_unref);
        DioBranch *root = dio_branch_read(fork, NULL);

        if (root)
            g_ptr_array_add(roots, root);
        return roots;
    }

    const DioLod *lod = (const DioLod *) fork->node;
    g_autoptr(GArray) measures = dio_lod_list_levels(lod);
    GPtrArray *children = measures->len == 1 ? dio_branch_list_children(fork) : NULL;

    for (guint i = children ? children->len : 0; i-- > 0;)
        if (!dio_lod_wants(lod, ((DioBranch *) children->pdata[i])->index,
                           g_array_index(measures, double, 0)))
            g_ptr_array_remove_index(children, i);
    return children;
}

/* One for each fork, and one for the rest. A lone fork may well hold many, so it is looked into. */
static void list_blocks(Writer *self, DioBranch *branch, gboolean is_alone, gboolean keeps_levels)
{
    keeps_levels = keeps_levels && !(is_alone && has_too_many_levels(branch));
    dio_conversion_fork_levels(self->conversion, keeps_levels);

    g_autoptr(DioCargo) cargo =
        dio_tiling_gather(&(DioTiling){self->conversion, &self->frame}, branch);
    g_autoptr(GPtrArray) forks = dio_branch_list_forks(branch);
    g_autoptr(GPtrArray) inner = is_alone && forks->len == 1 ? look_into(forks->pdata[0]) : NULL;

    if (!dio_cargo_is_empty(cargo))
        add_block(self, branch, g_steal_pointer(&cargo), keeps_levels);
    for (guint i = 0; inner && i < inner->len; i++)
        list_blocks(self, inner->pdata[i], inner->len == 1, keeps_levels);
    for (guint i = 0; !inner && i < forks->len; i++)
        add_block(self, forks->pdata[i], NULL, keeps_levels);
}

/* Takes @tile, which may be NULL. Returns what is known of the finished folder. */
static DioShelved *shelve(const DioTiling *tiling, DioOutTile *tile)
{
    g_autoptr(DioShelved) shelved = g_new0(DioShelved, 1);
    g_autoptr(GError) error = NULL;

    if (tile && tile->children)
        dio_out_tile_set_apart(tile, tiling, "0");
    if (tile)
        *shelved = (DioShelved){NULL,      g_strdup(tile->uri), g_strdup(tile->mesh),
                                tile->box, tile->error,         tile->texel};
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
static gboolean convert_block(const Writer *self, const Block *block, double share)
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
    shelved =
        shelve(&tiling, block->cargo
                            ? dio_out_tile_divide(&tiling, block->branch, "0", block->cargo, share)
                            : dio_out_tile_crown(&tiling, block->branch, "0",
                                                 dio_tiling_convert(&tiling, block->branch, "1")));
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
        Block *block = get_block(self, i);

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

/* Makes the levels above the finished @blocks, and the text of the tileset. */
static gboolean complete(Writer *self, const GPtrArray *blocks, GError **error)
{
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GChecksum) digest = start_digest(self);
    g_autoptr(GPtrArray) tiles = dio_out_tiles_new();
    DioStore *store = self->ending->store;

    for (guint i = 0; i < blocks->len; i++) {
        const DioShelved *block = blocks->pdata[i];

        list_lines(self, block);
        g_hash_table_add(kept, block->folder);
        g_checksum_update(digest, (const guchar *) block->folder, -1);
        if (block->entry)
            g_ptr_array_add(tiles, stand_for(block));
    }
    if (tiles->len == 0)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("%s: the scene shows nothing, so there are no tiles to write"),
                        self->output->path);

    g_autofree char *key = dio_store_make_key("top", digest);
    g_autoptr(DioShelf) shelf = dio_shelf_new(store, key, error);
    if (!shelf)
        return FALSE;

    const DioTiling tiling = {self->conversion, &self->frame, shelf};
    const gboolean is_lone = tiles->len == 1;
    g_autoptr(DioOutTile) root =
        dio_out_tile_crown(&tiling, self->root, "0", g_steal_pointer(&tiles));
    g_autoptr(DioShelved) top = is_lone ? NULL : shelve(&tiling, NULL);
    if (!dio_conversion_goes_on(self->conversion, error))
        return FALSE;

    g_autofree char *name = g_path_get_basename(dio_store_get_path(store));
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    g_autofree char *prefix = g_strconcat(escaped, "/", top ? top->folder : "", "/", NULL);
    self->ending->json = dio_out_tile_to_json(root, prefix, &self->frame);
    if (top)
        g_hash_table_add(kept, top->folder);
    dio_store_mark(store, kept, is_used, self->conversion);
    return TRUE;
}

/* The lock stays until the tileset is in its place, so that no other process removes what it names.
 */
static gboolean complete_if_last(Writer *self, gboolean is_alone, GError **error)
{
    g_autoptr(GPtrArray) done = g_ptr_array_new_with_free_func((GDestroyNotify) dio_shelved_free);

    if (self->blocks->len > 0)
        self->ending->lock = dio_store_lock(self->ending->store);
    dio_store_look(self->ending->store);
    for (guint i = 0; i < self->blocks->len && done->len == i; i++) {
        DioShelved *shelved = dio_store_find(self->ending->store, get_block(self, i)->key);

        if (shelved)
            g_ptr_array_add(done, shelved);
    }
    if (done->len == self->blocks->len)
        return complete(self, done, error);
    if (is_alone)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("%s: files changed during the conversion; run it again to finish"),
                        self->output->path);
    dio_output_advise(self->output,
                      _("This part is done. The last part to end writes the tileset."));
    return TRUE;
}

static void unlock(Ending *self)
{
    if (self->lock >= 0)
        g_close(self->lock, NULL);
    self->lock = -1;
}

static gboolean commit(gpointer data, GCancellable *cancellable, GError **error)
{
    Ending *self = data;

    self->is_accepted = TRUE;
    if (!self->json)
        return TRUE;
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !dio_file_replace(self->path, g_bytes_get_data(self->json, NULL),
                          g_bytes_get_size(self->json), error))
        return FALSE;
    dio_store_sweep(self->store);
    unlock(self);
    return TRUE;
}

static void take_back(Ending *self)
{
    if (self->lock < 0)
        self->lock = dio_store_lock(self->store);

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
    unlock(self);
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

    *self = (Ending){dio_store_new(output->path, base), g_strdup(output->path), NULL, -1,
                     dio_file_stamp(output->path)};
    output->ending = (DioOutputEnding){commit, ending_free, self, .has_main_file = TRUE};
    return self;
}

gboolean dio_export_tileset(DioOutput *output, GError **error)
{
    DioConversion *conversion = output->conversion;
    guint part, n_parts;
    g_auto(Writer) self = {output,
                           conversion,
                           .ending = start_ending(output),
                           .root = dio_conversion_get_root(conversion),
                           .blocks = g_array_new(FALSE, FALSE, sizeof(Block)),
                           .forks = g_ptr_array_new()};
    g_array_set_clear_func(self.blocks, clear_block);
    if (!dio_export_options_get_part(output->options, &part, &n_parts, error))
        return FALSE;
    if (!dio_tile_frame_init(&self.frame, output->scene, error)) {
        g_prefix_error(error, "%s: ", output->path);
        return FALSE;
    }
    if (self.frame.place && dio_place_get_caveat(self.frame.place))
        dio_output_advise(output, dio_place_get_caveat(self.frame.place));

    dio_conversion_note_tile(conversion, output->scene);
    self.root->share = 0;
    dio_conversion_fork_levels(conversion, TRUE);
    list_blocks(&self, self.root, TRUE, TRUE);
    if (!dio_conversion_goes_on(conversion, error) ||
        !dio_conversion_may_replace(conversion, output->path, error))
        return FALSE;
    convert_share(&self, part, n_parts);
    if (!dio_conversion_goes_on(conversion, error) ||
        !dio_conversion_may_replace(conversion, output->path, error) ||
        !complete_if_last(&self, n_parts == 1, error))
        return FALSE;
    if (!self.ending->json)
        unlock(self.ending);
    dio_conversion_advance(conversion, CROWN_SHARE);
    return TRUE;
}
