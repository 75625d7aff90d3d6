/* The text is scanned once, and json-c parses only its rare parts: as a tree of json-c's, a large
 * tileset would take thirty times its size. */
#include "formats/tileset/index.h"

#include "formats/tileset/cache.h"
#include "formats/tileset/reader.h"
#include "formats/tileset/scan.h"

#include <glib/gi18n-lib.h>

#define MAX_TILES 4000000
#define MAX_DEPTH 200

typedef struct {
    DioTileIndex *index;
    GCancellable *cancellable;
    guint depth;
    gboolean has_asset;
} Parser;

/* The tile that is being scanned. */
typedef struct {
    Parser *parser;
    DioTileEntry entry;
    DioTileVolume volume;
    DioImplicitTree tiling;
    gboolean is_implicit, is_damaged;
} Tile;

static gboolean visit_volume(DioJsonScanner *scanner, DioJsonMember *member, gpointer data,
                             GError **error)
{
    static const struct {
        const char *key;
        guint count;
    } kinds[] = {[DIO_VOLUME_SPHERE] = {"sphere", 4}, {"region", 6}, {"box", 12}};
    DioTileVolume *volume = data;

    for (DioVolumeKind kind = volume->kind + 1; kind <= DIO_VOLUME_BOX; kind++) {
        DioTileVolume found = {kind};
        gint count;

        if (!dio_scan_is_key(member, kinds[kind].key))
            continue;
        if (!dio_scan_numbers(scanner, kinds[kind].count, found.numbers, &count, error))
            return FALSE;
        if (count == (gint) kinds[kind].count)
            *volume = found;
        return TRUE;
    }
    return dio_scan_skip(scanner, member);
}

static gboolean scan_transform(DioJsonScanner *scanner, Tile *tile, GError **error)
{
    GArray *matrices = tile->parser->index->matrices;
    DioMat4 matrix = dio_mat4_identity;
    gint count;

    if (!dio_scan_numbers(scanner, 16, matrix.m, &count, error))
        return FALSE;
    /* Some writers give null, or an empty list, for none. */
    tile->is_damaged |= count != 0 && count != 16;
    matrix.m[3] = matrix.m[7] = matrix.m[11] = 0;
    matrix.m[15] = 1;
    if (count == 16 && !dio_mat4_near(&matrix, &dio_mat4_identity, 0)) {
        tile->entry.matrix = matrices->len;
        g_array_append_val(matrices, matrix);
    }
    return TRUE;
}

static const char *keep(DioTileIndex *index, const char *text)
{
    index->text_size += strlen(text);
    return g_string_chunk_insert(index->strings, text);
}

static gboolean visit_content(DioJsonScanner *scanner, DioJsonMember *member, gpointer data,
                              GError **error)
{
    Tile *tile = data;
    DioTileIndex *index = tile->parser->index;
    GError *cause = NULL;

    index->has_metadata |= dio_scan_is_key(member, "metadata");
    /* The latter is from before 1.0, and still common. */
    if (!dio_scan_is_key(member, "uri") && !dio_scan_is_key(member, "url"))
        return dio_scan_skip(scanner, member);

    g_autofree char *uri = dio_scan_string(scanner, member, &cause);
    if (cause) {
        g_propagate_error(error, cause);
        return FALSE;
    }
    if (tile->entry.first_uri + tile->entry.n_uris != index->uris->len) {
        tile->entry.first_uri = index->uris->len;
        tile->entry.n_uris = 0;
    }
    if (!uri || !*uri ||
        (tile->entry.n_uris > 0 && g_str_equal(uri, index->uris->pdata[index->uris->len - 1])))
        return TRUE;

    gpointer kept = (gpointer) keep(index, uri);
    g_ptr_array_add(index->uris, kept);
    tile->entry.n_uris++;
    if (!dio_tile_uri_is_model(uri)) {
        index->n_external++;
        g_hash_table_insert(index->uses, kept,
                            GUINT_TO_POINTER(dio_tile_index_count_uses(index, uri) + 1));
    }
    index->has_data_uris |= dio_tile_uri_is_data(uri);
    return index->uris->len <= MAX_TILES ||
           dio_fail(error, DIO_ERROR_LIMIT, _("%s:%u: it has more than %d tiles"), scanner->name,
                    scanner->line, MAX_TILES);
}

static gboolean scan_content(DioJsonScanner *scanner, DioJsonMember *member, gpointer tile,
                             GError **error)
{
    return dio_scan_object(scanner, visit_content, tile, error);
}

static gboolean visit_contents(DioJsonScanner *scanner, DioJsonMember *member, gpointer tile,
                               GError **error)
{
    if (!dio_scan_is_key(member, "content") && !dio_scan_is_key(member, "contents"))
        return dio_scan_skip(scanner, member);
    return dio_json_peek(scanner) == '[' ? dio_scan_list(scanner, scan_content, tile, error)
                                         : scan_content(scanner, member, tile, error);
}

static gboolean scan_tiling(DioJsonScanner *scanner, DioJsonMember *member, Tile *tile,
                            GError **error)
{
    g_autoptr(json_object) json = NULL;

    if (!dio_scan_json(scanner, member, &json, error))
        return FALSE;

    const char *scheme = dio_tile_get_string(json, "subdivisionScheme");
    const char *subtrees = dio_tile_get_string(dio_tile_get(json, "subtrees"), "uri");
    tile->is_implicit = json != NULL;
    tile->tiling = (DioImplicitTree){
        .n_axes = g_strcmp0(scheme, "QUADTREE") == 0 ? 2
                  : g_strcmp0(scheme, "OCTREE") == 0 ? 3
                                                     : 0,
        .subtree_levels = dio_tile_get_size(json, "subtreeLevels", 0),
        .levels = dio_tile_get_size(json, "availableLevels",
                                    dio_tile_get_size(json, "maximumLevel", DIO_TILE_NONE) + 1),
        .subtrees = subtrees ? keep(tile->parser->index, subtrees) : NULL};
    return TRUE;
}

static gboolean visit_extension(DioJsonScanner *scanner, DioJsonMember *member, gpointer data,
                                GError **error)
{
    Tile *tile = data;

    if (dio_scan_is_key(member, "3DTILES_implicit_tiling"))
        return scan_tiling(scanner, member, tile, error);
    if (dio_scan_is_key(member, "3DTILES_multiple_contents"))
        return dio_scan_object(scanner, visit_contents, tile, error);
    return dio_scan_skip(scanner, member);
}

static gboolean scan_tile(DioJsonScanner *scanner, DioJsonMember *member, gpointer data,
                          GError **error);

static gboolean visit_tile(DioJsonScanner *scanner, DioJsonMember *member, gpointer data,
                           GError **error)
{
    Tile *tile = data;
    DioTileIndex *index = tile->parser->index;

    if (dio_scan_is_key(member, "boundingVolume"))
        return dio_scan_object(scanner, visit_volume, &tile->volume, error);
    if (dio_scan_is_key(member, "children"))
        return dio_scan_list(scanner, scan_tile, tile->parser, error);
    if (dio_scan_is_key(member, "transform"))
        return scan_transform(scanner, tile, error);
    if (dio_scan_is_key(member, "implicitTiling"))
        return scan_tiling(scanner, member, tile, error);
    if (dio_scan_is_key(member, "extensions"))
        return dio_scan_object(scanner, visit_extension, tile, error);
    if (dio_scan_is_key(member, "geometricError")) {
        tile->entry.error = dio_scan_number(scanner);
        return TRUE;
    }
    if (dio_scan_is_key(member, "refine")) {
        g_autofree char *word = dio_scan_string(scanner, member, NULL);

        if (word && *word)
            tile->entry.refine =
                g_ascii_strcasecmp(word, "ADD") == 0 ? DIO_REFINE_ADD : DIO_REFINE_REPLACE;
        return TRUE;
    }
    index->has_metadata |= dio_scan_is_key(member, "metadata");
    index->has_request_volumes |= dio_scan_is_key(member, "viewerRequestVolume");
    return visit_contents(scanner, member, tile, error);
}

static gboolean scan_tile(DioJsonScanner *scanner, DioJsonMember *member, gpointer data,
                          GError **error)
{
    Parser *self = data;
    DioTileIndex *index = self->index;
    const guint32 number = index->tiles->len;

    dio_json_peek(scanner);
    Tile tile = {
        self,
        {.error = NAN, .matrix = DIO_TILE_NONE, .tiling = DIO_TILE_NONE, .line = scanner->line}};
    if (number == MAX_TILES)
        return dio_fail(error, DIO_ERROR_LIMIT, _("%s:%u: it has more than %d tiles"),
                        scanner->name, scanner->line, MAX_TILES);
    if (self->depth == MAX_DEPTH)
        return dio_fail(error, DIO_ERROR_LIMIT, _("%s:%u: tiles are nested more than %d deep"),
                        scanner->name, scanner->line, MAX_DEPTH);
    if (g_cancellable_set_error_if_cancelled(self->cancellable, error))
        return FALSE;

    g_array_set_size(index->tiles, number + 1);
    self->depth++;
    if (!dio_scan_object(scanner, visit_tile, &tile, error))
        return FALSE;
    self->depth--;

    if (tile.is_damaged)
        tile.volume.kind = DIO_VOLUME_NONE;
    if (tile.is_implicit) {
        tile.tiling.volume = tile.volume;
        tile.entry.tiling = index->tilings->len;
        g_array_append_val(index->tilings, tile.tiling);
    }
    if (number == 0)
        index->volume = tile.volume;
    tile.entry.bound = dio_tile_volume_get_bound(&tile.volume);
    tile.entry.is_region = tile.volume.kind == DIO_VOLUME_REGION;
    tile.entry.end = index->tiles->len;
    g_array_index(index->tiles, DioTileEntry, number) = tile.entry;
    return TRUE;
}

static gboolean visit_required(DioJsonScanner *scanner, DioJsonMember *member, gpointer data,
                               GError **error)
{
    static const char *const known[] = {"3DTILES_batch_table_hierarchy",
                                        "3DTILES_content_gltf",
                                        "3DTILES_draco_point_compression",
                                        "3DTILES_implicit_tiling",
                                        "3DTILES_metadata",
                                        "3DTILES_multiple_contents",
                                        NULL};
    g_autofree char *name = dio_scan_string(scanner, member, NULL);

    /* Some writers list those of their glTF here too. */
    if (!name || !g_str_has_prefix(name, "3DTILES_") || g_strv_contains(known, name))
        return TRUE;

    g_autofree char *shown = g_utf8_make_valid(name, -1);
    return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                    _("%s: it requires %s, which Diorama does not support"), scanner->name, shown);
}

static gboolean visit_asset(DioJsonScanner *scanner, DioJsonMember *member, gpointer data,
                            GError **error)
{
    DioTileIndex *index = data;

    if (!dio_scan_is_key(member, "gltfUpAxis"))
        return dio_scan_skip(scanner, member);

    g_autofree char *axis = dio_scan_string(scanner, member, NULL);
    const char letter = g_ascii_tolower(axis ? axis[0] : 'y');
    index->has_up = axis != NULL;
    index->up = letter == 'z' ? DIO_UP_Z : letter == 'x' ? DIO_UP_X : DIO_UP_Y;
    return TRUE;
}

static gboolean visit_top(DioJsonScanner *scanner, DioJsonMember *member, gpointer data,
                          GError **error)
{
    Parser *self = data;
    DioTileIndex *index = self->index;

    if (dio_scan_is_key(member, "root") && dio_json_peek(scanner) == '{' && index->tiles->len == 0)
        return scan_tile(scanner, member, self, error);
    if (dio_scan_is_key(member, "extensionsRequired"))
        return dio_scan_list(scanner, visit_required, NULL, error);
    if (dio_scan_is_key(member, "asset")) {
        self->has_asset = TRUE;
        return dio_scan_object(scanner, visit_asset, index, error);
    }
    index->has_metadata |= dio_scan_is_key(member, "schema") ||
                           dio_scan_is_key(member, "schemaUri") ||
                           dio_scan_is_key(member, "metadata");
    return dio_scan_skip(scanner, member);
}

static gboolean parse(gpointer item, GBytes *bytes, const DioSource *source,
                      GCancellable *cancellable, GError **error)
{
    const char *path = source->path;
    DioTileIndex *self = item;
    Parser parser = {self, cancellable};
    DioJsonScanner scanner;
    gsize length;
    const char *text = g_bytes_get_data(bytes, &length);

    *self = (DioTileIndex){g_array_new(FALSE, FALSE, sizeof(DioTileEntry)),
                           g_array_new(FALSE, FALSE, sizeof(DioMat4)),
                           g_array_new(FALSE, FALSE, sizeof(DioImplicitTree)),
                           g_ptr_array_new(),
                           g_string_chunk_new(4096),
                           .uses = g_hash_table_new(g_str_hash, g_str_equal)};
    if (!dio_json_scan_start(&scanner, text ? text : "", length, path, error))
        return FALSE;
    if (dio_json_peek(&scanner) != '[' &&
        !(dio_json_scan_object(&scanner, visit_top, &parser, error) &&
          dio_json_scan_end(&scanner, error)))
        return FALSE;
    if (self->tiles->len == 0 || (!parser.has_asset && self->volume.kind == DIO_VOLUME_NONE))
        return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                        _("%s: it is no 3D Tiles tileset, the only kind of .json file that "
                          "Diorama opens: it has no “root” tile"),
                        path);
    return TRUE;
}

static void clear(gpointer item)
{
    DioTileIndex *self = item;

    g_array_unref(self->tiles);
    g_array_unref(self->matrices);
    g_array_unref(self->tilings);
    g_ptr_array_unref(self->uris);
    g_hash_table_unref(self->uses);
    g_string_chunk_free(self->strings);
}

static gsize weigh(gconstpointer item)
{
    const DioTileIndex *self = item;

    if (self->tiles->len <= DIO_TILES_IN_PIECE && self->tilings->len == 0 && !self->has_data_uris)
        return 0;
    return self->tiles->len * sizeof(DioTileEntry) + self->matrices->len * sizeof(DioMat4) +
           self->tilings->len * sizeof(DioImplicitTree) + self->uris->len * sizeof(char *) +
           self->text_size;
}

static const DioTileParser index_parser = {sizeof(DioTileIndex), parse, clear, weigh};

DioTileIndex *dio_tile_index_get(const DioSource *source, GBytes *bytes, GCancellable *cancellable,
                                 GError **error)
{
    return dio_tile_cache_get(&index_parser, source, bytes, cancellable, error);
}

void dio_tile_index_unref(DioTileIndex *self)
{
    dio_tile_cache_release(&index_parser, self);
}

static gboolean find_root(DioJsonScanner *scanner, DioJsonMember *member, gpointer found,
                          GError **error)
{
    *(gboolean *) found = dio_scan_is_key(member, "root");
    return !*(gboolean *) found && dio_scan_skip(scanner, member);
}

gboolean dio_tile_index_recognise(GBytes *bytes)
{
    DioJsonScanner scanner;
    gboolean found = FALSE;
    gsize length;
    const char *text = g_bytes_get_data(bytes, &length);

    if (text && dio_json_scan_start(&scanner, text, length, "", NULL))
        dio_scan_object(&scanner, find_root, &found, NULL);
    return found;
}
