#include "formats/flt/reader.h"

#include <glib/gi18n-lib.h>

/* A step is about the work of reading a byte. Replication, switches, concave polygons and files
 * that are copied in can each ask for far more than the bytes that describe them. */
#define STEPS_FOR_BYTE 64
#define STEPS_FOR_NODE 128

#define N_OLD_SHADES 32
#define N_OLD_COLORS (N_OLD_SHADES + 56)
#define OLD_FIXED_COLOR 0x1000

void dio_flt_grant(DioFltReader *self, const DioFltFile *file)
{
    self->budget += STEPS_FOR_BYTE * (gint64) g_bytes_get_size(file->bytes);
}

gboolean dio_flt_spend(const DioFltScope *self, gint64 steps)
{
    DioOsgReading *reading = self->reader->reading;

    self->reader->budget -= steps;
    if (self->reader->budget < 0 && !reading->error)
        dio_fail(&reading->error, DIO_ERROR_LIMIT,
                 _("%s: it describes far more than a file of its size can hold"), reading->path);
    return !reading->error;
}

void dio_flt_leave_out(const DioFltScope *self, const char *what)
{
    if (!g_hash_table_contains(self->reader->left_out, what))
        g_hash_table_add(self->reader->left_out, g_strdup(what));
}

GHashTable *dio_flt_memo_new(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                 (GDestroyNotify) dio_osg_record_unref);
}

gpointer dio_flt_recall(GHashTable *memo, gconstpointer key, gsize size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(key, size);
    return g_hash_table_lookup(memo, bytes);
}

DioOsgRecord *dio_flt_remember(GHashTable *memo, gconstpointer key, gsize size,
                               DioOsgRecord *record)
{
    g_hash_table_insert(memo, g_bytes_new(key, size), record);
    return record;
}

const DioFltBead *dio_flt_get_entry(const DioFltScope *self, DioFltPalette palette, gint32 index)
{
    return g_hash_table_lookup(self->owners[palette]->palettes[palette], GINT_TO_POINTER(index));
}

/* An index has the brightness in its lowest seven bits. */
void dio_flt_get_color(const DioFltScope *self, gint32 index, float rgba[4])
{
    const DioFltBead *palette = dio_flt_get_entry(self, DIO_FLT_COLORS, 0);
    const guint32 revision = self->owners[DIO_FLT_COLORS]->revision;
    const gboolean is_old = revision <= 13, is_fixed = is_old && index & OLD_FIXED_COLOR;
    const gsize slot = is_fixed ? N_OLD_SHADES + (index & 0xfffu) : (guint32) index >> 7;
    const gsize n_slots = is_old ? N_OLD_COLORS : revision < 1510 ? 512 : 1024;
    const gsize size = is_old ? 6 : 4, at = (is_old ? 4 : 132) + slot * size;

    rgba[0] = rgba[1] = rgba[2] = rgba[3] = 1;
    if (!palette || slot >= n_slots || !dio_flt_holds(palette, at, size))
        return;
    if (!is_old)
        dio_flt_packed_color(palette, at, rgba);
    for (gsize i = 0; i < 3; i++) {
        if (is_old)
            rgba[i] = (float) MIN(dio_flt_u16(palette, at + 2 * i), 255) / 255;
        rgba[i] *= is_fixed ? 1 : (float) (index & 0x7f) / 127;
    }
}

char *dio_flt_find_path(const DioFltFile *file, const char *name)
{
    return *name ? dio_source_find(file->source, name, g_getenv("OSG_FILE_PATH")) : g_strdup("");
}

DioOsgRecord *dio_flt_begin(const DioFltScope *self, const char *klass, const DioFltBead *bead)
{
    dio_flt_spend(self, STEPS_FOR_NODE);
    return dio_osg_begin(self->reader->reading, dio_osg_class_find(klass), bead->place);
}

void dio_flt_add(const DioFltScope *self, DioOsgRecord *record, const char *property,
                 DioOsgRecord *member)
{
    dio_osg_record_append(record, property, dio_osg_refer(self->reader->reading, member));
    dio_osg_record_unref(member);
}

DioOsgRecord *dio_flt_end(const DioFltScope *self, DioOsgRecord *record)
{
    DioOsgReading *reading = self->reader->reading;

    if (!reading->error)
        g_cancellable_set_error_if_cancelled(reading->cancellable, &reading->error);
    dio_osg_end(reading);
    return record;
}

void dio_flt_set_number(DioOsgRecord *record, const char *property, double number)
{
    dio_osg_record_set(record, property, dio_osg_number(number));
}

void dio_flt_set_text(DioOsgRecord *record, const char *property, const char *text)
{
    dio_osg_record_set(record, property, dio_osg_text(text, -1));
}

void dio_flt_set_vec3(DioOsgRecord *record, const char *property, DioVec3 vector)
{
    dio_osg_record_set(record, property,
                       dio_osg_numbers((const double[]){vector.x, vector.y, vector.z}, 3));
}

DioOsgValue dio_flt_numbers(const float *numbers, guint count)
{
    double wide[16];

    g_assert(count <= G_N_ELEMENTS(wide));
    for (guint i = 0; i < count; i++)
        wide[i] = dio_osg_widen(numbers[i]);
    return dio_osg_numbers(wide, count);
}

DioOsgRecord *dio_flt_make_array(DioOsgScalar scalar, guint width, gpointer elements, gsize count)
{
    DioOsgRecord *array = dio_osg_record_new(dio_osg_class_find_array(scalar, width));
    GBytes *bytes = g_bytes_new_take(elements, count * width * dio_osg_scalar_size(scalar));

    dio_osg_record_set(array, "vector", dio_osg_packed(scalar, bytes));
    return array;
}
