/* What the hooks of .ive read and write with. A @wire is a literal in layout.h's notation. */
#pragma once

#include "formats/osg/binary/input.h"
#include "formats/osg/binary/output.h"
#include "formats/osg/ive/layout.h"
#include "formats/osg/record/ids.h"

#define DIO_IVE_N_ARRAY_TYPES 18

typedef struct {
    const DioOsgClass *klass;
    const DioOsgProperty *vector, *binding;
} DioIveArrayType;

struct DioIveReader {
    DioOsgInput input;
    DioOsgReading *reading;
    DioIvePlans plans;
    DioOsgIds ids[DIO_IVE_N_FAMILIES];
    GHashTable *images; /* external ones by their names; owned */
    DioIveArrayType array_types[DIO_IVE_N_ARRAY_TYPES];
    guint64 n_flat_heights;      /* those that took no bytes */
    const DioOsgClass *affected; /* the last class whose effects were wanted */
    guint16 effects;
};

struct DioIveWriter {
    DioOsgOutput output;
    DioOsgWriting *writing;
    DioIvePlans plans;
    GHashTable *ids[DIO_IVE_N_FAMILIES];
    guint32 n_ids[DIO_IVE_N_FAMILIES];
};

/* Reading. The caller owns every value. */

DioOsgValue dio_ive_read(DioIveReader *self, const char *wire);
double dio_ive_read_number(DioIveReader *self, const char *wire);
void dio_ive_read_into(DioIveReader *self, DioOsgRecord *record, const char *property,
                       const char *wire);
/* Opens a record here, which the caller completes with dio_osg_end(). */
DioOsgRecord *dio_ive_begin(DioIveReader *self, const char *klass);
/* A record that is nothing but one property, such as an array. Takes @value. */
DioOsgValue dio_ive_wrap(DioIveReader *self, const char *klass, const char *property,
                         DioOsgValue value);
/* For a tag or a code of @size bytes that was just read. */
void dio_ive_refuse_code(DioIveReader *self, guint32 code, guint size);
/* An item for the list @property, whose members are zero or empty. */
DioOsgValue dio_ive_new_item(const DioOsgRecord *record, const char *property);
/* Replaces one of those members. */
void dio_ive_read_member(DioIveReader *self, DioOsgValue *item, guint index, const char *wire);
/* An array of one of the types that have a code, or NOTHING for an empty one. */
DioOsgValue dio_ive_read_array(DioIveReader *self);

/* Writing. What gives a boolean says whether the value reads back the same. */

/* Earlier versions than the latest lack the hooks of uniforms and of terrain. */
void dio_ive_write_file(DioOsgWriting *writing, DioOsgRecord *root, guint version);
gboolean dio_ive_write(DioIveWriter *self, const char *wire, const DioOsgValue *value);
gboolean dio_ive_write_number(DioIveWriter *self, const char *wire, double number);
gboolean dio_ive_write_member(DioIveWriter *self, const DioOsgValue *item, guint index,
                              const char *wire);
void dio_ive_write_from(DioIveWriter *self, const DioOsgRecord *record, const char *property,
                        const char *wire);
/* Whether @value is an object that @wire can write as its own class. */
gboolean dio_ive_can_write(DioIveWriter *self, const char *wire, const DioOsgValue *value);
/* Lists every entry as lost but those in @written, which has a space on each side of each. */
void dio_ive_lose_others(DioIveWriter *self, const DioOsgRecord *record, const char *written);
/* With its type's code; an empty one for NOTHING. */
gboolean dio_ive_write_array(DioIveWriter *self, const DioOsgValue *value);
/* As floats, after their count; if @is_packed, with the notation of terrain between the two. */
gboolean dio_ive_write_floats(DioIveWriter *self, const DioOsgValue *array, gboolean is_packed);
