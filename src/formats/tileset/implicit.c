/* Implicit tiling. A piece is a few levels within one subtree. */
#include "formats/tileset/levels.h"
#include "formats/tileset/subtree.h"

#include <glib/gi18n-lib.h>

#define MAX_LEVELS 32
/* Of the number of a tile within a subtree. */
#define MAX_BITS 48
/* Tiles or subtrees that a subtree may declare with one word, and no bit for each. */
#define MAX_CONSTANT 400000
/* A piece has about 2 to the power of this many tiles in its last level. */
#define PIECE_BITS 6

typedef struct {
    DioTileReader *reader;
    const DioTileIndex *index;
    const DioTileEntry *entry;
    const DioImplicitTree *tiling;
    const DioSubtree *subtree;
    guint32 first_level; /* the subtree's */
    guint32 last_level;  /* where tiles are left to other pieces */
} Piece;

static const char *const variables[] = {"{level}", "{x}", "{y}", "{z}"};

static char *expand(const char *template, const DioTileCell *cell)
{
    GString *uri = g_string_new(template);

    for (gsize i = 0; i < G_N_ELEMENTS(variables); i++) {
        char number[16];

        g_snprintf(number, sizeof number, "%u", i == 0 ? cell->level : cell->at[i - 1]);
        g_string_replace(uri, variables[i], number, 0);
    }
    return g_string_free(uri, FALSE);
}

/* How many tiles the first @levels of a tree have. */
static guint64 count_tiles(const DioImplicitTree *tiling, guint32 levels)
{
    return (((guint64) 1 << (tiling->n_axes * levels)) - 1) / ((1u << tiling->n_axes) - 1);
}

/* Its place in Morton order, among those of its level in the subtree. */
static guint64 find_place(const Piece *self, const DioTileCell *cell)
{
    const guint n_axes = self->tiling->n_axes;
    guint64 place = 0;

    for (guint bit = 0; bit < cell->level - self->first_level; bit++)
        for (guint axis = 0; axis < n_axes; axis++)
            place |= (guint64) ((cell->at[axis] >> bit) & 1) << (bit * n_axes + axis);
    return place;
}

static DioNode *build(const Piece *self, DioTileCell cell, DioTilePart part)
{
    const DioImplicitTree *tiling = self->tiling;
    const DioTileEntry *entry = self->entry;
    const DioSubtree *subtree = self->subtree;
    const guint32 depth = cell.level - self->first_level;
    const gboolean is_outside = depth == tiling->subtree_levels;
    const guint64 bit = find_place(self, &cell) + (is_outside ? 0 : count_tiles(tiling, depth));

    if (!dio_availability_has(is_outside ? &subtree->subtrees : &subtree->tiles, bit))
        return NULL;

    const DioTileVolume volume = dio_tile_volume_divide(&tiling->volume, &cell, tiling->n_axes);
    const gboolean is_last = cell.level + 1 == tiling->levels;
    DioTileLevel level = {self->reader, self->index, part,
                          .error = ldexp(entry->error, -(int) cell.level)};
    if (!dio_tile_level_begin(&level, dio_tile_volume_get_bound(&volume), entry->is_region,
                              entry->line))
        return NULL;
    if (is_outside || (cell.level == self->last_level && !is_last))
        return dio_tile_level_defer(&level, part.at, cell);

    for (guint32 i = 0; i < MIN(entry->n_uris, subtree->contents->len); i++) {
        if (!dio_availability_has(&g_array_index(subtree->contents, DioAvailability, i), bit))
            continue;

        g_autofree char *uri = expand(self->index->uris->pdata[entry->first_uri + i], &cell);
        dio_tile_level_add_content(&level, uri, entry->first_uri + i);
    }
    part = dio_tile_level_hand_down(&level);
    for (guint corner = 0; !is_last && corner < 1u << tiling->n_axes; corner++) {
        DioTileCell child = {cell.level + 1};

        for (guint axis = 0; axis < 3; axis++)
            child.at[axis] = cell.at[axis] << 1 | ((corner >> axis) & 1);
        dio_tile_level_add_child(&level, build(self, child, part));
    }
    return dio_tile_level_end(&level);
}

/* Otherwise one small file could stand for billions of subtrees. */
static gboolean names_each_apart(const DioTileReader *reader, const DioImplicitTree *tiling)
{
    g_autofree char *path = dio_tile_resolve(reader->reading->source, tiling->subtrees);

    for (guint i = 0; path && i <= MIN(tiling->n_axes, 3); i++)
        if (!strstr(path, variables[i]))
            return FALSE;
    return TRUE;
}

static gboolean check_tiling(const Piece *self, GError **error)
{
    const DioImplicitTree *tiling = self->tiling;
    const DioTileCell *cell = &self->reader->part.cell;
    const char *path = self->reader->path;
    const guint line = self->entry->line;

    if (tiling->n_axes == 0 || tiling->subtree_levels == 0 || tiling->levels == 0 ||
        !tiling->subtrees || tiling->volume.kind < DIO_VOLUME_REGION ||
        (tiling->levels > tiling->subtree_levels && !names_each_apart(self->reader, tiling)))
        return dio_fail(error, DIO_ERROR_SYNTAX,
                        _("%s:%u: implicit tiling needs a box or a region, a scheme, counts of "
                          "levels, and a name of its own for each subtree"),
                        path, line);
    if (tiling->levels > MAX_LEVELS || tiling->subtree_levels > MAX_BITS / tiling->n_axes)
        return dio_fail(error, DIO_ERROR_LIMIT,
                        _("%s:%u: its implicit tree has more than %d levels, or more than %u in a "
                          "subtree"),
                        path, line, MAX_LEVELS, MAX_BITS / tiling->n_axes);
    if (cell->level >= tiling->levels || (cell->at[0] | cell->at[1] | cell->at[2]) >> cell->level)
        return dio_tile_fail_part(self->reader, error);
    return TRUE;
}

static gboolean check_subtree(const Piece *self, const char *path, GError **error)
{
    const DioImplicitTree *tiling = self->tiling;
    const DioSubtree *subtree = self->subtree;
    const guint32 levels_left = tiling->levels - self->first_level;
    const guint64 n_tiles = count_tiles(tiling, MIN(tiling->subtree_levels, levels_left));
    const guint64 n_subtrees = levels_left > tiling->subtree_levels
                                   ? (guint64) 1 << (tiling->n_axes * tiling->subtree_levels)
                                   : 0;
    gboolean is_whole = dio_availability_covers(&subtree->tiles, n_tiles) &&
                        dio_availability_covers(&subtree->subtrees, n_subtrees);

    for (guint i = 0; i < subtree->contents->len; i++)
        is_whole &=
            dio_availability_covers(&g_array_index(subtree->contents, DioAvailability, i), n_tiles);
    if (!is_whole)
        return dio_fail(error, DIO_ERROR_SYNTAX,
                        _("%s: it has too few bits for %u levels of tiles"), path,
                        tiling->subtree_levels);
    if (subtree->tiles.constant &&
        n_tiles + (subtree->subtrees.constant ? n_subtrees : 0) > MAX_CONSTANT)
        return dio_fail(error, DIO_ERROR_LIMIT,
                        _("%s: it declares more than %d tiles without listing them"), path,
                        MAX_CONSTANT);
    return TRUE;
}

gboolean dio_tile_read_implicit(DioTileReader *self, const DioTileIndex *index, DioNode **out,
                                GError **error)
{
    const DioTileEntry *entry = dio_tile_index_at(index, self->part.at);
    const DioImplicitTree *tiling = &g_array_index(index->tilings, DioImplicitTree, entry->tiling);
    const DioTileCell cell = self->part.cell;
    Piece piece = {self, index, entry, tiling};

    if (!check_tiling(&piece, error))
        return FALSE;

    const guint32 depth = cell.level % tiling->subtree_levels;
    const DioTileCell top = {cell.level - depth,
                             {cell.at[0] >> depth, cell.at[1] >> depth, cell.at[2] >> depth}};
    g_autofree char *uri = expand(tiling->subtrees, &top);
    g_autofree char *path = dio_tile_find(self, uri);
    if (!path)
        return TRUE;

    g_autoptr(DioSubtree) subtree = dio_subtree_get(self, path, error);
    piece.subtree = subtree;
    piece.first_level = top.level;
    piece.last_level = cell.level + PIECE_BITS / tiling->n_axes + 1;
    if (!subtree || !check_subtree(&piece, path, error))
        return FALSE;
    *out = build(&piece, cell, self->part);
    return TRUE;
}
