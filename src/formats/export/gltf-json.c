#include "core/number.h"
#include "core/text.h"
#include "formats/export/gltf-writer.h"
#include "formats/project/json-value.h"

GString *dio_gltf_begin(DioGltfWriter *self, DioGltfListId list)
{
    const char *opening = self->counts[list]++ ? ",\n{" : "\n{";
    return g_string_append(self->lists[list], opening);
}

GString *dio_gltf_put(GString *out, const char *key, const char *json)
{
    const char last = out->len ? out->str[out->len - 1] : '{';

    if (last != '{' && last != '[')
        g_string_append_c(out, ',');
    if (key) {
        g_string_append_c(out, '"');
        g_string_append(out, key);
        g_string_append(out, "\":");
    }
    return *json ? g_string_append(out, json) : out;
}

void dio_gltf_put_index(GString *out, const char *key, guint64 index)
{
    char digits[24], *start = digits + sizeof digits;

    *--start = '\0';
    do
        *--start = (char) ('0' + index % 10);
    while (index /= 10);
    dio_gltf_put(out, key, start);
}

void dio_gltf_put_number(GString *out, const char *key, double number)
{
    dio_append_double(dio_gltf_put(out, key, ""), isfinite(number) ? number : 0);
}

void dio_gltf_put_numbers(GString *out, const char *key, const double *numbers, guint count)
{
    dio_gltf_put(out, key, "[");
    for (guint i = 0; i < count; i++)
        dio_gltf_put_number(out, NULL, numbers[i]);
    g_string_append_c(out, ']');
}

void dio_gltf_put_text(GString *out, const char *key, const char *text)
{
    if (text && *text)
        dio_append_json_string(dio_gltf_put(out, key, ""), text);
}

static const char *const *peek_strings(const DioNode *node, const char *name, gsize *count)
{
    GBytes *const *rare = node && node->object.extra
                              ? dio_object_peek_rare(node, dio_object_find_field(node, name))
                              : NULL;
    return dio_bytes_elements(rare ? *rare : NULL, sizeof(char *), count);
}

static void put_value(GString *out, const char *text)
{
    if (dio_gltf_extra_is_json(text))
        g_string_append(out, text);
    else
        dio_append_json_string(out, text);
}

/* A key may come only once in JSON; the first stays. @keys takes @key. */
static gboolean put_key(GString *out, GHashTable *keys, char *key)
{
    g_autofree char *own = key;

    if (!g_hash_table_add(keys, dio_text_take_shown(g_strdup(own))))
        return FALSE;
    dio_append_json_string(dio_gltf_put(out, NULL, ""), own);
    g_string_append_c(out, ':');
    return TRUE;
}

void dio_gltf_put_extras(GString *out, const DioNode *node, const char *targets)
{
    gsize count, n_notes;
    const char *const *entries = peek_strings(node, "user-data", &count);
    const char *const *notes = peek_strings(node, "descriptions", &n_notes);
    const char *bare =
        count == 1 && entries[0] && g_str_has_prefix(entries[0], DIO_GLTF_BARE_EXTRAS "=")
            ? strchr(entries[0], '=') + 1
            : NULL;

    if (bare && *bare != '{' && n_notes == 0 && !targets) {
        put_value(dio_gltf_put(out, "extras", ""), bare);
        return;
    }
    if (count == 0 && n_notes == 0 && !targets)
        return;

    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    dio_gltf_put(out, "extras", "{");
    if (targets && put_key(out, keys, g_strdup("targetNames")))
        g_string_append(out, targets);
    for (gsize i = 0; i < count; i++) {
        const char *entry = entries[i] ? entries[i] : "";
        const gsize length = strcspn(entry, "=");
        if (put_key(out, keys, g_strndup(entry, length)))
            put_value(out, entry + length + (entry[length] == '='));
    }
    if (n_notes > 0 && put_key(out, keys, g_strdup("descriptions"))) {
        g_string_append_c(out, '[');
        for (gsize i = 0; i < n_notes; i++)
            dio_gltf_put_text(out, NULL, notes[i]);
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, '}');
}
