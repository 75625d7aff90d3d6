/* What turns a file into records, and records into a file. A syntax knows nothing of scenes. */
#pragma once

#include "core/error.h"
#include "core/problems.h"
#include "core/source.h"
#include "formats/osg/record/record.h"

#include <gio/gio.h>

typedef struct DioOsgSyntax DioOsgSyntax;
typedef struct DioOsgReading DioOsgReading;
typedef struct DioOsgWriting DioOsgWriting;

/* How a file is laid out. Zeroed, it is what OpenSceneGraph 3.6.5 writes. */
typedef struct {
    guint version;
    gboolean big_endian, compressed;
    DioOsgValue domains; /* a LIST with a LIST for each third party: its name and its version */
} DioOsgHeader;

/* Nothing in reading fails by returning: after dio_osg_refuse(), a syntax's loops just end. */
struct DioOsgReading {
    /* Set by the caller, and borrowed. */
    const DioOsgSyntax *syntax;
    const char *path;
    const DioSource *source;
    gint64 size;
    GCancellable *cancellable;
    DioProblems *problems;
    /* Optional, and called when a record is complete. It may empty that of a node, a drawable or a
     * state set, and what those refer to, so that a large file is never in memory whole. */
    void (*complete)(DioOsgReading *reading, DioOsgRecord *record);

    /* The results, which dio_osg_reading_clear() frees. */
    DioOsgHeader header;
    DioOsgValue roots; /* a LIST of the objects at the top level */
    GError *error;

    DioOsgRecord **open; /* outermost first; borrowed */
    guint depth, room;
    gsize n_records;
};

struct DioOsgWriting {
    const DioOsgSyntax *syntax;
    GString *out;
    /* That of the file which the scene came from, if it was of this syntax. Borrowed. */
    DioOsgHeader header;
    /* Optional: hears of each loss. @object may be NULL; @label names it, or else what was lost. */
    void (*lose)(gpointer listener, DioObject *object, const char *label, const char *message);
    gpointer listener;
    GPtrArray *open; /* the records that are being written, outermost first; borrowed */
};

struct DioOsgSyntax {
    const char *extension; /* ".osgb" */
    gboolean is_binary;    /* places are offsets, not lines */
    /* Whether a file that starts so is of this syntax. There are 64 bytes, or the whole file. */
    gboolean (*recognizes)(const guint8 *start, gsize length);
    void (*read)(DioOsgReading *reading);
    /* A record with more than one reference may be met again. Every property either reads back
     * equal, or goes to dio_osg_lose(). A node of a class that the syntax lacks is written as the
     * nearest base that it has, so that its children stay. */
    void (*write)(DioOsgWriting *writing, DioOsgRecord *root);
};

extern const DioOsgSyntax dio_osg_osg_syntax, dio_osg_osgt_syntax, dio_osg_osgb_syntax,
    dio_osg_ive_syntax;

/* Reading. */

/* Opens a record, within the limits on nesting and objects. Returns one reference. */
DioOsgRecord *dio_osg_begin(DioOsgReading *self, const DioOsgClass *klass, gint64 place);
/* Completes the innermost open record. */
void dio_osg_end(DioOsgReading *self);
/* The value for another use of @record, which is OUTER while that is open. */
DioOsgValue dio_osg_refer(DioOsgReading *self, DioOsgRecord *record);
/* A problem that the file opens with. The message may hold any bytes. */
void dio_osg_report(DioOsgReading *self, gint64 place, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* A problem that it does not. Only the first counts. */
void dio_osg_refuse(DioOsgReading *self, DioError code, gint64 place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void dio_osg_reading_clear(DioOsgReading *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioOsgReading, dio_osg_reading_clear)

/* Writing. A syntax pushes each record on `open` while it writes that record's properties. */

/* What an OUTER value means here, or NULL, which is noted as a loss. Borrowed. */
DioOsgRecord *dio_osg_find_outer(DioOsgWriting *self, const DioOsgValue *outer);
/* Notes a loss. The message follows the name of @record's object, or of the nearest open one's. */
void dio_osg_lose(DioOsgWriting *self, const DioOsgRecord *record, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* The same for a property that this syntax cannot hold, or for the whole class if that is NULL. */
void dio_osg_lose_property(DioOsgWriting *self, const DioOsgRecord *record, const char *property);
