/* The walk that culls a scene and queues what is in view. */
#pragma once

#include "render/cells.h"
#include "render/mesh-cache.h"
#include "render/renderer.h"

/* Caller-owned, and filled in by the caller; all is borrowed. */
typedef struct {
    const DioView *view;
    const DioRenderOptions *options;
    DioStateTree *states;
    DioMeshCache *meshes;
    DioLights *lights;
    DioDeformer *deformer;
    DioCells *cells; /* NULL walks everything, so that earlier frames cannot matter */
    DioQueue *queue;
    DioFrustum frustum;
    DioObjectFlags skipped;
    gboolean casting;  /* for a shadow map: lights, text and what casts none are left out */
    guint budget;      /* nodes that may yet be visited */
    GArray *recording; /* private: where shapes go while a chunk is baked */
} DioWalk;

/* What a node is handed from above. */
typedef struct {
    const DioMat4 *world;
    DioStateNode *state;
    DioLightScope *scope;
    const DioColor *tint;
    gboolean settled;  /* see DIO_SIGHT_SETTLED */
    gboolean small;    /* not worth a cell */
    gboolean unplaced; /* the node's own matrix is left out */
    gboolean crowded;  /* the scope is, so lights are still to be chosen */
} DioPlace;

/* Finds the lights, and the place of the node that the frame starts from, which it returns: the
 * isolated one or the root. */
DioNode *dio_walk_begin(DioWalk *self, DioScene *scene, DioPlace *out);
/* Queues @node and all below it. */
void dio_walk_visit(DioWalk *self, DioNode *node, const DioPlace *place);

/* The two halves of a visit, for following chosen paths. Each is FALSE where nothing shows. */
/* Turns the @place of @node into that inside it. */
gboolean dio_walk_enter(DioWalk *self, DioNode *node, DioPlace *place);
/* Turns the @place inside @link's owner into that of its target, with the matrix in @storage.
 * The link is sought from *@index on, which is kept between the links of one owner. */
gboolean dio_walk_follow(const DioWalk *self, const DioLink *link, guint *index, DioPlace *place,
                         DioMat4 *storage);
