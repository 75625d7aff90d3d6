#include "edit/course/pencil.h"

void dio_pencil_line(DioPencil *self, DioVec3 from, DioVec3 to)
{
    const DioStroke placed = {dio_mat4_transform_point(&self->world, from),
                              dio_mat4_transform_point(&self->world, to), self->color};

    g_array_append_val(self->lines, placed);
}

DioVec3 dio_aabb_get_corner(const DioAabb *self, guint bits)
{
    return dio_vec3(bits & 1 ? self->max.x : self->min.x, bits & 2 ? self->max.y : self->min.y,
                    bits & 4 ? self->max.z : self->min.z);
}

void dio_pencil_box(DioPencil *self, const DioAabb *box)
{
    for (guint corner = 0; corner < 8; corner++) {
        for (guint bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit))
                dio_pencil_line(self, dio_aabb_get_corner(box, corner),
                                dio_aabb_get_corner(box, corner | bit));
        }
    }
}

DioVec3 dio_circle_get_point(DioVec3 center, DioVec3 x, DioVec3 y, double degrees)
{
    const double angle = DIO_RADIANS(degrees);

    return dio_vec3_add(center,
                        dio_vec3_add(dio_vec3_scale(x, cos(angle)), dio_vec3_scale(y, sin(angle))));
}

void dio_pencil_arc(DioPencil *self, DioVec3 center, DioVec3 x, DioVec3 y, DioVec2 degrees)
{
    const double step = CLAMP(degrees.y - degrees.x, -360, 360) / DIO_CIRCLE_STEPS;

    for (guint i = 0; i < DIO_CIRCLE_STEPS; i++)
        dio_pencil_line(self, dio_circle_get_point(center, x, y, degrees.x + step * i),
                        dio_circle_get_point(center, x, y, degrees.x + step * (i + 1)));
}

void dio_pencil_circle(DioPencil *self, DioVec3 center, DioVec3 x, DioVec3 y)
{
    dio_pencil_arc(self, center, x, y, (DioVec2){0, 360});
}
