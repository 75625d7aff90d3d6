/* What dragging a knob does. It goes by the gizmo's drags, and so snaps as they do. */
#pragma once

#include "edit/course/places.h"

/* A caller-owned value. It borrows the path and the knob's object. */
typedef struct {
    DioPath *path;
    DioKnob knob; /* as it was taken hold of */
    DioGizmoDrag drag;
    gboolean on_surface; /* it stood on a surface or the ground, and so slides over them */
    DioVec2 slip;        /* from the pointer to the knob, in pixels */
    DioVec3 place;       /* where it is now, in the world */
    double number;       /* of a slider or a dial */
} DioKnobDrag;

/* The arrows that move a point along the world's axes. */
DioGizmo dio_knob_get_gizmo(const DioKnob *self, const DioView *view);
/* Translated: what dragging it is called as an undo step. The caller frees it. */
char *dio_knob_get_step_label(const DioKnob *self);

/* Takes hold of @knob of the sketch of @path: by a @handle of that gizmo, or for DIO_HANDLE_NONE
 * by itself. */
void dio_knob_drag_begin(DioKnobDrag *self, const DioStage *stage, DioPath *path,
                         const DioKnob *knob, DioHandle handle, DioVec2 pixel);
/* Call it in a transaction that lasts for the drag. */
gboolean dio_knob_drag_update(DioKnobDrag *self, DioDocument *document, const DioStage *stage,
                              DioVec2 pixel, DioDragFlags flags, GError **error);
/* What it has come to, for people. The caller frees it. */
char *dio_knob_drag_describe(const DioKnobDrag *self);

/* Moves the knob of a vector by @offset in the world. */
gboolean dio_edit_move_knob(DioDocument *self, const DioKnob *knob, DioVec3 offset, GError **error);
