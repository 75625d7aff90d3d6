#include "formats/cloud/las-header.h"

#include "formats/cloud/las.h"

#include <glib/gi18n-lib.h>

/* Places in the header. */
enum {
    ENCODING = 6,
    MAJOR = 24,
    MINOR = 25,
    HEADER_SIZE = 94,
    POINTS_START = 96,
    N_RECORDS = 100,
    FORMAT = 104,
    POINT_SIZE = 105,
    OLD_COUNT = 107,
    SCALE = 131,
    OFFSET = 155,
    EXTENT = 179,
    OLD_END = 227,
    EXTENDED_START = 235,
    N_EXTENDED = 243,
    COUNT = 247,
    END = 375,
};
#define HAS_WKT (1 << 4)
#define IS_COMPRESSED 0xc0

/* Places in the header of a variable length record. */
enum { USER = 2, USER_SIZE = 16, KIND = 18, LENGTH = 20, RECORD_END = 54, EXTENDED_END = 60 };
enum { KIND_WKT = 2112, KIND_GEO_KEYS = 34735 };
#define MAX_RECORDS 4096
#define MAX_TEXT (1 << 20)
/* With it every coordinate fits a float. */
#define MAX_SCALE 1e20
#define MAX_OFFSET 1e30

static const DioLasLayout layouts[DIO_LAS_N_FORMATS] = {
    {20},
    {28, .time = 20},
    {26, .color = 20},
    {34, .time = 20, .color = 28},
    {57, .time = 20, .wave = 28},
    {63, .time = 20, .color = 28, .wave = 34},
    {30, .time = 22, .is_extended = TRUE},
    {36, .time = 22, .color = 30, .is_extended = TRUE},
    {38, .time = 22, .color = 30, .infrared = 36, .is_extended = TRUE},
    {59, .time = 22, .wave = 30, .is_extended = TRUE},
    {67, .time = 22, .color = 30, .infrared = 36, .wave = 38, .is_extended = TRUE},
};

static guint64 get_u64(const guint8 *at)
{
    return dio_las_u32(at) | (guint64) dio_las_u32(at + 4) << 32;
}

static DioVec3 get_vector(const guint8 *at, gsize step)
{
    const guint64 bits[] = {get_u64(at), get_u64(at + step), get_u64(at + 2 * step)};
    DioVec3 vector;

    memcpy(&vector, bits, sizeof vector);
    return vector;
}

static void read_keys(DioGeoKeys *self, const guint8 *data, gsize size)
{
    const struct {
        guint16 key, *value;
    } wanted[] = {{1024, &self->model}, {2048, &self->geographic}, {3072, &self->projected},
                  {3076, &self->unit},  {4096, &self->vertical},   {4099, &self->vertical_unit}};

    /* After a header, each is its key, the record that has its value or 0, a count, and the value.
     */
    for (gsize at = 8; at + 8 <= size; at += 8)
        for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++)
            if (dio_las_u16(data + at) == wanted[i].key && dio_las_u16(data + at + 2) == 0)
                *wanted[i].value = dio_las_u16(data + at + 6);
}

static void use_record(DioLasHeader *self, DioMeshFile *file, const guint8 *head, gint64 start,
                       guint64 length)
{
    g_autofree char *user = g_strndup((const char *) head + USER, USER_SIZE);
    const guint kind = dio_las_u16(head + KIND);

    /* The standard's other records describe attributes, which are listed by themselves. */
    if (!g_str_equal(user, "LASF_Projection") &&
        !(g_str_equal(user, "liblas") && kind == KIND_WKT)) {
        g_autofree char *shown = dio_word_show((DioWord){user, strlen(user)});

        if (!g_str_equal(user, "LASF_Spec"))
            dio_mesh_file_remark(file, 0, _("the records of “%s” are left out"), shown);
        return;
    }
    if ((kind != KIND_WKT && kind != KIND_GEO_KEYS) || length > MAX_TEXT)
        return;

    g_autofree char *data = g_malloc0(length + 1);
    const gssize size = dio_source_read(file->source, data, length, start);
    if (kind == KIND_GEO_KEYS)
        read_keys(&self->keys, (const guint8 *) data, MAX(size, 0));
    else if (!self->wkt && strchr(data, '['))
        self->wkt = g_strstrip(g_utf8_make_valid(data, -1));
}

/* Those from @start that end by @end. */
static void read_records(DioLasHeader *self, DioMeshFile *file, guint64 start, guint64 end,
                         guint32 count, gsize head_size)
{
    for (guint32 i = 0; i < MIN(count, MAX_RECORDS); i++) {
        guint8 head[EXTENDED_END] = {0};
        const gboolean has_head =
            start <= end && end - start >= head_size &&
            dio_source_read(file->source, head, head_size, (gint64) start) == (gssize) head_size;
        const guint64 length =
            head_size == RECORD_END ? dio_las_u16(head + LENGTH) : get_u64(head + LENGTH);

        if (!has_head || length > end - start - head_size) {
            dio_problems_add(file->problems, file->path, 0, NULL, "%s",
                             _("its variable length records are damaged, so it may lack its "
                               "coordinate system"));
            return;
        }
        use_record(self, file, head, (gint64) (start + head_size), length);
        start += head_size + length;
    }
}

static gboolean is_within(DioVec3 vector, double least, double most)
{
    return MIN(MIN(fabs(vector.x), fabs(vector.y)), fabs(vector.z)) >= least &&
           dio_vec3_length(vector) <= most;
}

static gboolean check(const DioLasHeader *self, const DioMeshFile *file, GError **error)
{
    if (self->size < self->layout->size)
        return dio_mesh_file_fail(
            file, 0, error, _("its points are too short for their format, at %zu of %u bytes"),
            self->size, self->layout->size);
    if (!is_within(self->scale, DBL_MIN, MAX_SCALE) || !is_within(self->offset, 0, MAX_OFFSET))
        return dio_mesh_file_fail(file, 0, error, _("its header has no usable scale and offset"));
    if (self->count == 0)
        return dio_mesh_file_fail(file, 0, error, _("it holds no points"));

    const gsize n_there = (file->size - MIN((guint64) self->start, file->size)) / self->size;
    return self->count <= n_there ||
           dio_mesh_file_fail(file, 0, error, _("the file is cut short, at point %zu of %zu"),
                              n_there, (gsize) self->count);
}

gboolean dio_las_header_read(DioLasHeader *self, DioMeshFile *file, GError **error)
{
    guint8 head[END] = {0};
    gsize size = sizeof head;
    const char *start = dio_mesh_file_peek(file, &size, error);

    *self = (DioLasHeader){0};
    if (!start)
        return FALSE;
    memcpy(head, start, size);
    if (memcmp(head, "LASF", 4) != 0)
        return dio_mesh_file_fail(file, 0, error,
                                  _("not a LAS file: it does not start with “LASF”"));
    if (size < OLD_END)
        return dio_mesh_file_fail_short(file, error);
    if (head[MAJOR] != 1 || head[MINOR] > 4)
        return dio_mesh_file_fail(file, 0, error,
                                  _("it is LAS %u.%u, and Diorama reads 1.0 to 1.4"), head[MAJOR],
                                  head[MINOR]);
    if (head[FORMAT] & IS_COMPRESSED)
        return dio_laz_refuse(file->path, error);
    if (head[FORMAT] >= DIO_LAS_N_FORMATS)
        return dio_mesh_file_fail(file, 0, error,
                                  _("its points have format %u, and Diorama reads 0 to 10"),
                                  head[FORMAT]);

    const guint header_size = dio_las_u16(head + HEADER_SIZE);
    const gboolean is_long = head[MINOR] == 4 && header_size >= END;
    *self = (DioLasHeader){
        &layouts[head[FORMAT]],
        dio_las_u16(head + POINT_SIZE),
        dio_las_u32(head + POINTS_START),
        is_long && get_u64(head + COUNT) ? get_u64(head + COUNT) : dio_las_u32(head + OLD_COUNT),
        get_vector(head + SCALE, 8),
        get_vector(head + OFFSET, 8),
        {get_vector(head + EXTENT + 8, 16), get_vector(head + EXTENT, 16)},
        .prefers_wkt = (head[ENCODING] & HAS_WKT) != 0,
    };
    if (header_size < OLD_END || self->start < header_size)
        return dio_mesh_file_fail(file, 0, error, _("its points start inside its header"));
    if (is_long && size < END)
        return dio_mesh_file_fail_short(file, error);
    if (!check(self, file, error))
        return FALSE;
    read_records(self, file, header_size, self->start, dio_las_u32(head + N_RECORDS), RECORD_END);
    if (is_long)
        read_records(self, file, get_u64(head + EXTENDED_START), file->size,
                     dio_las_u32(head + N_EXTENDED), EXTENDED_END);
    return TRUE;
}

void dio_las_header_clear(DioLasHeader *self)
{
    g_clear_pointer(&self->wkt, g_free);
}
