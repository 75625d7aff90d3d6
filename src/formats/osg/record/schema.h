/* The one description of each OpenSceneGraph class: its properties, their types and defaults, and
 * the versions that have them. Every syntax reads and writes through it. Everything here is made
 * once, on any thread, and lasts. */
#pragma once

#include "formats/osg/record/value.h"

typedef struct DioOsgClass DioOsgClass;
typedef struct DioOsgField DioOsgField;
typedef struct DioOsgType DioOsgType;

typedef struct {
    const char *word;
    double number;
} DioOsgWord;

typedef enum {
    DIO_OSG_TYPE_NUMBER, /* `width` of them */
    DIO_OSG_TYPE_ENUM,   /* one number, which may have a word */
    DIO_OSG_TYPE_FLAGS,  /* one number, whose bits may have words */
    DIO_OSG_TYPE_TEXT,
    DIO_OSG_TYPE_FILE, /* text that names a file */
    DIO_OSG_TYPE_OBJECT,
    DIO_OSG_TYPE_LIST,  /* of its one member */
    DIO_OSG_TYPE_TUPLE, /* of its members */
} DioOsgTypeKind;

struct DioOsgType {
    DioOsgTypeKind kind;
    DioOsgForm form; /* of its values; an object may also be NOTHING or OUTER */
    /* For the forms NUMBER, NUMBERS and PACKED: what holds the numbers, which is DOUBLE where they
     * are of several types, and how many make the value or one element. */
    DioOsgScalar scalar;
    guint width;
    const DioOsgClass *holds; /* of an object */
    const DioOsgType *const *members;
    guint n_members;
    const char *label; /* what a text file calls it, as a member; may be NULL */
    const DioOsgWord *words;
    guint n_words;
};

/* A subclass shares those that it inherits. No class has two of one name. */
typedef struct {
    const char *name; /* that of the serializer in OpenSceneGraph 3.6.5 */
    const DioOsgType *type;
    guint number;        /* its place among its class's */
    DioOsgValue initial; /* a subclass may have another: see dio_osg_class_get_default() */
    gsize name_length;
} DioOsgProperty;

typedef enum {
    DIO_OSG_ROLE_OTHER,
    DIO_OSG_ROLE_NODE,
    DIO_OSG_ROLE_DRAWABLE,
    DIO_OSG_ROLE_ATTRIBUTE,
    DIO_OSG_ROLE_STATE_SET,
} DioOsgRole;

struct DioOsgClass {
    const char *name; /* "osg::Group" */
    const DioOsgClass *parent;
    DioOsgRole role;
    guint number;                            /* its place in dio_osg_class_list() */
    const DioOsgProperty *const *properties; /* inherited ones first */
    guint n_properties;
    gboolean is_abstract;
    const DioOsgValue *const *defaults; /* by property */
    const DioOsgField *fields;          /* see schema/wire.h */
    guint n_fields;
};

const DioOsgClass *const *dio_osg_class_list(guint *n_classes);
/* NULL for a third party's. */
const DioOsgClass *dio_osg_class_find(const char *name);
gboolean dio_osg_class_is_a(const DioOsgClass *self, const char *ancestor);
gboolean dio_osg_class_extends(const DioOsgClass *self, const DioOsgClass *ancestor);
const DioOsgProperty *dio_osg_class_find_property(const DioOsgClass *self, const char *name);
/* What a new object of the class has; for an object property, always NOTHING. Never NULL. */
const DioOsgValue *dio_osg_class_get_default(const DioOsgClass *self,
                                             const DioOsgProperty *property);

/* The class of arrays whose elements are @width of @scalar; NULL if there is none. */
const DioOsgClass *dio_osg_class_find_array(DioOsgScalar scalar, guint width);

/* Of an enum, or of one bit of flags; NULL if it has none. */
const char *dio_osg_type_get_word(const DioOsgType *self, double number);
gboolean dio_osg_type_find_word(const DioOsgType *self, const char *word, gsize length,
                                double *out);
/* Whether @value has the shape that the type gives it, all the way down to other records. */
gboolean dio_osg_type_accepts(const DioOsgType *self, const DioOsgValue *value);
/* Returns zeros, empty texts and lists, and no objects, in the shape that the type gives them. */
DioOsgValue dio_osg_type_new_value(const DioOsgType *self);
/* Like dio_osg_value_equal(), but what the type holds as a float is compared as one. */
gboolean dio_osg_type_equal(const DioOsgType *self, const DioOsgValue *a, const DioOsgValue *b);
