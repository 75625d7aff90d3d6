/* What is remembered of a node with much below it. Its still children are baked into chunks, each
 * of children that lie together. Those that depend on the view, need sorting, are too large or
 * changed lately are left to the walk, which gives the large ones cells of their own. So an edit
 * costs about one chunk to bake again, and one that touches many has them baked over several
 * frames. */
#pragma once

#include "render/cache/chunk.h"

/* Less than this below a node is quicker to walk than to remember. */
#define DIO_CELL_MIN_WEIGHT 64

gboolean dio_node_merits_cell(DioNode *node);

/* A chunk. The children that are in it are among those from @first to @last. */
typedef struct {
    DioChunk *chunk;
    guint first, last;
    guint weight, visits;
    gboolean broken;
} DioPiece;

typedef struct {
    DioNode *node;   /* owned */
    DioPiece *piece; /* NULL if it is left to the walk */
    guint32 revision;
    guint32 changed;  /* the frame of its last change; 0 once that is long ago */
    guint32 weight;   /* about the nodes below it, over every path; it saturates */
    gboolean refused; /* something in it is sorted */
    DioBound *reach;  /* where the eye must be for any of it to show; NULL for anywhere */
} DioMember;

typedef struct {
    DioNode *node; /* owned */
    DioStateNode *state;
    DioMember *members; /* one for each child */
    guint n_members;
    GArray *steps; /* guint: the members to walk, and the first of each piece */
    GPtrArray *pieces;
    guint32 revision, used, next_cooling;
    gboolean postponed;   /* some members wait for a frame with time to bake them */
    gboolean keeps_order; /* the picture depends on it, so chunks go by it and not by place */
    gboolean is_by_place; /* some chunk was made so */
    guint64 epoch, sorting_epoch;
} DioCell;

/* Appends to @items the shapes of @node in its parent's space, and returns the nodes visited, or 0
 * if it met something that cannot be baked. */
typedef guint (*DioRecordFunc)(gpointer data, DioNode *node, DioStateNode *state, GArray *items);

typedef struct DioCells DioCells;

DioCells *dio_cells_new(DioStateTree *states);
void dio_cells_free(DioCells *self);

/* Drops those that may hold something of an evicted model, or a retired state. */
void dio_cells_sweep(DioCells *self);
/* Starts a frame. */
void dio_cells_advance(DioCells *self);
/* The cell of @node, whose children all show at one place, with @state inside it. It is up to date,
 * and borrowed for the frame. NULL if there is none and this frame has baked enough. */
const DioCell *dio_cells_get(DioCells *self, DioNode *node, DioStateNode *state,
                             DioRecordFunc record, gpointer data);
