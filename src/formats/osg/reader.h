/* Reading: objects, their ids, and the values that properties are made of. Nothing here fails by
 * returning: a fatal error stops the lexer, and every loop ends with the tokens. */
#pragma once

#include "core/error.h"
#include "formats/osg/classes.h"
#include "formats/osg/lexer.h"
#include "scene/scene.h"

typedef struct DioOsgPlan DioOsgPlan;

struct DioOsgReader {
    DioOsgLexer lexer;
    DioOsgSyntax syntax;
    gint64 size;   /* of the file */
    guint version; /* of .osgt */
    DioScene *scene;
    DioProblems *problems;
    GError *error;
    DioOsgFrame *frame; /* the innermost open object */
    guint depth;
    gsize declared; /* the count before the block that was last entered, which is only a hint */
    gboolean cut_short;
    gboolean has_strays; /* the graph may hold objects that the root does not lead to */

    GPtrArray *members;     /* owned; those of each open object follow its parent's */
    GPtrArray *references;  /* the same for what their kept text refers to */
    GString *kept;          /* and for that text */
    GHashTable *plans;      /* by class name */
    DioOsgPlan *recent[32]; /* some of those, by a quicker hash */
    GHashTable *small;      /* the set of small arrays; see dio_osg_share() */
    DioOsgRigs *rigs;       /* NULL unless the file uses osgAnimation; see rig/reading.h */
    GHashTable *shared;     /* by id */
    GHashTable *arrays;     /* by id; see array.h */
    GHashTable *declined;   /* the offsets of objects that turned out to need keeping */
    GHashTable *files;      /* paths by name */
    GHashTable *images;     /* by id; see picture.h */
};

/* An object that has been read. It owns a reference to its object and to its draft. */
struct DioOsgItem {
    const DioOsgClass *klass;
    DioObject *object;
    gpointer draft; /* of a part */
    guint height;   /* links down to its deepest leaf */
};

/* An object that is being read. */
struct DioOsgFrame {
    DioOsgItem item;
    DioOsgFrame *parent;
    const DioOsgPlan *plan;
    const char *name;          /* of its class, without "osg::" */
    const char *variant;       /* the class to write it as, where that is not the usual one */
    DioOsgMark mark, key_mark; /* of the object, and of the row being read */
    guint first_member, first_reference;
    gsize first_kept;
    gboolean declined; /* set it to have the object read again, and kept as it is */
};

/* Fills the bare @scene from @source, which is scene->file or a conversion of it. */
gboolean dio_osg_read_file(DioScene *scene, const char *source, DioProblems *problems,
                           GCancellable *cancellable, GError **error);

void dio_osg_problem(DioOsgReader *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A problem that breaks nothing. */
void dio_osg_notice(DioOsgReader *self, const char *message);
void dio_osg_fail(DioOsgReader *self, DioError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Objects: objects.c */

void dio_osg_objects_init(DioOsgReader *self);
void dio_osg_objects_clear(DioOsgReader *self);
/* Whether the token starts an object, or a use of one. */
gboolean dio_osg_at_object(DioOsgReader *self);
/* Whether the token is the key of a row of the open object. */
gboolean dio_osg_at_key(DioOsgReader *self);
/* Reads that object. An unknown class takes @role, and a part is kept unless @parts is set. FALSE,
 * with @out cleared, if there is nothing to show for it. A use of an open object gives FALSE too,
 * and sets @open, if given, to its frame. */
gboolean dio_osg_read_item(DioOsgReader *self, DioOsgRole role, gboolean parts, DioOsgItem *out,
                           const DioOsgFrame **open);
void dio_osg_item_copy(const DioOsgItem *self, DioOsgItem *out);
void dio_osg_item_clear(DioOsgItem *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioOsgItem, dio_osg_item_clear)
/* Reads `TRUE { PART }`, of @klass if that is given, or steps over what is there instead.
 * Where that is an object of another class, it stops in front of it. */
gboolean dio_osg_read_part(DioOsgReader *self, const DioOsgClass *klass, DioOsgItem *out);

/* Members: members.c */

/* Reads the object at the token as a member of @frame, or else keeps it. */
void dio_osg_read_member(DioOsgReader *self, DioOsgFrame *frame);
/* A row's `read` for a block of them. */
void dio_osg_read_members(DioOsgReader *self, DioOsgFrame *frame, const DioOsgRow *row);
guint dio_osg_count_members(const DioOsgReader *self, const DioOsgFrame *frame);
/* Makes the members the targets of the object's list @name. */
const DioLinks *dio_osg_link_members(DioOsgReader *self, DioOsgFrame *frame, const char *name);
/* Gives every member that is geometry a Shape of its own. */
void dio_osg_wrap_drawables(DioOsgReader *self, DioOsgFrame *frame);
/* Makes the frame's object a @type, with what the two have in common. Returns it, borrowed. */
gpointer dio_osg_retype(DioOsgReader *self, DioOsgFrame *frame, const DioType *type);
/* Makes @object, which is in the graph, the frame's object. */
void dio_osg_replace(DioOsgReader *self, DioOsgFrame *frame, gpointer object);
/* A new object in the scene's graph, borrowed. */
gpointer dio_osg_create(DioOsgReader *self, const DioType *type);

/* Values: values.c */

/* Steps over a count or TRUE, and into the block that follows. FALSE if there is none. */
gboolean dio_osg_enter(DioOsgReader *self);
/* FALSE, having stepped out, at the end of the block. */
gboolean dio_osg_more(DioOsgReader *self);
/* Steps over the rest of the block, and out. */
void dio_osg_leave(DioOsgReader *self);
/* Reports a problem unless there are @count of them. */
gboolean dio_osg_read_numbers(DioOsgReader *self, double *out, gsize count);
/* The same for one, which is clamped to a guint32; 0 if it is missing. */
guint32 dio_osg_read_count(DioOsgReader *self);
/* The index of the word among @words, or -1 with a problem. */
int dio_osg_read_choice(DioOsgReader *self, const char *words);
/* A word or string as UTF-8, never NULL. The caller frees it. */
char *dio_osg_read_string(DioOsgReader *self);
/* Takes @text, and returns it as valid UTF-8, with a problem if it was not. */
char *dio_osg_make_valid(DioOsgReader *self, char *text);
/* A block of them, as the array of a string field. */
GBytes *dio_osg_read_strings(DioOsgReader *self);
guint dio_osg_hash_array(gconstpointer array);
/* Takes @array, and returns one reference to it or to an equal one that was met before. */
GBytes *dio_osg_share(DioOsgReader *self, GBytes *array);
/* The numbers of the block that follows, as FLOAT, DOUBLE or INDEX; NULL for none. */
GBytes *dio_osg_read_list(DioOsgReader *self, DioKind kind);
/* The same for one that is likely to hold @width numbers for each that its count declares, or else
 * @expected numbers. Equal small arrays come out as one. */
GBytes *dio_osg_read_elements(DioOsgReader *self, DioKind kind, gsize width, gsize expected);
void dio_osg_read_matrix(DioOsgReader *self, DioMat4 *out);
/* Reads the value of a row that has a field. */
void dio_osg_read_field(DioOsgReader *self, gpointer object, const DioField *field,
                        const DioOsgRow *row);
/* Sets a field, within its limits. */
void dio_osg_set(DioOsgReader *self, gpointer object, const char *name, DioValue *value);
/* A row's `read` for a property that no longer means anything. */
void dio_osg_read_obsolete(DioOsgReader *self, DioOsgFrame *frame, const DioOsgRow *row);

/* The draft of a class that has a list with an entry for each child. */
typedef struct {
    GBytes *numbers; /* doubles */
    GBytes *names;
} DioOsgList;

void dio_osg_list_clear(gpointer self);
#define DIO_OSG_LIST_DRAFT .draft_size = sizeof(DioOsgList), .clear_draft = dio_osg_list_clear
/* A row's `read` for its numbers. */
void dio_osg_read_number_list(DioOsgReader *self, DioOsgFrame *frame, const DioOsgRow *row);

/* The absolute path that @name means, by OpenSceneGraph's rules. Borrowed. See search.c. */
const char *dio_osg_find_file(DioOsgReader *self, const char *name);
