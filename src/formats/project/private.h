/* What the files that read and write projects share. */
#pragma once

#include "formats/json-text.h"
#include "formats/project/json-value.h"
#include "formats/project/project.h"
#include "formats/project/tree-json.h"

/* The kept type of an object that is referred to but not in the file. It is not written. */
#define DIO_MISSING_TYPE "null"
/* Starts the scene's kept key for a connection that could not be made. */
#define DIO_KEPT_CONNECTION "connections."
/* The NaN that a tree spells "nan". */
#define DIO_PLAIN_NAN_BITS G_GUINT64_CONSTANT(0x7ff8000000000000)

/* Arrays of DioJsonMember: the top level without its three tables, and those tables. */
typedef struct {
    GArray *top, *objects, *connections, *arrays;
} DioOutline;

/* Finds the members without parsing their values. The outline borrows @text. */
gboolean dio_outline_scan(DioOutline *self, const char *text, gsize length, const char *name,
                          GError **error);
void dio_outline_clear(DioOutline *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioOutline, dio_outline_clear)

/* Returns one reference to the bytes in the JSON string @json, or NULL if it is no such string. */
GBytes *dio_json_get_base64(json_object *json);
/* The reverse, with the quotes. */
void dio_append_base64(GString *out, GBytes *bytes);
/* @arrays, key to GBytes, may be NULL. With @keeper, a table's unknown keys are kept in it. */
gboolean dio_value_from_json(gconstpointer object, const DioField *field, json_object *json,
                             const char *file, GHashTable *arrays, DioObject *keeper, DioValue *out,
                             GError **error);
/* The id in a child or attribute, in either of its forms; NULL if it is neither. Borrowed. */
const char *dio_json_get_link_id(json_object *json);
/* Whether a project holds @value as base64. */
gboolean dio_value_is_long(const DioValue *value);
/* Appends the entries `"key": value` for @kept's keys that start with @prefix and are not @taken.
 * Each follows @separator, but for the first of an empty object, which follows @opener. */
void dio_append_kept(GString *out, GTree *kept, const char *prefix,
                     gboolean (*taken)(const char *key, gconstpointer data), gconstpointer data,
                     const char *opener, const char *separator);

/* A reference that waits until every object has been read. */
typedef struct {
    DioObject *owner;
    const DioField *field;
    const char *id;
    json_object *use; /* owned; the long form, or NULL */
    guint line;
    DioObject *target; /* where it has been looked up ahead */
} DioPendingLink;

/* One entry of `objects`. */
typedef struct {
    const char *id;
    guint line;
    DioObject *object; /* owned; NULL where the type is unknown */
    json_object *json; /* owned; only there */
} DioReadObject;

/* Turns members into objects. Each piece of the table has its own. */
typedef struct {
    const char *name, *file;
    GHashTable *arrays; /* borrowed */
    DioTreePool *trees; /* borrowed */
    GStringChunk *ids;
    GArray *objects, *links; /* of DioReadObject and DioPendingLink */
    DioProblems *problems;
    gboolean has_foreign, has_foreign_class;
} DioObjectReader;

void dio_object_reader_init(DioObjectReader *self, const char *name, const char *file,
                            GHashTable *arrays, DioTreePool *trees);
void dio_object_reader_clear(DioObjectReader *self);
/* Fails only on a key that is not JSON; anything else is a problem. */
gboolean dio_object_reader_add(DioObjectReader *self, const DioJsonMember *member,
                               json_object *json, GError **error);
/* Reads one field, or keeps what it cannot understand. */
void dio_object_reader_set(DioObjectReader *self, DioObject *object, const char *key,
                           json_object *json, guint line);
/* The same for every member of @json but @except. */
void dio_object_reader_set_all(DioObjectReader *self, DioObject *object, json_object *json,
                               const char *except, guint line);

/* Puts what the readers found into @scene, links it, and breaks cycles. Problems, and the links of
 * placeholders, go to the last reader. */
gboolean dio_project_assemble(DioScene *scene, DioObjectReader *readers, guint n_readers,
                              GError **error);

/* Where a long array belongs in the text. Only the whole file knows whether it is shared. */
typedef struct {
    gsize offset;
    GBytes *array; /* owned */
    char *key;     /* owned; only for one so large that it goes among `arrays` even when unshared */
} DioArrayMark;

typedef struct {
    gsize start, length;
} DioTextSpan;

typedef struct {
    GString *out;
    GArray *marks; /* of DioArrayMark */
    const char *path;
    GHashTable *trees; /* optional: from a reference to a tree to its DioTextSpan in @out */
} DioObjectWriter;

/* The top level, up to its tables. */
void dio_write_header(const DioObjectWriter *self, const DioScene *scene);
/* These append entries of a table, each after a comma. */
void dio_write_object(const DioObjectWriter *self, const DioObject *object);
void dio_write_wires(GString *out, DioObject *object);
void dio_write_kept_wires(GString *out, const DioScene *scene);

/* One object's stretch of a writer's text: its entry, which starts with its id, and then its wires.
 */
typedef struct {
    guint64 prefix; /* of the id, so that sorting seldom reads the text */
    const DioObjectWriter *writer;
    gsize start;
    guint32 length, wires_length;
    guint32 first_mark, n_marks;
} DioRecord;

/* Appends the whole file, sorting @records. With @share, arrays that several use are written once.
 */
void dio_join_records(GArray *records, const GString *header, const GString *kept_wires,
                      gboolean share, GString *out);
/* The text with every array in place, so that an object's text depends on nothing else. */
void dio_project_write_unshared(DioScene *scene, const char *path, GString *out);

/* upgrade.c: what a project of this version needs if it keeps classes, since some of those may have
 * been implemented after it was saved. */
void dio_project_revive(DioScene *scene, const char *name, DioProblems *problems);
/* What a project of version 1 needs, once it has been read. */
void dio_project_upgrade(DioScene *scene, gboolean has_foreign, const char *name,
                         DioProblems *problems);
