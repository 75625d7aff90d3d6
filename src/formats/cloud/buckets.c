#include "formats/cloud/buckets.h"

#include "formats/cloud/records.h"

#define MAX_BUCKETS 8192
#define SAMPLES_PER_BUCKET 64
#define LEAST_SAMPLES 4096
/* The bytes of all the blocks that are being filled, and of one. */
#define ALL_BLOCKS ((gsize) 64 << 20)
#define LARGEST_BLOCK ((gsize) 256 << 10)
/* Slices that the cores read at a time, before they are dealt in order. */
#define BATCH 64

typedef struct {
    double place;
    gsize axis;
} Cut;

typedef struct {
    DioBuckets *buckets;
    Cut *cuts;     /* a binary tree from number 1, whose leaves are the buckets */
    guint64 first; /* of the batch */
    guint8 *records;
    guint16 *targets;
    DioPointSummary seen[BATCH];
    guint8 *blocks;
} Pass;

static int compare_points(gconstpointer a, gconstpointer b, gpointer axis)
{
    const double x = ((const double *) a)[*(gsize *) axis],
                 y = ((const double *) b)[*(gsize *) axis];
    return (x > y) - (x < y);
}

/* Halves the sample across its longest side, and so on. */
static void choose_cuts(Pass *self, guint number, DioVec3 *points, guint count)
{
    DioAabb box = DIO_AABB_EMPTY;

    if (number >= self->buckets->count || count == 0)
        return;
    for (guint i = 0; i < count; i++)
        dio_aabb_add_point(&box, points[i]);

    const DioVec3 size = dio_vec3_sub(box.max, box.min);
    gsize axis = size.z > MAX(size.x, size.y) ? 2 : size.y > size.x;
    g_qsort_with_data(points, (int) count, sizeof *points, compare_points, &axis);
    self->cuts[number] = (Cut){((const double *) &points[count / 2])[axis], axis};
    choose_cuts(self, 2 * number, points, count / 2);
    choose_cuts(self, 2 * number + 1, points + count / 2, count - count / 2);
}

static gboolean read_slice(guint index, gpointer data, GError **error)
{
    Pass *self = data;
    const DioPointFile *file = self->buckets->file;
    const guint n_buckets = self->buckets->count;
    const gsize slice = dio_point_file_get_slice(file), first = index * slice;
    const gsize count = MIN(slice, file->records.count - self->first - first);
    guint8 *records = self->records + first * file->size;
    g_autofree DioVec3 *positions = g_new(DioVec3, count);

    if (!dio_point_file_fetch(file, &file->records, self->first + first, count, records, error))
        return FALSE;
    file->get_positions(file, records, count, positions);
    dio_point_file_note_bits(file, records, count, self->seen[index].used);
    for (gsize i = 0; i < count; i++) {
        const double *xyz = (const double *) &positions[i];
        guint number = 1;

        while (number < n_buckets)
            number = 2 * number + (xyz[self->cuts[number].axis] >= self->cuts[number].place);
        self->targets[first + i] = (guint16) (number - n_buckets);
    }
    return TRUE;
}

static gboolean spill(const Pass *self, guint bucket, gsize count, GError **error)
{
    const DioBuckets *buckets = self->buckets;
    const gsize size = buckets->file->size;
    const gint64 start = dio_scratch_reserve(buckets->spill, count * size);

    g_array_append_val(buckets->blocks[bucket], start);
    return dio_scratch_put(buckets->spill, start, self->blocks + bucket * buckets->block * size,
                           count * size, error);
}

static gboolean deal(Pass *self, GError **error)
{
    const DioBuckets *buckets = self->buckets;
    const DioPointFile *file = buckets->file;
    const gsize slice = dio_point_file_get_slice(file), size = file->size, block = buckets->block;
    g_autofree gsize *filled = g_new0(gsize, buckets->count);

    for (; self->first < file->records.count; self->first += BATCH * slice) {
        const gsize count = MIN(BATCH * slice, file->records.count - self->first);

        if (!dio_points_work((guint) ((count + slice - 1) / slice), G_MAXUINT, read_slice, self,
                             error))
            return FALSE;
        for (gsize i = 0; i < count; i++) {
            const guint bucket = self->targets[i];

            memcpy(self->blocks + (bucket * block + filled[bucket]) * size,
                   self->records + i * size, size);
            buckets->sizes[bucket]++;
            if (++filled[bucket] < block)
                continue;
            filled[bucket] = 0;
            if (!spill(self, bucket, block, error))
                return FALSE;
        }
    }
    for (guint bucket = 0; bucket < buckets->count; bucket++)
        if (filled[bucket] > 0 && !spill(self, bucket, filled[bucket], error))
            return FALSE;
    return TRUE;
}

gboolean dio_buckets_fill(DioBuckets *self, DioPointFile *file, DioScratch *scratch, GError **error)
{
    const guint64 wanted = dio_points_get_limits(file->reading)->bucket_points;
    const gsize batch = BATCH * dio_point_file_get_slice(file);
    guint count = 1;

    while (count < MAX_BUCKETS && count * wanted < file->records.count)
        count *= 2;
    *self = (DioBuckets){file,
                         scratch,
                         count,
                         g_new(GArray *, count),
                         g_new0(guint64, count),
                         MAX(MIN(ALL_BLOCKS / count, LARGEST_BLOCK) / file->size, 1)};
    for (guint i = 0; i < count; i++)
        self->blocks[i] = g_array_new(FALSE, FALSE, sizeof(gint64));

    g_autoptr(GArray) sample =
        dio_point_file_sample(file, MAX(count * SAMPLES_PER_BUCKET, LEAST_SAMPLES), error);
    if (!sample)
        return FALSE;

    g_autofree Cut *cuts = g_new0(Cut, count);
    g_autofree guint8 *records = g_malloc_n(batch, file->size);
    g_autofree guint16 *targets = g_new(guint16, batch);
    g_autofree guint8 *blocks = g_malloc_n(count * self->block, file->size);
    Pass pass = {self, cuts, 0, records, targets, .blocks = blocks};

    choose_cuts(&pass, 1, (DioVec3 *) sample->data, sample->len);
    if (!deal(&pass, error))
        return FALSE;
    for (gsize i = 0; i < BATCH; i++)
        for (gsize k = 0; k < sizeof file->summary.used; k++)
            file->summary.used[k] |= pass.seen[i].used[k];
    return TRUE;
}

void dio_buckets_clear(DioBuckets *self)
{
    for (guint i = 0; i < self->count; i++)
        g_array_unref(self->blocks[i]);
    g_free(self->blocks);
    g_free(self->sizes);
    *self = (DioBuckets){0};
}

gboolean dio_buckets_fetch(const DioBuckets *self, guint bucket, guint first, gsize count,
                           guint8 *out, GError **error)
{
    for (gsize done = 0; done < count; done += self->block) {
        const DioRecords block = {self->spill->source,
                                  g_array_index(self->blocks[bucket], gint64, first++)};

        if (!dio_point_file_fetch(self->file, &block, 0, MIN(self->block, count - done),
                                  out + done * self->file->size, error))
            return FALSE;
    }
    return TRUE;
}
