/* Reading what both text syntaxes share. A fault is reported, and reading goes on. */
#pragma once

#include "formats/osg/record/syntax.h"
#include "formats/osg/text/lexer.h"

typedef struct DioOsgScanner DioOsgScanner;

/* In the text that early projects kept, a word that starts with one @ stands for an object, an
 * array or a file name. This gets the @length bytes of the word, @ and all, and returns an owned
 * RECORD, OUTER, TEXT or NOTHING. */
typedef DioOsgValue (*DioOsgResolve)(const char *word, gsize length, gpointer data);

/* Where an object may stand that no known property introduces. */
typedef enum {
    DIO_OSG_AT_TOP,
    DIO_OSG_IN_UNKNOWN,
    DIO_OSG_AFTER_ARRAY_KEY, /* also in an unknown property, after a word such as TangentArray */
} DioOsgSpot;

typedef struct {
    /* If an object, an array or an image starts at the token, which is a word, reads it into @out
     * and returns TRUE. @out may stay NOTHING. */
    gboolean (*read_object)(DioOsgScanner *self, DioOsgSpot spot, DioOsgValue *out);
    /* Whether the token, a word outside any braces of an unknown property, starts the next one. */
    gboolean (*starts_property)(DioOsgScanner *self, DioOsgSpot spot);
} DioOsgGrammar;

/* A syntax makes this the first member of its own reader. */
struct DioOsgScanner {
    DioOsgLexer lexer;
    DioOsgReading *reading;
    const DioOsgGrammar *grammar;
    DioOsgResolve resolve; /* NULL in a file */
    gpointer data;
    gsize declared; /* the count before the block that was last entered, if it was large */
    gboolean cut_short;
};

/* Starts on the file, and refuses one that is empty or binary. */
void dio_osg_scanner_init(DioOsgScanner *self, DioOsgReading *reading,
                          const DioOsgGrammar *grammar);
/* Starts on @text, which is borrowed. */
void dio_osg_scanner_init_text(DioOsgScanner *self, DioOsgReading *reading,
                               const DioOsgGrammar *grammar, const char *text,
                               DioOsgResolve resolve, gpointer data);
/* Makes a cancellation, or a failure to read, the reading's error. */
void dio_osg_scanner_finish(DioOsgScanner *self);

/* Reads the rest of the file into the reading's `roots`. */
void dio_osg_scan_roots(DioOsgScanner *self);

/* Blocks. */

/* Takes TRUE, any counts and a brace. FALSE if there is no block, or the word FALSE instead. */
gboolean dio_osg_scan_enter(DioOsgScanner *self);
/* Whether the block goes on. If not, takes its brace, or reports that the file is cut short. */
gboolean dio_osg_scan_more(DioOsgScanner *self);
/* Skips the rest of the block. */
void dio_osg_scan_leave(DioOsgScanner *self);

/* Values. */

/* Takes @count numbers, or reports why not. */
gboolean dio_osg_scan_numbers(DioOsgScanner *self, double *out, gsize count);
guint32 dio_osg_scan_count(DioOsgScanner *self);
/* @number within the range of a @scalar. A float keeps every digit that was typed. */
double dio_osg_narrow(DioOsgScalar scalar, double number);
/* TEXT with the bytes of a word or a string. It is empty, and nothing is taken, at a brace. */
DioOsgValue dio_osg_scan_string(DioOsgScanner *self);
/* Takes up to @max numbers of a list, past any labels and inner blocks; TRUE and FALSE count. */
gsize dio_osg_scan_some(DioOsgScanner *self, double *out, gsize max);
/* Enters a block, and returns its whole elements of @width numbers as PACKED. @expected, the
 * number of elements where the file gives no count, may be 0 or wrong. */
DioOsgValue dio_osg_scan_list(DioOsgScanner *self, DioOsgScalar scalar, guint width,
                              gsize expected);
/* Enters a block of 16 numbers. Those that it lacks are the identity's. */
void dio_osg_scan_matrix(DioOsgScanner *self, double out[16]);

/* Reports. These three take nothing. */

void dio_osg_report_not_a_number(DioOsgScanner *self);
/* The token is not among the words of the property that is being read. */
void dio_osg_report_bad_word(DioOsgScanner *self);
void dio_osg_report_dangling(DioOsgScanner *self, const char *id);
/* Such as "nan", "-1.#IND" and "1,5": the token takes a number's place without being one. */
gboolean dio_osg_at_bad_number(const DioOsgScanner *self);
/* A class's name as messages give it. Borrowed. */
const char *dio_osg_get_short_name(const DioOsgRecord *record);

/* Early projects. */

static inline gboolean dio_osg_at_reference(const DioOsgScanner *self)
{
    return self->resolve && self->lexer.text[0] == '@' && self->lexer.text[1] != '@';
}

/* Takes that word, and returns what it stands for. */
DioOsgValue dio_osg_scan_reference(DioOsgScanner *self);
