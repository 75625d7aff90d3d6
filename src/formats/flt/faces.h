/* The faces and meshes of one parent, gathered into few shapes. */
#pragma once

#include "formats/flt/batch.h"

static inline gboolean dio_flt_is_face(const DioFltBead *bead)
{
    return bead->opcode == DIO_FLT_FACE || bead->opcode == DIO_FLT_MESH;
}

/* The faces that nothing but their state tells apart. */
typedef struct {
    const DioFltBead *face; /* the first */
    char *name;             /* what their names have in common */
    gsize n_faces;
    GPtrArray *batches;
} DioFltShape;

typedef struct {
    DioFltScope *scope;
    gboolean are_many;   /* so many that their numbers only count them */
    GHashTable *shapes;  /* those that more faces may join, by their labels; borrowed */
    GHashTable *batches; /* by shape and layout; borrowed */
    GArray *vertices;
    /* The latest face, and what was worked out for it, since the next is mostly like it. */
    const DioFltBead *face;
    DioFltShape *shape;
    DioFltBatch *batch;
    DioOsgRecord *state;
    float color[4];
} DioFltFaces;

/* For the children of a node, from @first to @end. */
DioFltFaces dio_flt_faces_start(DioFltScope *scope, const DioFltBead *first, const DioFltBead *end);
void dio_flt_faces_clear(DioFltFaces *self);
/* Adds a face or a mesh, to an earlier shape if @may_join. Returns the shape if that is new: the
 * caller owns it, and keeps it until @self is cleared. */
DioFltShape *dio_flt_faces_add(DioFltFaces *self, const DioFltBead *face, gboolean may_join);

/* Whether it has no name, comment or matrix, so that it can stand for its parent. */
gboolean dio_flt_shape_is_anonymous(const DioFltShape *self);
/* Frees @self. The node has the labels of @parent too, unless that is NULL. */
DioOsgRecord *dio_flt_shape_end(DioFltShape *self, const DioFltScope *scope,
                                const DioFltBead *parent);
