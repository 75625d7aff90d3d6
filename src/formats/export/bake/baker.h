/* What the files that make a DioBake share. */
#pragma once

#include "formats/export/bake/bake.h"
#include "formats/export/bake/lettering.h"
#include "scene/crop/cropping.h"
#include "scene/walk/walk.h"

typedef struct {
    DioBake *bake;
    DioOutput *output;
    GHashTable *states; /* from a state and what holds a state set, to the state inside that */
    GHashTable *made;   /* from a leaf and its state, to its mesh */
    GHashTable *mesh_places;
    GHashTable *dormant; /* from an object to the set of fields that inactive clips drive */
    GHashTable *joints;  /* from a Transform to the node that it last became */
    GHashTable *hollow;  /* from a node to whether it holds only forks */
    GPtrArray *crops;    /* owns those of the spots */
    GArray *waiting;     /* the skinned shapes whose joints may still be to come */
    GArray *levels;      /* one for each group that the walk is in */
    DioLettering lettering;
} DioBaker;

/* Where the walk is. */
typedef struct {
    guint parent;
    const DioState *state;
    DioMat4 world;
    DioCropping *crops; /* those above; NULL for none */
} DioSpot;

/* A group that the walk is in. */
typedef struct {
    DioSpot inside;
    guint first;    /* of the baked nodes that it has become */
    guint n_shapes; /* among the children of a Transform */
} DioBakerLevel;

/* start.c */
void dio_baked_mesh_free(gpointer data);

/* bake.c */
void dio_baker_add_mover(DioBaker *self, DioNode *source, guint child, DioMove move, guint node);
guint dio_baker_add_node(DioBaker *self, guint parent, DioNode *source, const DioPlacing *placing);
/* Returns the inner one of the nodes that it takes. */
guint dio_baker_add_matrix(DioBaker *self, guint parent, DioNode *source, const DioMat4 *matrix);
/* The same for a DOFTransform: joints.c. */
guint dio_baker_add_joint(DioBaker *self, DioNode *node, guint parent);
/* Adds @top and all below it. */
void dio_baker_add_tree(DioBaker *self, DioNode *top, const DioSpot *spot);
/* The state inside @holder. Borrowed from the baker. */
const DioState *dio_baker_enter(DioBaker *self, const DioState *state, gconstpointer holder);

void dio_baker_init_states(DioBaker *self);
void dio_baker_check_state_set(DioBaker *self, const DioStateSet *set);
/* Whether the walk has made more nodes than it may. */
gboolean dio_baker_is_overgrown(const DioBaker *self);

/* choice.c */
typedef enum { DIO_SHOWN_NEVER, DIO_SHOWN_ALWAYS, DIO_SHOWN_AT_TIMES } DioShown;
/* What shows in a file that has no view. */
extern const DioStage dio_baker_stage;
/* Whether child @index is exported. */
DioShown dio_baker_choose(const DioBaker *self, DioNode *node, guint index);
/* Whether all that @node holds is forks, which are not baked with it: see formats/stream. */
gboolean dio_baker_is_hollow(const DioBaker *self, DioNode *node);
/* Whether @node is fixed to the screen, or draws off it. */
gboolean dio_baker_is_off_stage(const DioNode *node);
/* Whether @node is a camera that draws only into textures. */
gboolean dio_baker_is_off_screen(const DioNode *node);
/* How many paths from @node down are exported; it stops counting past DIO_MAX_PATHS. */
guint64 dio_baker_count_paths(const DioBaker *self, DioNode *node, GHashTable *counts);
/* Whether a wire drives the field now, or would in another clip. */
gboolean dio_baker_is_driven(const DioBaker *self, gconstpointer object, const DioField *field);
gboolean dio_baker_has_driven(const DioBaker *self, gconstpointer object);
void dio_baker_find_dormant(DioBaker *self);
/* Notes the driven fields of @object as lost, but for those named in the NULL-terminated @kept, and
 * what a reader has kept of it without understanding. */
void dio_baker_check(const DioBaker *self, gconstpointer object, const char *const *kept);

/* crowds.c */
static inline gboolean dio_baker_wants_crowds(const DioBaker *self, const DioCopies *copies)
{
    return copies->is_compact && self->bake->flags & DIO_BAKE_CROWDS;
}
/* Adds to @spot the node of the visited copy. FALSE if all of the child's have been added at once.
 */
gboolean dio_baker_place_copy(DioBaker *self, DioNode *parent, const DioVisit *visit,
                              DioSpot *spot);

/* leaves.c */
void dio_baker_init_leaves(DioBaker *self);
void dio_baker_clear_leaves(DioBaker *self);
/* Adds what @node draws or is. With @shares_node it may go into the spot's parent. */
void dio_baker_add_leaf(DioBaker *self, DioNode *node, const DioSpot *spot, gboolean shares_node);
/* Adds the light of a LightSource. */
void dio_baker_add_light_source(DioBaker *self, DioNode *node, const DioSpot *spot);

/* skins.c */
typedef struct {
    guint node;
    const DioNode *top; /* the nearest node above both the shape and its joints */
} DioWaitingSkin;
/* Notes the rig of the shape that @index carries. */
void dio_baker_add_rig(DioBaker *self, guint index);
/* Makes the skins that waited for @top, whose baked nodes start at @first; NULL makes them all. */
void dio_baker_end_skins(DioBaker *self, const DioNode *top, guint first);
