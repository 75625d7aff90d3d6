#include "formats/mesh/ply-points.h"

#include "formats/cloud/point-file.h"

enum { POSITION = 0, NORMAL = 3, COLOR = 6, ALPHA = 9 };

typedef struct {
    DioPointFile file;
    const DioPlyLayout *layout;
    const DioPlyNumber *numbers;
} Points;

static void get_column(const DioPointFile *file, const guint8 *records, gsize count, guint which,
                       DioPlyColumn column)
{
    const Points *self = (const Points *) file;
    const DioPlyNumber *number = &self->numbers[which];
    const DioSlice slice = {{(gpointer) records, count * file->size}, .n_rows = count};

    column.full *= number->full;
    if (dio_ply_parse_column(self->layout, &slice, number->type, number->place, &column))
        return;
    for (gsize i = 0; column.doubles && i < count * column.width; i += column.width)
        column.doubles[i] = fabs(column.doubles[i]) <= G_MAXFLOAT ? column.doubles[i] : 0;
}

static void get_positions(const DioPointFile *file, const guint8 *records, gsize count,
                          DioVec3 *out)
{
    for (guint k = 0; k < 3; k++)
        get_column(file, records, count, POSITION + k,
                   (DioPlyColumn){NULL, (double *) out + k, 3, 1});
}

static void get_normals(const DioPointFile *file, const guint8 *records, gsize count, float *out)
{
    for (guint k = 0; k < 3; k++)
        get_column(file, records, count, NORMAL + k, (DioPlyColumn){out + k, NULL, 3, 1});
}

static void get_values(const DioPointFile *file, const guint8 *records, gsize count, double *out)
{
    get_column(file, records, count, COLOR + 1, (DioPlyColumn){NULL, out, 1, 1});
}

static void get_colors(const DioPointFile *file, const guint8 *records, gsize count, float *out)
{
    const gboolean has_alpha = ((const Points *) file)->numbers[ALPHA].type != DIO_PLY_NONE;
    /* Some writers count to 255, though they write numbers as fractions are written. */
    const double full = file->summary.values.y > 2 ? G_MAXUINT8 : 1;

    for (guint k = 0; k < (has_alpha ? 4 : 3); k++)
        get_column(file, records, count, COLOR + k, (DioPlyColumn){out + k, NULL, 4, full});
    for (gsize i = 0; !has_alpha && i < count; i++)
        out[4 * i + 3] = 1;
}

gboolean dio_ply_read_points(const DioReading *reading, const DioMeshFile *file,
                             const DioPlyLayout *layout, const DioPlyRows *rows, GError **error)
{
    const gint64 start = file->offset - (gint64) (file->ahead.size - file->n_skipped);
    const gboolean has_colors = rows->numbers[COLOR].type != DIO_PLY_NONE;
    Points self = {{reading,
                    {reading->source, start, rows->count},
                    rows->size,
                    .get_positions = get_positions,
                    .get_values = has_colors ? get_values : NULL,
                    .get_colors = has_colors ? get_colors : NULL,
                    .get_normals = rows->numbers[NORMAL].type ? get_normals : NULL},
                   layout,
                   rows->numbers};

    if (start < 0 || rows->count > (file->size - MIN((guint64) start, file->size)) / rows->size)
        return dio_mesh_file_fail_short(file, error);
    return dio_point_file_read(&self.file, error);
}
