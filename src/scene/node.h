/* The base of what stands in the tree. Walking code needs no knowledge of node types: it asks a
 * node for its children, which of them show, where each is placed, and what it draws. */
#pragma once

#include "core/link.h"
#include "scene/view.h"

typedef struct DioParts DioParts;
typedef struct DioStateSet DioStateSet;

/* What a node or anything below it has, so that a walk can skip or cache whole subtrees. */
typedef enum {
    DIO_TRAIT_VIEW_DEPENDENT = 1 << 0, /* what shows, or where, depends on the view */
    DIO_TRAIT_UNBOUNDED = 1 << 1, /* drawn outside its bound (eye or screen space): never cull */
    DIO_TRAIT_LIGHT = 1 << 2,
    DIO_TRAIT_CAMERA = 1 << 3,
    DIO_TRAIT_LIVE = 1 << 4, /* it draws, and its class has not said that it may be baked */
    DIO_TRAIT_PROXY = 1 << 5,
    DIO_TRAIT_MISSING = 1 << 6, /* a Proxy that has no scene to show */
    DIO_TRAIT_RIGGED = 1 << 7,  /* a RiggedShape: its vertices move with a pose */
    DIO_TRAIT_SOUND = 1 << 8,
    DIO_TRAIT_SENSOR = 1 << 9,
    DIO_TRAIT_PLANES = 1 << 10,  /* it places planes for its whole pass: see scene/walk/planes.h */
    DIO_TRAIT_GUIDE = 1 << 11,   /* the editor draws lines or a mark for it, as for a Path */
    DIO_TRAIT_COPIES = 1 << 12,  /* its children stand in many places: see `get_copies` */
    DIO_TRAIT_PAGED = 1 << 13,   /* a Proxy whose file comes and goes: see scene/paging/pager.h */
    DIO_TRAIT_PENDING = 1 << 14, /* it is not whole: such a file has still to come */
} DioTraits;

/* Fields: `state`, `mask`, and the rare `descriptions` and `user-data` ("key=value" strings). */
typedef struct {
    DioObject object;
    DioLinks state;
    guint32 mask; /* 0 prunes the subtree */
    /* Valid while the node is not stale: see dio_node_refresh(). */
    DioTraits traits;
    DioBound bound; /* in its parents' space */
} DioNode;

/* The level of detail at which the most shows, whichever children that takes. */
#define DIO_FINEST_LEVEL G_MAXUINT

typedef enum { DIO_PASS_BEFORE, DIO_PASS_WITHIN, DIO_PASS_AFTER } DioPassOrder;

/* How a node has its children drawn apart from what is around them. */
typedef struct {
    DioView view;
    DioPassOrder order; /* to the pass outside; within it, they take their place by their bins */
    int rank;           /* among the passes of that order: lower is earlier */
    gboolean clears_depth, clears_color;
    gboolean shares_depths; /* with the pass outside, whose near and far planes it then has */
    const DioColor *color;  /* borrowed; NULL is the background */
    /* Where these are not 0, it draws on a texture of that size, and not on the picture. */
    int texture_width, texture_height;
} DioNodePass;

/* Every member is optional, and none is inherited. */
typedef struct {
    const DioLinks *(*children)(DioNode *self);
    /* Turns the node's own @world matrix into that of child @index. @view may be NULL. */
    void (*place)(const DioNode *self, guint index, const DioView *view, DioMat4 *world);
    /* Whether child @index shows; @world is the node's own matrix. @view may be NULL. */
    gboolean (*shows)(const DioNode *self, guint index, const DioView *view, const DioMat4 *world);
    /* Its bound, given that around its children as if they were not placed. */
    DioBound (*bound)(DioNode *self, DioBound children);
    /* Its own traits. */
    DioTraits (*traits)(const DioNode *self);
    /* Those that it does not take from its children. */
    DioTraits withholds;
    /* With `shows`: a sentence on why child @index does not show, given the names of both. The
     * caller frees it. */
    char *(*explain_choice)(const DioNode *self, guint index, const DioView *view,
                            const DioMat4 *world, const char *name, const char *child);

    /* For levels of detail: whether child @index shows when @level is forced. */
    gboolean (*shows_level)(const DioNode *self, guint index, guint level);
    /* Where the eye must be, in its parents' space, for any child to show. FALSE for anywhere. */
    gboolean (*get_reach)(const DioNode *self, DioBound *out);

    /* Where each child stands many times over: see scene/walk/copies.h. It needs `shows` too. */
    const struct DioCopies *(*get_copies)(DioNode *self);
    /* For a DIO_TYPE_INDEXED type that depends on nodes elsewhere: called in each update, to touch
     * it if they have changed. See scene/tie.h. */
    void (*follow)(DioNode *self);

    /* Its children are drawn in a pass of their own. */
    void (*get_pass)(const DioNode *self, const DioView *outer, DioNodePass *out);

    /* Its children are drawn once in each of these state sets, which are no part of the document.
     * Returns how many there are, with the first in *@out. Borrowed. */
    guint (*get_coats)(DioNode *self, DioStateSet *const **out);

    /* What a leaf draws: see scene/part.h. Returns how many parts it has, and if `index` of @parts
     * is less, describes that one. */
    guint (*get_part)(DioNode *self, DioParts *parts);
    /* The geometry that those parts are made of, which the user edits and gives state to. */
    const DioLinks *(*geometry)(const DioNode *self);
    /* Its parts change only with its revision, so a renderer may keep them in buffers. */
    gboolean may_bake;
} DioNodeClass;

extern const DioType dio_node_type;

#define DIO_NODE(node) ((DioNode *) (node))

static inline const DioNodeClass *dio_node_get_class(const DioNode *self)
{
    return self->object.type->klass;
}
static inline DioStateSet *dio_node_get_state(const DioNode *self)
{
    return dio_links_target(&self->state, 0);
}

/* A Group's children, or the root of a Proxy's file. Never NULL; borrowed. */
const DioLinks *dio_node_get_children(DioNode *self);
/* A leaf's geometry. Never NULL; borrowed. */
const DioLinks *dio_node_get_geometry(const DioNode *self);

/* Whether the refreshed node has one of @traits itself, and not only below it. */
static inline gboolean dio_node_has_own(const DioNode *self, DioTraits traits)
{
    return self->traits & traits && dio_node_get_class(self)->traits &&
           dio_node_get_class(self)->traits(self) & traits;
}
/* Whether what is in the refreshed node has no place in the world, only one on the picture. */
static inline gboolean dio_node_follows_eye(const DioNode *self)
{
    return self->bound.radius < 0 && dio_node_has_own(self, DIO_TRAIT_UNBOUNDED);
}
/* Whether it draws its children in such a space of their own. */
static inline gboolean dio_node_is_display(const DioNode *self)
{
    return dio_node_get_class(self)->get_pass && dio_node_follows_eye(self);
}
static inline gboolean dio_type_has_levels(const DioType *node_type)
{
    return ((const DioNodeClass *) node_type->klass)->shows_level != NULL;
}

static inline void dio_node_place(const DioNode *self, guint index, const DioView *view,
                                  DioMat4 *world)
{
    if (dio_node_get_class(self)->place)
        dio_node_get_class(self)->place(self, index, view, world);
}

static inline gboolean dio_node_shows(const DioNode *self, guint index, const DioView *view,
                                      const DioMat4 *world)
{
    return !dio_node_get_class(self)->shows ||
           dio_node_get_class(self)->shows(self, index, view, world);
}

/* Brings `bound` and `traits` up to date here and below, visiting only what is stale. From then
 * on, object.revision changes whenever anything below moves, comes or goes. */
void dio_node_refresh(DioNode *self);
DioBound dio_node_get_bound(DioNode *self);
/* Sets DIO_OBJECT_HIDDEN, which only the editor's viewport honours. */
void dio_node_set_hidden(DioNode *self, gboolean hidden);
