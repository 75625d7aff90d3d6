/* The part of the tree that joins a RiggedShape to its joints, and the pose that it gives.
 *
 * The shape's transient `watched` links point at these nodes, parents first, so that a node finds
 * the shapes that depend on it among its users. `above` goes on from the first up to the
 * root, since a node is not told when it is taken out of the tree. */
#pragma once

#include "scene/path.h"
#include "scene/rig/rigged-shape.h"

typedef struct {
    gint32 parent;  /* among the bones; the first has none, and is above all the rest */
    gboolean joint; /* it is one of the skin's, and not just a node on the way */
    DioMat4 matrix; /* from inside the node to the shape's space */
} DioBone;

struct DioSkeleton {
    DioBone *bones; /* one for each of the shape's `watched` */
    gint32 *joints; /* the bone of each link of the skin, or -1 where it is not in the tree */
    gint32 holder;  /* the bone that is the shape's parent */
    guint32 skin_revision;
    gboolean doubtful; /* a list of children has changed, or a joint was not found */
};

void dio_skeleton_free(DioSkeleton *self);
const DioField *dio_rigged_shape_watched_field(void);
const DioField *dio_rigged_shape_above_field(void);

/* The parent that a skeleton goes through, or NULL. Of several a joint goes first, and then the id
 * decides, since that outlasts saving. */
DioObject *dio_node_choose_parent(const DioObject *node);

/* For the path of a skinned shape, that of the nearest node above it and its joints; otherwise
 * NULL. Borrowed. */
DioPath *dio_path_find_skeleton(DioPath *self);

/* One reference to the path from @parent, which may be NULL, to its child @node; or NULL. */
DioPath *dio_path_find_child(DioPath *parent, const DioObject *node);

/* Brings the shape's skeleton and palette up to date. */
void dio_skeleton_pose(DioRiggedShape *shape);
/* How many of the joints that its vertices follow are missing. The shape is not stale. */
guint dio_skeleton_count_lost(const DioRiggedShape *shape);
/* A Group's changed() hook: makes the shapes stale whose pose depends on it. */
void dio_skeleton_notify(DioObject *group, const DioField *field);
