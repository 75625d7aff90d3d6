#include "scene/view.h"

static void set_window(DioView *self, double half_height)
{
    self->top = half_height;
    self->bottom = -half_height;
    self->right = half_height * self->width / self->height;
    self->left = -self->right;
}

void dio_view_init(DioView *self, DioVec3 eye, DioVec3 center, DioVec3 up, double fov, int width,
                   int height)
{
    *self = (DioView){.width = MAX(width, 1), .height = MAX(height, 1), .scale = 1};
    dio_mat4_look_at(eye, center, up, &self->world_to_eye);
    const double *m = self->world_to_eye.m;
    dio_mat4_from_axes(dio_vec3(m[0], m[4], m[8]), dio_vec3(m[1], m[5], m[9]),
                       dio_vec3(m[2], m[6], m[10]), eye, &self->eye_to_world);
    set_window(self, tan(DIO_RADIANS(fov / 2)));
}

void dio_view_set_orthographic(DioView *self, double metres)
{
    self->orthographic = TRUE;
    set_window(self, metres / 2);
}

double dio_view_fit_distance(double radius, double fov, int width, int height)
{
    const double narrowing = width > 0 && width < height ? (double) width / height : 1;
    return radius / sin(atan(tan(DIO_RADIANS(fov / 2)) * narrowing));
}

void dio_view_get_projection(const DioView *self, double near_clip, double far_clip, DioMat4 *out)
{
    const double wide = self->right - self->left, high = self->top - self->bottom,
                 deep = far_clip - near_clip;
    const double shift_x = (self->right + self->left) / wide,
                 shift_y = (self->top + self->bottom) / high;
    if (self->orthographic)
        *out = (DioMat4){{2 / wide, 0, 0, 0, 0, 2 / high, 0, 0, 0, 0, -2 / deep, 0, -shift_x,
                          -shift_y, -(far_clip + near_clip) / deep, 1}};
    else
        *out = (DioMat4){{2 / wide, 0, 0, 0, 0, 2 / high, 0, 0, shift_x, shift_y,
                          -(far_clip + near_clip) / deep, -1, 0, 0,
                          -2 * far_clip * near_clip / deep, 0}};
}

DioRay dio_view_get_ray(const DioView *self, double x, double y)
{
    const double across =
        self->left + (self->right - self->left) * (x - self->inset_left) / self->width;
    const double up = self->top - (self->top - self->bottom) * (y - self->inset_top) / self->height;
    const DioVec3 origin = self->orthographic ? dio_vec3(across, up, 0) : dio_vec3(0, 0, 0);
    const DioVec3 direction =
        self->orthographic ? dio_vec3(0, 0, -1) : dio_vec3_normalize(dio_vec3(across, up, -1));
    return (DioRay){dio_mat4_transform_point(&self->eye_to_world, origin),
                    dio_mat4_transform_vector(&self->eye_to_world, direction)};
}

gboolean dio_view_holds(const DioView *self, DioVec2 pixel)
{
    const double x = pixel.x - self->inset_left, y = pixel.y - self->inset_top;
    return x >= 0 && x <= self->width && y >= 0 && y <= self->height;
}

/* By the offset from the eye, which stays exact far from the origin. */
static DioVec3 to_eye_space(const DioView *self, DioVec3 point)
{
    return dio_mat4_transform_vector(&self->world_to_eye,
                                     dio_vec3_sub(point, dio_view_get_eye(self)));
}

gboolean dio_view_project(const DioView *self, DioVec3 point, DioVec2 *pixel)
{
    const DioVec3 seen = to_eye_space(self, point);
    const double depth = self->orthographic ? 1 : -seen.z;
    if (depth <= 0)
        return FALSE;
    *pixel = (DioVec2){
        (seen.x / depth - self->left) / (self->right - self->left) * self->width + self->inset_left,
        (self->top - seen.y / depth) / (self->top - self->bottom) * self->height + self->inset_top};
    return TRUE;
}

double dio_view_get_pixel_size(const DioView *self, DioVec3 point)
{
    const double depth = self->orthographic ? 1 : fabs(to_eye_space(self, point).z);
    return MAX(depth, G_MINFLOAT) * (self->top - self->bottom) / self->height;
}

double dio_view_measure_nearest(const DioView *self, DioBound bound, double least)
{
    const double gap = dio_vec3_distance(dio_view_get_eye(self), bound.center) - bound.radius;
    const double depth = self->orthographic ? 1 : MAX(gap, least * bound.radius);

    return 2 * bound.radius * self->height / (MAX(depth, G_MINFLOAT) * (self->top - self->bottom));
}

gboolean dio_view_may_see(const DioView *self, DioBound bound)
{
    const DioVec3 seen = to_eye_space(self, bound.center);
    const double depth = -seen.z, radius = bound.radius;
    if (radius < 0 || (self->far_clip > 0 && depth - radius > self->far_clip))
        return FALSE;
    if ((self->near_clip > 0 || !self->orthographic) && depth + radius < self->near_clip)
        return FALSE;
    const double sides[4][2] = {{seen.x, self->right},
                                {-seen.x, -self->left},
                                {seen.y, self->top},
                                {-seen.y, -self->bottom}};
    for (int i = 0; i < 4; i++) {
        const double offset = sides[i][0], edge = sides[i][1];
        if (self->orthographic ? offset - edge > radius
                               : offset - edge * depth > radius * sqrt(1 + edge * edge))
            return FALSE;
    }
    return TRUE;
}
