/* The tiles that a tileset spells out. */
#include "formats/tileset/levels.h"

#include <glib/gi18n-lib.h>

/* How far from the root's volume, in metres, its transform may put the origin of the world. */
#define MAX_ORIGIN_DISTANCE 1e4

typedef struct {
    DioTileReader *reader;
    const DioTileIndex *index;
    guint last_depth; /* where tiles with children are left to other pieces */
} Piece;

/* As many whole levels as fit, and at least one. */
static guint find_last_depth(const DioTileIndex *index, guint32 top)
{
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(guint32));
    guint depth = 0;

    if (dio_tile_index_at(index, top)->end - top <= DIO_TILES_IN_PIECE)
        return G_MAXUINT;
    g_array_append_val(tiles, top);
    for (guint next = 0;; depth++) {
        for (const guint end = tiles->len; next < end; next++) {
            const guint32 tile = g_array_index(tiles, guint32, next);

            for (guint32 child = tile + 1; child < dio_tile_index_at(index, tile)->end;
                 child = dio_tile_index_at(index, child)->end) {
                if (tiles->len == DIO_TILES_IN_PIECE)
                    return MAX(depth, 1);
                g_array_append_val(tiles, child);
            }
        }
    }
}

static const DioMat4 *get_matrix(const DioTileIndex *index, guint32 tile)
{
    const guint32 matrix = dio_tile_index_at(index, tile)->matrix;
    return matrix == DIO_TILE_NONE ? &dio_mat4_identity
                                   : &g_array_index(index->matrices, DioMat4, matrix);
}

static DioTilePart enter(const DioTileIndex *index, guint32 tile, DioTilePart part)
{
    const DioTileEntry *entry = dio_tile_index_at(index, tile);

    if (entry->matrix != DIO_TILE_NONE)
        dio_mat4_multiply(&part.frame, get_matrix(index, tile), &part.frame);
    if (!(dio_mat4_max_scale(&part.frame) < DIO_TILE_MAX_NUMBER)) {
        part.frame = dio_mat4_identity;
        part.is_adrift = TRUE;
    }
    if (entry->refine != DIO_REFINE_INHERIT)
        part.adds = entry->refine == DIO_REFINE_ADD;
    return part;
}

/* Such a tile often claims the whole Earth, and says nothing that its child does not. */
static gboolean only_wraps(const DioTileIndex *index, guint32 tile)
{
    const DioTileEntry *entry = dio_tile_index_at(index, tile);

    return entry->n_uris == 0 && entry->tiling == DIO_TILE_NONE && entry->end > tile + 1 &&
           dio_tile_index_at(index, tile + 1)->end == entry->end;
}

static DioNode *build(const Piece *self, guint32 tile, DioTilePart part, guint depth);

static DioNode *build_child(const Piece *self, guint32 tile, DioTilePart above, guint depth)
{
    return dio_tile_place(self->reader, build(self, tile, enter(self->index, tile, above), depth),
                          get_matrix(self->index, tile));
}

/* Without its own transform, which @part already has. */
static DioNode *build(const Piece *self, guint32 tile, DioTilePart part, guint depth)
{
    const DioTileIndex *index = self->index;
    const DioTileEntry *entry = dio_tile_index_at(index, tile);
    DioTileLevel level = {self->reader, index, part, .error = entry->error};

    if (only_wraps(index, tile))
        return build_child(self, tile + 1, part, depth + 1);
    if (g_cancellable_is_cancelled(self->reader->reading->cancellable) ||
        !dio_tile_level_begin(&level, entry->bound, entry->is_region, entry->line))
        return NULL;
    if (entry->tiling != DIO_TILE_NONE || (depth >= self->last_depth && entry->end > tile + 1))
        return dio_tile_level_defer(&level, tile, (DioTileCell){0});

    for (guint32 i = entry->first_uri; i < entry->first_uri + entry->n_uris; i++)
        dio_tile_level_add_content(&level, index->uris->pdata[i], i);
    part = dio_tile_level_hand_down(&level);
    for (guint32 child = tile + 1; child < entry->end; child = dio_tile_index_at(index, child)->end)
        dio_tile_level_add_child(&level, build_child(self, child, part, depth + 1));
    return dio_tile_level_end(&level);
}

/* Most writers put the origin of their source in the transform. @matrix is the root's. */
static void settle(DioTileReader *reader, const DioTileIndex *index, DioMat4 *matrix)
{
    DioMat4 frame = *matrix, to_world;
    guint32 top = 0;

    while (only_wraps(index, top))
        dio_mat4_multiply(&frame, get_matrix(index, ++top), &frame);

    const DioTileEntry *tile = dio_tile_index_at(index, top);
    const DioBound bound = tile->is_region ? tile->bound : dio_bound_transform(tile->bound, &frame);
    const DioVec3 origin = dio_mat4_column(&frame, 3);
    const DioVec3 middle =
        tile->is_region && top == 0 ? dio_tile_region_get_foot(&index->volume) : bound.center;

    if ((dio_vec3_distance(origin, bound.center) <= bound.radius + MAX_ORIGIN_DISTANCE &&
         dio_tile_settle(reader, origin, &to_world)) ||
        dio_tile_settle(reader, middle, &to_world))
        dio_mat4_multiply(&to_world, matrix, matrix);
}

gboolean dio_tile_read_explicit(DioTileReader *self, const DioTileIndex *index, DioNode **out,
                                GError **error)
{
    const gboolean is_whole = self->part.at == DIO_TILE_NONE;
    const guint32 top = is_whole ? 0 : self->part.at;
    const Piece piece = {self, index, find_last_depth(index, top)};
    DioMat4 matrix = is_whole ? *get_matrix(index, 0) : dio_mat4_identity;

    if (is_whole && index->has_metadata)
        dio_tile_notice(self, _("the metadata of tiles is not kept"));
    if (is_whole && index->has_request_volumes)
        dio_tile_notice(self, _("tiles show from outside their “viewerRequestVolume” too"));
    if (!self->reading->source->part)
        settle(self, index, &matrix);

    DioNode *node = build(&piece, top, is_whole ? enter(index, 0, self->part) : self->part, 0);
    *out = dio_tile_place(self, node, &matrix);
    return !g_cancellable_set_error_if_cancelled(self->reading->cancellable, error);
}
