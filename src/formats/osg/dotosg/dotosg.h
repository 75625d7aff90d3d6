/* Pieces of .osg text, as projects of format version 1 hold them. Whole files go through
 * dio_osg_osg_syntax. */
#pragma once

#include "formats/osg/text/scanner.h"

/* Reads the run of properties in @text into @record, which is the innermost open one. A word that
 * starts with one @ is given to @resolve, and @@ is a plain @. */
void dio_osg_osg_read_properties(DioOsgReading *reading, const char *text, DioOsgRecord *record,
                                 DioOsgResolve resolve, gpointer data);
/* The RECORD for @text, which is like "Vec3Array 1 { 7 8 9 }"; or NOTHING. */
DioOsgValue dio_osg_osg_read_array(DioOsgReading *reading, const char *text);
