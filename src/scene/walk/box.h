/* Boxes in the world around what is drawn. */
#pragma once

#include "scene/walk/walk.h"

typedef enum {
    DIO_FIT_BOXES,     /* each surface's own box */
    DIO_FIT_VERTICES,  /* of triangles, lines and points */
    DIO_FIT_TRIANGLES, /* their vertices alone */
} DioFit;

/* Widens @self to hold @part. Returns how many vertices it had to place. */
gsize dio_aabb_add_part(DioAabb *self, const DioPart *part, DioFit fit);
/* The same for what @cropping, which may be NULL, leaves of it. */
gsize dio_aabb_add_cropped_part(DioAabb *self, const DioPart *part, DioFit fit,
                                const DioCropping *cropping);
DioAabb dio_bound_to_aabb(DioBound self);
gboolean dio_aabb_holds(const DioAabb *self, const DioAabb *inner);

/* The box of each geometry's own box in @node, which need be in no tree, in its parents' space. */
DioAabb dio_node_get_box(DioNode *node);
/* The world box around what shows of @path, or of everything for NULL. It may be empty. With
 * @exact it is that of the vertices, and otherwise that of each geometry's own box. Past the
 * stage's limit it is looser. */
DioAabb dio_stage_get_box(const DioStage *self, DioPath *path, gboolean exact);
