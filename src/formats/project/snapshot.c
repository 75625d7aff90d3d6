#include "formats/project/snapshot.h"
#include "formats/project/private.h"

#define KEY_DIGITS 16
#define OBJECTS_PER_TURN 64

/* One object's stretch of the text: its entry, which starts with its id, and then its wires. */
typedef struct {
    guint64 prefix; /* of the id, so that sorting seldom reads the text */
    gsize start;
    guint32 length, wires_length;
    guint32 first_mark, n_marks;
} Record;

struct DioSnapshot {
    char *path;
    DioObjectWriter writer;
    GArray *records;
    gsize header_length, kept_wires_length; /* the text starts with these two */
    GPtrArray *objects;
    GHashTable *preserved;
    gboolean closed; /* every object has its record */
    /* Whoever wants the lock first takes the turnstile, so that the worker cannot keep it. */
    GMutex lock, turnstile;
};

static void clear_mark(gpointer data)
{
    DioArrayMark *self = data;
    g_bytes_unref(self->array);
    g_free(self->key);
}

DioSnapshot *dio_snapshot_new(DioScene *scene, const char *path)
{
    DioSnapshot *self = g_new0(DioSnapshot, 1);
    self->path = g_strdup(path);
    self->writer = (DioObjectWriter){g_string_new(NULL),
                                     g_array_new(FALSE, FALSE, sizeof(DioArrayMark)), self->path};
    g_array_set_clear_func(self->writer.marks, clear_mark);
    self->records = g_array_new(FALSE, FALSE, sizeof(Record));
    self->objects = dio_set_list_by_address(dio_scene_get_graph(scene)->objects);
    self->preserved = g_hash_table_new(NULL, NULL);
    g_mutex_init(&self->lock);
    g_mutex_init(&self->turnstile);

    dio_write_header(&self->writer, scene);
    self->header_length = self->writer.out->len;
    dio_write_kept_wires(self->writer.out, scene);
    self->kept_wires_length = self->writer.out->len - self->header_length;
    return self;
}

void dio_snapshot_free(DioSnapshot *self)
{
    g_mutex_clear(&self->lock);
    g_mutex_clear(&self->turnstile);
    g_hash_table_unref(self->preserved);
    g_array_unref(self->records);
    g_array_unref(self->writer.marks);
    g_string_free(self->writer.out, TRUE);
    g_ptr_array_unref(self->objects);
    g_free(self->path);
    g_free(self);
}

static void take_turn(DioSnapshot *self)
{
    g_mutex_lock(&self->turnstile);
    g_mutex_lock(&self->lock);
    g_mutex_unlock(&self->turnstile);
}

static void record(DioSnapshot *self, DioObject *object)
{
    GString *text = self->writer.out;
    Record made = {.start = text->len, .first_mark = self->writer.marks->len};
    for (int i = 0; i < 8 && object->id[i]; i++)
        made.prefix |= (guint64) (guint8) object->id[i] << (56 - 8 * i);
    dio_write_object(&self->writer, object);
    made.length = (guint32) (text->len - made.start);
    made.n_marks = self->writer.marks->len - made.first_mark;
    dio_write_wires(text, object);
    made.wires_length = (guint32) (text->len - made.start - made.length);
    if (made.length > 0)
        g_array_append_val(self->records, made);
}

void dio_snapshot_preserve(DioSnapshot *self, gpointer object)
{
    DioObject *changing = object;
    take_turn(self);
    /* One that is only now joining the graph is noted, so that it is left out for good. */
    if (!self->closed && g_hash_table_add(self->preserved, changing) && changing->graph &&
        changing->id)
        record(self, changing);
    g_mutex_unlock(&self->lock);
}

static void record_the_rest(DioSnapshot *self)
{
    for (guint i = 0; !self->closed;) {
        take_turn(self);
        for (guint end = MIN(i + OBJECTS_PER_TURN, self->objects->len); i < end; i++)
            if (!g_hash_table_contains(self->preserved, self->objects->pdata[i]))
                record(self, self->objects->pdata[i]);
        self->closed = i == self->objects->len;
        g_mutex_unlock(&self->lock);
    }
}

static int compare_records(gconstpointer left, gconstpointer right, gpointer text)
{
    const Record *a = left, *b = right;
    if (a->prefix != b->prefix)
        return a->prefix < b->prefix ? -1 : 1;
    return memcmp((char *) text + a->start, (char *) text + b->start, MIN(a->length, b->length));
}

/* An object that changed after the worker had passed it was recorded twice, alike. */
static void sort_records(DioSnapshot *self)
{
    g_array_sort_with_data(self->records, compare_records, self->writer.out->str);
    Record *records = (Record *) self->records->data;
    guint count = 0;
    for (guint i = 0; i < self->records->len; i++)
        if (count == 0 ||
            compare_records(&records[count - 1], &records[i], self->writer.out->str) != 0)
            records[count++] = records[i];
    g_array_set_size(self->records, count);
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
static void name_arrays(const DioSnapshot *self, GHashTable *keys)
{
    g_autoptr(GHashTable) uses = g_hash_table_new(hash_content, same_content);
    for (guint i = 0; i < self->records->len; i++) {
        const Record *item = &g_array_index(self->records, Record, i);
        for (guint j = 0; j < item->n_marks; j++) {
            const DioArrayMark *mark =
                &g_array_index(self->writer.marks, DioArrayMark, item->first_mark + j);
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

static void append_base64(GString *out, GBytes *bytes)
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

static void append_object(const DioSnapshot *self, const Record *item, GHashTable *keys,
                          GString *out)
{
    gsize done = item->start;
    for (guint i = 0; i < item->n_marks; i++) {
        const DioArrayMark *mark =
            &g_array_index(self->writer.marks, DioArrayMark, item->first_mark + i);
        append_entries(out, self->writer.out->str + done, mark->offset - done);
        done = mark->offset;
        const char *key =
            g_hash_table_size(keys) > 0 ? g_hash_table_lookup(keys, mark->array) : NULL;
        g_string_append(out, key ? "{\"array\": " : "{\"base64\": ");
        if (key)
            dio_append_json_string(out, key);
        else
            append_base64(out, mark->array);
        g_string_append_c(out, '}');
    }
    append_entries(out, self->writer.out->str + done, item->start + item->length - done);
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
        append_base64(out, item->data);
    }
    if (arrays)
        close_table(out);
}

static void finish(DioSnapshot *self, gboolean share, GString *out)
{
    record_the_rest(self);
    sort_records(self);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(hash_content, same_content, NULL, g_free);
    if (share)
        name_arrays(self, keys);

    const char *text = self->writer.out->str;
    const Record *records = (const Record *) self->records->data;
    g_string_append_len(out, text, (gssize) self->header_length);
    g_string_append(out, ",\n  \"objects\": {");
    for (guint i = 0; i < self->records->len; i++)
        append_object(self, &records[i], keys, out);
    close_table(out);
    g_string_append(out, ",\n  \"connections\": {");
    for (guint i = 0; i < self->records->len; i++)
        append_entries(out, text + records[i].start + records[i].length, records[i].wires_length);
    append_entries(out, text + self->header_length, self->kept_wires_length);
    close_table(out);
    append_arrays(keys, out);
    g_string_append(out, "\n}\n");
}

void dio_snapshot_write(DioSnapshot *self, GString *out)
{
    finish(self, TRUE, out);
}

void dio_project_write(DioScene *scene, const char *path, GString *out)
{
    g_autoptr(DioSnapshot) snapshot = dio_snapshot_new(scene, path);
    finish(snapshot, TRUE, out);
}

void dio_project_write_unshared(DioScene *scene, const char *path, GString *out)
{
    g_autoptr(DioSnapshot) snapshot = dio_snapshot_new(scene, path);
    finish(snapshot, FALSE, out);
}
