/* The states met so far, as a tree of the state sets on the way down, each with its look. A node
 * of it keeps its address while the state changes, so caches can hold it and see edits at once. */
#pragma once

#include "render/state/look-table.h"
#include "scene/scene.h"

typedef struct DioStateTree DioStateTree;
typedef struct DioStateNode DioStateNode;

struct DioStateNode {
    DioStateNode *parent;
    DioObject *holder; /* owned: a state set, or a node that brings more than one; NULL for text */
    DioRole role;
    guint index; /* small, and no other node's in the tree: a pass keeps its notes by it */
    DioSharedLook *shared;
    DioState *state;       /* kept only once it has children */
    guint64 stamp;         /* of what the holder offered when it was resolved */
    guint64 resolved;      /* the tree's epoch at that time */
    gboolean was_in_scene; /* its holder, as a coat is not */
    gboolean is_retired;
};

/* Where the editor's grid and lines go: under what is transparent, which leaves no depth to trust.
 */
#define DIO_OVERLAY_BIN ((DioBinPath){1, DIO_BIN_INHERIT, {DIO_TRANSPARENT_BIN}})

/* Unless it @runs_programs, every look is the fixed pipeline's. */
DioStateTree *dio_state_tree_new(DioScene *scene, gboolean runs_programs);
void dio_state_tree_free(DioStateTree *self);

/* Resolves again what was edited since the last call. FALSE if the tree is mostly the remains of
 * deleted objects, or the scene has another context: a new one should then take its place. */
gboolean dio_state_tree_update(DioStateTree *self);
/* These grow when some node's look has changed, and when some look's DIO_LOOK_SORTED has. */
guint64 dio_state_tree_get_epoch(const DioStateTree *self);
guint64 dio_state_tree_get_sorting_epoch(const DioStateTree *self);

/* Retires the nodes whose holders have gone with their models; and once no cache holds those, frees
 * them. */
void dio_state_tree_retire(DioStateTree *self);
void dio_state_tree_sweep(DioStateTree *self);

/* The nodes are borrowed until they are swept. */
DioStateNode *dio_state_tree_get_root(const DioStateTree *self);
/* That of the editor's lines, which is apart from the scene's. */
DioStateNode *dio_state_tree_get_overlay(DioStateTree *self);
/* The state inside a node or a geometry for which dio_state_is_held_by() holds. */
DioStateNode *dio_state_tree_enter(DioStateTree *self, DioStateNode *parent, gpointer holder);
DioStateNode *dio_state_tree_enter_role(DioStateTree *self, DioStateNode *parent, DioRole role);

static inline const DioPipeline *dio_state_node_get_pipeline(const DioStateNode *self)
{
    return self->shared->pipeline;
}
