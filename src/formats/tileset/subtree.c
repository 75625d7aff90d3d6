#include "formats/tileset/subtree.h"

#include "formats/tileset/cache.h"

#include <glib/gi18n-lib.h>

#define HEADER 24
#define MAX_CONTENTS 64

typedef struct {
    const DioSource *source;
    GCancellable *cancellable;
    json_object *json;
    GBytes *binary;
    GHashTable *buffers; /* GBytes, by path */
} File;

static gboolean fail_damaged(const File *self, const char *key, GError **error)
{
    return dio_fail(error, DIO_ERROR_SYNTAX, _("%s: its “%s” is missing or damaged"),
                    self->source->path, key);
}

/* Borrowed. */
static GBytes *get_buffer(File *self, guint32 index, GError **error)
{
    json_object *buffer = dio_tile_get_nth(dio_tile_get(self->json, "buffers"), index);
    const char *uri = dio_tile_get_string(buffer, "uri");

    if (buffer && !uri && self->binary)
        return self->binary;

    g_autofree char *path = uri ? dio_tile_resolve(self->source, uri) : NULL;
    if (!path) {
        fail_damaged(self, "buffers", error);
        return NULL;
    }
    if (g_hash_table_contains(self->buffers, path))
        return g_hash_table_lookup(self->buffers, path);

    g_autoptr(DioSource) source = dio_source_open_other(self->source, path, error);
    GBytes *bytes = source ? dio_tile_load(source, self->cancellable, error) : NULL;
    if (bytes)
        g_hash_table_insert(self->buffers, g_steal_pointer(&path), bytes);
    return bytes;
}

static gboolean read_availability(File *self, json_object *json, const char *key,
                                  DioAvailability *out, GError **error)
{
    /* The latter is the extension's first word for it. */
    const guint32 index =
        dio_tile_get_size(json, "bitstream", dio_tile_get_size(json, "bufferView", DIO_TILE_NONE));

    if (index == DIO_TILE_NONE) {
        const guint32 constant = dio_tile_get_size(json, "constant", DIO_TILE_NONE);

        out->constant = constant == 1;
        return constant <= 1 || fail_damaged(self, key, error);
    }

    json_object *view = dio_tile_get_nth(dio_tile_get(self->json, "bufferViews"), index);
    const guint64 offset = dio_tile_get_size(view, "byteOffset", 0);
    const guint64 length = dio_tile_get_size(view, "byteLength", 0);
    if (length == 0)
        return fail_damaged(self, key, error);

    GBytes *buffer = get_buffer(self, dio_tile_get_size(view, "buffer", 0), error);
    if (!buffer)
        return FALSE;
    if (offset + length > g_bytes_get_size(buffer))
        return fail_damaged(self, key, error);
    out->bits = g_bytes_new_from_bytes(buffer, offset, length);
    return TRUE;
}

static gboolean read_contents(File *self, GArray *contents, GError **error)
{
    static const char key[] = "contentAvailability";
    json_object *extension = dio_tile_get_extension(self->json, "3DTILES_multiple_contents");
    json_object *listed = dio_tile_get(extension ? extension : self->json, key);
    const gboolean is_list = json_object_is_type(listed, json_type_array);
    const gsize count = is_list ? json_object_array_length(listed) : listed != NULL;

    if (count > MAX_CONTENTS)
        return dio_fail(error, DIO_ERROR_LIMIT, _("%s: its tiles have more than %d contents each"),
                        self->source->path, MAX_CONTENTS);
    g_array_set_size(contents, (guint) count);
    for (gsize i = 0; i < count; i++)
        if (!read_availability(self, is_list ? dio_tile_get_nth(listed, i) : listed, key,
                               &g_array_index(contents, DioAvailability, i), error))
            return FALSE;
    return TRUE;
}

static guint64 read_long(const guint8 *at)
{
    return dio_tile_read_word(at) | (guint64) dio_tile_read_word(at + 4) << 32;
}

static gboolean parse(gpointer item, GBytes *bytes, const DioSource *source,
                      GCancellable *cancellable, GError **error)
{
    static const char tiles[] = "tileAvailability", subtrees[] = "childSubtreeAvailability";
    DioSubtree *self = item;
    g_autoptr(GBytes) binary = NULL;
    gsize size;
    const guint8 *text = g_bytes_get_data(bytes, &size);

    self->contents = g_array_new(FALSE, TRUE, sizeof(DioAvailability));
    if (size >= 4 && memcmp(text, "subt", 4) == 0) {
        if (size < HEADER || read_long(text + 8) > size - HEADER)
            return dio_tile_fail_short(source->path, error);

        const gsize end = HEADER + read_long(text + 8);
        binary = g_bytes_new_from_bytes(bytes, end, size - end);
        text += HEADER;
        size = end - HEADER;
    }

    g_autoptr(json_object) json = dio_tile_parse_json(text, size, source->path, error);
    g_autoptr(GHashTable) buffers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
    File file = {source, cancellable, json, binary, buffers};
    return json &&
           read_availability(&file, dio_tile_get(json, tiles), tiles, &self->tiles, error) &&
           read_availability(&file, dio_tile_get(json, subtrees), subtrees, &self->subtrees,
                             error) &&
           read_contents(&file, self->contents, error);
}

static void clear(gpointer item)
{
    DioSubtree *self = item;

    g_bytes_unref(self->tiles.bits);
    g_bytes_unref(self->subtrees.bits);
    for (guint i = 0; i < self->contents->len; i++)
        g_bytes_unref(g_array_index(self->contents, DioAvailability, i).bits);
    g_array_unref(self->contents);
}

static gsize weigh_bits(const DioAvailability *self)
{
    return self->bits ? g_bytes_get_size(self->bits) : 0;
}

static gsize weigh(gconstpointer item)
{
    const DioSubtree *self = item;
    gsize total = sizeof *self + weigh_bits(&self->tiles) + weigh_bits(&self->subtrees);

    for (guint i = 0; i < self->contents->len; i++)
        total += weigh_bits(&g_array_index(self->contents, DioAvailability, i));
    return total;
}

static const DioTileParser parser = {sizeof(DioSubtree), parse, clear, weigh};

DioSubtree *dio_subtree_get(const DioTileReader *reader, const char *path, GError **error)
{
    g_autoptr(DioSource) source = dio_source_open_other(reader->reading->source, path, error);
    return source ? dio_tile_cache_get(&parser, source, NULL, reader->reading->cancellable, error)
                  : NULL;
}

void dio_subtree_unref(DioSubtree *self)
{
    dio_tile_cache_release(&parser, self);
}
