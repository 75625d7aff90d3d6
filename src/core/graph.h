/* The table of a document's objects by id, with the clock that their connections run on. */
#pragma once

#include "core/id-table.h"
#include "core/link.h"

/* The sets of objects that are wanted often, and found without a search. */
typedef enum {
    DIO_ROLL_TIMED,   /* with a time input */
    DIO_ROLL_FILED,   /* with a field that can name a file */
    DIO_ROLL_INDEXED, /* whose type is DIO_TYPE_INDEXED */
    DIO_N_ROLLS,
} DioRoll;

/* Read-only outside core. */
struct DioGraph {
    DioObject *head; /* the object that owns the graph; it is in no table */
    DioIdTable objects;
    GHashTable *rolls[DIO_N_ROLLS];
    GPtrArray *pending; /* objects with something that the next evaluation must bring up to date */
    /* Owned: objects of a type with `needs` that have come, gone or been given another file since
     * the scene last loaded its files, which empties it. One may be there twice. */
    GPtrArray *refiled;
    double time;
    gint64 epoch;            /* the wall clock at time 0, in microseconds since 1970 */
    guint64 look_revision;   /* grows with every DIO_EFFECT_LOOK change */
    guint64 revision;        /* grows with every change that has an effect */
    guint64 wiring_revision; /* grows when a wire is made or broken */
    guint64 evaluations;     /* calls of evaluate() so far */
    guint64 edit_revision;   /* grows with every change that is not made by a wire or the time */
    GPtrArray *stack;        /* the evaluator's */
    struct DioClock *clock;
    guint32 next_serial;
    gboolean has_given_serials; /* an object came with an id that next_serial may reach */
};

/* @head, which must outlive the graph, then belongs to it like any object, but has no id. */
DioGraph *dio_graph_new(DioObject *head);
/* Breaks every link and wire of its objects, and drops its references to them. */
void dio_graph_free(DioGraph *self);

typedef enum {
    DIO_ID_RANDOM, /* for new objects, so that branches merge */
    DIO_ID_SERIAL, /* for imports: the same each time, and sorting in order of creation */
} DioIdStyle;

/* Takes a reference. An object with no id, or with one that is taken, gets a new one. */
void dio_graph_add(DioGraph *self, gpointer object, DioIdStyle style);
/* Makes an object with a serial id. Borrowed: the graph holds its one reference. */
gpointer dio_graph_create(DioGraph *self, const DioType *type);
/* Drops the reference. The object has no wires; it keeps its id and its links, so adding it again
 * restores it, but it no longer counts among their targets' users. */
void dio_graph_remove(DioGraph *self, gpointer object);

/* Borrowed, or NULL. */
gpointer dio_graph_find(const DioGraph *self, const char *id);
/* By id, or else by a name that only one object has. Borrowed. */
gpointer dio_graph_lookup(const DioGraph *self, const char *id_or_name, GError **error);
static inline guint dio_graph_count(const DioGraph *self)
{
    return self->objects.count;
}
/* The objects that are a @type, sorted by id and borrowed, in an array that the caller owns. */
GPtrArray *dio_graph_list(const DioGraph *self, const DioType *type);

/* Marks what depends on the time dirty; nothing is computed until it is asked for. */
void dio_graph_set_time(DioGraph *self, double time);
void dio_graph_set_epoch(DioGraph *self, gint64 epoch);
/* Brings every driven field of every object that is not lazy up to date, each once. After it,
 * struct members may be read directly. */
void dio_graph_evaluate(DioGraph *self);
/* Both of those, and much faster when nothing but the time has changed since the last call. */
void dio_graph_advance(DioGraph *self, double time);
/* Whether a change of time can change anything that is not lazy. */
gboolean dio_graph_is_animated(const DioGraph *self);
