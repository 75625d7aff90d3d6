/* osg::Image, which names a file or holds a picture. A texture has it as a `file` and `data`. */
#pragma once

#include "formats/osg/map/export.h"
#include "formats/osg/map/import.h"

/* Takes the frame's image @property into the fields @file and @data. The note @key gets the rest.
 * One that cannot be taken stays. */
void dio_osg_read_picture(DioOsgImport *import, DioOsgFrame *frame, const char *property,
                          const char *key, const DioField *file, const DioField *data);
/* The reverse. @file and @data may be NULL. */
void dio_osg_write_picture(DioOsgExport *export, DioOsgJob *job, const char *property,
                           const char *key, const char *file, GBytes *data);
/* Puts an embedded file into the form that the syntax has for it. @owner is for losses. */
void dio_osg_adapt_image(DioOsgExport *export, gconstpointer owner, DioOsgRecord *image);
