/* Buffers, the views into them, and EXT_meshopt_compression. */
#include "formats/files.h"
#include "formats/gltf/reader.h"

#include <glib/gi18n-lib.h>
#include <meshoptimizer.h>

#define MAX_STRIDE 256

GBytes *dio_gltf_decode_uri(const char *uri)
{
    const char *comma = strchr(uri, ',');
    gsize length;

    if (!comma)
        return NULL;
    if (comma - uri > 7 && g_ascii_strncasecmp(comma - 7, ";base64", 7) == 0) {
        guchar *bytes = g_base64_decode(comma + 1, &length);
        return g_bytes_new_take(bytes, length);
    }
    return g_uri_unescape_bytes(comma + 1, -1, NULL, NULL);
}

static GBytes *read_data_uri(DioGltfItem uri, const char *text)
{
    GBytes *bytes = dio_gltf_decode_uri(text);

    if (!bytes)
        dio_gltf_fail(uri, _("the data in “uri” is damaged"));
    return bytes;
}

GBytes *dio_gltf_read_uri(DioGltfItem uri, char **path)
{
    const char *text = dio_gltf_string(uri);
    const DioSource *source = uri.reader->source;

    *path = NULL;
    if (!text)
        return NULL;
    if (g_ascii_strncasecmp(text, "data:", 5) == 0)
        return read_data_uri(uri, text);

    /* Not every writer escapes names, so "100%.png" and "a%20b.png" may mean themselves. */
    g_autofree char *name = g_uri_unescape_string(text, NULL);
    const gboolean is_escaped = name && !g_str_equal(name, text);
    g_autofree char *literal = dio_source_find(source, text, NULL);
    g_autofree char *meant = is_escaped ? dio_source_find(source, name, NULL) : NULL;
    if (meant && !dio_source_has(source, meant) && dio_source_has(source, literal))
        g_clear_pointer(&meant, g_free);
    *path = meant ? g_steal_pointer(&meant) : g_steal_pointer(&literal);
    return NULL;
}

static GBytes *read_buffer_file(DioGltfItem buffer, const char *path)
{
    DioGltfReader *self = buffer.reader;
    g_autoptr(GError) error = NULL;

    if (!g_path_is_absolute(path)) {
        dio_gltf_fail(buffer, _("%s is not a file on this computer, and nothing is fetched"), path);
        return NULL;
    }
    g_autoptr(DioSource) source = dio_source_open_other(self->source, path, &error);
    GBytes *bytes = source ? dio_source_read_all(source, self->cancellable, &error) : NULL;
    if (bytes) {
        dio_scene_add_part(self->scene, path);
        dio_gltf_earn(self, g_bytes_get_size(bytes));
    } else if (g_error_matches(error, DIO_ERROR, DIO_ERROR_NOT_FOUND) &&
               !dio_source_has(self->source, path)) {
        g_autofree char *name = dio_file_relative(path, self->scene->file);
        dio_gltf_fail(dio_gltf_top(self), _("it needs the file “%s”, which is missing"), name);
    } else if (!dio_gltf_failed(self)) {
        dio_gltf_fail(buffer, "%s", error->message);
    }
    return bytes;
}

static GBytes *read_buffer(DioGltfReader *self, guint32 index)
{
    g_auto(DioGltfItem) buffer = dio_gltf_open(self, DIO_GLTF_BUFFERS, index);
    const guint32 declared = dio_gltf_size(dio_gltf_get(buffer, "byteLength"), 0);
    g_autofree char *path = NULL;
    g_autoptr(GBytes) bytes = dio_gltf_read_uri(dio_gltf_get(buffer, "uri"), &path);

    if (path)
        bytes = read_buffer_file(buffer, path);
    else if (!bytes && index == 0 && self->binary)
        bytes = g_bytes_ref(self->binary);

    if (!bytes)
        dio_gltf_fail(buffer, _("it has no “uri”, and the file holds no data for it"));
    else if (g_bytes_get_size(bytes) < declared)
        dio_gltf_fail(buffer, _("%s is cut short: it ends at byte %zu of %u"),
                      path ? path : _("its data"), g_bytes_get_size(bytes), declared);
    return self->error ? NULL : g_steal_pointer(&bytes);
}

static DioGltfRange read_range(DioGltfItem item)
{
    const guint32 buffer = dio_gltf_index(dio_gltf_need(item, "buffer"), DIO_GLTF_BUFFERS);
    const guint32 offset = dio_gltf_size(dio_gltf_get(item, "byteOffset"), 0);

    return (DioGltfRange){buffer, offset, dio_gltf_size(dio_gltf_need(item, "byteLength"), 0)};
}

/* Borrowed. NULL after a fault, which is blamed on @view. */
static const guint8 *get_bytes(DioGltfItem view, DioGltfRange range)
{
    static const guint8 nothing;
    DioGltfReader *self = view.reader;
    gsize size = 0;

    if (dio_gltf_failed(self))
        return NULL;
    gpointer *buffer = &self->made[DIO_GLTF_BUFFERS][range.buffer];
    if (!*buffer)
        *buffer = read_buffer(self, range.buffer);
    const guint8 *bytes = dio_bytes_elements(*buffer, 1, &size);
    if (*buffer && (guint64) range.offset + range.length <= size)
        return bytes ? bytes + range.offset : &nothing;
    dio_gltf_fail(view, _("it runs past the end of %s[%u]"), "buffers", range.buffer);
    return NULL;
}

typedef enum { ATTRIBUTES, TRIANGLES, INDICES } Codec;
typedef enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL } Filter;

/* meshoptimizer asserts all of this. */
static gboolean layout_is_valid(Codec codec, Filter filter, gsize count, gsize stride)
{
    if (codec != ATTRIBUTES)
        return filter == NO_FILTER && (stride == 2 || stride == 4) &&
               (codec == INDICES || count % 3 == 0);
    if (filter == OCTAHEDRAL || filter == QUATERNION)
        return stride == 8 || (stride == 4 && filter == OCTAHEDRAL);
    return stride > 0 && stride % 4 == 0 && stride <= MAX_STRIDE;
}

static GBytes *decompress(DioGltfItem packing)
{
    static const char *const codec_names[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filter_names[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL",
                                               NULL};
    static int (*const codecs[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const filters[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};

    const Codec codec = dio_gltf_choice(dio_gltf_need(packing, "mode"), codec_names, 0);
    const Filter filter = dio_gltf_choice(dio_gltf_get(packing, "filter"), filter_names, 0);
    const gsize count = dio_gltf_size(dio_gltf_need(packing, "count"), 0);
    const gsize stride = dio_gltf_size(dio_gltf_need(packing, "byteStride"), 0);
    const DioGltfRange range = read_range(packing);
    const guint8 *packed = get_bytes(packing, range);

    if (count == 0 || !layout_is_valid(codec, filter, count, stride))
        dio_gltf_fail(packing, _("its “mode”, “filter”, “count” and “byteStride” do not agree"));
    if (!dio_gltf_afford(packing, count, stride))
        return NULL;

    g_autofree guint8 *bytes = g_malloc(count * stride);
    if (codecs[codec](bytes, count, stride, packed, range.length) != 0) {
        dio_gltf_fail(packing, _("its compressed data is damaged"));
        return NULL;
    }
    if (filters[filter])
        filters[filter](bytes, count, stride);
    return g_bytes_new_take(g_steal_pointer(&bytes), count * stride);
}

static void read_view(DioGltfItem item)
{
    DioGltfView *view = &item.reader->views[item.index];

    view->stride = dio_gltf_size(dio_gltf_get(item, "byteStride"), 0);
    view->is_compressed = dio_gltf_extension(item, "EXT_meshopt_compression").json != NULL;
    if (!view->is_compressed)
        view->range = read_range(item);
}

void dio_gltf_read_views(DioGltfReader *self)
{
    dio_gltf_read_all(self, DIO_GLTF_VIEWS, read_view);
}

const DioGltfView *dio_gltf_get_view(DioGltfReader *self, guint32 index)
{
    if (self->error)
        return NULL;

    DioGltfView *view = &self->views[index];
    if (!view->data && view->is_compressed) {
        g_auto(DioGltfItem) item = dio_gltf_open(self, DIO_GLTF_VIEWS, index);
        gsize size;

        view->unpacked = decompress(dio_gltf_extension(item, "EXT_meshopt_compression"));
        view->data = dio_bytes_elements(view->unpacked, 1, &size);
        view->range.length = (guint32) size;
    } else if (!view->data) {
        view->data = get_bytes(dio_gltf_place(self, DIO_GLTF_VIEWS, index), view->range);
    }
    return view->data ? view : NULL;
}

const DioGltfView *dio_gltf_need_view(DioGltfItem item)
{
    return dio_gltf_get_view(item.reader,
                             dio_gltf_index(dio_gltf_need(item, "bufferView"), DIO_GLTF_VIEWS));
}
