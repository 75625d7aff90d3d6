/* The editor's own viewpoint: a turntable with Z up. A caller-owned value, outside the document. */
#pragma once

#include "scene/walk/box.h"

typedef struct {
    DioVec3 center;
    double distance;
    double yaw, pitch; /* in degrees; at 0, 0 it looks along +Y, and at a pitch of 90 down */
    double fov;
    gboolean orthographic;
    gboolean until_turned; /* orthographic only because it looks along an axis */
} DioNavigator;

/* The side that the eye is on. */
typedef enum {
    DIO_SIDE_RIGHT, /* +X */
    DIO_SIDE_BACK,
    DIO_SIDE_TOP,
    DIO_SIDE_LEFT, /* -X */
    DIO_SIDE_FRONT,
    DIO_SIDE_BOTTOM,
    DIO_N_SIDES
} DioSide;

void dio_navigator_init(DioNavigator *self);
void dio_navigator_get_view(const DioNavigator *self, int width, int height, DioView *out);
/* Takes over from a camera, without its roll. */
void dio_navigator_adopt(DioNavigator *self, const DioView *view);

/* Fits @box in a view of that shape. An empty box changes nothing; a point is centred. */
void dio_navigator_frame(DioNavigator *self, const DioAabb *box, int width, int height);
/* Where levels of detail leave nothing of @stage to see, comes nearer until they do not. Stays
 * where it is if that never helps. */
void dio_navigator_approach(DioNavigator *self, const DioStage *stage);
/* Backs away until @point is well inside a view of that shape, unless that takes far. */
void dio_navigator_include(DioNavigator *self, DioVec3 point, int width, int height);
/* Puts the centre as deep as @point, without changing the picture. */
void dio_navigator_focus(DioNavigator *self, DioVec3 point);
/* Turns about @pivot, which keeps its place on the screen. */
void dio_navigator_orbit(DioNavigator *self, DioVec3 pivot, double yaw, double pitch);
/* Drags what is as deep as the centre by fractions of the view's height, rightwards and down. */
void dio_navigator_pan(DioNavigator *self, double x, double y);
/* Multiplies the distance to @point, which keeps its place on the screen. */
void dio_navigator_zoom(DioNavigator *self, DioVec3 point, double factor);
/* Moves by metres rightwards (x), forwards (y) and up the world's Z. */
void dio_navigator_fly(DioNavigator *self, DioVec3 step);
void dio_navigator_look_from(DioNavigator *self, DioSide side);
/* DIO_N_SIDES unless it looks along an axis. */
DioSide dio_navigator_get_side(const DioNavigator *self);

DioVec3 dio_navigator_get_eye(const DioNavigator *self);
/* The point under a pixel of @view that is as deep as the centre. */
DioVec3 dio_navigator_get_point(const DioNavigator *self, const DioView *view, DioVec2 pixel);
