/* The part of core/maths.h that turns things: quaternions, angles, and matrices to and from them.
 */
#include "core/maths.h"

/* Exact at right angles, so that a turn of 90° leaves no 1e-17 behind. */
static void sine_cosine(double degrees, double *sine, double *cosine)
{
    const double eighths = degrees / 45;
    if (fabs(eighths) < 1e9 && eighths == (double) (int) eighths) {
        static const double sines[8] = {0, G_SQRT2 / 2,  1,  G_SQRT2 / 2,
                                        0, -G_SQRT2 / 2, -1, -G_SQRT2 / 2};
        *sine = sines[(guint) (int) eighths % 8];
        *cosine = sines[((guint) (int) eighths + 2) % 8];
        return;
    }
    *sine = sin(DIO_RADIANS(degrees));
    *cosine = cos(DIO_RADIANS(degrees));
}

DioQuat dio_quat_from_axis(DioVec3 axis, double degrees)
{
    double sine, cosine;
    sine_cosine(degrees / 2, &sine, &cosine);
    const DioVec3 v = dio_vec3_scale(dio_vec3_normalize(axis), sine);
    return dio_quat_normalize((DioQuat){v.x, v.y, v.z, cosine});
}

DioQuat dio_quat_multiply(DioQuat a, DioQuat b)
{
    return (DioQuat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                     a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

double dio_quat_arc(DioQuat a, DioQuat b, DioQuat *toward)
{
    const double cosine = dio_quat_dot(a, b);
    const DioQuat across = {b.x - a.x * cosine, b.y - a.y * cosine, b.z - a.z * cosine,
                            b.w - a.w * cosine};
    const double sine = sqrt(dio_quat_dot(across, across)),
                 by = sine > 0 ? copysign(1 / sine, cosine) : 0;
    *toward = (DioQuat){across.x * by, across.y * by, across.z * by, across.w * by};
    return atan2(sine, fabs(cosine));
}

DioQuat dio_quat_slerp(DioQuat a, DioQuat b, double t)
{
    DioQuat toward;
    const double angle = t * dio_quat_arc(a, b, &toward), from = cos(angle), to = sin(angle);
    return (DioQuat){a.x * from + toward.x * to, a.y * from + toward.y * to,
                     a.z * from + toward.z * to, a.w * from + toward.w * to};
}

DioVec3 dio_quat_rotate(DioQuat self, DioVec3 v)
{
    const DioVec3 axis = {self.x, self.y, self.z};
    const DioVec3 twice = dio_vec3_scale(dio_vec3_cross(axis, v), 2);
    return dio_vec3_add(v,
                        dio_vec3_add(dio_vec3_scale(twice, self.w), dio_vec3_cross(axis, twice)));
}

DioQuat dio_quat_from_angles(DioVec3 degrees)
{
    double sx, cx, sy, cy, sz, cz;
    sine_cosine(degrees.x / 2, &sx, &cx);
    sine_cosine(degrees.y / 2, &sy, &cy);
    sine_cosine(degrees.z / 2, &sz, &cz);
    return (DioQuat){sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz,
                     cx * cy * sz - sx * sy * cz, cx * cy * cz + sx * sy * sz};
}

/* Into (-180, 180], and onto the whole degree that rounding has just missed. */
static double tidy_degrees(double radians)
{
    double degrees = DIO_DEGREES(radians);
    const double whole = rint(degrees);
    if (fabs(degrees - whole) < 1e-12)
        degrees = whole;
    if (degrees > 180)
        return degrees - 360;
    return degrees <= -180 ? degrees + 360 : degrees + 0.0;
}

DioVec3 dio_rotation_to_angles(DioRotation self)
{
    if (dio_rotation_is_angles(self))
        return dio_vec3(self.x, self.y, self.z);
    const DioQuat q = dio_rotation_to_quat(self);
    if (q.x == 0 && q.y == 0)
        return dio_vec3(0, 0, tidy_degrees(2 * atan2(q.z, q.w)));

    /* By half sums and differences, which stay exact near the poles where asin() does not. */
    const double low = hypot(q.w - q.y, q.z + q.x), high = hypot(q.w + q.y, q.z - q.x);
    double sum = atan2(q.z + q.x, q.w - q.y), difference = atan2(q.z - q.x, q.w + q.y);
    if (low < 1e-14)
        sum = difference;
    else if (high < 1e-14)
        difference = sum;
    return dio_vec3(tidy_degrees(sum - difference), tidy_degrees(2 * atan2(high, low) - G_PI / 2),
                    tidy_degrees(sum + difference));
}

static DioQuat quat_from_axes(DioVec3 x, DioVec3 y, DioVec3 z)
{
    const double trace = x.x + y.y + z.z;
    DioQuat q;
    if (trace > 0)
        q = (DioQuat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + trace};
    else if (x.x >= y.y && x.x >= z.z)
        q = (DioQuat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    else if (y.y >= z.z)
        q = (DioQuat){x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z};
    else
        q = (DioQuat){z.x + x.z, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x};
    return dio_quat_normalize(q);
}

/* Without shear it is the column's own length, so that rounding in @axis leaves a 1 as it is. */
static double measure_along(DioVec3 axis, DioVec3 column)
{
    const double along = dio_vec3_dot(axis, column), length = dio_vec3_length(column);
    return fabs(along) > length * (1 - 1e-15) ? copysign(length, along) : along;
}

void dio_mat4_decompose(const DioMat4 *self, DioVec3 *translation, DioQuat *rotation,
                        DioVec3 *scale)
{
    DioVec3 columns[3], axes[3];
    double lengths[3];
    int mirror = 0, first = 0;
    for (int i = 0; i < 3; i++) {
        columns[i] = axes[i] = dio_mat4_column(self, i);
        lengths[i] = dio_vec3_length(columns[i]);
        if (self->m[i * 5] * lengths[mirror] < self->m[mirror * 5] * lengths[i])
            mirror = i;
        if (lengths[i] > lengths[first])
            first = i;
    }
    const double determinant = dio_mat4_determinant(self);
    if (determinant < 0)
        axes[mirror] = dio_vec3_scale(axes[mirror], -1);

    /* Nearly every matrix has nothing to put right. */
    if (determinant > 1e-100 && dio_vec3_dot(axes[0], axes[1]) == 0 &&
        dio_vec3_dot(axes[0], axes[2]) == 0 && dio_vec3_dot(axes[1], axes[2]) == 0) {
        *translation = dio_mat4_column(self, 3);
        *rotation = quat_from_axes(dio_vec3_scale(axes[0], 1 / lengths[0]),
                                   dio_vec3_scale(axes[1], 1 / lengths[1]),
                                   dio_vec3_scale(axes[2], 1 / lengths[2]));
        *scale = dio_vec3(lengths[0], lengths[1], lengths[2]);
        return;
    }

    /* Orthogonalise from the longest axis down, inventing those that have collapsed. */
    const int next = (first + 1) % 3, after = (first + 2) % 3;
    const int second = lengths[next] >= lengths[after] ? next : after,
              third = next + after - second;
    axes[first] = lengths[first] > 0 ? dio_vec3_normalize(axes[first]) : dio_vec3(1, 0, 0);
    const DioVec3 rest = dio_vec3_sub(
        axes[second], dio_vec3_scale(axes[first], dio_vec3_dot(axes[first], axes[second])));
    axes[second] = dio_vec3_length(rest) > lengths[second] * 1e-9
                       ? dio_vec3_normalize(rest)
                       : dio_vec3_perpendicular(axes[first]);
    axes[third] = dio_vec3_cross(axes[(third + 1) % 3], axes[(third + 2) % 3]);

    *translation = dio_mat4_column(self, 3);
    *rotation = quat_from_axes(axes[0], axes[1], axes[2]);
    *scale = dio_vec3(measure_along(axes[0], columns[0]), measure_along(axes[1], columns[1]),
                      measure_along(axes[2], columns[2]));
}
