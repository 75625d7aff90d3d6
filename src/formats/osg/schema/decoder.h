/* What the readers of .osgb and .osgt share: ids, and the rules that make a record the state of
 * its object. */
#pragma once

#include "formats/osg/record/ids.h"
#include "formats/osg/record/syntax.h"
#include "formats/osg/schema/wire.h"

/* In `Unknown`, a picture is in the notation of pictures, and all else in that of objects. A record
 * with this `Class` stands for the one in its own `Unknown`, which is in its other notation. */
#define DIO_OSG_NOTATION_CLASS "(notation)"

typedef struct {
    DioOsgReading *reading;
    DioOsgIds objects, arrays;
    const DioOsgClass *buffer_class;
    guint16 *effects; /* by class: those that it has, once that is known */
    gint64 expanded;  /* bytes that index arrays have made */
} DioOsgDecoder;

void dio_osg_decoder_init(DioOsgDecoder *self, DioOsgReading *reading);
void dio_osg_decoder_clear(DioOsgDecoder *self);

/* The class of a third party's record where a @holds is wanted, which may be NULL. */
const DioOsgClass *dio_osg_decoder_get_base(const DioOsgClass *holds);
/* Takes @object and returns it, or reports that it is no @holds and returns NOTHING. */
DioOsgValue dio_osg_decoder_admit(DioOsgDecoder *self, const DioOsgClass *holds, DioOsgValue object,
                                  gint64 place);
/* Takes @element into @list, a value for the LIST @wire, unless it has no place there. */
void dio_osg_decoder_append(DioOsgDecoder *self, const DioOsgWire *wire, DioOsgValue *list,
                            DioOsgValue element, gint64 place);
/* Appends NUMBER or NUMBERS to the elements of a PACKED @type. */
void dio_osg_decoder_pack(DioOsgDecoder *self, const DioOsgType *type, GByteArray *elements,
                          const DioOsgValue *element, gint64 place);
/* Takes @value. Leaves no entry for a default, nor for a buffer object that OpenSceneGraph would
 * make by itself. */
void dio_osg_decoder_set(DioOsgDecoder *self, DioOsgRecord *record, const DioOsgProperty *property,
                         DioOsgValue value);
/* Takes @object, and returns a record of DIO_OSG_NOTATION_CLASS for it. */
DioOsgValue dio_osg_decoder_wrap(DioOsgDecoder *self, DioOsgValue object);

/* To be called before dio_osg_end(). @stated has a bit for each property that the file gave. */
void dio_osg_decoder_finish(DioOsgDecoder *self, DioOsgRecord *record, guint64 stated);

static inline guint64 dio_osg_property_get_bit(const DioOsgProperty *self)
{
    return self->number < DIO_OSG_MAX_PROPERTIES ? (guint64) 1 << self->number : 0;
}

/* Takes TEXT in Latin-1, or an array, and returns it as `characters`. */
DioOsgValue dio_osg_decoder_characters(DioOsgValue source);
