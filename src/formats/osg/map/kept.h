/* What Diorama does not implement of an object, kept in its `foreign-properties`.
 *
 * A key that starts with a capital is a property of the object's class, and is written back unless
 * the mapping replaces it. The objects that it refers to are in `foreign-objects`: each is of the
 * type that it maps to, or else is opaque. So are the files that it names, so that they follow a
 * project that moves. An array's `vector` is `Vector` here.
 *
 * Any other key is a *note*, by which a mapping remembers how the file said something. A record in
 * a note is a part of the note, unless it has an `object`. The note `class` is the class to write.
 */
#pragma once

#include "formats/osg/map/mapping.h"

/* The `foreign-class` of foreign objects that are not unimplemented objects themselves. */
#define DIO_OSG_ALIAS "(alias)" /* its one foreign object, in another role */
#define DIO_OSG_FILE "(file)"   /* the name of its `file` */
#define DIO_OSG_HELPER "(part)" /* the original of something that is implemented */

/* The note that says how many foreign objects there were. They go by position, so references cannot
 * be trusted once one has been deleted. */
#define DIO_OSG_COUNT_NOTE "objects"

typedef struct {
    const char *key; /* static */
    DioOsgValue value;
} DioOsgNote;

/* Stores the entries of @record, which may be NULL, and the @notes in the new @object. */
void dio_osg_keep(DioOsgImport *import, DioObject *object, const DioOsgRecord *record,
                  const DioOsgNote *notes, guint n_notes);
/* Adds or replaces one note afterwards, or removes any key if @value is NOTHING. Takes @value.
 * The @import may be NULL if that has no objects. */
void dio_osg_set_note(DioOsgImport *import, gpointer object, const char *key, DioOsgValue value);

gboolean dio_osg_has_kept(gconstpointer object, const char *key);
/* Whether it has any key that is not a note. */
gboolean dio_osg_keeps_properties(gconstpointer object);
/* The note `class`, or "". Borrowed. */
const char *dio_osg_get_variant(gconstpointer object);
/* The class that its `foreign-class` names; NULL if there is none, or it is a third party's. */
const DioOsgClass *dio_osg_get_kept_class(gconstpointer object);
/* One key's value, which the caller clears; NOTHING if it is not there. A kept enum is its word.
 * Without an @export, objects come as NOTHING. */
DioOsgValue dio_osg_get_kept(DioOsgExport *export, gconstpointer object, const char *key);
/* The object that one key refers to, or NULL. Borrowed. */
DioObject *dio_osg_get_kept_object(gconstpointer object, const char *key);
/* Adds the kept properties of @object to @record. Those that its class lacks are lost. */
void dio_osg_restore(DioOsgExport *export, gconstpointer object, DioOsgRecord *record);
/* Returns one reference to a record of the class @name with those that it has. Objects are left
 * out. */
DioOsgRecord *dio_osg_peek_kept(gconstpointer object, const char *name);
/* The same, where @resolve gives the value that stands for each object. */
typedef DioOsgValue (*DioOsgResolveFunc)(DioObject *target, gpointer data);
void dio_osg_restore_with(gconstpointer object, DioOsgRecord *record, DioOsgResolveFunc resolve,
                          gpointer data);
/* Makes the object one that keeps nothing. */
void dio_osg_forget(gpointer object);
