#include "formats/cloud/records.h"

#include "core/error.h"
#include "core/parallel.h"
#include "core/pool.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdatomic.h>

/* With colours and their index, these take about DIO_RESOURCE_BUDGET. */
#define MOST_WHOLE 30000000
#define BUCKET_POINTS 500000
/* The share of heights and values at either end that colours do not make room for. */
#define RAREST 0.02

const DioPointLimits *dio_points_get_limits(const DioReading *reading)
{
    static const DioPointLimits usual = {MOST_WHOLE, BUCKET_POINTS};

    return reading->format && reading->format->options ? reading->format->options : &usual;
}

gboolean dio_point_file_fetch(const DioPointFile *self, const DioRecords *records, guint64 first,
                              gsize count, guint8 *out, GError **error)
{
    const DioSource *source = records->source;
    const gint64 start = records->start + (gint64) (first * self->size);

    for (gsize done = 0, size = count * self->size; done < size;) {
        const gssize got = dio_source_read(source, out + done, size - done, start + (gint64) done);

        if (got < 0)
            return dio_fail(error, DIO_ERROR_NOT_FOUND, "%s: %s", source->path, g_strerror(errno));
        if (got == 0)
            return dio_fail(error, DIO_ERROR_SYNTAX, _("%s: it became shorter while it was read"),
                            source->path);
        done += got;
    }
    return !g_cancellable_set_error_if_cancelled(self->reading->cancellable, error);
}

void dio_point_file_note_bits(const DioPointFile *self, const guint8 *records, gsize count,
                              guint8 *used)
{
    /* So many records end where a word does. */
    const gsize n_together = sizeof(guint64), n_runs = count / n_together, size = self->size;
    g_autofree guint64 *words = g_new0(guint64, size);
    guint8 *bytes = (guint8 *) words;

    for (gsize run = 0; run < n_runs; run++) {
        for (gsize i = 0; i < size; i++, records += sizeof *words) {
            guint64 word;

            memcpy(&word, records, sizeof word);
            words[i] |= word;
        }
    }
    for (gsize i = 0; i < count % n_together * size; i++)
        bytes[i] |= records[i];
    for (gsize i = 0; i < n_together; i++)
        for (gsize k = 0; k < MIN(size, sizeof self->summary.used); k++)
            used[k] |= bytes[i * size + k];
}

static int compare_numbers(const void *a, const void *b)
{
    const double x = *(const double *) a, y = *(const double *) b;
    return (x > y) - (x < y);
}

/* Sorts @numbers. */
static DioVec2 find_range(double *numbers, gsize count)
{
    const gsize skipped = (gsize) (RAREST * (double) count);

    qsort(numbers, count, sizeof *numbers, compare_numbers);
    return (DioVec2){numbers[skipped], numbers[count - 1 - skipped]};
}

GArray *dio_point_file_sample(DioPointFile *self, guint most, GError **error)
{
    const guint64 total = self->records.count;
    const guint count = (guint) MIN(total, most);
    g_autoptr(GArray) points = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(DioVec3)), count);
    g_autofree double *numbers = g_new0(double, count);
    g_autofree guint8 *record = g_malloc(self->size);
    DioPointSummary *summary = &self->summary;
    double middle[3];

    *summary = (DioPointSummary){0};
    for (guint64 i = 0; i < count; i++) {
        /* Even steps could keep meeting one column of a grid. */
        const guint64 first = total * i / count, span = total * (i + 1) / count - first;
        const guint64 shift = (i * 0x9e3779b97f4a7c15 >> 32) % span;

        if (!dio_point_file_fetch(self, &self->records, first + shift, 1, record, error))
            return NULL;
        self->get_positions(self, record, 1, &g_array_index(points, DioVec3, i));
        if (self->get_values)
            self->get_values(self, record, 1, &numbers[i]);
        for (gsize k = 0; k < MIN(self->size, sizeof summary->used); k++)
            summary->used[k] |= record[k];
    }
    summary->values = find_range(numbers, count);
    for (gsize axis = 0; axis < 3; axis++) {
        for (gsize i = 0; i < count; i++)
            numbers[i] = g_array_index(points, double, 3 * i + axis);
        summary->heights = find_range(numbers, count);
        middle[axis] = summary->heights.x / 2 + summary->heights.y / 2;
    }
    summary->middle = dio_vec3(middle[0], middle[1], middle[2]);
    return g_steal_pointer(&points);
}

typedef struct {
    DioFallibleJob job;
    gpointer data;
    guint count;
    atomic_uint next;
    GError *error; /* atomic */
} Work;

static void take_part(guint core, gpointer data)
{
    Work *self = data;

    for (guint index; !g_atomic_pointer_get(&self->error) &&
                      (index = atomic_fetch_add(&self->next, 1)) < self->count;) {
        GError *error = NULL;

        if (!self->job(index, self->data, &error) &&
            !g_atomic_pointer_compare_and_exchange(&self->error, NULL, error))
            g_error_free(error);
    }
}

gboolean dio_points_work(guint count, guint n_cores, DioFallibleJob job, gpointer data,
                         GError **error)
{
    Work work = {job, data, count};

    dio_parallel_for(MIN(count, MIN(n_cores, dio_count_cores())), take_part, &work);
    if (work.error)
        g_propagate_error(error, work.error);
    return !work.error;
}
