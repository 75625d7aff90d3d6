/* Turning records into a scene. Nodes, drawables and state sets are turned as soon as they have
 * been read, innermost first, so a record's children already have their `object`. */
#pragma once

#include "formats/formats.h"
#include "formats/osg/map/kept.h"
#include "formats/osg/record/syntax.h"

typedef struct DioOsgRigs DioOsgRigs;

struct DioOsgImport {
    DioOsgReading reading;
    DioScene *scene;
    DioOsgRigs *rigs;        /* NULL unless the file uses osgAnimation; see motion.h */
    gboolean has_strays;     /* the graph may hold objects that the root does not lead to */
    gboolean has_targets;    /* some camera has attachments */
    gboolean has_flip_books; /* some Sequence is named like one */
    gboolean has_particles;  /* something of osgParticle is kept */
    gsize n_unused;          /* objects that have been made and not yet asked for */
    /* The first small mesh with indices shows how wide this file's are. */
    gboolean has_indices, has_wide_indices;
    guint n_unique_positions; /* arrays of those since one was like another */

    struct DioOsgRoute *routes; /* by class number */
    GHashTable *plans;
    GHashTable *trees;     /* some of the kept trees, to be shared */
    GString *signature;    /* scratch for finding one there */
    GHashTable *small;     /* the set of small arrays; see dio_osg_share() */
    GHashTable *converted; /* by an address within its record: what an array or a picture became */
    GPtrArray *held;       /* those records */
    GHashTable *files;     /* paths by name */
};

#define DIO_OSG_MAX_NOTES 16

/* A record that is becoming an object. What is left in it at the end is kept. */
struct DioOsgFrame {
    DioOsgRecord *record;
    DioObject *object;  /* in the scene's graph */
    DioObject *product; /* set it where users get something other than that */
    DioOsgNote notes[DIO_OSG_MAX_NOTES];
    guint n_notes;
};

/* These start and end an import into @scene. The caller fills in the rest of `reading`. */
void dio_osg_import_start(DioOsgImport *self, DioScene *scene, DioProblems *problems);
void dio_osg_import_end(DioOsgImport *self);
/* A DioFormat's `read`. The first bytes choose among the NULL-terminated @syntaxes, and otherwise
 * it is the one in the format's options. */
gboolean dio_osg_import_file(const DioReading *reading, const DioOsgSyntax *const *syntaxes,
                             GError **error);

/* The `complete` of its reading. */
void dio_osg_import_complete(DioOsgReading *reading, DioOsgRecord *record);
/* What @record becomes, which is made only once. Borrowed. */
DioObject *dio_osg_import_object(DioOsgImport *self, DioOsgRecord *record);
/* Whether @record would become something that is not just kept. */
gboolean dio_osg_import_implements(DioOsgImport *self, const DioOsgRecord *record);
/* What an item of a list of objects in @role becomes. NULL, with a problem, if it has no place
 * there. For a node, a drawable gets a Shape. */
DioObject *dio_osg_import_member(DioOsgImport *self, const DioOsgFrame *frame,
                                 const DioOsgValue *item, DioOsgRole role);
/* Has a @record that is a part, such as an array, kept whole in an object of its own, where no
 * notice names it. Returns the value for a note. */
DioOsgValue dio_osg_import_helper(DioOsgImport *self, DioOsgRecord *record);
/* A new object in the scene's graph, borrowed. */
gpointer dio_osg_create(DioOsgImport *self, const DioType *type);

/* Takes @value. */
void dio_osg_note(DioOsgFrame *frame, const char *key, DioOsgValue value);
/* Takes the record's list @property, and appends its objects in @role to the object's list @name,
 * which it returns. */
const DioLinks *dio_osg_link_members(DioOsgImport *self, DioOsgFrame *frame, const char *property,
                                     const char *name, DioOsgRole role);
const DioLinks *dio_osg_link_children(DioOsgImport *self, DioOsgFrame *frame);
/* Moves those objects of the record's @property, a list or one object, that can go into the
 * object's reference @name. The others stay. */
void dio_osg_link_typed(DioOsgImport *self, DioOsgFrame *frame, const char *property,
                        const char *name);
/* Leaves only what follows the first @count numbers of a list that has some for each child. */
void dio_osg_keep_surplus(DioOsgFrame *frame, const char *property, gsize count);
/* Sets the object's fields by the rows of @part's mapping. What is left is the note @key. */
void dio_osg_read_part(DioOsgImport *self, DioOsgFrame *frame, const DioOsgRecord *part,
                       const char *key);

DioProblem *dio_osg_problem(DioOsgImport *self, const DioOsgFrame *frame, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* A problem that breaks nothing. */
void dio_osg_notice(DioOsgImport *self, const DioOsgFrame *frame, const char *message);
/* Refuses the file for an array past DIO_MAX_ARRAY_BYTES. */
void dio_osg_refuse_array(DioOsgImport *self, const DioOsgFrame *frame);

/* Takes @array, and returns one reference to it or to an equal one that was met before. */
GBytes *dio_osg_share(DioOsgImport *self, GBytes *array);
/* The absolute path that @name means, by OpenSceneGraph's rules; "" for "". Borrowed. */
const char *dio_osg_find_file(DioOsgImport *self, const char *name);

/* classes/user-data.c: a node's UserDataContainer. */
void dio_osg_read_user_data(DioOsgImport *self, DioOsgFrame *frame);
