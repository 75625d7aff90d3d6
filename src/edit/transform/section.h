/* The viewport's section plane: where it stands, and what its gizmo and keys do to it. A
 * caller-owned value, outside the document. */
#pragma once

#include "edit/transform/gizmo.h"

typedef struct {
    DioMat4 frame; /* unit axes and its middle; what lies towards +Z is cut away */
    DioVec3 size;  /* of the box that it was put through */
} DioSectionPlane;

/* Through the middle of @box, across the world's axis that is nearest to the line of sight. */
void dio_section_init(DioSectionPlane *self, const DioAabb *box, const DioView *view);
/* Moves it to the middle of @box, and gives it that size. An empty one is the world's origin. */
void dio_section_fit(DioSectionPlane *self, const DioAabb *box);
/* Turns it across @direction so that the side of the eye is cut away, and the cut is seen. */
void dio_section_face(DioSectionPlane *self, DioVec3 direction, const DioView *view);
void dio_section_flip(DioSectionPlane *self);
/* How far that box reaches along @axis of the frame, with a margin: the rectangle that shows it. */
double dio_section_get_reach(const DioSectionPlane *self, guint axis);
/* For `section` of DioStage and DioRenderOptions. */
DioVec4 dio_section_get_plane(const DioSectionPlane *self);

/* Its gizmo has two parts: an arrow (DIO_TOOL_MOVE), and two rings (DIO_TOOL_ROTATE). */
DioGizmo dio_section_get_gizmo(const DioSectionPlane *self, DioTool tool, const DioView *view);
/* The handle of either part at @pixel, with that part in @gizmo. No handle is in both. */
DioHandle dio_section_find_handle(const DioSectionPlane *self, const DioView *view, DioVec2 pixel,
                                  DioGizmo *gizmo);
/* @motion is the result of dragging either part. */
void dio_section_move(DioSectionPlane *self, const DioMotion *motion);
/* One step. @push is as for dio_gizmo_get_nudge(): x and y turn it, and z slides it so that less is
 * cut away, or for −z more. */
void dio_section_nudge(DioSectionPlane *self, const DioView *view, DioVec3 push, gboolean fine);
