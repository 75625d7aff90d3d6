/* What a leaf draws, as its class describes it to drawing, picking, bounds, explanations and
 * exports alike:
 *
 *     DioParts i;
 *     for (dio_parts_init(&i, node, view, world); dio_parts_next(&i);)
 *         use(&i.part);
 */
#pragma once

#include "scene/geometry/geometry.h"
#include "scene/node.h"

typedef struct DioRigPose DioRigPose;

/* What a surface stands for, which decides the state that applies to it. */
typedef enum {
    DIO_ROLE_SURFACE,
    DIO_ROLE_TEXT, /* quads of glyphs: see dio_text_get_surface() */
    DIO_ROLE_SCREEN_TEXT,
} DioRole;

/* Borrowed until the scene next changes, or the next part is asked for. */
typedef struct {
    DioObject *source;     /* the surface at rest is the same while its revision is */
    DioGeometry *geometry; /* that it is made of, and whose state it takes; or NULL */
    DioSurface *surface;
    const DioMat4 *matrix; /* to the world, but for the surface's origin: see dio_surface_place() */
    DioRole role;
    gboolean shows; /* FALSE for masked geometry, or a size of zero */
    /* Each of these may be NULL. */
    const DioColor *color;  /* of the instance */
    const DioRigPose *pose; /* that bends it */
    const DioAabb *plate;   /* a rectangle in XY that stands for it, for clicks and bounds */
    DioStateSet *coat;      /* state of its own over what it inherits, outside the document */
    /* Its surface is made anew each time, for the view, and has no triangles that count. Without
     * a view there is no such part. */
    gboolean is_fleeting;
} DioPart;

struct DioParts {
    DioNode *node;
    const DioView *view; /* NULL leaves what would turn to the eye as it stands */
    const DioMat4 *world;
    gboolean posed; /* set it to get surfaces as they are seen, bent on the CPU, and no `pose` */
    guint index, count;
    DioPart part;
    DioMat4 storage; /* for the part's matrix */
};

/* For a refreshed @node that stands at @world. It borrows all three. */
static inline void dio_parts_init(DioParts *self, DioNode *node, const DioView *view,
                                  const DioMat4 *world)
{
    self->node = node;
    self->view = view;
    self->world = world;
    self->posed = FALSE;
    self->index = G_MAXUINT;
    self->count = dio_node_get_class(node)->get_part != NULL;
}

/* Describes the next in `part`; FALSE after the last. */
static inline gboolean dio_parts_next(DioParts *self)
{
    if (++self->index < self->count)
        self->count = dio_node_get_class(self->node)->get_part(self->node, self);
    return self->index < self->count;
}

/* Those of its `plate`, in the world: bottom left, bottom right, top right, top left. */
static inline void dio_part_get_corners(const DioPart *self, DioVec3 corners[4])
{
    const DioVec3 min = self->plate->min, max = self->plate->max;
    const DioVec3 own[] = {min, {max.x, min.y, 0}, max, {min.x, max.y, 0}};

    for (guint i = 0; i < 4; i++)
        corners[i] = dio_mat4_transform_point(self->matrix, own[i]);
}
