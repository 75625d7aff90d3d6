/* The renderer's fast path through a scene: it queues what dio_stage_visit() would come to and is
 * in view, by the same rules, and takes still parts from caches. */
#pragma once

#include "render/cache/cells.h"
#include "render/cache/crowds.h"
#include "render/cache/mesh-cache.h"
#include "render/cull/pass.h"

/* What the passes of one frame are made from. All is borrowed. */
typedef struct {
    DioStage stage;
    DioColor background;
    const DioPolicy *policy;
    DioStateTree *states;
    DioMeshCache *meshes;
    DioPoses *poses;
    DioPassPool *pool;
    DioCells *cells;     /* NULL walks everything, so that earlier frames cannot matter */
    DioCrowds *crowds;   /* NULL visits every copy, for the same end */
    gboolean only_world; /* as in DioRenderOptions */
} DioCullKit;

/* Caller-owned: one pass in the making. */
typedef struct {
    const DioCullKit *kit;
    DioPass *pass;
    const DioView *view; /* that nodes turn to and choose by: for a shadow, still the eye's */
    DioFrustum frustum;
    guint budget;      /* nodes that may yet be visited */
    guint32 mask;      /* a node with none of its bits is left out */
    GArray *recording; /* private: where shapes go while a chunk is baked */
} DioCuller;

/* What a node is handed from above. */
typedef struct {
    const DioMat4 *world;
    DioStateNode *state;
    DioLightScope *scope;
    const DioColor *tint;
    gboolean settled;      /* see DIO_SIGHT_SETTLED */
    gboolean small;        /* not worth a cell */
    gboolean unplaced;     /* the node's own matrix is left out */
    gboolean crowded;      /* the scope is, so lights are still to be chosen */
    DioCropping *cropping; /* borrowed for the frame; NULL where all is kept */
} DioCullPlace;

static inline void dio_cull_place_set_scope(DioCullPlace *self, DioLightScope *scope)
{
    self->scope = scope;
    self->crowded = dio_light_scope_is_crowded(scope);
}

void dio_culler_init(DioCuller *self, const DioCullKit *kit, DioPass *pass);
/* Fits the pass's projection to what was seen, and puts its draws in order. */
void dio_culler_finish(DioCuller *self);

/* Finds the lights, and the place of the node that the frame starts from, which it returns: the
 * isolated one or the root. */
DioNode *dio_culler_begin(DioCuller *self, DioCullPlace *out);
/* Gives the pass the planes of @outer's, as they stand when @by takes that one's eye space to its
 * own. */
void dio_culler_inherit_planes(DioCuller *self, const DioPass *outer, const DioMat4 *by);
/* Queues @node and all below it. */
void dio_culler_visit(DioCuller *self, DioNode *node, const DioCullPlace *place);

/* Appends the shapes of @node, in its parent's space, to the DioChunkItem array @items. Returns the
 * nodes visited; or 0 if those would be @limit, or it met what must be drawn by itself. */
guint dio_culler_record(const DioCuller *self, DioNode *node, DioStateNode *state, guint limit,
                        GArray *items);

/* The steps of a visit, for following chosen paths. Each is FALSE where nothing shows. */
/* Turns the @place of @node into that inside it. */
gboolean dio_culler_enter(DioCuller *self, DioNode *node, DioCullPlace *place);
/* After that, for a node with a pass: starts @inner on it, and turns @place into that of all its
 * children, with the matrix in @storage. */
gboolean dio_culler_open(DioCuller *self, DioNode *node, DioCuller *inner, DioCullPlace *place,
                         DioMat4 *storage);
void dio_culler_close(DioCuller *self, DioCuller *inner);
/* Turns the @place inside @link's owner into that of its target, with the matrix in @storage.
 * The link is sought from *@index on, which is kept between the links of one owner. */
gboolean dio_culler_follow(const DioCuller *self, const DioLink *link, guint *index,
                           DioCullPlace *place, DioMat4 *storage);

/* Turns the @place inside @node into that of child @index, with the matrix in @storage. */
static inline void dio_culler_place_child(const DioCuller *self, const DioNode *node, guint index,
                                          DioCullPlace *place, DioMat4 *storage)
{
    if (dio_node_get_class(node)->place && !place->unplaced) {
        *storage = *place->world;
        dio_node_place(node, index, self->view, storage);
        place->world = storage;
    }
    place->unplaced = FALSE;
}
