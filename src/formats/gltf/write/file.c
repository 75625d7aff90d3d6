/* glTF 2.0, as one .glb or as a .gltf with its buffer and pictures beside it. */
#include "config.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/export/export.h"
#include "formats/export/hash.h"
#include "formats/export/picture.h"
#include "formats/gltf/write/writer.h"

#include <glib/gi18n-lib.h>

#define GLB_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8
#define MAX_EARLY_ASSET 1024

static void clear_writer(DioGltfWriter *self)
{
    dio_gltf_clear_lists(self);
    dio_gltf_restoring_free(self->restoring);
    g_hash_table_unref(self->images);
    dio_gltf_clear_buffer(self);
    g_hash_table_unref(self->pictures);
    g_hash_table_unref(self->written);
    g_free(self->numbers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioGltfWriter, clear_writer)

/* JSON is UTF-8, and names from other formats need not be. */
static void repair_text(const DioGltfWriter *self, GString *out, gsize start)
{
    if (g_utf8_validate(out->str + start, -1, NULL))
        return;

    g_autofree char *repaired = dio_text_take_shown(g_strdup(out->str + start));
    g_string_append(g_string_truncate(out, start), repaired);
    dio_output_lose(self->output, NULL, _("Bytes in names that are not UTF-8 are replaced"));
}

static GString *put_head(const DioGltfWriter *self, GString *out, DioGltfHead head)
{
    return self->heads[head]->len > 0 ? dio_gltf_put(out, NULL, self->heads[head]->str) : out;
}

static void put_asset(const DioGltfWriter *self, GString *out)
{
    dio_gltf_put(out, "asset",
                 "{\"version\":\"2.0\",\"generator\":\"" DIO_GENERATOR " " DIO_VERSION "\"");
    g_string_append_c(put_head(self, out, DIO_HEAD_ASSET), '}');
}

static void put_names(const DioGltfWriter *self, GString *out, const char *key, gboolean required)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (GTreeNode *node = g_tree_node_first(self->used); node; node = g_tree_node_next(node))
        if (!required || dio_gltf_is_required(self, g_tree_node_key(node)))
            dio_gltf_put_text(names, NULL, g_tree_node_key(node));
    if (names->len > 0)
        g_string_append_printf(dio_gltf_put(out, key, ""), "[%s]", names->str);
}

/* The generator and the buffer come early, where the next export looks for them. @uri is NULL in a
 * .glb. */
static void put_json(DioGltfWriter *self, GString *out, gsize buffer_size, const char *uri)
{
    const gboolean is_asset_long = self->heads[DIO_HEAD_ASSET]->len > MAX_EARLY_ASSET;
    const gboolean has_lights = self->counts[DIO_GLTF_LIGHTS] > 0;
    const gsize start = out->len;

    g_string_append_c(out, '{');
    if (!is_asset_long)
        put_asset(self, out);
    dio_gltf_put_index(out, "scene", 0);
    if (buffer_size > 0) {
        dio_gltf_put_index(dio_gltf_put(out, "buffers", "[{"), "byteLength", buffer_size);
        dio_gltf_put_text(out, "uri", uri);
        g_string_append(put_head(self, out, DIO_HEAD_BUFFER), "}]");
    }
    if (is_asset_long)
        put_asset(self, out);
    if (has_lights)
        dio_gltf_use(self, "KHR_lights_punctual");
    put_names(self, out, "extensionsUsed", FALSE);
    put_names(self, out, "extensionsRequired", TRUE);
    for (DioGltfList list = 0; list < DIO_GLTF_LIGHTS; list++)
        dio_gltf_put_list(self, out, list);
    if (has_lights || self->heads[DIO_HEAD_EXTENSIONS]->len > 0) {
        put_head(self, dio_gltf_put(out, "extensions", "{"), DIO_HEAD_EXTENSIONS);
        if (has_lights) {
            dio_gltf_put_list(self, dio_gltf_put(out, "KHR_lights_punctual", "{"), DIO_GLTF_LIGHTS);
            g_string_append_c(put_head(self, out, DIO_HEAD_LIGHTS), '}');
        }
        g_string_append_c(out, '}');
    }
    g_string_append_c(put_head(self, out, DIO_HEAD_FILE), '}');
    repair_text(self, out, start);
}

static void put_with_files(DioGltfWriter *self, gsize buffer_size)
{
    g_autofree char *uri = NULL;

    if (buffer_size > 0) {
        GString *buffer = g_string_sized_new(buffer_size);
        dio_gltf_append_buffer(self, buffer);
        g_autoptr(GBytes) bytes = g_string_free_to_bytes(buffer);
        uri = g_uri_escape_string(dio_output_add_file(self->output, NULL, ".bin", bytes), NULL,
                                  FALSE);
    }
    put_json(self, self->output->bytes, buffer_size, uri);
    g_string_append_c(self->output->bytes, '\n');
}

static gboolean put_binary(DioGltfWriter *self, gsize buffer_size, GError **error)
{
    GString *out = g_string_set_size(self->output->bytes, GLB_HEADER_SIZE + CHUNK_HEADER_SIZE);

    put_json(self, out, buffer_size, NULL);
    while (out->len % 4)
        g_string_append_c(out, ' ');
    const gsize json_size = out->len - GLB_HEADER_SIZE - CHUNK_HEADER_SIZE;
    const gsize size = out->len + (buffer_size ? CHUNK_HEADER_SIZE + buffer_size : 0);
    if (size > G_MAXUINT32)
        return dio_fail(error, DIO_ERROR_LIMIT, _("%s: a .glb file holds at most 4 GiB; use .gltf"),
                        self->output->path);

    const guint32 head[] = {DIO_GLB_MAGIC, 2, size, json_size, DIO_GLB_JSON_CHUNK};
    const guint32 chunk[] = {buffer_size, DIO_GLB_BINARY_CHUNK};
    memcpy(out->str, head, sizeof head);
    if (buffer_size > 0)
        dio_gltf_append_buffer(self, g_string_append_len(out, (const char *) chunk, sizeof chunk));
    return TRUE;
}

static guint hash_image(gconstpointer contents)
{
    return dio_hash_bytes((GBytes *) contents);
}

static gboolean export(DioOutput *output, gboolean is_binary, GError **error)
{
    g_autoptr(DioBake) bake = dio_bake_new(
        output, DIO_BAKE_LOOKS | DIO_BAKE_STAGE | DIO_BAKE_MOTION | DIO_BAKE_CROWDS, error);
    if (!bake)
        return FALSE;

    g_auto(DioGltfWriter) self = {
        output,
        bake,
        is_binary,
        .pictures = dio_pictures_new(),
        .written = g_hash_table_new(NULL, NULL),
        .restoring = dio_gltf_restoring_new(),
        .images =
            g_hash_table_new_full(hash_image, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL)};
    dio_gltf_init_lists(&self);
    dio_gltf_init_buffer(&self);
    if (!dio_gltf_write_materials(&self, error) || !dio_gltf_write_meshes(&self, error) ||
        !dio_gltf_write_nodes(&self, error) || !dio_gltf_write_animations(&self, error))
        return FALSE;
    dio_gltf_write_skins(&self);
    if (!dio_gltf_restore(&self, error))
        return FALSE;

    const gsize buffer_size = dio_gltf_end_buffer(&self);
    if (is_binary)
        return put_binary(&self, buffer_size, error);
    put_with_files(&self, buffer_size);
    return TRUE;
}

gboolean dio_export_glb(DioOutput *output, GError **error)
{
    return export(output, TRUE, error);
}

gboolean dio_export_gltf(DioOutput *output, GError **error)
{
    return export(output, FALSE, error);
}
