/* What a text file holds and the schema does not describe: a record's `Unknown`.
 *
 * Each property starts a TEXT item, with a line break and its key. Its other lines start with a
 * space. A file's name is an osg::Image whose `Class` is DIO_OSG_FILE_CLASS, so that its FileName
 * follows the scene when that moves. */
#pragma once

#include "formats/osg/text/printer.h"
#include "formats/osg/text/scanner.h"

#define DIO_OSG_FILE_CLASS "(file)"

/* Keeps the property that starts at the token, which is not a closing brace. */
void dio_osg_scan_unknown(DioOsgScanner *self, DioOsgRecord *record);
/* Takes @object, and keeps it as a property of its own. @key may be empty; if not, and @in_block,
 * the object stands in braces after it. */
void dio_osg_keep_unknown(DioOsgScanner *self, DioOsgRecord *record, const char *key,
                          gboolean in_block, DioOsgValue object);
/* Keeps a copy of @text, for a syntax that takes a property apart itself. */
void dio_osg_keep_text(DioOsgScanner *self, DioOsgRecord *record, const char *text);
/* Gives the record of a third party's class the name at the token, which is not taken. Its
 * `Unknown` then tells the syntax even if it has no properties. */
void dio_osg_keep_class(DioOsgScanner *self, DioOsgRecord *record);

/* Whether the record has no `Unknown` from another syntax than the one being written. */
gboolean dio_osg_is_native(const DioOsgPrinter *self, const DioOsgRecord *record);
/* Writes the record's `Unknown`, or else lists it as lost: by key, or as a third party's class. */
void dio_osg_print_unknown(DioOsgPrinter *self, const DioOsgRecord *record);
