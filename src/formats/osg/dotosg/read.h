/* What a style has at hand for reading. */
#pragma once

#include "formats/osg/dotosg/plan.h"

/* Of texture units, vertex attributes and the like. A list grows to the number in the file. */
#define DIO_DOT_MAX_UNITS 64

typedef struct {
    DioOsgScanner scanner;
    GHashTable *ids; /* records, by the ids in the file */
    DioDotFrame *frame;
    gint64 expanded; /* bytes that index arrays have made */
    struct {
        char name[48];
        gsize length;
        const DioOsgClass *klass;
    } recent[61];
} DioDotReader;

/* The object that is being read. */
struct DioDotFrame {
    DioOsgScanner *scanner;
    DioOsgLexer *lexer;
    DioOsgRecord *record;
    const DioDotPlan *plan;
    DioOsgValue *tuple; /* within a block that stands for one */
    /* For styles to remember things until their `finish`. These start at zero. */
    int notes[4];
    DioOsgValue later;
};

/* read.c */

void dio_dot_read_file(DioOsgReading *reading);
gboolean dio_dot_at_object(DioOsgScanner *scanner);
/* The object at the token: RECORD, OUTER or NOTHING. A third party's is taken for a @guest. */
DioOsgValue dio_dot_read_object(DioOsgScanner *scanner, const DioOsgClass *guest);
/* NULL for NOTHING. An OUTER of a third party's class is an osg::Object. */
const DioOsgClass *dio_dot_get_class(const DioOsgValue *object);
/* Whether @object may stand where a @holds should. */
gboolean dio_dot_fits(const DioOsgValue *object, const DioOsgClass *holds);
/* These take an id, after Use and after UniqueID. The second returns it, for the caller to give to
 * the third, which takes it. */
DioOsgValue dio_dot_read_use(DioOsgScanner *scanner);
char *dio_dot_take_id(DioOsgScanner *scanner);
void dio_dot_define(DioOsgScanner *scanner, char *id, DioOsgRecord *record);
/* Reads the object at the token into the frame's rows that have no key, or else its `Unknown`. */
void dio_dot_read_member(DioDotFrame *frame);
/* Reads the block at the token into @tuple, by the row's inner rows. */
void dio_dot_read_tuple(DioDotFrame *frame, const DioDotRow *row, DioOsgValue *tuple);
/* A complete, empty record that is part of the frame's. Returns one reference. */
DioOsgRecord *dio_dot_make(DioDotFrame *frame, const char *klass);
/* Keeps the rest of the open block as `Unknown`, under @key, after @object, which it takes. */
void dio_dot_keep_rest(DioDotFrame *frame, const char *key, DioOsgValue object);

/* values.c */

/* The whole value that the target is, or is in. Borrowed. */
const DioOsgValue *dio_dot_get(const DioDotFrame *frame, const DioDotTarget *target);
/* These take @value. The second adds to a list, and the third does if the target is one. */
void dio_dot_set(DioDotFrame *frame, const DioDotTarget *target, DioOsgValue value);
void dio_dot_append(DioDotFrame *frame, const DioDotTarget *target, DioOsgValue value);
void dio_dot_put(DioDotFrame *frame, const DioDotTarget *target, DioOsgValue value);
/* As many as the target has. */
void dio_dot_set_numbers(DioDotFrame *frame, const DioDotTarget *target, const double *numbers);
/* Adds @count numbers to the PACKED @list, in constant time. */
void dio_dot_extend(DioOsgValue *list, const double *numbers, gsize count);
/* The entry for the list @name, which is made if need be. Borrowed, until the record changes. */
DioOsgValue *dio_dot_edit(DioOsgRecord *record, const char *name);
/* The same for its item @index; those before it are made too, and are empty. */
DioOsgValue *dio_dot_edit_item(DioOsgRecord *record, const char *name, guint index);

/* These report what they cannot read. @row gives the words, and @type, which may be NULL, more. */
gboolean dio_dot_read_word(DioDotFrame *frame, const DioDotRow *row, const DioOsgType *type,
                           double *out);
gboolean dio_dot_read_bool(DioDotFrame *frame, double *out);
/* NOTHING if it cannot be read. */
DioOsgValue dio_dot_read_value(DioDotFrame *frame, const DioDotRow *row, const DioOsgType *type);
/* The values of the row's targets, one after another. */
void dio_dot_read_plain(DioDotFrame *frame, const DioDotRow *row);
/* The number of a texture unit or the like, or -1 for one that is too high. */
int dio_dot_read_unit(DioDotFrame *frame);

/* styles.c */

void dio_dot_skip_count(DioDotFrame *frame, const DioDotRow *row);

/* geometry.c */

/* An array, with or without an id. One that names no class has elements of @width floats. */
DioOsgValue dio_dot_read_array(DioOsgScanner *scanner, guint width);
