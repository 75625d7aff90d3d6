/* glTF 2.0, as one .glb or as a .gltf with its buffer and pictures beside it. */
#include "config.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/export/export.h"
#include "formats/export/gltf-writer.h"
#include "formats/export/picture.h"

#include <glib/gi18n-lib.h>

#define GLB_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8

static void clear_writer(DioGltfWriter *self)
{
    for (guint i = 0; i < DIO_N_LISTS; i++)
        g_string_free(self->lists[i], TRUE);
    dio_gltf_clear_buffer(self);
    g_hash_table_unref(self->pictures);
    g_hash_table_unref(self->written);
    g_free(self->numbers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioGltfWriter, clear_writer)

static void put_list(const DioGltfWriter *self, GString *out, DioGltfListId list)
{
    static const char *const keys[DIO_N_LISTS] = {
        "scenes",  "nodes", "meshes",     "materials", "textures",    "samplers", "images",
        "cameras", "skins", "animations", "accessors", "bufferViews", "lights"};

    if (self->counts[list] == 0)
        return;
    dio_gltf_put(out, keys[list], "[");
    g_string_append_len(out, self->lists[list]->str, (gssize) self->lists[list]->len);
    g_string_append(out, "\n]");
}

/* JSON is UTF-8, and names from other formats need not be. */
static void repair_text(const DioGltfWriter *self, GString *out, gsize start)
{
    if (g_utf8_validate(out->str + start, -1, NULL))
        return;

    g_autofree char *repaired = dio_text_take_shown(g_strdup(out->str + start));
    g_string_append(g_string_truncate(out, start), repaired);
    dio_output_lose(self->output, NULL, _("Bytes in names that are not UTF-8 are replaced"));
}

/* The buffer comes early, where the next export looks for it. @uri is NULL in a .glb. */
static void put_json(const DioGltfWriter *self, GString *out, gsize buffer_size, const char *uri)
{
    static const char *const extensions[] = {"KHR_lights_punctual", "KHR_materials_unlit",
                                             "KHR_materials_emissive_strength",
                                             "KHR_texture_transform"};
    const gsize start = out->len;

    g_string_append(out, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"" DIO_GENERATOR
                         " " DIO_VERSION "\"},\"scene\":0");
    if (buffer_size > 0) {
        dio_gltf_put_index(dio_gltf_put(out, "buffers", "[{"), "byteLength", buffer_size);
        dio_gltf_put_text(out, "uri", uri);
        g_string_append(out, "}]");
    }
    if (self->uses) {
        dio_gltf_put(out, "extensionsUsed", "[");
        for (guint i = 0; i < G_N_ELEMENTS(extensions); i++)
            dio_gltf_put_text(out, NULL, self->uses >> i & 1 ? extensions[i] : NULL);
        g_string_append_c(out, ']');
    }
    for (DioGltfListId list = 0; list < DIO_LIST_LIGHTS; list++)
        put_list(self, out, list);
    if (self->uses & DIO_USES_LIGHTS) {
        put_list(self, dio_gltf_put(out, "extensions", "{\"KHR_lights_punctual\":{"),
                 DIO_LIST_LIGHTS);
        g_string_append(out, "}}");
    }
    g_string_append_c(out, '}');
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

static gboolean export(DioOutput *output, gboolean is_binary, GError **error)
{
    g_autoptr(DioBake) bake =
        dio_bake_new(output, DIO_BAKE_LOOKS | DIO_BAKE_STAGE | DIO_BAKE_MOTION, error);
    if (!bake)
        return FALSE;

    g_auto(DioGltfWriter) self = {output, bake, is_binary, .pictures = dio_pictures_new(),
                                  .written = g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < DIO_N_LISTS; i++)
        self.lists[i] = g_string_new(NULL);
    dio_gltf_init_buffer(&self);
    if (!dio_gltf_write_materials(&self, error) || !dio_gltf_write_meshes(&self, error) ||
        !dio_gltf_write_nodes(&self, error) || !dio_gltf_write_animations(&self, error))
        return FALSE;
    dio_gltf_write_skins(&self);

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
