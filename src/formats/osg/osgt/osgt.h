/* OpenSceneGraph's later text syntax, beyond dio_osg_osgt_syntax. */
#pragma once

#include "formats/osg/text/scanner.h"

/* Reads the properties in @text, of any version, into @record. A word that starts with @ stands for
 * an object, an array, a picture or a file name, and is given to @resolve. */
void dio_osg_osgt_read_properties(DioOsgReading *reading, const char *text, DioOsgRecord *record,
                                  DioOsgResolve resolve, gpointer data);
