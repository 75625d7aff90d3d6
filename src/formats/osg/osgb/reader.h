/* The parts of the reader of .osgb. */
#pragma once

#include "formats/osg/binary/input.h"
#include "formats/osg/schema/decoder.h"

#define DIO_OSGB_FIRST_VERSION 78
#define DIO_OSGB_LAST_VERSION 202
#define DIO_OSGB_MAX_NAME 128
#define DIO_OSGB_MAGIC_LOW 0x6c910ea1u
#define DIO_OSGB_MAGIC_HIGH 0x1afb4545u

/* What a file holds. */
enum { DIO_OSGB_SCENE = 1, DIO_OSGB_IMAGE, DIO_OSGB_OBJECT };
/* The bits of its attributes. */
enum { DIO_OSGB_HAS_DOMAINS = 1, DIO_OSGB_HAS_SCHEMA = 2, DIO_OSGB_HAS_SIZES = 4 };

/* The commonest layouts have short cuts. */
typedef enum {
    DIO_OSGB_ANY,
    DIO_OSGB_OPTIONAL,
    DIO_OSGB_BOOL,
    DIO_OSGB_WORD, /* 32 bits of a whole number */
    DIO_OSGB_STRING,
    DIO_OSGB_FLAGGED_OBJECT,
    DIO_OSGB_DOUBTFUL,
} DioOsgbAction;

typedef struct {
    DioOsgbAction action;
    guint32 usual;      /* the bits of a default that has a short cut */
    gboolean is_repeat; /* an earlier step has the same property */
    const DioOsgField *field;
} DioOsgbStep;

/* The fields that one file has for a class. */
typedef struct {
    const DioOsgClass *klass;
    gsize name_length;
    guint64 always_stated;
    gboolean is_buffer;
    DioOsgRecord *blank; /* stands for every buffer object that has no entries */
    guint n_steps;
    DioOsgbStep steps[];
} DioOsgbPlan;

typedef struct {
    DioOsgInput input;
    DioOsgDecoder decoder;
    DioOsgReading *reading;
    guint version;
    guint size_size;     /* of the size before a block: 0, 4 or 8 */
    gint64 end;          /* of the innermost object, as far as is known */
    GHashTable *schema;  /* the file's own: for each class's name, those of its fields */
    DioOsgbPlan **plans; /* by class */
    DioOsgbPlan *recent[64];
} DioOsgbReader;

static inline gint64 dio_osgb_tell(const DioOsgbReader *self)
{
    return dio_osg_input_tell(&self->input);
}

static inline gsize dio_osgb_count_left(const DioOsgbReader *self)
{
    return (gsize) MAX(self->end - dio_osgb_tell(self), 0);
}

/* Takes the size of a block that holds no object of its own. */
static inline void dio_osgb_enter(DioOsgbReader *self)
{
    dio_osg_input_take(&self->input, self->size_size);
}

/* plan.c */
void dio_osgb_read_schema(DioOsgbReader *self);
DioOsgbPlan *dio_osgb_get_plan(DioOsgbReader *self, const DioOsgClass *klass);
/* NULL for a third party's class. @length is less than DIO_OSGB_MAX_NAME. */
DioOsgbPlan *dio_osgb_find_plan(DioOsgbReader *self, const char *name, gsize length);
void dio_osgb_clear_plans(DioOsgbReader *self);

/* values.c */
void dio_osgb_read_field(DioOsgbReader *self, DioOsgRecord *record, const DioOsgField *field);
/* Whether the field is there, if it need not be. */
gboolean dio_osgb_read_presence(DioOsgbReader *self);

/* objects.c. @holds may be NULL. */
DioOsgValue dio_osgb_read_object(DioOsgbReader *self, const DioOsgClass *holds);
/* Returns the bit of the step's property, if the file chose to give it. */
guint64 dio_osgb_read_step(DioOsgbReader *self, DioOsgRecord *record, const DioOsgbStep *step);
/* The number of @size bytes at @bytes, which are 4 or 8. */
guint64 dio_osgb_decode(const DioOsgbReader *self, const guint8 *bytes, gsize size);
void dio_osgb_refuse_damage(DioOsgbReader *self, gint64 place, const char *cause);

/* notations.c */
DioOsgValue dio_osgb_read_image(DioOsgbReader *self);
DioOsgValue dio_osgb_read_array(DioOsgbReader *self);
DioOsgValue dio_osgb_read_primitives(DioOsgbReader *self);

/* third-party.c. Both read to the end of the object. */
void dio_osgb_read_third_party(DioOsgbReader *self, DioOsgRecord *record);
/* Keeps what follows the first @n_fields. */
void dio_osgb_keep_rest(DioOsgbReader *self, DioOsgRecord *record, guint n_fields);

/* writer.c */
void dio_osgb_write(DioOsgWriting *writing, DioOsgRecord *root);
/* Whether a bool comes before the field in this version. */
gboolean dio_osgb_has_presence(const DioOsgField *field, guint version);
