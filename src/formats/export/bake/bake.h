/* A scene resolved into what model formats have: a tree of placed nodes, one for each path, over
 * shared meshes whose state is all in their finishes. It borrows from the scene. */
#pragma once

#include "formats/export/bake/finish.h"
#include "formats/export/bake/placing.h"

#define DIO_NO_INDEX G_MAXUINT

typedef enum {
    DIO_BAKE_LOOKS = 1 << 0,  /* state becomes finishes; otherwise pieces are bare and solid */
    DIO_BAKE_STAGE = 1 << 1,  /* cameras, lights, other scenes and hidden nodes are kept */
    DIO_BAKE_MOTION = 1 << 2, /* rigs and movers are kept; otherwise all is as it stands now */
    DIO_BAKE_CROWDS = 1 << 3, /* copies that ask for it become crowds */
} DioBakeFlags;

/* A node of the scene may become several: shear, a pivot and a changing Switch each need one. */
typedef struct {
    DioNode *source;  /* gives its name and user data; NULL for such a helper */
    DioNode *carried; /* the Shape, Text, Camera or light in it, or NULL */
    guint parent;     /* comes earlier; DIO_NO_INDEX at the top of a scene */
    guint mesh, skin; /* or DIO_NO_INDEX */
    DioPlacing placing;
    gboolean is_crowd; /* its children are nothing but places for one mesh */
} DioBakedNode;

typedef struct {
    DioNode *source;
    guint n_pieces;
    DioBakedPiece pieces[];
} DioBakedMesh;

typedef struct {
    guint node;
    DioMat4 inverse_bind;
} DioBakedJoint;

typedef enum {
    DIO_MOVE_TRANSLATION, /* the first three are a Transform's fields */
    DIO_MOVE_ROTATION,
    DIO_MOVE_SCALE,
    DIO_MOVE_RESIDUAL_TRANSLATION, /* and these the parts of its residual matrix */
    DIO_MOVE_RESIDUAL_ROTATION,
    DIO_MOVE_RESIDUAL_SCALE,
    DIO_MOVE_PIVOT,   /* a translation */
    DIO_MOVE_SHOWING, /* a scale of 1 or 0 */
    DIO_MOVE_WEIGHTS, /* of a RiggedShape */
} DioMove;

/* A part of a baked node that follows a driven part of the scene. */
typedef struct {
    DioNode *source;
    guint child; /* for DIO_MOVE_SHOWING: the one of @source's that shows or not */
    DioMove move;
    guint node;
} DioMover;

typedef struct DioBake {
    DioOutput *output;
    DioBakeFlags flags;
    GArray *nodes;     /* DioBakedNode. The first is the root. */
    GPtrArray *meshes; /* DioBakedMesh */
    GPtrArray *skins;  /* for each a GArray of DioBakedJoint, by joint number */
    GArray *movers;    /* DioMover */
    DioPalette palette;
    char *name; /* of the tile that it is from; or NULL */
    /* Optional, for a .glb: returns the URI of a picture that is to stay outside it, for the caller
     * to free; or NULL. */
    char *(*place_picture)(GBytes *contents, gconstpointer data);
    gconstpointer picture_data;
} DioBake;

/* Of the output's scene as last updated. Refuses one with more than DIO_MAX_PATHS paths. */
DioBake *dio_bake_new(DioOutput *output, DioBakeFlags flags, GError **error);
/* Of a @branch as it stands now: cropped, in its state, and without the forks below it. Node 0 is
 * the world, and is the only one if there is nothing. Freeing it lists what it has lost. Any thread
 * may call it; @flags have no motion. */
DioBake *dio_bake_new_for_branch(const struct DioBranch *branch, DioBakeFlags flags,
                                 GError **error);
/* The same with only node 0, for meshes of the caller's own. */
DioBake *dio_bake_new_empty(const struct DioBranch *branch, DioBakeFlags flags);
/* Adds a mesh of one @piece, whose arrays it shares, with its positions under @matrix. What the
 * @finish and the piece's `geometry`, which may be NULL, point at must outlive the bake. */
void dio_bake_add_piece(DioBake *self, const DioBakedPiece *piece, const DioFinish *finish,
                        const DioMat4 *matrix);
/* Lists what the bake of a branch has lost so far, and adds a copy of each line to @lines. */
void dio_bake_list_lines(DioBake *self, GPtrArray *lines);
/* For a format that bakes only branches: lists what is outside the scene's tree. */
void dio_output_lose_spare(DioOutput *self);
void dio_bake_free(DioBake *self);

static inline DioBakedNode *dio_bake_get_node(const DioBake *self, guint index)
{
    return &g_array_index(self->nodes, DioBakedNode, index);
}

/* Replaces the value of @field at @member by the authored one if the active clip keys it. That is
 * where it rests, as it does in the clips that do not. */
void dio_object_rest(gconstpointer object, const DioField *field, gpointer member);
/* Whether it came from glTF with a visibility, so that it is kept even while its mask is 0. @node
 * may be NULL. */
gboolean dio_node_can_hide(const DioNode *node);
/* Whether it is a camera or a light, which looks down the -Z of its node. */
gboolean dio_node_is_aimed(const DioNode *node);

/* The number of the joint that stands for none in the skin of the RiggedShape @shape; or
 * DIO_NO_INDEX if it is drawn without a skin. The baked skin has it only if a vertex needs it. */
guint dio_shape_get_spare_joint(DioNode *shape);
/* The morph targets of @shape; 0 for any node but a RiggedShape. */
guint dio_shape_count_targets(DioNode *shape);

/* Notes a loss if the vertices of @piece, under @scale, come out as much as @error_size off. */
void dio_bake_check_precision(const DioBake *self, const DioBakedPiece *piece, double scale,
                              double error_size);

/* For the formats that have no tree. */
typedef gboolean (*DioInstanceFunc)(gpointer data, const DioBakedNode *node, const DioMat4 *world,
                                    GError **error);
/* Calls @func for each node with a mesh. Refuses more than @limit triangles, lines and points. */
gboolean dio_bake_for_each_instance(const DioBake *self, guint64 limit, DioInstanceFunc func,
                                    gpointer data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioBake, dio_bake_free)
