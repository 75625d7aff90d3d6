/* glTF 2.0, as one .glb or as a .gltf with its buffer and pictures beside it. */
#include "config.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/export/export.h"
#include "formats/export/hash.h"
#include "formats/export/losses.h"
#include "formats/export/picture.h"
#include "formats/gltf/write/writer.h"
#include "formats/stream/usage.h"

#include <glib/gi18n-lib.h>

#define GLB_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8
#define MAX_EARLY_ASSET 1024
#define STILL (DIO_BAKE_LOOKS | DIO_BAKE_STAGE | DIO_BAKE_CROWDS)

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

void dio_gltf_repair_text(const DioGltfWriter *self, GString *out, gsize start)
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

static void put_place(const DioGltfWriter *self, GString *out)
{
    const DioContext *context = dio_scene_get_context(self->output->scene);
    const DioVec3 origin = context->crs_origin;

    if (self->output->branch || !context->crs || !*context->crs ||
        strstr(self->heads[DIO_HEAD_ASSET]->str, "\"extras\":"))
        return;
    dio_gltf_put_text(dio_gltf_put(out, "extras", "{"), "crs", context->crs);
    dio_gltf_put_numbers(out, "crs-origin", (double[]){origin.x, origin.y, origin.z}, 3);
    g_string_append_c(out, '}');
}

static void put_asset(const DioGltfWriter *self, GString *out)
{
    dio_gltf_put(out, "asset", "{\"version\":\"2.0\"");
    dio_gltf_put_text(out, "generator",
                      self->joint ? DIO_GENERATOR " " DIO_VERSION DIO_FROM_TILES
                                  : DIO_GENERATOR " " DIO_VERSION);
    put_place(self, out);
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
    const gboolean has_lights = !dio_gltf_is_empty(self, DIO_GLTF_LIGHTS);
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
    dio_gltf_repair_text(self, out, start);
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

static gboolean refuse_size(const DioOutput *output, GError **error)
{
    return dio_fail(
        error, DIO_ERROR_LIMIT,
        dio_output_has_tiles(output) && !output->branch
            ? _("%s: it would pass the 4 GiB that a .glb file can hold. Choose a coarser level, "
                "crop the scene, export it in parts, or use .gltf or 3D Tiles.")
            : _("%s: a .glb file holds at most 4 GiB; use .gltf"),
        output->path);
}

/* The bytes before and after the JSON of a .glb. */
typedef struct {
    guint32 head[5], chunk[2];
} Frame;

/* The JSON, with its spaces, ends at @json_end. */
static gboolean make_frame(const DioGltfWriter *self, guint64 json_end, guint64 buffer_size,
                           Frame *out, GError **error)
{
    const guint64 size = json_end + (buffer_size ? CHUNK_HEADER_SIZE + buffer_size : 0);

    *out = (Frame){{DIO_GLB_MAGIC, 2, size, json_end - sizeof out->head, DIO_GLB_JSON_CHUNK},
                   {buffer_size, DIO_GLB_BINARY_CHUNK}};
    return size <= G_MAXUINT32 || refuse_size(self->output, error);
}

static gboolean put_binary(DioGltfWriter *self, GString *out, gsize buffer_size, GError **error)
{
    Frame frame;

    put_json(self, g_string_set_size(out, GLB_HEADER_SIZE + CHUNK_HEADER_SIZE), buffer_size, NULL);
    while (out->len % 4)
        g_string_append_c(out, ' ');
    if (!make_frame(self, out->len, buffer_size, &frame, error))
        return FALSE;
    memcpy(out->str, frame.head, sizeof frame.head);
    if (buffer_size > 0)
        dio_gltf_append_buffer(
            self, g_string_append_len(out, (const char *) frame.chunk, sizeof frame.chunk));
    return TRUE;
}

static void join_buffer(DioGltfWriter *self, DioJoining *joining)
{
    g_autoptr(GString) own = g_string_new(NULL);

    dio_gltf_append_buffer(self, own);
    dio_joining_put(joining, own->str, own->len);
    dio_joining_put_data(joining, DIO_GLTF_BULK);
}

static gboolean join_binary(DioGltfWriter *self, DioJoining *joining, gsize buffer_size,
                            GError **error)
{
    Frame frame = {0};

    dio_joining_open(joining, TRUE);
    dio_joining_put(joining, frame.head, sizeof frame.head);
    put_json(self, self->output->bytes, buffer_size, NULL);
    dio_joining_put_outline(joining, self->output->bytes);
    dio_joining_put(joining, "   ", -dio_joining_tell(joining) % 4);
    if (!make_frame(self, dio_joining_tell(joining), buffer_size, &frame, error))
        return FALSE;
    dio_joining_put_head(joining, frame.head, sizeof frame.head);
    dio_joining_put(joining, frame.chunk, buffer_size > 0 ? sizeof frame.chunk : 0);
    join_buffer(self, joining);
    dio_joining_put_pictures(joining);
    return dio_joining_close(joining, error);
}

static gboolean join_with_files(DioGltfWriter *self, DioJoining *joining, gsize buffer_size,
                                GError **error)
{
    g_autofree char *uri = NULL;

    if (buffer_size > 0) {
        uri = g_uri_escape_string(dio_joining_name_part(joining, ".bin", TRUE), NULL, FALSE);
        dio_joining_open(joining, FALSE);
        join_buffer(self, joining);
        if (!dio_joining_close(joining, error))
            return FALSE;
    }
    dio_joining_open(joining, TRUE);
    put_json(self, self->output->bytes, buffer_size, uri);
    dio_joining_put_outline(joining, g_string_append_c(self->output->bytes, '\n'));
    return dio_joining_close(joining, error);
}

static guint hash_image(gconstpointer contents)
{
    return dio_hash_bytes((GBytes *) contents);
}

static void init_writer(DioGltfWriter *self, DioBake *bake, gboolean is_binary)
{
    *self = (DioGltfWriter){bake->output,
                            bake,
                            is_binary,
                            .pictures = dio_pictures_new(),
                            .written = g_hash_table_new(NULL, NULL),
                            .restoring = dio_gltf_restoring_new(),
                            .images = g_hash_table_new_full(hash_image, g_bytes_equal,
                                                            (GDestroyNotify) g_bytes_unref, NULL)};
    dio_gltf_init_lists(self);
    dio_gltf_init_buffer(self);
}

/* A branch does not move, and gets back nothing that was kept of a glTF file. */
static gboolean write_lists(DioGltfWriter *self, gsize *buffer_size, GError **error)
{
    const gboolean is_whole = !self->output->branch;

    if (!dio_gltf_write_materials(self, error) || !dio_gltf_write_meshes(self, error) ||
        !dio_gltf_write_nodes(self, error) || (is_whole && !dio_gltf_write_animations(self, error)))
        return FALSE;
    dio_gltf_write_skins(self);
    if (is_whole && !dio_gltf_restore(self, error))
        return FALSE;
    *buffer_size = dio_gltf_end_buffer(self);
    return TRUE;
}

static DioJoining *start_joining(DioOutput *output, gboolean is_binary, GError **error)
{
    g_autoptr(GError) refusal = NULL;

    refuse_size(output, &refusal);
    return dio_joining_start(output, is_binary ? G_MAXUINT32 : 0, refusal, error);
}

static gboolean export(DioOutput *output, gboolean is_binary, GError **error)
{
    DioJoining *joining = NULL;
    gsize size;

    /* The tiles come first, as writing an animation changes the time. */
    if (dio_output_has_tiles(output) && !(joining = start_joining(output, is_binary, error)))
        return FALSE;

    g_autoptr(DioBake) bake = dio_bake_new(output, STILL | DIO_BAKE_MOTION, error);
    if (!bake)
        return FALSE;

    g_auto(DioGltfWriter) self;
    init_writer(&self, bake, is_binary);
    self.joint = joining ? dio_joining_get_joint(joining) : NULL;
    dio_output_lose_place(output);
    if (!write_lists(&self, &size, error))
        return FALSE;
    if (joining)
        return (is_binary ? join_binary : join_with_files)(
            &self, joining, dio_gltf_place_tiles(&self, size), error);
    if (is_binary)
        return put_binary(&self, output->bytes, size, error);
    put_with_files(&self, size);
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

GBytes *dio_gltf_encode(DioBake *bake, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_auto(DioGltfWriter) self;
    gsize size;

    init_writer(&self, bake, TRUE);
    return write_lists(&self, &size, error) && put_binary(&self, out, size, error)
               ? g_string_free_to_bytes(g_steal_pointer(&out))
               : NULL;
}

static gboolean make_fragment(DioBake *bake, DioFragment *out, GError **error)
{
    g_auto(DioGltfWriter) self;
    gsize size;

    init_writer(&self, bake, bake->output->format->write != dio_export_gltf);
    self.fragment = out;
    if (!write_lists(&self, &size, error))
        return FALSE;
    dio_gltf_end_fragment(&self, size);
    return TRUE;
}

const DioJoinery dio_gltf_joinery = {STILL, make_fragment};
