/* The typed value of one property of an OpenSceneGraph object. */
#pragma once

#include <glib.h>

typedef struct DioOsgRecord DioOsgRecord;
typedef struct DioOsgValue DioOsgValue;

/* A bool takes a byte. */
typedef enum {
    DIO_OSG_BOOL,
    DIO_OSG_INT8,
    DIO_OSG_UINT8,
    DIO_OSG_INT16,
    DIO_OSG_UINT16,
    DIO_OSG_INT32,
    DIO_OSG_UINT32,
    DIO_OSG_FLOAT,
    DIO_OSG_DOUBLE,
} DioOsgScalar;

/* A property's type decides its form; labels, braces and counts in a file leave no trace. */
typedef enum {
    DIO_OSG_NOTHING, /* a null object; also what a zeroed value is */
    DIO_OSG_NUMBER,  /* one number, bool, enum or set of flags, numbered as OpenSceneGraph does */
    DIO_OSG_NUMBERS, /* a fixed number of those: a vector, a matrix, a centre and its radius */
    DIO_OSG_TEXT,    /* bytes in no known encoding, ending with a NUL */
    DIO_OSG_PACKED,  /* a list of NUMBER or NUMBERS, one after another; or raw bytes */
    DIO_OSG_LIST,    /* any other list, and any other sequence of members */
    DIO_OSG_RECORD,  /* an object, an image or an array */
    DIO_OSG_OUTER,   /* an object that this one is inside; a pointer would make a loop */
} DioOsgForm;

/* Owns what it points at. */
struct DioOsgValue {
    guint8 form;   /* DioOsgForm */
    guint8 scalar; /* of PACKED: DioOsgScalar. It may be any that holds the numbers exactly. */
    /* Of NUMBERS, TEXT and LIST. OUTER: how many of that class are nearer, on the way out. */
    guint32 length;
    union {
        double number;
        double *numbers;
        char *text;
        GBytes *packed; /* never NULL; aligned, and in this machine's byte order */
        DioOsgValue *items;
        DioOsgRecord *record;
        const char *outer; /* the name of its class; interned */
    };
};

extern const DioOsgValue dio_osg_nothing;

gsize dio_osg_scalar_size(DioOsgScalar scalar);
/* "uint16". */
const char *dio_osg_scalar_name(DioOsgScalar scalar);
double dio_osg_scalar_get(DioOsgScalar scalar, gconstpointer elements, gsize index);
/* A number beyond an integer type's range saturates, but wraps between 32-bit types as in C. */
void dio_osg_scalar_set(DioOsgScalar scalar, gpointer elements, gsize index, double number);
/* The double that a person would have typed for @number: 0.8, and not 0.800000012. */
double dio_osg_widen(float number);

static inline DioOsgValue dio_osg_number(double number)
{
    return (DioOsgValue){DIO_OSG_NUMBER, .number = number};
}

/* These copy. A @length of -1 is that of the string. */
DioOsgValue dio_osg_numbers(const double *numbers, guint count);
DioOsgValue dio_osg_text(const char *text, gssize length);
/* These take their argument. NULL gives no elements, and NOTHING. */
DioOsgValue dio_osg_packed(DioOsgScalar scalar, GBytes *elements);
DioOsgValue dio_osg_object(DioOsgRecord *record);
/* Takes the @count @items, but not their storage. */
DioOsgValue dio_osg_list(const DioOsgValue *items, guint count);
/* Takes @item. @self is a LIST, or NOTHING, which becomes one. */
void dio_osg_list_add(DioOsgValue *self, DioOsgValue item);

/* The slower halves of the functions below. */
void dio_osg_value_free_parts(const DioOsgValue *self);
gsize dio_osg_value_count_packed(const DioOsgValue *self);
double dio_osg_value_get_packed(const DioOsgValue *self, gsize index);

DioOsgValue dio_osg_value_copy(const DioOsgValue *self);
/* Leaves NOTHING. */
static inline void dio_osg_value_clear(DioOsgValue *self)
{
    if (self->form != DIO_OSG_NOTHING && self->form != DIO_OSG_NUMBER)
        dio_osg_value_free_parts(self);
    *self = (DioOsgValue){DIO_OSG_NOTHING};
}
/* Records are equal only to themselves. Numbers are compared exactly, and NaN equals NaN. */
gboolean dio_osg_value_equal(const DioOsgValue *a, const DioOsgValue *b);

/* The rest accept any form, and give 0, "", NULL or NOTHING for what is not there. Borrowed. */

/* The numbers of NUMBER, NUMBERS and PACKED, or the items of a LIST. */
static inline gsize dio_osg_value_count(const DioOsgValue *self)
{
    if (self->form == DIO_OSG_NUMBERS || self->form == DIO_OSG_LIST)
        return self->length;
    return self->form == DIO_OSG_PACKED ? dio_osg_value_count_packed(self)
                                        : self->form == DIO_OSG_NUMBER;
}
static inline double dio_osg_value_number(const DioOsgValue *self, gsize index)
{
    if (self->form == DIO_OSG_NUMBER)
        return index == 0 ? self->number : 0;
    if (self->form == DIO_OSG_NUMBERS)
        return index < self->length ? self->numbers[index] : 0;
    return self->form == DIO_OSG_PACKED ? dio_osg_value_get_packed(self, index) : 0;
}
/* Fills @out with the first @count. */
void dio_osg_value_numbers(const DioOsgValue *self, double *out, gsize count);
const char *dio_osg_value_text(const DioOsgValue *self);
const DioOsgValue *dio_osg_value_item(const DioOsgValue *self, gsize index);
/* Takes @item in place of item @index of a LIST. */
void dio_osg_value_set_item(DioOsgValue *self, guint index, DioOsgValue item);
static inline DioOsgRecord *dio_osg_value_record(const DioOsgValue *self)
{
    return self->form == DIO_OSG_RECORD ? self->record : NULL;
}

/* Returns one reference to the numbers as @scalar, which is no copy if they are that already; NULL
 * if there are none. */
GBytes *dio_osg_value_pack(const DioOsgValue *self, DioOsgScalar scalar);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioOsgValue, dio_osg_value_clear)
