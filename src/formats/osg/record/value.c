#include "formats/osg/record/value.h"

#include "formats/osg/record/record.h"

#include <float.h>
#include <math.h>
#include <string.h>

const DioOsgValue dio_osg_nothing = {DIO_OSG_NOTHING};

static const struct {
    const char *name;
    gsize size;
    double min, max;
} scalars[] = {
    {"bool", 1, 0, 1},
    {"int8", 1, G_MININT8, G_MAXINT8},
    {"uint8", 1, 0, G_MAXUINT8},
    {"int16", 2, G_MININT16, G_MAXINT16},
    {"uint16", 2, 0, G_MAXUINT16},
    {"int32", 4, G_MININT32, G_MAXUINT32},
    {"uint32", 4, G_MININT32, G_MAXUINT32},
    {"float", 4, -FLT_MAX, FLT_MAX},
    {"double", 8, -DBL_MAX, DBL_MAX},
};

gsize dio_osg_scalar_size(DioOsgScalar scalar)
{
    return scalars[scalar].size;
}

const char *dio_osg_scalar_name(DioOsgScalar scalar)
{
    return scalars[scalar].name;
}

double dio_osg_scalar_get(DioOsgScalar scalar, gconstpointer elements, gsize index)
{
    switch (scalar) {
    case DIO_OSG_BOOL:
        return ((const guint8 *) elements)[index] != 0;
    case DIO_OSG_INT8:
        return ((const gint8 *) elements)[index];
    case DIO_OSG_UINT8:
        return ((const guint8 *) elements)[index];
    case DIO_OSG_INT16:
        return ((const gint16 *) elements)[index];
    case DIO_OSG_UINT16:
        return ((const guint16 *) elements)[index];
    case DIO_OSG_INT32:
        return ((const gint32 *) elements)[index];
    case DIO_OSG_UINT32:
        return ((const guint32 *) elements)[index];
    case DIO_OSG_FLOAT:
        return ((const float *) elements)[index];
    default:
        return ((const double *) elements)[index];
    }
}

void dio_osg_scalar_set(DioOsgScalar scalar, gpointer elements, gsize index, double number)
{
    const double within = CLAMP(number, scalars[scalar].min, scalars[scalar].max);

    if (scalar == DIO_OSG_DOUBLE) {
        ((double *) elements)[index] = number;
    } else if (scalar == DIO_OSG_FLOAT) {
        ((float *) elements)[index] = (float) (isfinite(number) ? within : number);
    } else {
        const gint64 whole = isnan(number) ? 0 : (gint64) within;

        if (scalars[scalar].size == 4)
            ((guint32 *) elements)[index] = (guint32) whole;
        else if (scalars[scalar].size == 2)
            ((guint16 *) elements)[index] = (guint16) whole;
        else
            ((guint8 *) elements)[index] = scalar == DIO_OSG_BOOL ? number != 0 : (guint8) whole;
    }
}

double dio_osg_widen(float number)
{
    const double size = fabsf(number);
    double scale = 1;

    if (!(size < 1e6 && size > 1e-12) || size == 1)
        return number;
    while (size * scale < 1e5)
        scale *= 10;
    for (int digits = 6; digits <= 8; digits++, scale *= 10) {
        const double shorter = rint(number * scale) / scale;
        if ((float) shorter == number)
            return shorter;
    }
    return number;
}

DioOsgValue dio_osg_numbers(const double *numbers, guint count)
{
    return (DioOsgValue){DIO_OSG_NUMBERS, .length = count,
                         .numbers = g_memdup2(numbers, count * sizeof *numbers)};
}

DioOsgValue dio_osg_text(const char *text, gssize length)
{
    const gsize size = length >= 0 ? (gsize) length : text ? strlen(text) : 0;
    char *copy = g_malloc(size + 1);

    if (size > 0)
        memcpy(copy, text, size);
    copy[size] = '\0';
    return (DioOsgValue){DIO_OSG_TEXT, .length = (guint32) size, .text = copy};
}

DioOsgValue dio_osg_packed(DioOsgScalar scalar, GBytes *elements)
{
    return (DioOsgValue){DIO_OSG_PACKED, (guint8) scalar,
                         .packed = elements ? elements : g_bytes_new(NULL, 0)};
}

DioOsgValue dio_osg_object(DioOsgRecord *record)
{
    return (DioOsgValue){record ? DIO_OSG_RECORD : DIO_OSG_NOTHING, .record = record};
}

/* A list's room is the power of two that holds it. */
static DioOsgValue *allocate_items(guint count)
{
    return count ? g_new(DioOsgValue, count > 1 ? (gsize) 1 << g_bit_storage(count - 1) : 1) : NULL;
}

DioOsgValue dio_osg_list(const DioOsgValue *items, guint count)
{
    const DioOsgValue self = {DIO_OSG_LIST, .length = count, .items = allocate_items(count)};

    if (count > 0)
        memcpy(self.items, items, count * sizeof *items);
    return self;
}

void dio_osg_list_add(DioOsgValue *self, DioOsgValue item)
{
    if (self->form != DIO_OSG_LIST)
        *self = (DioOsgValue){DIO_OSG_LIST};
    if (!self->items)
        self->items = g_new(DioOsgValue, 1);
    else if ((self->length & (self->length - 1)) == 0)
        self->items = g_renew(DioOsgValue, self->items, MAX(2 * (gsize) self->length, 1));
    self->items[self->length++] = item;
}

DioOsgValue dio_osg_value_copy(const DioOsgValue *self)
{
    DioOsgValue copy = *self;

    if (self->form == DIO_OSG_NUMBERS)
        return dio_osg_numbers(self->numbers, self->length);
    if (self->form == DIO_OSG_TEXT)
        return dio_osg_text(self->text, self->length);
    if (self->form == DIO_OSG_PACKED)
        g_bytes_ref(self->packed);
    if (self->form == DIO_OSG_RECORD)
        dio_osg_record_ref(self->record);
    if (self->form == DIO_OSG_LIST) {
        copy.items = allocate_items(self->length);
        for (guint i = 0; i < self->length; i++)
            copy.items[i] = dio_osg_value_copy(&self->items[i]);
    }
    return copy;
}

void dio_osg_value_free_parts(const DioOsgValue *self)
{
    switch (self->form) {
    case DIO_OSG_NUMBERS:
        g_free(self->numbers);
        break;
    case DIO_OSG_TEXT:
        g_free(self->text);
        break;
    case DIO_OSG_PACKED:
        g_bytes_unref(self->packed);
        break;
    case DIO_OSG_RECORD:
        dio_osg_record_unref(self->record);
        break;
    case DIO_OSG_LIST:
        for (guint i = 0; i < self->length; i++)
            dio_osg_value_clear(&self->items[i]);
        g_free(self->items);
        break;
    default:
        break;
    }
}

static gboolean numbers_equal(const DioOsgValue *a, const DioOsgValue *b)
{
    const gsize count = dio_osg_value_count(a);

    if (count != dio_osg_value_count(b))
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        const double first = dio_osg_value_number(a, i), second = dio_osg_value_number(b, i);
        if (first != second && !(isnan(first) && isnan(second)))
            return FALSE;
    }
    return TRUE;
}

gboolean dio_osg_value_equal(const DioOsgValue *a, const DioOsgValue *b)
{
    if (a->form != b->form || a->length != b->length)
        return FALSE;

    switch (a->form) {
    case DIO_OSG_TEXT:
        return memcmp(a->text, b->text, a->length) == 0;
    case DIO_OSG_RECORD:
        return a->record == b->record;
    case DIO_OSG_OUTER:
        return a->outer == b->outer;
    case DIO_OSG_LIST:
        for (guint i = 0; i < a->length; i++)
            if (!dio_osg_value_equal(&a->items[i], &b->items[i]))
                return FALSE;
        return TRUE;
    default:
        return numbers_equal(a, b);
    }
}

gsize dio_osg_value_count_packed(const DioOsgValue *self)
{
    return g_bytes_get_size(self->packed) / scalars[self->scalar].size;
}

double dio_osg_value_get_packed(const DioOsgValue *self, gsize index)
{
    return index < dio_osg_value_count_packed(self)
               ? dio_osg_scalar_get(self->scalar, g_bytes_get_data(self->packed, NULL), index)
               : 0;
}

void dio_osg_value_numbers(const DioOsgValue *self, double *out, gsize count)
{
    if (self->form == DIO_OSG_NUMBERS && self->length >= count) {
        memcpy(out, self->numbers, count * sizeof *out);
        return;
    }
    for (gsize i = 0; i < count; i++)
        out[i] = dio_osg_value_number(self, i);
}

const char *dio_osg_value_text(const DioOsgValue *self)
{
    return self->form == DIO_OSG_TEXT ? self->text : "";
}

const DioOsgValue *dio_osg_value_item(const DioOsgValue *self, gsize index)
{
    return self->form == DIO_OSG_LIST && index < self->length ? &self->items[index]
                                                              : &dio_osg_nothing;
}

GBytes *dio_osg_value_pack(const DioOsgValue *self, DioOsgScalar scalar)
{
    const gsize count = self->form == DIO_OSG_LIST ? 0 : dio_osg_value_count(self);
    const gboolean is_packed = self->form == DIO_OSG_PACKED;

    if (count == 0)
        return NULL;
    if (is_packed && self->scalar == scalar)
        return g_bytes_ref(self->packed);

    gconstpointer from = is_packed ? g_bytes_get_data(self->packed, NULL) : NULL;
    gpointer elements = g_malloc_n(count, scalars[scalar].size);
    /* Most indices come this way. */
    if (is_packed && self->scalar == DIO_OSG_UINT16 && scalar == DIO_OSG_UINT32) {
        for (gsize i = 0; i < count; i++)
            ((guint32 *) elements)[i] = ((const guint16 *) from)[i];
    } else {
        for (gsize i = 0; i < count; i++)
            dio_osg_scalar_set(scalar, elements, i,
                               is_packed ? dio_osg_scalar_get(self->scalar, from, i)
                                         : dio_osg_value_number(self, i));
    }
    return g_bytes_new_take(elements, count * scalars[scalar].size);
}

void dio_osg_value_set_item(DioOsgValue *self, guint index, DioOsgValue item)
{
    dio_osg_value_clear(&self->items[index]);
    self->items[index] = item;
}
