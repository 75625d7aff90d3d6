/* The keys of that text which were Diorama's own, and not OpenSceneGraph's. */
#pragma once

#include "formats/osg/map/import.h"
#include "formats/osg/text/scanner.h"

/* One object's text. Its first line gave the syntax, the number of `foreign-objects` and perhaps
 * the class to write. Each property then started in the first column. */
typedef struct {
    DioOsgImport *import;
    DioOsgFrame frame;
    const DioOsgSyntax *syntax;
    const char *variant; /* or "" */
    DioOsgResolve resolve;
} DioOsgOldText;

/* Takes those keys into the frame, and returns the rest of @properties. The caller frees it. */
char *dio_osg_take_old_keys(DioOsgOldText *self, const char *properties);
/* Adds what version 1 left implied, once the rest has been read into the record. */
void dio_osg_finish_old(DioOsgOldText *self);
/* Where the class to write was that of a callback, notes the callback. Every object has its kept
 * properties by now. */
void dio_osg_note_old_callback(DioOsgOldText *self);
