/* What Diorama does not understand of an object, kept as text to be written back.
 *
 * The `foreign` field starts with a line that gives the syntax, the number of `foreign-objects`
 * and perhaps the class to write. Each property then starts in the first column. In it, @2 stands
 * for the third foreign object, @^1:LOD for the second LOD on the way out, and @@ for a plain @. */
#pragma once

#include "formats/osg/classes.h"
#include "formats/osg/lexer.h"

/* The `foreign-class` of foreign objects that are not OpenSceneGraph objects themselves. */
#define DIO_OSG_ALIAS "(alias)" /* its one foreign object, in another role */
#define DIO_OSG_ARRAY "(array)" /* an array in the notation that has no braces around its id */
#define DIO_OSG_FILE "(file)"   /* the name of its `file` */
#define DIO_OSG_IMAGE "(image)" /* the picture of a Texture */

/* The parsed first line. */
typedef struct {
    DioOsgSyntax syntax;
    guint n_objects;
    char variant[64];
    const char *properties; /* borrowed */
} DioOsgKept;

/* FALSE, with no properties in @out, if the object has no text of ours. */
gboolean dio_osg_kept_get(gconstpointer object, DioOsgKept *out);
void dio_osg_kept_store(gpointer object, DioOsgSyntax syntax, const char *variant,
                        const char *properties, gpointer const *objects, guint n_objects);
/* Steps from the key of one property to that of the next. */
void dio_osg_kept_next(DioOsgLexer *lexer);
/* Starts @out after the key of a kept property. */
gboolean dio_osg_kept_find(gconstpointer object, const char *osg_key, const char *osgt_key,
                           DioOsgLexer *out);
/* Its first @count numbers, which may be in a block. @out is untouched without them. */
gboolean dio_osg_kept_get_numbers(gconstpointer object, const char *osg_key, const char *osgt_key,
                                  double *out, gsize count);
/* The index of its first word among @words, or @fallback. */
int dio_osg_kept_get_choice(gconstpointer object, const char *osg_key, const char *osgt_key,
                            const char *words, int fallback);

/* Reading: capture.c */

/* Keeps the property at the token, unless its value is @usual. */
void dio_osg_keep_property(DioOsgReader *reader, DioOsgFrame *frame, const char *usual);
/* Goes back to the key of the row being read, and keeps that property. */
void dio_osg_keep_instead(DioOsgReader *reader, DioOsgFrame *frame);
/* These append one reference to reader->kept: to the object at the token, to what
 * dio_osg_read_item() gave, and to any object, which joins the graph. */
void dio_osg_keep_object(DioOsgReader *reader, DioOsgFrame *frame);
void dio_osg_keep_item(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgItem *item,
                       const DioOsgFrame *open);
void dio_osg_keep_reference(DioOsgReader *reader, DioOsgFrame *frame, gpointer object);
/* Moves what has been kept for the frame into its object. */
void dio_osg_flush_kept(DioOsgReader *reader, DioOsgFrame *frame);
/* Changes the class that an object is to be written as, after that. */
void dio_osg_set_variant(DioOsgReader *reader, gpointer object, const char *variant);
