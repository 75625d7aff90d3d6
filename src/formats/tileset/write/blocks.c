#include "formats/tileset/write/blocks.h"

#include "config.h"
#include "formats/export/picture.h"
#include "formats/tileset/write/recipe.h"

/* Raise it when the same sources come to give other tiles. */
#define RECIPE "1"
/* More LODs than this that page nothing, such as the trees of a wood, would be too many tiles. */
#define MAX_PLAIN_LODS 256

typedef struct {
    const DioTiling *tiling;
    const DioStore *store;
    GArray *blocks;
} Listing;

static void clear_block(gpointer data)
{
    DioTileBlock *self = data;

    dio_cargo_free(self->cargo);
    dio_branch_unref(self->branch);
    g_free(self->key);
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
    dio_branch_digest(branch, self->store, digest);

    const DioTileBlock block = {dio_branch_ref(branch), cargo, dio_store_make_key(label, digest)};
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
static void list_blocks(Listing *self, DioBranch *branch, gboolean is_alone, gboolean keeps_levels)
{
    keeps_levels = keeps_levels && !(is_alone && has_too_many_levels(branch));
    dio_conversion_fork_levels(self->tiling->conversion, keeps_levels);

    g_autoptr(DioCargo) cargo = dio_tiling_gather(self->tiling, branch);
    g_autoptr(GPtrArray) forks = dio_branch_list_forks(branch);
    g_autoptr(GPtrArray) inner = is_alone && forks->len == 1 ? look_into(forks->pdata[0]) : NULL;

    if (!dio_cargo_is_empty(cargo))
        add_block(self, branch, g_steal_pointer(&cargo), keeps_levels);
    for (guint i = 0; inner && i < inner->len; i++)
        list_blocks(self, inner->pdata[i], inner->len == 1, keeps_levels);
    for (guint i = 0; !inner && i < forks->len; i++)
        add_block(self, forks->pdata[i], NULL, keeps_levels);
}

GArray *dio_tiling_list_blocks(const DioTiling *self, const DioStore *store, DioBranch *root)
{
    Listing listing = {self, store, g_array_new(FALSE, FALSE, sizeof(DioTileBlock))};

    g_array_set_clear_func(listing.blocks, clear_block);
    dio_conversion_fork_levels(self->conversion, TRUE);
    list_blocks(&listing, root, TRUE, TRUE);
    return listing.blocks;
}
