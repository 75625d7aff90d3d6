/* Opens a .gltf or .glb, whichever its content is, and cuts its lists into elements. */
#include "formats/files.h"
#include "formats/gltf/reader.h"

#include <glib/gi18n-lib.h>

#define GLB_HEADER 12
#define CHUNK_HEADER 8

static guint32 read_word(const guint8 *at)
{
    guint32 word;
    memcpy(&word, at, sizeof word);
    return GUINT32_FROM_LE(word);
}

static gboolean fail_version(DioGltfReader *self, const char *version)
{
    return dio_fail(&self->error, DIO_ERROR_UNSUPPORTED,
                    _("%s: it is glTF version %.20s, and Diorama reads version 2.0"),
                    self->scene->file, version);
}

/* Narrows @text and @length to the JSON chunk. */
static gboolean split_glb(DioGltfReader *self, const guint8 **text, gsize *length)
{
    const DioGltfItem top = dio_gltf_top(self);
    const guint8 *file = *text;

    if (*length >= GLB_HEADER && read_word(file + 4) != 2) {
        g_autofree char *version = g_strdup_printf("%u", read_word(file + 4));
        return fail_version(self, version);
    }
    if (*length < GLB_HEADER + CHUNK_HEADER || read_word(file + 8) > *length)
        return dio_gltf_fail(top, _("the file is cut short, at byte %zu"), *length);
    if (read_word(file + GLB_HEADER + 4) != DIO_GLB_JSON_CHUNK)
        return dio_gltf_fail(top, _("its first chunk is not JSON"));

    const gsize end = *length;
    for (gsize at = GLB_HEADER; at + CHUNK_HEADER <= end && !self->binary;) {
        const gsize start = at + CHUNK_HEADER, size = read_word(file + at);

        if (at > GLB_HEADER && at >= read_word(file + 8))
            break;
        if (size > end - start)
            return dio_gltf_fail(top, _("the chunk at byte %zu runs past the end of the file"), at);
        if (at == GLB_HEADER) {
            *text = file + start;
            *length = size;
        } else if (read_word(file + at + 4) == DIO_GLB_BINARY_CHUNK) {
            self->binary = g_bytes_new_from_bytes(self->file, start, size);
        }
        at = start + size;
    }

    /* Some writers pad it with zeros where spaces belong. */
    while (*length > 0 && (*text)[*length - 1] == 0)
        --*length;
    return TRUE;
}

typedef struct {
    DioGltfReader *reader;
    guint depth; /* along the way to the lights */
} Place;

static GString *add_key(GString *text, const DioJsonMember *member)
{
    if (text->str[text->len - 1] != '{')
        g_string_append_c(text, ',');
    return g_string_append_c(g_string_append_len(text, member->key, member->key_length), ':');
}

static gboolean scan_member(DioJsonScanner *scanner, DioJsonMember *member, gpointer data,
                            GError **error)
{
    static const char *const way_to_lights[] = {"extensions", "KHR_lights_punctual", NULL};
    const Place *place = data;
    DioGltfReader *self = place->reader;
    g_autofree char *key = dio_json_member_get_key(member, scanner->name, error);
    json_object *json = NULL;

    if (!key)
        return FALSE;
    if (g_strcmp0(key, way_to_lights[place->depth]) == 0 && dio_json_peek(scanner) == '{') {
        g_string_append_c(add_key(self->top_text, member), '{');
        const gboolean scanned =
            dio_json_scan_object(scanner, scan_member, &(Place){self, place->depth + 1}, error);
        g_string_append_c(self->top_text, '}');
        return scanned;
    }
    for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++) {
        if (place->depth == (list == DIO_GLTF_LIGHTS ? 2 : 0) && dio_json_peek(scanner) == '[' &&
            g_str_equal(key, dio_gltf_list_name(list)))
            return dio_json_scan_array(scanner, g_array_set_size(self->lists[list], 0), error);
    }

    dio_json_skip_value(scanner, member);
    if (!dio_json_parse(self->tokener, member->value, member->value_length, scanner->name,
                        member->line, &json, error))
        return FALSE;
    g_string_append_len(add_key(self->top_text, member), member->value,
                        (gssize) member->value_length);
    if (place->depth == 0)
        json_object_object_add(self->top, key, json);
    else
        json_object_put(json);
    return TRUE;
}

static gboolean check_version(DioGltfReader *self)
{
    const DioGltfItem asset = dio_gltf_get(dio_gltf_top(self), "asset");
    json_object *version = dio_gltf_get(asset, "version").json;
    json_object *least = dio_gltf_get(asset, "minVersion").json;

    if (!version)
        return dio_gltf_fail(asset, _("not a glTF file: it has no “asset” with a “version”"));
    const char *text = json_object_get_string(version);
    if (!g_str_equal(text, "2") && !g_str_has_prefix(text, "2."))
        return fail_version(self, text);
    if (least && g_ascii_strtod(json_object_get_string(least), NULL) > 2)
        return fail_version(self, json_object_get_string(least));
    return TRUE;
}

void dio_gltf_open_file(DioGltfReader *self)
{
    DioJsonScanner scanner;
    gsize length;

    self->file = dio_source_read_all(self->source, self->cancellable, &self->error);
    if (!self->file)
        return;
    const guint8 *text = g_bytes_get_data(self->file, &length);
    dio_gltf_earn(self, length);
    self->is_glb = length >= 4 && read_word(text) == DIO_GLB_MAGIC;
    if (self->is_glb && !split_glb(self, &text, &length))
        return;

    if (!dio_json_scan_start(&scanner, (const char *) text, length, self->scene->file,
                             &self->error) ||
        !dio_json_scan_object(&scanner, scan_member, &(Place){self}, &self->error) ||
        !dio_json_scan_end(&scanner, &self->error)) {
        for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++)
            dio_json_blame(self->lists[list], self->scene->file, &self->error);
        return;
    }
    g_string_append_c(self->top_text, '}');
    self->rest = (DioJsonMember){.value = self->top_text->str, .value_length = self->top_text->len};
    if (!check_version(self))
        return;

    /* Only what is not in brackets has come among the other members. */
    for (DioGltfList list = 0; list < DIO_GLTF_LIGHTS; list++)
        dio_gltf_length(dio_gltf_get(dio_gltf_top(self), dio_gltf_list_name(list)));
    dio_gltf_check_extensions(self);
}
