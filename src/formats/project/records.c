/* Joins the texts of single objects into a project's. */
#include "formats/project/private.h"

#define KEY_DIGITS 16

static const char *get_text(const DioRecord *self)
{
    return self->writer->out->str + self->start;
}

static int compare_records(gconstpointer left, gconstpointer right)
{
    const DioRecord *a = left, *b = right;
    if (a->prefix != b->prefix)
        return a->prefix < b->prefix ? -1 : 1;
    return memcmp(get_text(a), get_text(b), MIN(a->length, b->length));
}

/* An object that changed after a worker had passed it was recorded twice, alike. */
static void sort_records(GArray *list)
{
    g_array_sort(list, compare_records);
    DioRecord *records = (DioRecord *) list->data;
    guint count = 0;
    for (guint i = 0; i < list->len; i++)
        if (count == 0 || compare_records(&records[count - 1], &records[i]) != 0)
            records[count++] = records[i];
    g_array_set_size(list, count);
}

/* Eight bytes a step: g_bytes_hash() would be most of the time that a large mesh takes. */
static guint hash_content(gconstpointer bytes)
{
    gsize size;
    const guint8 *data = g_bytes_get_data((GBytes *) bytes, &size);
    guint64 hash = size;
    for (gsize i = 0; i + 8 <= size; i += 8) {
        guint64 word;
        memcpy(&word, data + i, 8);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    return (guint) hash;
}

static gboolean same_content(gconstpointer a, gconstpointer b)
{
    return a == b || g_bytes_equal(a, b);
}

/* Adds a key for each array that goes among `arrays`. A shared one's is made from its content. */
static void name_arrays(const GArray *records, GHashTable *keys)
{
    g_autoptr(GHashTable) uses = g_hash_table_new(hash_content, same_content);
    for (guint i = 0; i < records->len; i++) {
        const DioRecord *item = &g_array_index(records, DioRecord, i);
        for (guint j = 0; j < item->n_marks; j++) {
            const DioArrayMark *mark =
                &g_array_index(item->writer->marks, DioArrayMark, item->first_mark + j);
            const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, mark->array)) + 1;
            if (count <= 2)
                g_hash_table_insert(uses, mark->array, GUINT_TO_POINTER(count));
            if (count == 1 && mark->key) {
                g_hash_table_insert(keys, mark->array, g_strdup(mark->key));
            } else if (count == 2) {
                char *key = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, mark->array);
                key[KEY_DIGITS] = '\0';
                g_hash_table_insert(keys, mark->array, key);
            }
        }
    }
}

void dio_append_base64(GString *out, GBytes *bytes)
{
    gsize size;
    const guchar *data = g_bytes_get_data(bytes, &size);
    g_string_append_c(out, '"');
    gsize length = out->len;
    int state = 0, save = 0;
    g_string_set_size(out, length + (size / 3 + 1) * 4 + 4);
    length += g_base64_encode_step(data, size, FALSE, out->str + length, &state, &save);
    length += g_base64_encode_close(FALSE, out->str + length, &state, &save);
    g_string_truncate(out, length);
    g_string_append_c(out, '"');
}

/* Entries start with a comma, which the first of a table does without. */
static void append_entries(GString *out, const char *entries, gsize length)
{
    const gboolean is_first = length > 0 && out->str[out->len - 1] == '{';
    g_string_append_len(out, entries + is_first, (gssize) (length - is_first));
}

static void close_table(GString *out)
{
    g_string_append(out, out->str[out->len - 1] == '{' ? "}" : "\n  }");
}

static void append_object(const DioRecord *item, GHashTable *keys, GString *out)
{
    gsize done = item->start;
    for (guint i = 0; i < item->n_marks; i++) {
        const DioArrayMark *mark =
            &g_array_index(item->writer->marks, DioArrayMark, item->first_mark + i);
        append_entries(out, item->writer->out->str + done, mark->offset - done);
        done = mark->offset;
        const char *key =
            g_hash_table_size(keys) > 0 ? g_hash_table_lookup(keys, mark->array) : NULL;
        g_string_append(out, key ? "{\"array\": " : "{\"base64\": ");
        if (key)
            dio_append_json_string(out, key);
        else
            dio_append_base64(out, mark->array);
        g_string_append_c(out, '}');
    }
    append_entries(out, item->writer->out->str + done, item->start + item->length - done);
}

static int compare_keys(gconstpointer a, gconstpointer b, gpointer keys)
{
    return strcmp(g_hash_table_lookup(keys, a), g_hash_table_lookup(keys, b));
}

static void append_arrays(GHashTable *keys, GString *out)
{
    g_autoptr(GList) arrays =
        g_list_sort_with_data(g_hash_table_get_keys(keys), compare_keys, keys);
    for (const GList *item = arrays; item; item = item->next) {
        g_string_append(out, item == arrays ? ",\n  \"arrays\": {\n    " : ",\n    ");
        dio_append_json_string(out, g_hash_table_lookup(keys, item->data));
        g_string_append(out, ": ");
        dio_append_base64(out, item->data);
    }
    if (arrays)
        close_table(out);
}

/* Growing step by step would copy the text several times. Pages that stay unused cost nothing. */
static void make_room(const GArray *records, GString *out)
{
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    const gsize length = out->len;
    gsize needed = length;
    for (guint i = 0; i < records->len; i++) {
        const DioRecord *item = &g_array_index(records, DioRecord, i);
        needed += item->length + item->wires_length;
        for (guint j = 0; j < item->n_marks; j++) {
            GBytes *array =
                g_array_index(item->writer->marks, DioArrayMark, item->first_mark + j).array;
            needed += 64 + (g_hash_table_add(counted, array) ? g_bytes_get_size(array) / 3 * 4 : 0);
        }
    }
    g_string_set_size(out, needed);
    g_string_truncate(out, length);
}

void dio_join_records(GArray *records, const GString *header, const GString *kept_wires,
                      gboolean share, GString *out)
{
    sort_records(records);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(hash_content, same_content, NULL, g_free);
    if (share)
        name_arrays(records, keys);

    const DioRecord *items = (const DioRecord *) records->data;
    g_string_append_len(out, header->str, (gssize) header->len);
    make_room(records, out);
    g_string_append(out, ",\n  \"objects\": {");
    for (guint i = 0; i < records->len; i++)
        append_object(&items[i], keys, out);
    close_table(out);
    g_string_append(out, ",\n  \"connections\": {");
    for (guint i = 0; i < records->len; i++)
        append_entries(out, get_text(&items[i]) + items[i].length, items[i].wires_length);
    append_entries(out, kept_wires->str, kept_wires->len);
    close_table(out);
    append_arrays(keys, out);
    g_string_append(out, "\n}\n");
}
