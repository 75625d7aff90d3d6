#include "formats/tileset/tileset.h"

#include "formats/export/export.h"
#include "formats/tileset/levels.h"
#include "formats/tileset/write/write.h"
#include "scene/nodes/group.h"

#include <glib/gi18n-lib.h>

static gboolean read_tiles(DioTileReader *self, GBytes *bytes, DioNode **out, GError **error)
{
    const DioTilePart *part = &self->part;
    g_autoptr(DioTileIndex) index =
        dio_tile_index_get(self->reading->source, bytes, self->reading->cancellable, error);

    if (!index)
        return FALSE;
    if (part->data != DIO_TILE_NONE) {
        const char *uri = part->data < index->uris->len ? index->uris->pdata[part->data] : "";
        g_autoptr(GBytes) content = dio_tile_uri_is_data(uri) ? dio_gltf_decode_uri(uri) : NULL;

        if (!content)
            return dio_tile_fail_part(self, error);
        *out = dio_tile_read_content(self, content, error);
        return *out != NULL;
    }
    if (part->at != DIO_TILE_NONE && part->at >= index->tiles->len)
        return dio_tile_fail_part(self, error);
    if (part->at != DIO_TILE_NONE && dio_tile_index_at(index, part->at)->tiling != DIO_TILE_NONE)
        return dio_tile_read_implicit(self, index, out, error);
    return dio_tile_read_explicit(self, index, out, error);
}

/* A content that is opened by itself. */
static DioNode *settle(DioTileReader *self, DioNode *node)
{
    DioMat4 to_world;

    dio_node_refresh(node);
    return dio_tile_settle(self, self->anchor, &to_world) ||
                   dio_tile_settle(self, node->bound.center, &to_world)
               ? dio_tile_place(self, node, &to_world)
               : node;
}

static gboolean read_node(DioTileReader *self, DioNode **out, GError **error)
{
    const DioSource *source = self->reading->source;

    dio_tile_part_init(&self->part);
    if (source->part && !dio_tile_part_parse(&self->part, source->part))
        return dio_tile_fail_part(self, error);
    if (self->part.at != DIO_TILE_NONE || self->part.data != DIO_TILE_NONE)
        return read_tiles(self, NULL, out, error);

    g_autoptr(GBytes) bytes = dio_tile_load(source, self->reading->cancellable, error);
    g_autofree char *name = g_ascii_strdown(self->path, -1);
    if (!bytes)
        return FALSE;
    if (g_str_has_suffix(name, dio_tileset_format.extension) || dio_tile_index_recognise(bytes))
        return read_tiles(self, bytes, out, error);

    *out = dio_tile_read_content(self, bytes, error);
    if (*out && !source->part)
        *out = settle(self, *out);
    return *out != NULL;
}

static gboolean read_file(const DioReading *reading, GError **error)
{
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    DioTileReader self = {reading, reading->source->path, .said = said, .gltf = {said}};
    DioNode *node = NULL;

    /* The root stays upright, for what the user adds. */
    dio_scene_complete(reading->scene);
    if (!read_node(&self, &node, error))
        return FALSE;
    if (node)
        dio_tile_adopt(dio_scene_get_root(reading->scene), node);
    return TRUE;
}

const DioFormat dio_tileset_format = {".json",
                                      N_("3D Tiles"),
                                      read_file,
                                      .write = dio_export_tileset,
                                      .holdings = &dio_tileset_holdings,
                                      .up = DIO_UP_Z,
                                      .index_name = "tileset.json"};
const DioFormat dio_b3dm_format = {".b3dm", N_("3D Tiles Batched Model"), read_file,
                                   .up = DIO_UP_Z};
const DioFormat dio_i3dm_format = {".i3dm", N_("3D Tiles Instanced Model"), read_file,
                                   .up = DIO_UP_Z};
const DioFormat dio_pnts_format = {".pnts", N_("3D Tiles Point Cloud"), read_file, .up = DIO_UP_Z};
const DioFormat dio_cmpt_format = {".cmpt", N_("3D Tiles Composite"), read_file, .up = DIO_UP_Z};
