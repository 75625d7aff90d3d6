/* The one traversal: it visits the instances on a stage, and carries their view, matrix and state.
 */
#pragma once

#include "scene/crop/cropping.h"
#include "scene/part.h"
#include "scene/state/state.h"
#include "scene/walk/copies.h"
#include "scene/walk/stage.h"

typedef struct DioWalk DioWalk;

/* One instance, borrowed for a visit. */
typedef struct {
    DioNode *node;
    DioMat4 world;       /* of the space that it stands in */
    DioBound bound;      /* in the world; the radius is infinite for what must never be culled */
    const DioView *view; /* that it is drawn in */
    const DioNodePass *pass; /* that has that view; NULL for the stage's own */
    gpointer tag;            /* its parent's: see dio_walk_set_tag() */
    guint index;             /* among its parent's children, unless it is on the way to the start */
    const DioCopy *copy;     /* where its parent has copies, the one that it is; or NULL */
    DioAbsence absence;      /* its own reasons */
    DioCropping *cropping;   /* the Crops above it; or NULL */
    gboolean locked, in_proxy;
    gboolean is_above; /* the start */
} DioVisit;

/* Returns whether to go on into the node's children. */
typedef gboolean (*DioVisitFunc)(DioWalk *walk, const DioVisit *visit, gpointer data);

typedef enum {
    DIO_VISIT_ABSENT = 1 << 0, /* also the nodes that are left out */
    DIO_VISIT_ABOVE = 1 << 1,  /* also those from the root down to the start */
} DioVisitFlags;

typedef struct {
    DioVisitFunc enter;
    /* Optional: after the children of a node that was gone into. */
    void (*leave)(DioWalk *walk, const DioVisit *visit, gpointer data);
    DioVisitFlags flags;
    DioTraits wanted; /* below the start, only nodes with one of these; 0 for all */
    /* Optional: whether anything in @box, in the world, may matter. It is asked about the clusters
     * of a child that has copies, at the @visit of their parent. On the way down to the start, a
     * child stands in one copy: its principal, or if that is refused here, another. */
    gboolean (*sift)(const DioVisit *visit, const DioAabb *box, gpointer data);
} DioVisitor;

/* For `sift`: keeps what may be in view. */
gboolean dio_sift_by_view(const DioVisit *visit, const DioAabb *box, gpointer data);

/* Visits what shows at and below @from (NULL for the whole stage), parents first. FALSE if it
 * stopped early, at the limit or when told to. */
gboolean dio_stage_visit(const DioStage *self, DioPath *from, const DioVisitor *visitor,
                         gpointer data);
/* The same with just @func to enter. */
gboolean dio_stage_walk(const DioStage *self, DioPath *from, DioVisitFunc func, gpointer data);
/* The same from a @node at @world that need be in no tree. Such a walk has no paths or state. */
gboolean dio_stage_visit_node(const DioStage *self, DioNode *node, const DioMat4 *world,
                              const DioVisitor *visitor, gpointer data);

/* The rest are about the node being visited. Their results are borrowed for the visit. */
/* Its path, or that of the outermost Proxy that shows it. */
DioPath *dio_walk_get_path(DioWalk *self);
/* The same, on through proxies. */
DioPath *dio_walk_get_whole_path(DioWalk *self);
/* NULL at the top. */
const DioVisit *dio_walk_get_parent(const DioWalk *self);
/* The state inside it, which is resolved only when it is asked for. */
const DioState *dio_walk_get_state(DioWalk *self);
/* Starts on what it draws, with surfaces as they are seen. */
void dio_walk_init_parts(const DioWalk *self, DioParts *out);
/* Hands @tag down to its children. */
void dio_walk_set_tag(DioWalk *self, gpointer tag);
/* Goes on to no other copy of it. */
void dio_walk_skip_own_copies(DioWalk *self);
/* Nor of the nodes above it. */
void dio_walk_skip_copies(DioWalk *self);
void dio_walk_stop(DioWalk *self);
