/* Lines that the editor adds to the scene, drawn in a space of one's own. */
#pragma once

#include "scene/view.h"

#define DIO_CIRCLE_STEPS 48

/* In the world. */
typedef struct {
    DioVec3 from, to;
    DioColor color;
} DioStroke;

/* A caller-owned value that borrows everything. */
typedef struct {
    GArray *lines; /* of DioStroke */
    const DioView *view;
    DioMat4 world;
    DioColor color;
} DioPencil;

void dio_pencil_line(DioPencil *self, DioVec3 from, DioVec3 to);
void dio_pencil_box(DioPencil *self, const DioAabb *box);
/* @x and @y lead from the centre to the points at 0 and 90 degrees. */
void dio_pencil_circle(DioPencil *self, DioVec3 center, DioVec3 x, DioVec3 y);
void dio_pencil_arc(DioPencil *self, DioVec3 center, DioVec3 x, DioVec3 y, DioVec2 degrees);

DioVec3 dio_circle_get_point(DioVec3 center, DioVec3 x, DioVec3 y, double degrees);
/* Each of the three @bits chooses the far side of an axis. */
DioVec3 dio_aabb_get_corner(const DioAabb *self, guint bits);
