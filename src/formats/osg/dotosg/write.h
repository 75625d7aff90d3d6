/* What a style has at hand for writing. Whatever entry no row takes is listed as lost. */
#pragma once

#include "formats/osg/dotosg/plan.h"

typedef struct {
    DioOsgPrinter printer;
    GHashTable *ids; /* by record */
    DioDotJob *job;
} DioDotWriter;

/* The record that is being written. */
struct DioDotJob {
    DioOsgPrinter *printer;
    DioOsgRecord *record;
    const DioDotPlan *plan;
    const DioOsgValue *tuple; /* within a block that stands for one */
    guint64 taken;            /* a bit for each entry */
    gboolean is_unchained;
    const char *name;
    DioDotJob *outer;
    gsize id_place; /* where its id goes in the text, should something inside refer to it */
    guint indent;
};

typedef enum {
    DIO_DOT_UNSHARED = 1 << 0,  /* in full, and with no id */
    DIO_DOT_UNCHAINED = 1 << 1, /* without its NestedCallback, which the caller writes */
} DioDotManner;

/* write.c */

/* These mark the entry as dealt with. The first two give NULL at the default. Borrowed. */
const DioOsgValue *dio_dot_take(DioDotJob *job, const char *name);
const DioOsgValue *dio_dot_take_entry(DioDotJob *job, const DioDotTarget *target);
const DioOsgValue *dio_dot_take_value(DioDotJob *job, const DioDotTarget *target);
void dio_dot_lose(DioDotJob *job, const char *property);
/* Lists as lost the entries of a record that has no block of its own, but for the names in @kept,
 * which are apart by spaces. */
void dio_dot_lose_others(DioOsgPrinter *printer, const DioOsgRecord *record, const char *kept);

/* The record of @object if it can be written, and is a @holds or a third party's. If not, NULL,
 * and it is listed as lost, unless OpenSceneGraph makes such objects by itself. Borrowed. */
DioOsgRecord *dio_dot_accept(DioDotJob *job, const DioOsgValue *object, const DioOsgClass *holds);
/* On a line of its own. @record has been accepted. */
void dio_dot_write_record(DioOsgPrinter *printer, DioOsgRecord *record, DioDotManner manner);
/* The same as @base, which is its class or one above. */
void dio_dot_write_as(DioOsgPrinter *printer, DioOsgRecord *record, const DioOsgClass *base,
                      DioDotManner manner);
/* Adds `Use` or `UniqueID`, with an id, if the record has other users. FALSE after Use. */
gboolean dio_dot_write_id(DioOsgPrinter *printer, DioOsgRecord *record, const char *name);
/* A block with @tuple, by the row's inner rows. */
void dio_dot_write_tuple(DioDotJob *job, const DioDotRow *row, const DioOsgValue *tuple);

/* styles.c */

/* The word that OpenSceneGraph reads as @number, or NULL. */
const char *dio_dot_get_word(const DioDotRow *row, const DioOsgType *type, double number);
/* Adds to the line. FALSE if OpenSceneGraph could not read it. */
gboolean dio_dot_write_value(DioDotJob *job, const DioDotRow *row, const DioOsgType *type,
                             const DioOsgValue *value);
void dio_dot_write_plain(DioDotJob *job, const DioDotRow *row);
/* A line, with the key, for each element of a list. */
void dio_dot_write_each(DioDotJob *job, const DioDotRow *row);

/* geometry.c */

/* Adds to the line. */
void dio_dot_write_array(DioOsgPrinter *printer, DioOsgRecord *array);
