/* Writing what both text syntaxes share: indented lines of words, numbers and strings. */
#pragma once

#include "formats/osg/record/syntax.h"

typedef struct DioOsgPrinter DioOsgPrinter;

/* A syntax makes this the first member of its own writer. */
struct DioOsgPrinter {
    DioOsgWriting *writing;
    /* Writes the RECORD, OUTER or NOTHING that stood in an unknown property. The line so far may
     * hold that property's key. */
    void (*write_object)(DioOsgPrinter *self, const DioOsgValue *object);
    guint indent;
};

/* Starts a line with @key, which may be empty. The rest add to the line, after a space. */
void dio_osg_print_line(DioOsgPrinter *self, const char *key);
void dio_osg_print_word(DioOsgPrinter *self, const char *word);
void dio_osg_print_count(DioOsgPrinter *self, gsize count);
/* In the shortest form that a @scalar reads back equal. A bool is 0 or 1. */
void dio_osg_print_number(DioOsgPrinter *self, DioOsgScalar scalar, double number);
/* The @count numbers of @value from @first on. */
void dio_osg_print_numbers(DioOsgPrinter *self, DioOsgScalar scalar, const DioOsgValue *value,
                           gsize first, gsize count);
/* In quotes. */
void dio_osg_print_string(DioOsgPrinter *self, const char *text);

void dio_osg_print_open(DioOsgPrinter *self);
/* On a line of its own. */
void dio_osg_print_close(DioOsgPrinter *self);
/* A block, without a count, of all the numbers of @value. A matrix has 4 to a line. */
void dio_osg_print_list(DioOsgPrinter *self, DioOsgScalar scalar, const DioOsgValue *value,
                        gsize per_line);
