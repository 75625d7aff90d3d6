/* A value of any field: one element of some kind, or an immutable array of them. */
#pragma once

#include "core/maths.h"

typedef enum {
    DIO_KIND_NONE,
    DIO_KIND_BOOL,     /* gboolean */
    DIO_KIND_INT,      /* gint32 */
    DIO_KIND_ENUM,     /* gint32, an index into the field's choices */
    DIO_KIND_MASK,     /* guint32 */
    DIO_KIND_FLOAT,    /* float */
    DIO_KIND_DOUBLE,   /* double */
    DIO_KIND_VEC2,     /* DioVec2 */
    DIO_KIND_VEC3,     /* DioVec3 */
    DIO_KIND_VEC4,     /* DioVec4 */
    DIO_KIND_COLOR,    /* DioColor */
    DIO_KIND_ROTATION, /* DioRotation */
    DIO_KIND_MATRIX,   /* DioMat4 */
    DIO_KIND_STRING,   /* char *, which need not be UTF-8 (core/text.h); NULL is empty */
    DIO_KIND_FILE,     /* char *, an absolute path; files hold it relative to themselves */
    DIO_KIND_TABLE,    /* guint8 for each of the field's keys, an index into its choices */
    DIO_KIND_TREE,     /* GVariant *, not floating (core/tree.h); NULL is empty. No arrays. */
    /* Compact elements, for arrays. */
    DIO_KIND_BYTE,  /* guint8 */
    DIO_KIND_INDEX, /* guint32 */
    DIO_KIND_VEC2F, /* float[2] */
    DIO_KIND_VEC3F, /* float[3] */
    DIO_KIND_VEC4F, /* float[4] */
    /* Only in descriptors: no DioValue has these. */
    DIO_KIND_REFERENCE, /* DioLinks, see core/link.h */
    DIO_KIND_VARIANT,   /* DioValue or DioVariantArray, of the kind that `value-type` names */
    DIO_N_KINDS
} DioKind;

#define DIO_TABLE_SIZE 112

typedef enum {
    DIO_SCALAR_NONE,
    DIO_SCALAR_BYTE,
    DIO_SCALAR_INT,
    DIO_SCALAR_UINT,
    DIO_SCALAR_FLOAT,
    DIO_SCALAR_DOUBLE
} DioScalar;

typedef struct {
    const char *name;
    gsize size;
    DioScalar scalar;
    guint components;
} DioKindInfo;

extern const DioKindInfo dio_kinds[DIO_N_KINDS];

/* Owns its string, tree or array, except where a function says that it is borrowed. */
typedef struct {
    DioKind kind;
    gboolean is_array;
    union {
        gboolean boolean;
        gint32 integer;
        guint32 mask;
        float floats[4];
        double number;
        double numbers[16];
        DioVec2 vec2;
        DioVec3 vec3;
        DioVec4 vec4;
        DioColor color;
        DioRotation rotation;
        DioMat4 matrix;
        char *string;
        GVariant *tree;
        guint8 table[DIO_TABLE_SIZE];
        GBytes *array; /* packed elements; NULL is the empty array */
    };
} DioValue;

/* The storage of a variant field that holds an array: the first members of a DioValue. */
typedef struct {
    DioKind kind;
    gboolean is_array;
    GBytes *array;
} DioVariantArray;

/* Borrowed values to pass to setters, which copy: &DIO_VALUE(VEC3, .vec3 = {1, 2, 3}). */
#define DIO_VALUE(KIND, ...) ((DioValue){.kind = DIO_KIND_##KIND, __VA_ARGS__})
#define DIO_VALUE_STRING(text) DIO_VALUE(STRING, .string = (char *) (text))
#define DIO_VALUE_FILE(path) DIO_VALUE(FILE, .string = (char *) (path))
#define DIO_VALUE_ARRAY(KIND, bytes) DIO_VALUE(KIND, .is_array = TRUE, .array = (bytes))

/* The name in files and in `diorama-tool types`: "vec3". */
const char *dio_kind_name(DioKind kind);
/* Bytes in one element. */
static inline gsize dio_kind_size(DioKind kind)
{
    return dio_kinds[kind].size;
}
/* Numbers in one element: 1 for a bool, 3 for a rotation (its angles), 0 for what is no number. */
static inline guint dio_kind_components(DioKind kind)
{
    return dio_kinds[kind].components;
}
/* "x", "y", "z", "w", or "r", "g", "b", "a"; NULL where a wire cannot end at @component. */
const char *dio_kind_component_name(DioKind kind, int component);
static inline gboolean dio_kind_is_text(DioKind kind)
{
    return kind == DIO_KIND_STRING || kind == DIO_KIND_FILE;
}

/* Zero, empty, or the identity; a colour is opaque black. */
void dio_value_init(DioValue *self, DioKind kind, gboolean is_array);
/* Safe on a zeroed value, and leaves one. */
void dio_value_clear(DioValue *self);
/* @out is uninitialised before, and the caller's to clear. */
void dio_value_copy(const DioValue *self, DioValue *out);
gboolean dio_value_equal(const DioValue *a, const DioValue *b);
/* No number in it is NaN or infinite. */
gboolean dio_value_is_finite(const DioValue *self);
static inline const char *dio_value_get_string(const DioValue *self)
{
    return self->string ? self->string : "";
}
double dio_value_get_component(const DioValue *self, guint component);
/* A quaternion turns into angles first; integers round and saturate. */
void dio_value_set_component(DioValue *self, guint component, double number);

/* Whether a wire may carry @from into @to: numbers among themselves and into vectors, vectors and
 * colours among themselves, rotations to and from vec3 (angles), and anything into a string. */
gboolean dio_kind_converts(DioKind from, DioKind to);
/* Arrays convert element by element. Where the kinds do not convert, @out is the initial value of
 * @to and the result is FALSE. @out is uninitialised before, and the caller's to clear. */
gboolean dio_value_convert(const DioValue *self, DioKind to, DioValue *out);

/* Elements in an array value. */
gsize dio_value_get_length(const DioValue *self);
/* @out borrows from @self: do not clear it. */
void dio_value_peek_element(const DioValue *self, gsize index, DioValue *out);
/* A copy of array @self with @n_removed elements at @index replaced by @added, which are of its
 * kind. @out is uninitialised before, and the caller's to clear. */
void dio_value_splice(const DioValue *self, gsize index, gsize n_removed, const DioValue *added,
                      gsize n_added, DioValue *out);

/* The array of a text kind, whose elements are `char *`. Takes the NULL-terminated @strings. */
GBytes *dio_bytes_take_strings(char **strings);

/* Takes @array, and trims it to size. NULL gives NULL. */
GBytes *dio_bytes_take_array(GArray *array);

/* The elements of @bytes, which may be NULL, and through @length, if given, their number. */
static inline gconstpointer dio_bytes_elements(GBytes *bytes, gsize element_size, gsize *length)
{
    gsize size = 0;
    gconstpointer data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    if (length)
        *length = size / element_size;
    return data;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioValue, dio_value_clear)
