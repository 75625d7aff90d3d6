#include "formats/tileset/write/blocks.h"

#include "config.h"
#include "formats/export/picture.h"
#include "formats/stream/levels.h"
#include "formats/tileset/write/recipe.h"

/* Raise it when the same sources come to give other tiles. */
#define RECIPE "2"
/* More LODs than this that page nothing, such as the trees of a wood, would be too many tiles. */
#define MAX_PLAIN_LODS 256

typedef struct {
    const DioTiling *tiling;
    const DioStore *store;
    GArray *blocks, *trunks;
    guint steps;
} Listing;

static void clear_block(gpointer data)
{
    DioTileBlock *self = data;

    dio_cargo_free(self->cargo);
    dio_branch_unref(self->branch);
    g_free(self->key);
}

static void clear_trunk(gpointer data)
{
    dio_branch_unref(((DioTileTrunk *) data)->lod);
}

GChecksum *dio_tiling_start_digest(const DioTiling *self)
{
    const DioOutput *output = dio_conversion_get_output(self->conversion);
    const DioScene *scene = output->scene;
    const DioContext *context = dio_scene_get_context(scene);
    const DioVec3 at = dio_mat4_column(&self->frame->to_earth, 3);
    /* Rounded, as machines may differ in the last digits. */
    g_autofree char *text =
        g_strdup_printf(RECIPE " " DIO_VERSION " %d %.0f %.0f %.0f %s", output->options->level,
                        at.x, at.y, at.z, context->crs ? context->crs : "");
    const double numbers[] = {context->crs_origin.x, context->crs_origin.y, context->crs_origin.z,
                              dio_scene_get_graph(scene)->time};
    GChecksum *digest = g_checksum_new(G_CHECKSUM_MD5);

    g_checksum_update(digest, (const guchar *) text, -1);
    g_checksum_update(digest, (const guchar *) numbers, sizeof numbers);
    return digest;
}

static char *make_label(const Listing *self, const DioBranch *branch)
{
    const DioScene *scene = dio_object_get_scene(branch->node);
    const char *name = branch->node->object.name;

    if (dio_node_is_waiting(branch->node))
        return dio_picture_get_stem(((const DioProxy *) branch->node)->file);
    if (scene && scene != dio_conversion_get_output(self->tiling->conversion)->scene && scene->file)
        return dio_picture_get_stem(scene->file);
    return g_strdup(name ? name : "");
}

/* Takes @cargo. */
static void add_block(Listing *self, DioBranch *branch, DioCargo *cargo, gboolean keeps_levels)
{
    g_autoptr(GChecksum) digest = dio_tiling_start_digest(self->tiling);
    g_autofree char *label = make_label(self, branch);

    g_checksum_update(digest, (const guchar[]){cargo != NULL, keeps_levels}, 2);
    g_checksum_update(digest, (const guchar *) &self->steps, sizeof self->steps);
    dio_branch_digest(branch, self->store, digest);

    const DioTileBlock block = {dio_branch_ref(branch), cargo, dio_store_make_key(label, digest),
                                self->steps};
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

static void list_blocks(Listing *self, DioBranch *branch, gboolean is_alone, gboolean keeps_levels);

/* Lists the blocks of the level of a @lod that is taken. FALSE if it is better as one block. */
static gboolean look_into_lod(Listing *self, DioBranch *lod, gboolean keeps_levels)
{
    DioConversion *conversion = self->tiling->conversion;
    g_autoptr(GArray) measures = dio_lod_list_levels((const DioLod *) lod->node);

    if (measures->len == 0 || (measures->len > 1 && !(lod->node->traits & DIO_TRAIT_PAGED)))
        return FALSE;

    const guint n_trunks = self->trunks->len, first = self->blocks->len;
    const guint last = dio_choose_level(dio_conversion_get_output(conversion)->options->level,
                                        self->steps, measures->len);
    g_autoptr(GPtrArray) children = dio_branch_list_children(lod);
    g_autoptr(GPtrArray) level =
        dio_branch_list_level(lod, children, g_array_index(measures, double, last));
    guint n_forks = 0;

    if (last > 0)
        g_array_append_vals(self->trunks, &(DioTileTrunk){dio_branch_ref(lod), last, first}, 1);
    self->steps += last;
    for (guint i = 0; i < level->len; i++)
        list_blocks(self, level->pdata[i], level->len == 1, keeps_levels);
    self->steps -= last;
    for (guint i = first; i < self->blocks->len; i++)
        n_forks += !g_array_index(self->blocks, DioTileBlock, i).cargo;
    if (measures->len == 1 || n_forks > 1)
        return TRUE;
    g_array_set_size(self->blocks, first);
    g_array_set_size(self->trunks, n_trunks);
    dio_conversion_fork_levels(conversion, keeps_levels);
    return FALSE;
}

/* The same for any @fork. */
static gboolean look_into(Listing *self, DioBranch *fork, gboolean keeps_levels)
{
    if (!dio_node_is_waiting(fork->node))
        return look_into_lod(self, fork, keeps_levels);

    g_autoptr(DioBranch) root = dio_branch_read(fork, NULL);
    if (root)
        list_blocks(self, root, TRUE, keeps_levels);
    return root != NULL;
}

/* One for each fork, and one for the rest. A lone fork may well hold many, so it is looked into. */
static void list_blocks(Listing *self, DioBranch *branch, gboolean is_alone, gboolean keeps_levels)
{
    keeps_levels = keeps_levels && !(is_alone && has_too_many_levels(branch));
    dio_conversion_fork_levels(self->tiling->conversion, keeps_levels);

    g_autoptr(DioCargo) cargo = dio_tiling_gather(self->tiling, branch);
    g_autoptr(GPtrArray) forks = dio_branch_list_forks(branch);

    if (!dio_cargo_is_empty(cargo))
        add_block(self, branch, g_steal_pointer(&cargo), keeps_levels);
    if (is_alone && forks->len == 1 && look_into(self, forks->pdata[0], keeps_levels))
        return;
    for (guint i = 0; i < forks->len; i++)
        add_block(self, forks->pdata[i], NULL, keeps_levels);
}

GArray *dio_tiling_list_blocks(const DioTiling *self, const DioStore *store, DioBranch *root,
                               GArray **trunks)
{
    Listing listing = {self, store, g_array_new(FALSE, FALSE, sizeof(DioTileBlock)),
                       *trunks = g_array_new(FALSE, FALSE, sizeof(DioTileTrunk))};

    g_array_set_clear_func(listing.blocks, clear_block);
    g_array_set_clear_func(listing.trunks, clear_trunk);
    dio_conversion_fork_levels(self->conversion, TRUE);
    list_blocks(&listing, root, TRUE, TRUE);
    return listing.blocks;
}
