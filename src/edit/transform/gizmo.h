/* The handles that move, rotate and scale: where they are on the screen, and what dragging one
 * means. Positions are in the view's device pixels. */
#pragma once

#include "edit/transform/motion.h"

/* Logical pixels: the length of an axis, and the radius of the handle in the middle. */
#define DIO_GIZMO_SIZE 90
#define DIO_GIZMO_MIDDLE 9
#define DIO_GIZMO_MAX_POINTS 65

typedef enum {
    DIO_HANDLE_X,
    DIO_HANDLE_Y,
    DIO_HANDLE_Z,
    DIO_HANDLE_YZ, /* the planes, in the order of the axes that they leave out */
    DIO_HANDLE_ZX,
    DIO_HANDLE_XY,
    DIO_HANDLE_VIEW, /* in the plane of the screen, or scaling evenly */
    DIO_HANDLE_NONE
} DioHandle;

/* A caller-owned value. */
typedef struct {
    DioTool tool;
    DioMat4 frame; /* unit axes, and the origin */
    DioView view;
    guint omitted; /* a bit for each DioHandle that it lacks */
    /* For a joint: how far each axis may go from here, in metres, degrees or factors; and for each
     * ring, the unit direction that stands for here. */
    gboolean is_confined;
    DioRange reach[3];
    DioVec3 spokes[3];
} DioGizmo;

/* The outline of @handle: two points for an axis, four corners for a plane, one point for the
 * middle, more for a ring. Returns how many; 0 if it is seen end on, or the tool lacks it. */
guint dio_gizmo_get_outline(const DioGizmo *self, DioHandle handle,
                            DioVec2 points[DIO_GIZMO_MAX_POINTS]);
/* Where the limits of @axis are: the two ends of its way, or the arc between them. Returns how many
 * points; 0 if it has none to show. */
guint dio_gizmo_get_limits(const DioGizmo *self, guint axis, DioVec2 points[DIO_GIZMO_MAX_POINTS]);
/* The place on the ring of @axis that is @degrees from here. FALSE if it is behind the eye. */
gboolean dio_gizmo_locate_angle(const DioGizmo *self, guint axis, double degrees, DioVec2 *out);
DioHandle dio_gizmo_find_handle(const DioGizmo *self, DioVec2 pixel);
/* The direction of an axis or a ring's axle, or the normal of a plane. */
DioVec3 dio_gizmo_get_axis(const DioGizmo *self, DioHandle handle);
/* In units of the gizmo's size. */
double dio_gizmo_get_ring_radius(DioHandle handle);
/* The unit vector from the origin to the eye. */
DioVec3 dio_gizmo_get_sight(const DioGizmo *self);
/* Metres that a logical pixel spans at the origin. */
double dio_gizmo_get_pixel(const DioGizmo *self);

typedef enum { DIO_DRAG_SNAP = 1 << 0, DIO_DRAG_FINE = 1 << 1 } DioDragFlags;

/* A caller-owned value; `motion` is the result so far. */
typedef struct {
    DioGizmo gizmo;
    DioHandle handle;
    DioVec2 start, last;
    DioVec2 pointer; /* falls behind `last` while the drag is fine */
    DioVec3 spoke;   /* the unit direction in which a ring was taken hold of */
    double swept;    /* degrees, before snapping */
    DioMotion motion;
} DioGizmoDrag;

void dio_gizmo_drag_begin(DioGizmoDrag *self, const DioGizmo *gizmo, DioHandle handle,
                          DioVec2 pixel);
void dio_gizmo_drag_update(DioGizmoDrag *self, DioVec2 pixel, DioDragFlags flags);
/* One snap step along the gizmo's axis that lies nearest to @push, which is a unit along the
 * screen's right (x), top (y) or normal (z). A turn takes the near side that way, or for z goes
 * anticlockwise. The three pushes always get three different axes. */
DioMotion dio_gizmo_get_nudge(const DioGizmo *self, DioVec3 push, gboolean fine);
/* The amount, for people: "X 1.5 m". The caller frees it. */
char *dio_gizmo_drag_describe(const DioGizmoDrag *self);
