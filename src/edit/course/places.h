/* Adding, moving and deleting the points of a node for which dio_node_find_places() has a field.
 * Each edit is one undo step, and changes nothing when it fails. Pixels are the view's. */
#pragma once

#include "edit/course/sketch.h"
#include "edit/edit.h"
#include "edit/transform/gizmo.h"

int dio_node_count_places(DioNode *self);
/* Whether it is nothing without points, and has none: it is then drawn as soon as it is added. */
gboolean dio_node_awaits_places(DioNode *self);
/* Whether a click on its first point closes it. */
gboolean dio_node_can_close(DioNode *self);
/* @place is in the space of the node's points. */
gboolean dio_edit_insert_place(DioDocument *self, DioNode *node, int index, DioVec3 place,
                               GError **error);
gboolean dio_edit_delete_place(DioDocument *self, DioNode *node, int index, GError **error);
/* Sets element @index of the DioVec3 array @field, which grows by zeros to reach it. */
gboolean dio_edit_set_element(DioDocument *self, gpointer object, const DioField *field, int index,
                              DioVec3 element, GError **error);

/* The metres that a snapped drag at @place goes by. */
double dio_view_get_snap_step(const DioView *view, DioVec3 place);
/* Where in the world a point of @path belongs that is put at @pixel: on the surface there, or else
 * on the ground. The node itself, and what follows it, are no surfaces. FALSE for the sky. */
gboolean dio_stage_find_footing(const DioStage *stage, DioPath *path, DioVec2 pixel, gboolean snaps,
                                DioVec3 *out);

/* The adding of points by clicks. A caller-owned value that borrows the path. */
typedef struct {
    DioPath *path;
    gboolean at_start; /* they go before the first, and not after the last */
    double height;     /* above what is clicked */
    gboolean is_level; /* in its place, the height of the last point holds */
} DioDrawing;

/* What a click would do, in the world. */
typedef struct {
    DioVec3 place, foot;
    DioVec3 from; /* the point that it goes on from, or else `place` */
    gboolean closes;
} DioDrawingAim;

DioDrawingAim dio_drawing_aim(const DioDrawing *self, const DioStage *stage, DioVec2 pixel,
                              gboolean snaps);
/* Adds the point, or closes the path. */
gboolean dio_drawing_click(const DioDrawing *self, DioDocument *document, const DioStage *stage,
                           const DioDrawingAim *aim, GError **error);
