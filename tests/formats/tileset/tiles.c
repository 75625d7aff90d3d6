#include "tiles.h"

#include "formats/formats.h"
#include "scene/paging/tally.h"

#include <glib/gstdio.h>

GByteArray *tiles_text(const char *json)
{
    return g_byte_array_new_take((guint8 *) g_strdelimit(g_strdup(json), "'", '"'), strlen(json));
}

GByteArray *tiles_join(GByteArray *first, GByteArray *second)
{
    if (second) {
        g_byte_array_append(first, second->data, second->len);
        g_byte_array_unref(second);
    }
    return first;
}

GByteArray *tiles_header(const char *magic, guint n_words, const guint32 *words)
{
    return g_byte_array_append(tiles_text(magic), (const guint8 *) words, 4 * n_words);
}

GByteArray *tiles_glb(const char *more)
{
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 3, -2};
    g_autofree char *json = g_strdup_printf(
        "{%s 'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}%s}]}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'byteLength': 36}]}",
        more, strstr(more, "'materials'") ? ", 'material': 0" : "");
    const guint32 length = (guint32) strlen(json);
    GByteArray *file = tiles_header("glTF", 4, (guint32[]){2, 64 + length, length, 0x4E4F534A});

    tiles_join(file, tiles_text(json));
    tiles_join(file, tiles_header("", 2, (guint32[]){sizeof corners, 0x004E4942}));
    return g_byte_array_append(file, (const guint8 *) corners, sizeof corners);
}

GByteArray *tiles_content(const char *magic, const char *table, gconstpointer binary, gsize size,
                          GByteArray *body)
{
    static const char batch[] = "{'height': [12]}";
    const guint n_words = g_str_equal(magic, "i3dm") ? 7 : 6;
    const gsize rest = strlen(table) + size + strlen(batch) + (body ? body->len : 0);
    GByteArray *file = tiles_header(
        magic, n_words,
        (guint32[]){1, (guint32) (4 + 4 * (gsize) n_words + rest), (guint32) strlen(table),
                    (guint32) size, (guint32) strlen(batch), 0, body && body->data[0] == 'g'});

    g_byte_array_append(tiles_join(file, tiles_text(table)), binary, (guint) size);
    return tiles_join(tiles_join(file, tiles_text(batch)), body);
}

GByteArray *tiles_gzip(GByteArray *plain)
{
    g_autoptr(GZlibCompressor) zlib = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
    const gsize room = plain->len + 1024;
    guint8 *packed = g_malloc(room);
    gsize n_read, n_written;

    g_assert_cmpint(g_converter_convert(G_CONVERTER(zlib), plain->data, plain->len, packed, room,
                                        G_CONVERTER_INPUT_AT_END, &n_read, &n_written, NULL),
                    ==, G_CONVERTER_FINISHED);
    g_byte_array_unref(plain);
    return g_byte_array_new_take(packed, n_written);
}

const char *tiles_write(const char *folder, const char *name, GByteArray *bytes)
{
    const char *path = common_write(folder, name, "");

    g_remove(path);
    g_assert_true(g_file_set_contents_full(path, (const char *) bytes->data, bytes->len,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_byte_array_unref(bytes);
    return path;
}

const char *tiles_write_set(const char *folder, const char *name, const char *root, ...)
{
    g_autoptr(GString) text = g_string_new("{'asset': {'version': '1.1'}, 'root': {");
    va_list arguments;

    va_start(arguments, root);
    g_string_append_vprintf(text, root, arguments);
    va_end(arguments);
    return tiles_write(folder, name, tiles_text(g_string_append(text, "}}")->str));
}

DioScene *tiles_open(const char *path, DioProblems *problems)
{
    g_autoptr(GError) error = NULL;
    DioScene *scene = dio_scene_load(path, problems, NULL, &error);

    g_assert_no_error(error);
    return scene;
}

DioCensus tiles_tally(const char *path, const char *message)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene = tiles_open(path, problems);
    DioCensus census;
    guint n_found = 0;

    g_assert_true(dio_scene_tally(scene, &census, problems, NULL, NULL));
    for (guint i = 0; i < dio_problems_count(problems); i++) {
        const DioProblem *problem = dio_problems_get(problems, i);

        if (message && strstr(problem->message, message))
            n_found++;
        else if (!problem->is_notice)
            g_assert_cmpstr(problem->message, ==, message);
    }
    g_assert_cmpuint(n_found, ==, message != NULL);
    return census;
}

void tiles_check_refused(const char *path, const char *message)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(dio_scene_load(path, NULL, NULL, &error));
    g_assert_true(g_str_has_prefix(error->message, path));
    assert_contains(error->message, message);
}
