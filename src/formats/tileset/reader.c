#include "formats/tileset/reader.h"

#include "formats/files.h"
#include "scene/geo/place.h"
#include "scene/nodes/transform.h"

#include <glib/gi18n-lib.h>

#define MAX_UNPACKED_MB 512
#define GZIP_LEAST_SIZE 18
/* Metres from the ellipsoid. Anything further is in coordinates of its own. */
#define MAX_HEIGHT 1e5

guint32 dio_tile_read_word(const guint8 *at)
{
    guint32 word;

    memcpy(&word, at, sizeof word);
    return GUINT32_FROM_LE(word);
}

static GBytes *gunzip(const guint8 *packed, gsize size, const char *path, GError **error)
{
    /* It ends with the size of its content, and must keep to that. */
    const gsize length = dio_tile_read_word(packed + size - 4);
    const gboolean is_small = length <= (gsize) MAX_UNPACKED_MB << 20;
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_autofree guint8 *bytes = is_small ? g_try_malloc(length + 1) : NULL;
    gsize n_read, n_written;

    if (bytes && g_converter_convert(G_CONVERTER(zlib), packed, size, bytes, length + 1,
                                     G_CONVERTER_INPUT_AT_END, &n_read, &n_written,
                                     NULL) == G_CONVERTER_FINISHED)
        return g_bytes_new_take(g_steal_pointer(&bytes), n_written);
    if (bytes)
        dio_fail(error, DIO_ERROR_SYNTAX, _("%s: its compressed data is damaged"), path);
    else
        dio_fail(error, DIO_ERROR_LIMIT, _("%s: it is cut short, or unpacks to more than %d MB"),
                 path, MAX_UNPACKED_MB);
    return NULL;
}

GBytes *dio_tile_load(const DioSource *source, GCancellable *cancellable, GError **error)
{
    g_autoptr(GBytes) bytes = dio_source_read_all(source, cancellable, error);
    gsize size = 0;
    const guint8 *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;

    if (size >= GZIP_LEAST_SIZE && data[0] == 0x1f && data[1] == 0x8b)
        return gunzip(data, size, source->path, error);
    return g_steal_pointer(&bytes);
}

/* Takes @message. */
static DioProblem *say(DioTileReader *self, guint line, char *message)
{
    return g_hash_table_add(self->said, message)
               ? dio_problems_add(self->reading->problems, self->path, line, NULL, "%s", message)
               : NULL;
}

void dio_tile_problem(DioTileReader *self, guint line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    say(self, line, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void dio_tile_notice(DioTileReader *self, const char *message)
{
    DioProblem *notice = say(self, 0, g_strdup(message));

    self->reading->scene->incomplete = TRUE;
    if (notice)
        notice->is_notice = TRUE;
}

gboolean dio_tile_fail_short(const char *path, GError **error)
{
    return dio_fail(error, DIO_ERROR_SYNTAX,
                    _("%s: the file is cut short, or its header is damaged"), path);
}

gboolean dio_tile_fail_part(const DioTileReader *self, GError **error)
{
    return dio_fail(error, DIO_ERROR_NOT_FOUND,
                    _("%s: it has no part “%s”; it may have changed since it was opened"),
                    self->path, self->reading->source->part);
}

gpointer dio_tile_create(DioTileReader *self, const DioType *type)
{
    return dio_graph_create(dio_scene_get_graph(self->reading->scene), type);
}

DioLink *dio_tile_adopt(gpointer parent, gpointer child)
{
    return dio_object_link(parent, dio_group_children_field()->name, child);
}

DioNode *dio_tile_place(DioTileReader *self, DioNode *node, const DioMat4 *matrix)
{
    if (!node || dio_mat4_near(matrix, &dio_mat4_identity, 0))
        return node;

    DioTransform *transform = dio_tile_create(self, &dio_transform_type);
    dio_transform_set_matrix(transform, matrix);
    dio_tile_adopt(transform, node);
    return DIO_NODE(transform);
}

DioNode *dio_tile_gather(DioTileReader *self, const GPtrArray *nodes)
{
    if (nodes->len <= 1)
        return nodes->len ? nodes->pdata[0] : NULL;

    DioNode *group = dio_tile_create(self, &dio_group_type);
    for (guint i = 0; i < nodes->len; i++)
        dio_tile_adopt(group, nodes->pdata[i]);
    return group;
}

gboolean dio_tile_settle(DioTileReader *self, DioVec3 origin, DioMat4 *out)
{
    DioGeodetic at = dio_earth_to_geodetic(origin);

    if (!(fabs(at.height) <= MAX_HEIGHT) ||
        !(dio_vec3_distance(dio_earth_from_geodetic(at), origin) < 1))
        return FALSE;
    /* A height of 0 is not to come out as 9e-10. Adding zero leaves no negative zero. */
    at.height = round(at.height * 1e7) / 1e7 + 0.0;
    dio_context_set_place_enu(dio_scene_get_context(self->reading->scene), at);
    dio_earth_frame(at, out);
    return dio_mat4_invert(out, out);
}

json_object *dio_tile_parse_json(const guint8 *text, gsize length, const char *path, GError **error)
{
    g_autoptr(json_tokener) tokener = dio_tokener_new();
    g_autoptr(json_object) json = NULL;

    while (length > 0 && (text[length - 1] == 0 || g_ascii_isspace(text[length - 1])))
        length--;
    if (length == 0)
        return json_object_new_object();
    if (!dio_json_parse(tokener, (const char *) text, length, path, 1, &json, error))
        return NULL;
    if (json_object_is_type(json, json_type_object))
        return g_steal_pointer(&json);
    dio_tile_fail_short(path, error);
    return NULL;
}

json_object *dio_tile_get(json_object *object, const char *key)
{
    return json_object_is_type(object, json_type_object) ? json_object_object_get(object, key)
                                                         : NULL;
}

json_object *dio_tile_get_extension(json_object *object, const char *name)
{
    return dio_tile_get(dio_tile_get(object, "extensions"), name);
}

json_object *dio_tile_get_nth(json_object *array, gsize index)
{
    return json_object_is_type(array, json_type_array) ? json_object_array_get_idx(array, index)
                                                       : NULL;
}

const char *dio_tile_get_string(json_object *object, const char *key)
{
    json_object *value = dio_tile_get(object, key);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

guint32 dio_tile_get_size(json_object *object, const char *key, guint32 fallback)
{
    json_object *value = dio_tile_get(object, key);
    const double number =
        json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double)
            ? json_object_get_double(value)
            : -1;

    return number >= 0 && number < DIO_TILE_NONE && number == floor(number) ? (guint32) number
                                                                            : fallback;
}
