#include "core/maths.h"

const DioMat4 dio_mat4_identity = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

DioVec3 dio_vec3_perpendicular(DioVec3 a)
{
    const DioVec3 other = fabs(a.x) > fabs(a.z) ? dio_vec3(-a.y, a.x, 0) : dio_vec3(0, -a.z, a.y);
    return dio_vec3_length(other) > 0 ? dio_vec3_normalize(other) : dio_vec3(1, 0, 0);
}

DioVec4 dio_mat4_transform(const DioMat4 *self, DioVec4 v)
{
    double out[4];
    for (int row = 0; row < 4; row++)
        out[row] = self->m[row] * v.x + self->m[4 + row] * v.y + self->m[8 + row] * v.z +
                   self->m[12 + row] * v.w;
    return (DioVec4){out[0], out[1], out[2], out[3]};
}

void dio_mat4_multiply(const DioMat4 *a, const DioMat4 *b, DioMat4 *out)
{
    DioMat4 product;
    for (int column = 0; column < 16; column += 4)
        for (int row = 0; row < 4; row++)
            product.m[column + row] = a->m[row] * b->m[column] + a->m[4 + row] * b->m[column + 1] +
                                      a->m[8 + row] * b->m[column + 2] +
                                      a->m[12 + row] * b->m[column + 3];
    *out = product;
}

gboolean dio_mat4_invert(const DioMat4 *self, DioMat4 *out)
{
    /* By 3-vectors: a to d are the columns, x to w their bottom row. */
    const DioVec3 a = dio_mat4_column(self, 0), b = dio_mat4_column(self, 1);
    const DioVec3 c = dio_mat4_column(self, 2), d = dio_mat4_column(self, 3);
    const double x = self->m[3], y = self->m[7], z = self->m[11], w = self->m[15];
    const DioVec3 s = dio_vec3_cross(a, b), t = dio_vec3_cross(c, d);
    const DioVec3 u = dio_vec3_sub(dio_vec3_scale(a, y), dio_vec3_scale(b, x));
    const DioVec3 v = dio_vec3_sub(dio_vec3_scale(c, w), dio_vec3_scale(d, z));
    const double inverse = 1 / (dio_vec3_dot(s, v) + dio_vec3_dot(t, u));
    if (!isfinite(inverse))
        return FALSE;

    const DioVec3 rows[4] = {
        dio_vec3_add(dio_vec3_cross(b, v), dio_vec3_scale(t, y)),
        dio_vec3_sub(dio_vec3_cross(v, a), dio_vec3_scale(t, x)),
        dio_vec3_add(dio_vec3_cross(d, u), dio_vec3_scale(s, w)),
        dio_vec3_sub(dio_vec3_cross(u, c), dio_vec3_scale(s, z)),
    };
    const double last[4] = {-dio_vec3_dot(b, t), dio_vec3_dot(a, t), -dio_vec3_dot(d, s),
                            dio_vec3_dot(c, s)};
    for (int row = 0; row < 4; row++) {
        out->m[row] = rows[row].x * inverse;
        out->m[4 + row] = rows[row].y * inverse;
        out->m[8 + row] = rows[row].z * inverse;
        out->m[12 + row] = last[row] * inverse;
    }
    return TRUE;
}

double dio_mat4_determinant(const DioMat4 *self)
{
    return dio_vec3_dot(dio_vec3_cross(dio_mat4_column(self, 0), dio_mat4_column(self, 1)),
                        dio_mat4_column(self, 2));
}

gboolean dio_mat4_near(const DioMat4 *a, const DioMat4 *b, double tolerance)
{
    for (int i = 0; i < 16; i++)
        if (!(fabs(a->m[i] - b->m[i]) <= tolerance))
            return FALSE;
    return TRUE;
}

void dio_mat4_from_translation(DioVec3 translation, DioMat4 *out)
{
    dio_mat4_from_axes(dio_vec3(1, 0, 0), dio_vec3(0, 1, 0), dio_vec3(0, 0, 1), translation, out);
}

void dio_mat4_look_at(DioVec3 eye, DioVec3 center, DioVec3 up, DioMat4 *out)
{
    DioVec3 back = dio_vec3_normalize(dio_vec3_sub(eye, center));
    if (dio_vec3_length(back) == 0)
        back = dio_vec3(0, -1, 0);
    DioVec3 right = dio_vec3_cross(dio_vec3_normalize(up), back);
    right =
        dio_vec3_length(right) > 1e-12 ? dio_vec3_normalize(right) : dio_vec3_perpendicular(back);
    if (fabs(back.z) == 1 && up.x == 0 && up.y == 0)
        right = dio_vec3(1, 0, 0);
    const DioVec3 above = dio_vec3_cross(back, right);
    dio_mat4_from_axes(
        dio_vec3(right.x, above.x, back.x), dio_vec3(right.y, above.y, back.y),
        dio_vec3(right.z, above.z, back.z),
        dio_vec3(-dio_vec3_dot(right, eye), -dio_vec3_dot(above, eye), -dio_vec3_dot(back, eye)),
        out);
}

void dio_aabb_add(DioAabb *self, const DioAabb *other)
{
    if (dio_aabb_is_empty(other))
        return;
    dio_aabb_add_point(self, other->min);
    dio_aabb_add_point(self, other->max);
}

/* Each axis adds its share by itself, so the eight corners need not be tried. */
DioAabb dio_aabb_transform(const DioAabb *self, const DioMat4 *matrix)
{
    if (dio_aabb_is_empty(self))
        return DIO_AABB_EMPTY;

    const double *m = matrix->m;
    double low[3], high[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const double x0 = m[i] * self->min.x, x1 = m[i] * self->max.x;
        const double y0 = m[4 + i] * self->min.y, y1 = m[4 + i] * self->max.y;
        const double z0 = m[8 + i] * self->min.z, z1 = m[8 + i] * self->max.z;

        low[i] = MIN(x0, x1) + MIN(y0, y1) + MIN(z0, z1) + m[12 + i];
        high[i] = MAX(x0, x1) + MAX(y0, y1) + MAX(z0, z1) + m[12 + i];
    }
    return (DioAabb){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

DioBound dio_aabb_to_bound(const DioAabb *self)
{
    if (dio_aabb_is_empty(self))
        return DIO_BOUND_EMPTY;
    return (DioBound){dio_aabb_center(self), dio_vec3_distance(self->min, self->max) / 2};
}

DioBound dio_bound_union(DioBound a, DioBound b)
{
    if (a.radius < 0 || b.radius < 0)
        return a.radius < 0 ? b : a;
    const double distance = dio_vec3_distance(a.center, b.center);
    if (distance + b.radius <= a.radius)
        return a;
    if (distance + a.radius <= b.radius)
        return b;
    const double radius = (distance + a.radius + b.radius) / 2;
    const DioVec3 shift =
        dio_vec3_scale(dio_vec3_sub(b.center, a.center), (radius - a.radius) / distance);
    return (DioBound){dio_vec3_add(a.center, shift), radius};
}
