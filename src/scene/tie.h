/* What a node knows of another that it follows, wherever in the tree that stands. */
#pragma once

#include "scene/node.h"

/* Caller-owned, and starts zeroed. */
typedef struct {
    DioNode *target; /* owned; may be NULL */
    guint32 revision;
    DioMat4 matrix; /* from the space that the target stands in, to that of the follower */
} DioTie;

/* For `follow` of DioNodeClass. Returns whether @target, which may be NULL, is another, has
 * changed, or has moved against @follower. */
gboolean dio_tie_update(DioTie *self, DioNode *follower, DioNode *target);
void dio_tie_clear(DioTie *self);

/* The link from the parent that counts where a node has several: the same after saving, and none
 * out of a proxy's file. Borrowed; NULL at the top. */
DioLink *dio_node_choose_use(const DioNode *self);
/* Turns the @world matrix of a link's owner into that of its target, without a view. */
void dio_link_place(const DioLink *self, DioMat4 *world);
/* The matrix of the space that it stands in, by those links. */
void dio_node_find_world(const DioNode *self, DioMat4 *out);
