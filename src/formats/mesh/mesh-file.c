#include "formats/mesh/mesh-file.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/parallel.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

/* It stays in a core's cache with what is parsed from it. */
#define SLICE_SIZE ((gsize) 256 << 10)
/* More would only wait for their turns. */
#define MAX_WORKERS 8
/* Slices that may wait to be used, so that a worker that is held up does not stop the others. */
#define MAX_WAITING 24
#define MAX_REMARKS 100

gboolean dio_mesh_file_fail(const DioMeshFile *self, guint line, GError **error, const char *format,
                            ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return line ? dio_fail(error, DIO_ERROR_SYNTAX, "%s:%u: %s", self->path, line, text)
                : dio_fail(error, DIO_ERROR_SYNTAX, "%s: %s", self->path, text);
}

gboolean dio_mesh_file_fail_number(const DioMeshFile *self, DioCursor cursor, GError **error)
{
    if (!dio_cursor_has_more(&cursor))
        return dio_mesh_file_fail(self, cursor.line, error, _("the line has too few numbers"));

    g_autofree char *word = dio_word_show(dio_cursor_take_word(&cursor));
    return dio_mesh_file_fail(self, cursor.line, error, _("“%s” is not a number"), word);
}

gboolean dio_mesh_file_fail_short(const DioMeshFile *self, GError **error)
{
    return dio_mesh_file_fail(self, 0, error, _("the file is cut short, at byte %zu"),
                              (gsize) self->size);
}

void dio_mesh_file_remark(DioMeshFile *self, guint line, const char *format, ...)
{
    va_list arguments;

    if (self->is_part || g_hash_table_size(self->remarks) >= MAX_REMARKS)
        return;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_hash_table_add(self->remarks, text))
        return;

    DioProblem *notice = dio_problems_add(self->problems, self->path, line, NULL, "%s", text);
    if (notice)
        notice->is_notice = TRUE;
    self->scene->incomplete = TRUE;
}

void dio_mesh_file_leave_out(DioMeshFile *self, guint line, DioWord what)
{
    g_autofree char *word = dio_word_show(what);
    dio_mesh_file_remark(self, line, _("“%s” is left out"), word);
}

void dio_mesh_file_init(DioMeshFile *self, const DioReading *reading)
{
    *self = (DioMeshFile){reading->scene,
                          reading->problems,
                          reading->cancellable,
                          reading->source,
                          reading->source->path,
                          (guint64) reading->source->size,
                          .is_part = reading->source->part != NULL,
                          .remarks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void dio_mesh_file_clear(DioMeshFile *self)
{
    g_clear_pointer(&self->remarks, g_hash_table_unref);
    dio_pile_clear(&self->ahead);
}

/* Reads until @pile has @size bytes or the file ends. */
static gboolean fill(DioMeshFile *self, DioPile *pile, gsize size, GError **error)
{
    while (!self->is_at_end && pile->size < size) {
        const gsize wanted = MIN(size - pile->size, MIN(self->size + 1, SLICE_SIZE));
        const gssize count =
            dio_source_read(self->source, dio_pile_add(pile, wanted), wanted, self->offset);

        pile->size -= wanted - MAX(count, 0);
        if (count < 0)
            return dio_fail(error, DIO_ERROR_NOT_FOUND, "%s: %s", self->path, g_strerror(errno));
        self->offset += count;
        self->is_at_end = count == 0;
    }
    return !g_cancellable_set_error_if_cancelled(self->cancellable, error);
}

const char *dio_mesh_file_peek(DioMeshFile *self, gsize *size, GError **error)
{
    if (!fill(self, &self->ahead, self->n_skipped + *size, error))
        return NULL;
    *size = MIN(*size, self->ahead.size - self->n_skipped);
    return (char *) self->ahead.data + self->n_skipped;
}

void dio_mesh_file_skip(DioMeshFile *self, gsize size)
{
    self->n_skipped += size;
}

gboolean dio_mesh_file_start_text(DioMeshFile *self, GError **error)
{
    gsize size = 3;
    const char *start = dio_mesh_file_peek(self, &size, error);

    self->line = 1;
    if (!start || size < 3)
        return start != NULL;
    if (memcmp(start, "\xef\xbb\xbf", 3) == 0)
        dio_mesh_file_skip(self, 3);
    if (memcmp(start, "\xff\xfe", 2) != 0 && memcmp(start, "\xfe\xff", 2) != 0)
        return TRUE;
    if (!fill(self, &self->ahead, G_MAXSIZE, error))
        return FALSE;

    g_autofree char *text = g_convert(self->ahead.data, (gssize) self->ahead.size, "UTF-8",
                                      "UTF-16", NULL, &size, error);
    if (!text) {
        g_prefix_error(error, "%s: ", self->path);
        return FALSE;
    }
    self->ahead.size = 0;
    memcpy(dio_pile_add(&self->ahead, size), text, size);
    return TRUE;
}

gsize dio_cut_lines(gpointer reader, DioSlice *slice, const char *bytes, gsize size)
{
    /* A return at the very end may be half of a line break. */
    size -= size > 0 && bytes[size - 1] == '\r';
    while (size > 0 && !dio_is_line_break(bytes[size - 1]))
        size--;
    return size;
}

gsize dio_cut_continued_lines(gpointer reader, DioSlice *slice, const char *bytes, gsize size)
{
    for (;;) {
        const gsize cut = size = dio_cut_lines(reader, slice, bytes, size);

        size -= size > 0 && bytes[size - 1] == '\n';
        size -= size > 0 && bytes[size - 1] == '\r';
        while (size > 0 && (bytes[size - 1] == ' ' || bytes[size - 1] == '\t'))
            size--;
        if (size == 0 || bytes[size - 1] != '\\')
            return cut;
    }
}

typedef struct {
    DioSlice slice;
    GError *error;
} Job;

typedef struct {
    DioMeshFile *file;
    const DioSlicing *slicing;
    gpointer reader;
    gboolean is_text;

    GMutex cutting;
    guint64 n_cut;
    gboolean is_exhausted;

    GMutex lock; /* for the rest */
    GCond has_room;
    Job jobs[MAX_WAITING];
    Job *idle[MAX_WAITING];   /* a stack, so that few are ever filled */
    Job *parsed[MAX_WAITING]; /* by their numbers, in a ring */
    guint n_idle;
    guint64 n_used;
    gboolean is_in_use; /* some worker is using slices */
    GError *error;
} Run;

/* Moves what was read ahead into @bytes, and reads on, until that has @size. */
static gboolean gather(DioMeshFile *self, DioPile *bytes, gsize size, GError **error)
{
    const gsize taken = MIN(self->ahead.size - self->n_skipped, size - bytes->size);

    if (taken > 0)
        memcpy(dio_pile_add(bytes, taken), (char *) self->ahead.data + self->n_skipped, taken);
    self->n_skipped += taken;
    return fill(self, bytes, size, error);
}

static void put_back(DioMeshFile *self, DioPile *bytes, gsize kept)
{
    const gsize size = bytes->size - kept;

    bytes->size = kept;
    if (self->n_skipped < self->ahead.size) {
        self->n_skipped -= size;
        return;
    }
    self->ahead.size = self->n_skipped = 0;
    memcpy(dio_pile_add(&self->ahead, size), (char *) bytes->data + kept, size);
}

static gboolean cut_slice(Run *self, DioSlice *slice, GError **error)
{
    DioPile *bytes = &slice->bytes;
    gsize kept = 0;

    bytes->size = slice->statements.size = slice->numbers.size = slice->integers.size = 0;
    slice->n_rows = slice->n_lines = 0;
    for (gsize size = SLICE_SIZE; kept == 0 && !self->is_exhausted; size *= 2) {
        if (size > DIO_MAX_ARRAY_BYTES)
            return dio_mesh_file_fail(self->file, 0, error, _("the model is too large"));
        if (!gather(self->file, bytes, size, error))
            return FALSE;
        kept = self->slicing->cut(self->reader, slice, bytes->data, bytes->size);
        self->is_exhausted = kept == 0 && bytes->size < size;
    }
    if (kept > 0)
        put_back(self->file, bytes, kept);
    else if (self->is_text)
        *DIO_PILE_ADD(bytes, char, 1) = '\n';
    memset(dio_pile_add(bytes, DIO_TEXT_PADDING), 0, DIO_TEXT_PADDING);
    bytes->size -= DIO_TEXT_PADDING;
    return TRUE;
}

/* Without the lock. FALSE if the file has no more. */
static gboolean prepare_job(Run *self, Job *job, guint64 *number)
{
    g_mutex_lock(&self->cutting);
    const gboolean has_work = !self->is_exhausted;
    *number = self->n_cut;
    self->n_cut += has_work;
    if (has_work && !cut_slice(self, &job->slice, &job->error))
        self->is_exhausted = TRUE;
    g_mutex_unlock(&self->cutting);
    if (has_work && !job->error)
        self->slicing->parse(self->reader, &job->slice);
    return has_work;
}

/* With the lock. Uses all the slices whose turn has come. */
static void use_jobs(Run *self)
{
    self->is_in_use = TRUE;
    for (Job *job;
         !self->error && (job = g_steal_pointer(&self->parsed[self->n_used % MAX_WAITING]));
         self->n_used++) {
        g_mutex_unlock(&self->lock);
        if (!job->error)
            self->slicing->use(self->reader, &job->slice, &job->error);
        self->file->line += job->slice.n_lines;
        g_mutex_lock(&self->lock);
        self->error = g_steal_pointer(&job->error);
        self->idle[self->n_idle++] = job;
        g_cond_broadcast(&self->has_room);
    }
    self->is_in_use = FALSE;
}

static void work(guint index, gpointer data)
{
    Run *self = data;

    g_mutex_lock(&self->lock);
    for (gboolean has_work = TRUE; has_work && !self->error;) {
        guint64 number;

        if (self->n_idle == 0) {
            g_cond_wait(&self->has_room, &self->lock);
            continue;
        }

        Job *job = self->idle[--self->n_idle];
        g_mutex_unlock(&self->lock);
        has_work = prepare_job(self, job, &number);
        g_mutex_lock(&self->lock);
        if (has_work)
            self->parsed[number % MAX_WAITING] = job;
        else
            self->idle[self->n_idle++] = job;
        if (!self->is_in_use)
            use_jobs(self);
    }
    g_cond_broadcast(&self->has_room);
    g_mutex_unlock(&self->lock);
}

static void job_clear(Job *self)
{
    dio_pile_clear(&self->slice.bytes);
    dio_pile_clear(&self->slice.statements);
    dio_pile_clear(&self->slice.numbers);
    dio_pile_clear(&self->slice.integers);
    dio_joiner_clear(&self->slice.joiner);
    g_clear_error(&self->error);
}

gboolean dio_mesh_file_read(DioMeshFile *self, const DioSlicing *slicing, gpointer reader,
                            GError **error)
{
    const guint n_workers = (guint) MIN(self->size / SLICE_SIZE + 1,
                                        slicing->is_thrifty ? MAX_WORKERS / 2 : MAX_WORKERS);
    Run run = {self, slicing, reader, self->line > 0};

    for (; run.n_idle < (slicing->is_thrifty ? n_workers : MAX_WAITING); run.n_idle++)
        run.idle[run.n_idle] = &run.jobs[run.n_idle];
    g_mutex_init(&run.cutting);
    g_mutex_init(&run.lock);
    g_cond_init(&run.has_room);
    dio_parallel_for(n_workers, work, &run);
    g_mutex_clear(&run.cutting);
    g_mutex_clear(&run.lock);
    g_cond_clear(&run.has_room);
    for (guint i = 0; i < MAX_WAITING; i++)
        job_clear(&run.jobs[i]);
    if (run.error)
        g_propagate_error(error, run.error);
    return !run.error;
}
