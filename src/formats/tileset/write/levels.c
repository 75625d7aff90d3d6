/* Levels of detail, and the files that they page, as tiles that replace one another. */
#include "formats/stream/levels.h"
#include "core/error.h"
#include "formats/export/bake/bake.h"
#include "formats/tileset/write/recipe.h"
#include "formats/tileset/write/tile.h"

#include <glib/gi18n-lib.h>
#include <stdatomic.h>

/* One level on the way down. */
typedef struct {
    const DioTiling *tiling;
    const char *name;
    guint steps;         /* from the coarsest */
    atomic_bool *lacks;  /* set if one of its files cannot be read */
    GPtrArray **results; /* for each of its forks */
    gboolean is_lone;    /* there is only one, which takes its name */
} Descent;

typedef struct {
    const DioTiling *tiling;
    const DioBake *bake;
    DioCargo *cargo;
} Gathering;

static gboolean add_instance(gpointer data, const DioBakedNode *node, const DioMat4 *world,
                             GError **error)
{
    const Gathering *self = data;
    const DioBakedMesh *mesh = self->bake->meshes->pdata[node->mesh];
    const DioTileFrame *frame = self->tiling->frame;

    for (const DioBakedPiece *piece = mesh->pieces; piece < mesh->pieces + mesh->n_pieces;
         piece++) {
        const DioPatch patch = {*piece, self->bake->palette.finishes->pdata[piece->finish], *world};

        if (!dio_tile_frame_place(frame, dio_cargo_add(self->cargo, &patch)))
            return dio_fail(error, DIO_ERROR_VALUE, _("%s: a part of the scene lies outside “%s”"),
                            self->bake->output->path, dio_place_get_name(frame->place));
    }
    return TRUE;
}

static void gather(const DioTiling *self, DioBranch *branch, DioCargo *cargo)
{
    g_autoptr(GError) error = NULL;
    DioBake *bake = dio_bake_new_for_branch(branch, DIO_BAKE_LOOKS, &error);

    dio_cargo_keep(cargo, dio_branch_ref(branch), (GDestroyNotify) dio_branch_unref);
    if (bake)
        dio_cargo_keep(cargo, bake, (GDestroyNotify) dio_bake_free);
    if (!bake || !dio_bake_for_each_instance(bake, G_MAXUINT64, add_instance,
                                             &(Gathering){self, bake, cargo}, &error)) {
        dio_conversion_fail(self->conversion, error);
    } else if (self->shelf) {
        g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);

        dio_bake_list_lines(bake, lines);
        dio_shelf_note_lines(self->shelf, lines);
    }
}

DioCargo *dio_tiling_gather(const DioTiling *self, DioBranch *branch)
{
    DioCargo *cargo = dio_cargo_new();
    g_autoptr(GPtrArray) forks = dio_branch_list_forks(branch);

    if (forks->len == 0 || forks->pdata[0] != branch)
        gather(self, branch, cargo);
    return cargo;
}

/* Adds what the @branches show to @cargo. Returns their forks. */
static GPtrArray *gather_all(const DioTiling *self, const GPtrArray *branches, DioCargo *cargo)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify) dio_branch_unref);

    for (guint i = 0; i < branches->len; i++) {
        GPtrArray *forks = dio_branch_list_forks(branches->pdata[i]);

        if (forks->len == 0 || forks->pdata[0] != branches->pdata[i])
            gather(self, branches->pdata[i], cargo);
        g_ptr_array_extend_and_steal(all, forks);
    }
    return all;
}

/* Returns the root of its file, or nothing, in an array that owns it. */
static GPtrArray *read_proxy(const DioTiling *self, DioBranch *proxy)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *roots = g_ptr_array_new_with_free_func((GDestroyNotify) dio_branch_unref);

    dio_shelf_note_source(self->shelf, ((const DioProxy *) proxy->node)->file);

    DioBranch *root = dio_branch_read(proxy, lines);
    dio_shelf_note_lines(self->shelf, lines);
    if (root) {
        dio_shelf_note_needs(self->shelf, root->scene);
        g_ptr_array_add(roots, root);
    }
    return roots;
}

/* A level that another replaces is one tile, so what forks in it counts as it is from afar. */
static void gather_coarsest(const DioTiling *self, const GPtrArray *branches, DioCargo *cargo)
{
    g_autoptr(GPtrArray) forks = gather_all(self, branches, cargo);

    for (guint i = 0; i < forks->len && dio_conversion_goes_on(self->conversion, NULL); i++) {
        DioBranch *fork = forks->pdata[i];

        if (dio_node_is_waiting(fork->node)) {
            g_autoptr(GPtrArray) roots = read_proxy(self, fork);
            gather_coarsest(self, roots, cargo);
            continue;
        }

        g_autoptr(GPtrArray) children = dio_branch_list_children(fork);
        g_autoptr(GArray) measures = dio_lod_list_levels((const DioLod *) fork->node);
        const guint before = cargo->patches->len;
        for (guint j = 0; j < measures->len && cargo->patches->len == before; j++) {
            g_autoptr(GPtrArray) level =
                dio_branch_list_level(fork, children, g_array_index(measures, double, j));
            gather_coarsest(self, level, cargo);
        }
    }
}

static GPtrArray *convert_fork(const Descent *self, DioBranch *fork);

static void convert_one(DioBranch *fork, guint index, gpointer data)
{
    Descent own = *(const Descent *) data;
    g_autofree char *name = own.is_lone ? NULL : dio_out_tile_name_child(own.name, index);

    own.name = name ? name : own.name;
    own.results[index] = convert_fork(&own, fork);
}

/* A level that nothing replaces: a leaf of what it shows itself, beside the tiles of its forks. */
static GPtrArray *convert_finest(const Descent *self, DioBranch *above, const GPtrArray *branches)
{
    g_autoptr(DioCargo) cargo = dio_cargo_new();
    g_autoptr(GPtrArray) forks = gather_all(self->tiling, branches, cargo);
    DioOutTile *leaf = dio_out_tile_divide(self->tiling, above, self->name, cargo, 0);
    g_autofree GPtrArray **results = g_new0(GPtrArray *, forks->len + 1);
    GPtrArray *tiles = dio_out_tiles_new();
    Descent inner = *self;

    g_clear_pointer(&cargo, dio_cargo_free);
    if (leaf)
        g_ptr_array_add(tiles, leaf);
    /* The names below a leaf that was cut end in 0 to 3. */
    g_autofree char *apart = leaf ? dio_out_tile_name_child(self->name, 9) : NULL;
    inner.name = apart ? apart : self->name;
    inner.results = results;
    inner.is_lone = forks->len == 1;
    if (forks->len > 0)
        dio_branch_for_each(above, forks, convert_one, &inner);
    for (guint i = 0; i < forks->len; i++)
        if (results[i])
            g_ptr_array_extend_and_steal(tiles, results[i]);
    return tiles;
}

/* Of level @index of a LOD whose first has @name. */
static char *name_level(const char *name, guint index)
{
    char *own = g_strdup(name);

    for (guint i = 0; i < index; i++) {
        g_autofree char *above = own;
        own = dio_out_tile_name_child(above, 0);
    }
    return own;
}

static void lose_finer_levels(const DioTiling *self)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(lines,
                    g_strdup_printf(_("The levels finer than %d are left out"),
                                    dio_conversion_get_output(self->conversion)->options->level));
    dio_conversion_lose(self->conversion, lines->pdata[0]);
    dio_shelf_note_lines(self->shelf, lines);
}

GPtrArray *dio_tiling_add_coarser(const DioTiling *self, DioBranch *lod, guint last,
                                  const char *name, GPtrArray *tiles, gboolean *lacks)
{
    g_autoptr(GPtrArray) children = dio_branch_list_children(lod);
    g_autoptr(GArray) measures = dio_lod_list_levels((const DioLod *) lod->node);
    const double *at = (const double *) measures->data;

    if (last + 1 < measures->len)
        lose_finer_levels(self);
    /* What is missing has a coarser level stand in, but not what is cropped away. */
    if (tiles->len == 0 && lod->crops && !*lacks)
        return tiles;
    for (guint i = last; i-- > 0;) {
        g_autoptr(GPtrArray) level = dio_branch_list_level(lod, children, at[i]);
        g_autoptr(DioCargo) cargo = dio_cargo_new();

        gather_coarsest(self, level, cargo);
        /* A viewer would show a hole for an empty level. */
        if (dio_cargo_is_empty(cargo))
            continue;
        if (*lacks && dio_lod_replaces((const DioLod *) lod->node, at[i], at[last]))
            g_ptr_array_set_size(tiles, 0);
        *lacks = FALSE;

        g_autofree char *own = name_level(name, i);
        DioOutTile *tile = dio_out_tile_new(self, lod, own, cargo, tiles);
        tiles = dio_out_tiles_new();
        if (tile)
            g_ptr_array_add(tiles, tile);
    }
    *lacks &= !(last > 0 && lod->crops);
    return tiles;
}

static GPtrArray *convert_lod(const Descent *self, DioBranch *lod)
{
    const gint32 wanted = dio_conversion_get_output(self->tiling->conversion)->options->level;
    g_autoptr(GPtrArray) children = dio_branch_list_children(lod);
    g_autoptr(GArray) measures = dio_lod_list_levels((const DioLod *) lod->node);
    const guint last = dio_choose_level(wanted, self->steps, measures->len);
    GPtrArray *tiles = dio_out_tiles_new();
    atomic_bool lacks = FALSE;

    /* The level that is asked for may be empty here, and a finer one then stands for it. */
    for (guint i = last; i < measures->len && tiles->len == 0 && !lacks; i++) {
        g_autoptr(GPtrArray) level =
            dio_branch_list_level(lod, children, g_array_index(measures, double, i));
        g_autofree char *name = name_level(self->name, i);
        const Descent inner = {self->tiling, name, self->steps + i, &lacks};

        g_ptr_array_extend_and_steal(tiles, convert_finest(&inner, lod, level));
    }

    gboolean has_hole = lacks;
    tiles = dio_tiling_add_coarser(self->tiling, lod, last, self->name, tiles, &has_hole);
    if (has_hole)
        *self->lacks = TRUE;
    return tiles;
}

static GPtrArray *convert_fork(const Descent *self, DioBranch *fork)
{
    if (!dio_node_is_waiting(fork->node))
        return convert_lod(self, fork);

    g_autoptr(GPtrArray) roots = read_proxy(self->tiling, fork);
    if (roots->len > 0)
        return convert_finest(self, roots->pdata[0], roots);
    *self->lacks = TRUE;
    return dio_out_tiles_new();
}

GPtrArray *dio_tiling_convert(const DioTiling *self, DioBranch *fork, const char *name, guint steps,
                              gboolean *lacks)
{
    atomic_bool own = FALSE;
    GPtrArray *tiles = convert_fork(&(Descent){self, name, steps, &own}, fork);

    *lacks = own;
    return tiles;
}
