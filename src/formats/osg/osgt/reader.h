/* The parts of the reader of .osgt. Counts are hints, properties come in any order, and a fault is
 * reported without ending the reading. */
#pragma once

#include "formats/osg/schema/decoder.h"
#include "formats/osg/text/scanner.h"

typedef struct {
    DioOsgScanner scanner;
    DioOsgDecoder decoder;
    guint version;        /* 0 if it is not known */
    DioOsgRecord *record; /* whose properties are being read */
    gsize n_bad_words;    /* so far */
    gsize n_objects;      /* so far, counting each use */
} DioOsgtReader;

/* objects.c. @holds may be NULL. */
gboolean dio_osgt_is_at_object(DioOsgtReader *self);
/* Takes nothing, and returns NOTHING, if there is none. */
DioOsgValue dio_osgt_read_object(DioOsgtReader *self, const DioOsgClass *holds);
guint32 dio_osgt_read_id(DioOsgtReader *self);
/* Reads the property at the token into @record, if it has one of that name among its first
 * @n_fields. Sets its bit in @stated. */
gboolean dio_osgt_read_property(DioOsgtReader *self, DioOsgRecord *record, guint n_fields,
                                guint64 *stated);
/* Reports and takes what has no place in a block. */
void dio_osgt_skip_stray(DioOsgtReader *self);

/* values.c */
/* @whole starts in the shape of @type, and keeps what the file does not give. */
void dio_osgt_read_value(DioOsgtReader *self, const DioOsgWire *steps, const DioOsgType *type,
                         DioOsgValue *whole);
/* Reads the @type's width of numbers, bools or words. @out is untouched by those that are bad. */
void dio_osgt_read_numbers(DioOsgtReader *self, const DioOsgType *type, double *out);

/* notations.c. Like dio_osgt_read_object(), which they fall back on. */
DioOsgValue dio_osgt_read_image(DioOsgtReader *self);
DioOsgValue dio_osgt_read_array(DioOsgtReader *self);
DioOsgValue dio_osgt_read_primitives(DioOsgtReader *self, const DioOsgClass *holds);

/* writer.c */
void dio_osgt_write(DioOsgWriting *writing, DioOsgRecord *root);
