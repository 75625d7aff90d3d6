/* Where .osgb and .osgt put each property, and how they lay out its value. notation.h explains the
 * words that these are made from. */
#pragma once

#include "formats/osg/record/schema.h"

/* Of all-numeric sequences. */
#define DIO_OSG_MAX_WIDTH 20
#define DIO_OSG_MAX_PROPERTIES 64

/* What OpenSceneGraph 3.6.5 writes. */
#define DIO_OSG_VERSION 161
/* From here on, arrays and primitive sets are objects like any other. */
#define DIO_OSG_VERSION_ARRAY_OBJECTS 112

typedef enum {
    /* These give a value. */
    DIO_OSG_WIRE_NUMBERS,
    DIO_OSG_WIRE_STRING,
    DIO_OSG_WIRE_WORD,
    DIO_OSG_WIRE_CHARACTERS,
    DIO_OSG_WIRE_OBJECT,
    DIO_OSG_WIRE_IMAGE,
    DIO_OSG_WIRE_ARRAY,
    DIO_OSG_WIRE_PRIMITIVES,
    DIO_OSG_WIRE_LIST, /* `inner` is one element */
    DIO_OSG_WIRE_BYTES,
    DIO_OSG_WIRE_MASK,
    /* These do not, but what is `inner` to them does. */
    DIO_OSG_WIRE_LABEL,
    DIO_OSG_WIRE_BLOCK,
    DIO_OSG_WIRE_TEXT_BLOCK,
    DIO_OSG_WIRE_TEXT_ONLY,
    DIO_OSG_WIRE_FLAG, /* `slot` is that of its one value */
    DIO_OSG_WIRE_WHEN, /* `slot` is that of the tag */
    DIO_OSG_WIRE_VERSIONS,
    DIO_OSG_WIRE_SKIP, /* `type` is that of the value which nobody keeps */
} DioOsgWireKind;

typedef enum {
    DIO_OSG_BRACES_ALWAYS,
    DIO_OSG_BRACES_UNLESS_EMPTY,
    DIO_OSG_BRACES_TEXT_UNLESS_EMPTY,
} DioOsgBraces;

typedef struct DioOsgWire DioOsgWire;

/* One step of a sequence. */
struct DioOsgWire {
    DioOsgWireKind kind;
    const DioOsgWire *inner, *next;
    const DioOsgType *type;
    /* Where its value is in the sequence's: the first of its NUMBERS, or an item of the LIST. A
     * sequence with one value is that value. */
    guint slot;
    const char *text; /* a label, or the keys of WHEN */
    guint since, until;
    DioOsgBraces braces;
    gboolean is_hex;
    gboolean is_plain; /* a list whose elements a binary file holds just as PACKED does */
};

typedef enum {
    DIO_OSG_PRESENCE_PLAIN,    /* a binary file always has it */
    DIO_OSG_PRESENCE_OPTIONAL, /* after a bool that says whether it does */
    DIO_OSG_PRESENCE_ALWAYS,   /* the same, but it is written even at its default */
} DioOsgPresence;

/* One place of a property. A class has them in the order of the file, its bases' included. */
struct DioOsgField {
    const DioOsgProperty *property;
    const char *name; /* in a text file */
    const DioOsgClass *owner;
    const DioOsgWire *wire;
    guint16 since, until;
    guint8 presence; /* DioOsgPresence */
    guint8 is_old;   /* its property is none of the class's: see upgrade.h */
};

static inline gboolean dio_osg_field_is_in(const DioOsgField *self, guint version)
{
    return self->since <= version && version <= self->until;
}

/* In these, @whole is the value of the step's sequence, in the shape that @type gives it. */

/* FALSE for a WHEN or VERSIONS that the file does not have. */
gboolean dio_osg_wire_is_there(const DioOsgWire *self, const DioOsgType *type,
                               const DioOsgValue *whole, guint version);
/* Takes @part. */
void dio_osg_wire_set_part(const DioOsgWire *self, const DioOsgType *type, DioOsgValue *whole,
                           DioOsgValue part);
/* Where the NUMBERS @self belong. */
double *dio_osg_wire_get_numbers(const DioOsgWire *self, DioOsgValue *whole);
/* The value that @self gives. Borrowed: never clear it. */
DioOsgValue dio_osg_wire_get_part(const DioOsgWire *self, const DioOsgType *type,
                                  const DioOsgValue *whole);
/* Element @index of a value for the LIST @self, borrowed in the same way. @numbers has room for
 * DIO_OSG_MAX_WIDTH. */
DioOsgValue dio_osg_wire_get_element(const DioOsgWire *self, const DioOsgValue *list, gsize index,
                                     double *numbers);
gsize dio_osg_wire_count_elements(const DioOsgWire *self, const DioOsgValue *list);
