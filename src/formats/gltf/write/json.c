#include "core/number.h"
#include "core/text.h"
#include "formats/gltf/text.h"
#include "formats/gltf/write/writer.h"
#include "formats/project/json-value.h"

typedef struct {
    gsize offset;
    char *json;
} Insertion;

static void clear_insertion(gpointer data)
{
    g_free(((Insertion *) data)->json);
}

static int compare_names(gconstpointer a, gconstpointer b, gpointer data)
{
    return strcmp(a, b);
}

GTree *dio_gltf_new_tree(GDestroyNotify free_value)
{
    return g_tree_new_full(compare_names, NULL, g_free, free_value);
}

void dio_gltf_init_lists(DioGltfWriter *self)
{
    for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++) {
        self->lists[list] = g_string_new(NULL);
        self->starts[list] = g_array_new(FALSE, FALSE, sizeof(gsize));
        self->insertions[list] = g_array_new(FALSE, FALSE, sizeof(Insertion));
        g_array_set_clear_func(self->insertions[list], clear_insertion);
    }
    for (DioGltfHead head = 0; head < DIO_N_HEADS; head++)
        self->heads[head] = g_string_new(NULL);
    self->used = dio_gltf_new_tree(NULL);
}

void dio_gltf_clear_lists(DioGltfWriter *self)
{
    for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++) {
        g_string_free(self->lists[list], TRUE);
        g_array_unref(self->starts[list]);
        g_array_unref(self->insertions[list]);
    }
    for (DioGltfHead head = 0; head < DIO_N_HEADS; head++)
        g_string_free(self->heads[head], TRUE);
    g_tree_unref(self->used);
}

GString *dio_gltf_begin(DioGltfWriter *self, DioGltfList list)
{
    GString *out = g_string_append(self->lists[list], self->counts[list]++ ? ",\n" : "\n");

    g_array_append_val(self->starts[list], out->len);
    return g_string_append_c(out, '{');
}

void dio_gltf_insert(DioGltfWriter *self, DioGltfList list, gsize offset, const char *json)
{
    g_array_append_vals(self->insertions[list], &(Insertion){offset, g_strdup(json)}, 1);
}

static int compare_insertions(gconstpointer a, gconstpointer b)
{
    const Insertion *x = a, *y = b;
    return (x->offset > y->offset) - (x->offset < y->offset);
}

void dio_gltf_put_elements(const DioGltfWriter *self, GString *out, DioGltfList list)
{
    const GString *text = self->lists[list];
    gsize done = 0;

    g_array_sort(self->insertions[list], compare_insertions);
    for (guint i = 0; i < self->insertions[list]->len; i++) {
        const Insertion *next = &g_array_index(self->insertions[list], Insertion, i);

        g_string_append_len(out, text->str + done, (gssize) (next->offset - done));
        dio_gltf_put(out, NULL, next->json);
        done = next->offset;
    }
    g_string_append_len(out, text->str + done, (gssize) (text->len - done));
}

gboolean dio_gltf_is_empty(const DioGltfWriter *self, DioGltfList list)
{
    return self->counts[list] == 0 && !(self->joint && self->joint->counts[list] > 0);
}

void dio_gltf_put_list(const DioGltfWriter *self, GString *out, DioGltfList list)
{
    if (dio_gltf_is_empty(self, list))
        return;
    dio_gltf_put_elements(self, dio_gltf_put(out, dio_gltf_list_name(list), "["), list);
    if (self->joint)
        dio_put_mark(out, DIO_MARK_SECTION, list);
    g_string_append(out, "\n]");
}

void dio_gltf_use(DioGltfWriter *self, const char *extension)
{
    if (!g_tree_lookup_node(self->used, extension))
        g_tree_insert(self->used, g_strdup(extension), NULL);
}

GString *dio_gltf_put_key(GString *out, const char *key)
{
    dio_append_json_string(dio_gltf_put(out, NULL, ""), key);
    return g_string_append_c(out, ':');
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

void dio_gltf_put_extra(GString *out, const char *text)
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
    dio_gltf_put_key(out, own);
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

    if (bare && n_notes == 0 && (!targets || strstr(bare, "\"targetNames\":"))) {
        dio_gltf_put_extra(dio_gltf_put(out, "extras", ""), bare);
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
            dio_gltf_put_extra(out, entry + length + (entry[length] == '='));
    }
    if (n_notes > 0 && put_key(out, keys, g_strdup("descriptions"))) {
        g_string_append_c(out, '[');
        for (gsize i = 0; i < n_notes; i++)
            dio_gltf_put_text(out, NULL, notes[i]);
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, '}');
}
