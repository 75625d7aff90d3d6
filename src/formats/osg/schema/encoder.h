/* What the writers of .osgb and .osgt share: the choice of a version, ids, and losses. */
#pragma once

#include "formats/osg/schema/decoder.h"

typedef enum {
    DIO_OSG_AS_OBJECT,
    DIO_OSG_AS_IMAGE,
    DIO_OSG_AS_SHORT, /* an array or a primitive set, as early versions have them */
} DioOsgLayout;

typedef enum {
    DIO_OSG_INLINE_DATA,
    DIO_OSG_INLINE_FILE,
    DIO_OSG_EXTERNAL,
    DIO_OSG_WRITE_OUT,
} DioOsgStorage;

typedef struct {
    DioOsgWriting *writing;
    guint version;
    GHashTable *ids[2]; /* of objects, and of arrays in the short notation */
    guint32 last_ids[2];
} DioOsgEncoder;

/* The first version with the sizes of blocks, and the last in which those have 32 bits. */
#define DIO_OSG_FIRST_WITH_SIZES 99
#define DIO_OSG_LAST_WITH_SHORT_SIZES 148

/* Keeps the @wanted version, unless another loses less of @root. */
void dio_osg_encoder_init(DioOsgEncoder *self, DioOsgWriting *writing, DioOsgRecord *root,
                          guint wanted);
void dio_osg_encoder_clear(DioOsgEncoder *self);

/* Returns the record to write for @object, borrowed. Lists it as lost if there is none. */
DioOsgRecord *dio_osg_encoder_admit(DioOsgEncoder *self, const DioOsgValue *object);
/* Whether the FLAG @wire is set for @whole. */
gboolean dio_osg_encoder_has_part(DioOsgEncoder *self, const DioOsgWire *wire,
                                  const DioOsgType *type, const DioOsgValue *whole);
/* Returns a copy of a value for the LIST @wire, without the objects that cannot be written. */
DioOsgValue dio_osg_encoder_filter(DioOsgEncoder *self, const DioOsgWire *wire,
                                   const DioOsgValue *list);
/* Returns the value of @field, which is NOTHING at the default, or if it cannot be written. */
DioOsgValue dio_osg_encoder_get(DioOsgEncoder *self, const DioOsgRecord *record,
                                const DioOsgField *field);

/* Gives @record's id. If it is new, lists what @layout cannot hold of it, and returns TRUE. */
gboolean dio_osg_encoder_introduce(DioOsgEncoder *self, DioOsgRecord *record, DioOsgLayout layout,
                                   guint32 *id);
/* The name to write: a third party's only if its `Unknown` can be written. */
const char *dio_osg_encoder_get_class_name(const DioOsgEncoder *self, const DioOsgRecord *record);
/* @record's `Unknown` if it can be written, or else NULL. */
const DioOsgValue *dio_osg_encoder_get_unknown(const DioOsgEncoder *self,
                                               const DioOsgRecord *record);
/* The record that an object in an `Unknown` stands for, or NULL, and its layout. Borrowed. */
DioOsgRecord *dio_osg_encoder_unwrap(DioOsgEncoder *self, const DioOsgValue *object,
                                     DioOsgLayout *layout);
DioOsgStorage dio_osg_encoder_get_storage(const DioOsgEncoder *self, const DioOsgRecord *image);
/* Returns `characters` as TEXT in Latin-1, or NOTHING if they need an array. */
DioOsgValue dio_osg_encoder_narrow(const DioOsgValue *characters);
/* Returns that array. */
DioOsgRecord *dio_osg_encoder_hold_characters(const DioOsgValue *characters);

/* Returns the start of the first item of an `Unknown` from such a binary file. The number of the
 * class's fields that came before it follows. */
char *dio_osg_describe_origin(guint version, gboolean big_endian);
/* Whether files of @version differ in having @field, by the release that wrote them. */
gboolean dio_osg_field_is_doubtful(const DioOsgClass *klass, const DioOsgField *field,
                                   guint version);
