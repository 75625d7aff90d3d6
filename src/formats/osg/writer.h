/* Writing: objects by their classes' rows, and the words that properties are made of. */
#pragma once

#include "formats/osg/classes.h"
#include "formats/osg/kept.h"
#include "scene/scene.h"
#include "scene/state/state.h"

struct DioOsgWriter {
    GString *out;
    DioOsgSyntax syntax;
    const char *path;
    DioScene *scene; /* NULL in a writer that only makes kept text */
    DioProblems *losses;
    DioOsgJob *job; /* the innermost open object */
    guint indent, last_id;
    gboolean all_ids;      /* even what is not shared gets one */
    GHashTable *ids;       /* of the objects and arrays that have been written */
    GHashTable *arrays;    /* how many meshes use each GBytes */
    GHashTable *stand_ins; /* owned, by object; see stand-ins.h */
    GHashTable *wrappers;  /* the same, for texts that stand as nodes */
    GPtrArray *extras;     /* owned; other temporary objects */
    GHashTable *animated;  /* the Transform whose wires a stand-in writes */
    GHashTable *lights;    /* number + 1 by light, and a bit for each by Environment or scene */
    DioOsgCast *cast;      /* NULL unless osgAnimation is needed; see rig/writing.h */
    /* The state inside and outside the innermost holder; NULL if the context implies none. */
    const DioState *state, *outer_state;
};

/* An object that is being written. */
struct DioOsgJob {
    const DioOsgClass *klass;
    const char *name; /* of the class, without "osg::" */
    DioObject *object;
    const DioOsgPart *part; /* its place in the cast, or NULL */
    DioOsgJob *parent;
    guint id;
    DioOsgKept kept;
    GArray *properties; /* those of the kept text; NULL if there are none */
};

/* Appends the text of a file that is to be at the absolute @path. */
void dio_osg_write_scene(DioScene *scene, DioOsgSyntax syntax, const char *path, GString *out,
                         DioProblems *losses);

/* Notes what cannot be written of @object. The message follows its name. */
void dio_osg_lose(DioOsgWriter *self, gpointer object, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Objects: writer.c */

/* Writes what stands for @object in @role, or a use of it, on a new line. */
void dio_osg_write_object(DioOsgWriter *self, gpointer object, DioOsgRole role);
/* The same as the value of @key, which only .osgt has. */
void dio_osg_write_member(DioOsgWriter *self, const char *key, gpointer object, DioOsgRole role);
/* Writes some fields of @object as a part of the class @name. */
void dio_osg_write_part(DioOsgWriter *self, const char *key, const char *name, gpointer object);
/* Starts a part that is written by hand, as the value of @key if that is given. */
void dio_osg_begin_part(DioOsgWriter *self, const char *key, const char *name);
void dio_osg_end_part(DioOsgWriter *self, const char *key);
/* Starts and ends a list of @count members, whose braces only .osgt has. */
void dio_osg_begin_members(DioOsgWriter *self, const DioOsgRow *row, guint count);
void dio_osg_end_members(DioOsgWriter *self);
/* A row's `write` for the object's `children`. */
void dio_osg_write_children(DioOsgWriter *self, DioOsgJob *job, const DioOsgRow *row);
void dio_osg_write_first_children(DioOsgWriter *self, const DioLinks *children, guint count,
                                  const DioOsgRow *row);
/* Sets @id to that of @identity, and returns whether it has been written before. */
gboolean dio_osg_get_id(DioOsgWriter *self, gconstpointer identity, guint *id);

/* Kept text: replay.c */

void dio_osg_job_load_kept(DioOsgWriter *self, DioOsgJob *job);
/* Starts @out after the key of a kept property that has not been dealt with, which it now has. */
gboolean dio_osg_job_take(DioOsgJob *job, const char *key, DioOsgLexer *out);
/* Deals with a kept property of either syntax by forgetting it. */
void dio_osg_job_drop(DioOsgJob *job, const char *osg_key, const char *osgt_key);
/* Writes the kept properties with one of @keys, or all that are left. Returns whether there were
 * any. */
gboolean dio_osg_write_kept(DioOsgWriter *self, DioOsgJob *job, const char *keys);
/* Writes the one that @row names, in whichever syntax it was kept. */
gboolean dio_osg_write_kept_row(DioOsgWriter *self, DioOsgJob *job, const DioOsgRow *row);
/* Writes the rest of the property that @lexer is in. */
void dio_osg_write_kept_value(DioOsgWriter *self, DioOsgJob *job, DioOsgLexer *lexer);

/* Words: output.c. Each but the first continues the line. */

void dio_osg_put_line(DioOsgWriter *self, const char *key);
/* Starts a line with the key that fits the syntax. */
void dio_osg_put_key(DioOsgWriter *self, const char *osg_key, const char *osgt_key);
void dio_osg_put_word(DioOsgWriter *self, const char *word);
void dio_osg_put_choice(DioOsgWriter *self, const char *words, int index);
void dio_osg_put_count(DioOsgWriter *self, gsize count);
void dio_osg_put_numbers(DioOsgWriter *self, const double *numbers, gsize count);
void dio_osg_put_number(DioOsgWriter *self, double number);
void dio_osg_put_float(DioOsgWriter *self, float number);
void dio_osg_put_vec3(DioOsgWriter *self, DioVec3 vector);
/* As a quaternion. */
void dio_osg_put_rotation(DioOsgWriter *self, DioRotation rotation);
void dio_osg_put_string(DioOsgWriter *self, const char *text);
/* Relative to the file being written. */
void dio_osg_put_path(DioOsgWriter *self, const char *path);
void dio_osg_put_open(DioOsgWriter *self);
void dio_osg_put_close(DioOsgWriter *self);
/* These write whole blocks. @kind is FLOAT, DOUBLE or INDEX. */
void dio_osg_put_matrix(DioOsgWriter *self, const DioMat4 *matrix);
void dio_osg_put_list(DioOsgWriter *self, DioKind kind, gconstpointer numbers, gsize count,
                      gsize per_line);
/* Writes a row that has a field. */
void dio_osg_write_field(DioOsgWriter *self, gpointer object, const DioField *field,
                         const DioOsgRow *row);
