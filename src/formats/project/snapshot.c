#include "formats/project/snapshot.h"
#include "core/addresses.h"
#include "core/parallel.h"
#include "formats/project/private.h"

#define OBJECTS_PER_TURN 64
#define OBJECTS_PER_SHEET 4096
#define USUAL_OBJECT_BYTES 320

/* Some of the objects, as one thread wrote them. */
typedef struct {
    DioObjectWriter writer;
    GArray *records;
} Sheet;

struct DioSnapshot {
    char *path;
    GPtrArray *objects;
    Sheet *sheets; /* the last holds those that were preserved */
    guint n_sheets;
    GString *header, *kept_wires;
    GHashTable *preserved;
    gboolean closed; /* every object has its record */
    /* Whoever wants the lock first takes the turnstile, so that the workers cannot keep it. */
    GRWLock lock;
    GMutex turnstile;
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
    self->objects = dio_id_table_list(&dio_scene_get_graph(scene)->objects);
    self->n_sheets = self->objects->len / OBJECTS_PER_SHEET + 2;
    self->sheets = g_new(Sheet, self->n_sheets);
    for (Sheet *sheet = self->sheets; sheet < self->sheets + self->n_sheets; sheet++) {
        *sheet = (Sheet){
            {g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(DioArrayMark)), self->path,
             g_hash_table_new_full(NULL, NULL, (GDestroyNotify) g_variant_unref, g_free)},
            g_array_new(FALSE, FALSE, sizeof(DioRecord))};
        g_array_set_clear_func(sheet->writer.marks, clear_mark);
    }
    self->preserved = g_hash_table_new(NULL, NULL);
    g_rw_lock_init(&self->lock);
    g_mutex_init(&self->turnstile);

    self->header = g_string_new(NULL);
    dio_write_header(&(DioObjectWriter){self->header, .path = self->path}, scene);
    self->kept_wires = g_string_new(NULL);
    dio_write_kept_wires(self->kept_wires, scene);
    return self;
}

static void drop_sheets(DioSnapshot *self)
{
    for (guint i = 0; i < self->n_sheets; i++) {
        Sheet *sheet = &self->sheets[i];
        g_array_unref(sheet->records);
        g_array_unref(sheet->writer.marks);
        g_hash_table_unref(sheet->writer.trees);
        g_string_free(sheet->writer.out, TRUE);
    }
    g_clear_pointer(&self->sheets, g_free);
    self->n_sheets = 0;
}

void dio_snapshot_free(DioSnapshot *self)
{
    g_rw_lock_clear(&self->lock);
    g_mutex_clear(&self->turnstile);
    g_hash_table_unref(self->preserved);
    drop_sheets(self);
    g_string_free(self->header, TRUE);
    g_string_free(self->kept_wires, TRUE);
    g_ptr_array_unref(self->objects);
    g_free(self->path);
    g_free(self);
}

static void take_turn(DioSnapshot *self, void (*lock)(GRWLock *lock))
{
    g_mutex_lock(&self->turnstile);
    lock(&self->lock);
    g_mutex_unlock(&self->turnstile);
}

static void record(Sheet *sheet, DioObject *object)
{
    const DioObjectWriter *writer = &sheet->writer;
    DioRecord made = {
        .writer = writer, .start = writer->out->len, .first_mark = writer->marks->len};
    for (int i = 0; i < 8 && object->id[i]; i++)
        made.prefix |= (guint64) (guint8) object->id[i] << (56 - 8 * i);
    dio_write_object(writer, object);
    made.length = (guint32) (writer->out->len - made.start);
    made.n_marks = writer->marks->len - made.first_mark;
    dio_write_wires(writer->out, object);
    made.wires_length = (guint32) (writer->out->len - made.start - made.length);
    if (made.length > 0)
        g_array_append_val(sheet->records, made);
}

void dio_snapshot_preserve(DioSnapshot *self, gpointer object)
{
    DioObject *changing = object;
    take_turn(self, g_rw_lock_writer_lock);
    /* One that is only now joining the graph is noted, so that it is left out for good. */
    if (!self->closed && g_hash_table_add(self->preserved, changing) && changing->graph &&
        changing->id)
        record(&self->sheets[self->n_sheets - 1], changing);
    g_rw_lock_writer_unlock(&self->lock);
}

static void fill_sheet(guint index, gpointer data)
{
    DioSnapshot *self = data;
    Sheet *sheet = &self->sheets[index];
    const guint first = index * OBJECTS_PER_SHEET;
    const guint last = MIN(first + OBJECTS_PER_SHEET, self->objects->len);

    g_string_set_size(sheet->writer.out, (gsize) (last - first) * USUAL_OBJECT_BYTES);
    g_string_truncate(sheet->writer.out, 0);
    for (guint i = first; i < last;) {
        take_turn(self, g_rw_lock_reader_lock);
        for (const guint end = MIN(i + OBJECTS_PER_TURN, last); i < end; i++)
            if (!g_hash_table_contains(self->preserved, self->objects->pdata[i]))
                record(sheet, self->objects->pdata[i]);
        g_rw_lock_reader_unlock(&self->lock);
    }
}

static void finish(DioSnapshot *self, gboolean share, GString *out)
{
    dio_sort_by_address(self->objects);
    dio_parallel_for(self->n_sheets - 1, fill_sheet, self);
    take_turn(self, g_rw_lock_writer_lock);
    self->closed = TRUE;
    g_rw_lock_writer_unlock(&self->lock);

    g_autoptr(GArray) records =
        g_array_sized_new(FALSE, FALSE, sizeof(DioRecord), self->objects->len);
    for (const Sheet *sheet = self->sheets; sheet < self->sheets + self->n_sheets; sheet++)
        g_array_append_vals(records, sheet->records->data, sheet->records->len);
    dio_join_records(records, self->header, self->kept_wires, share, out);
    /* Here, so that the scene's thread need not. */
    drop_sheets(self);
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
