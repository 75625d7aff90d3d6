/* Where a scene is seen from. A caller-owned value, shared by drawing, picking and explaining. */
#pragma once

#include "core/maths.h"

typedef struct {
    DioMat4 eye_to_world; /* rigid; the eye looks down its -Z with Y up */
    DioMat4 world_to_eye;
    gboolean orthographic;
    /* The window: at distance 1 in perspective, in metres when orthographic. */
    double left, right, bottom, top;
    double near_clip, far_clip; /* 0 fits that plane to the scene each frame */
    int width, height;          /* in device pixels */
    double scale;               /* device pixels to a logical one */
    double fineness; /* above 1, 3D Tiles are refined so many times as early, as for a map */
    /* The pixels of the picture to its left, above it and below it, where it is only a part. */
    int inset_left, inset_top, inset_bottom;
} DioView;

/* A perspective view with a vertical field of @fov degrees, and a scale of 1. */
void dio_view_init(DioView *self, DioVec3 eye, DioVec3 center, DioVec3 up, double fov, int width,
                   int height);
/* Makes it orthographic, showing @metres from bottom to top. */
void dio_view_set_orthographic(DioView *self, double metres);
/* How far from its centre a sphere of @radius just fits a perspective view of that shape. */
double dio_view_fit_distance(double radius, double fov, int width, int height);

static inline DioVec3 dio_view_get_eye(const DioView *self)
{
    return dio_mat4_column(&self->eye_to_world, 3);
}
/* OpenGL's projection matrix between the two planes. */
void dio_view_get_projection(const DioView *self, double near_clip, double far_clip, DioMat4 *out);
/* The world ray, of unit length, through device pixel position @x, @y from the top left of
 * the picture. */
DioRay dio_view_get_ray(const DioView *self, double x, double y);
/* Whether that position is within the view. */
gboolean dio_view_holds(const DioView *self, DioVec2 pixel);
/* The reverse of the ray; FALSE behind a perspective eye. */
gboolean dio_view_project(const DioView *self, DioVec3 point, DioVec2 *pixel);
/* Metres that one device pixel spans at @point. */
double dio_view_get_pixel_size(const DioView *self, DioVec3 point);
/* The pixels across a world-space sphere, were all of it as near as its nearest point. That counts
 * as no nearer than @least of its radius. */
double dio_view_measure_nearest(const DioView *self, DioBound bound, double least);
/* Whether a world-space sphere may reach inside the four sides and any fixed planes. */
gboolean dio_view_may_see(const DioView *self, DioBound bound);
