/* Double-precision value types. All are caller-owned; outputs may alias inputs. */
#pragma once

#include <glib.h>
#include <math.h>

#define DIO_RADIANS(degrees) ((degrees) * (G_PI / 180.0))
#define DIO_DEGREES(radians) ((radians) * (180.0 / G_PI))

typedef struct {
    double x, y;
} DioVec2;
typedef struct {
    double x, y, z;
} DioVec3;
typedef struct {
    double x, y, z, w;
} DioVec4;
typedef struct {
    double r, g, b, a;
} DioColor;
typedef struct {
    double x, y, z, w;
} DioQuat;

/* Column-major, for column vectors: the translation is at 12 to 14. */
typedef struct {
    double m[16];
} DioMat4;

/* Degrees about X, then Y, then Z, kept as typed, when w is DIO_ROTATION_ANGLES;
 * otherwise a quaternion, which need not have unit length. */
typedef struct {
    double x, y, z, w;
} DioRotation;
#define DIO_ROTATION_ANGLES HUGE_VAL

/* Empty when min.x > max.x. */
typedef struct {
    DioVec3 min, max;
} DioAabb;
#define DIO_AABB_EMPTY                                                                             \
    ((DioAabb){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

/* Empty when the radius is negative. */
typedef struct {
    DioVec3 center;
    double radius;
} DioBound;
#define DIO_BOUND_EMPTY ((DioBound){{0, 0, 0}, -1})

/* The direction need not have unit length; distances along a ray are in units of it. */
typedef struct {
    DioVec3 origin, direction;
} DioRay;

extern const DioMat4 dio_mat4_identity;

static inline DioVec3 dio_vec3(double x, double y, double z)
{
    return (DioVec3){x, y, z};
}
static inline DioVec3 dio_vec3_add(DioVec3 a, DioVec3 b)
{
    return (DioVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline DioVec3 dio_vec3_sub(DioVec3 a, DioVec3 b)
{
    return (DioVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline DioVec3 dio_vec3_scale(DioVec3 a, double by)
{
    return (DioVec3){a.x * by, a.y * by, a.z * by};
}
static inline double dio_vec3_dot(DioVec3 a, DioVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double dio_vec3_length(DioVec3 a)
{
    return sqrt(dio_vec3_dot(a, a));
}
static inline double dio_vec3_distance(DioVec3 a, DioVec3 b)
{
    return dio_vec3_length(dio_vec3_sub(a, b));
}
static inline DioVec3 dio_vec3_from_floats(const float *xyz)
{
    return (DioVec3){xyz[0], xyz[1], xyz[2]};
}

static inline DioVec3 dio_vec3_cross(DioVec3 a, DioVec3 b)
{
    return (DioVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The zero vector stays zero. */
static inline DioVec3 dio_vec3_normalize(DioVec3 a)
{
    const double length = dio_vec3_length(a);
    return length > 0 ? dio_vec3_scale(a, 1 / length) : a;
}

static inline double dio_quat_dot(DioQuat a, DioQuat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* A unit vector at right angles to @a. */
DioVec3 dio_vec3_perpendicular(DioVec3 a);

/* Column 0 to 2 is an axis, column 3 the translation. */
static inline DioVec3 dio_mat4_column(const DioMat4 *self, gsize column)
{
    return (DioVec3){self->m[column * 4], self->m[column * 4 + 1], self->m[column * 4 + 2]};
}

static inline DioVec3 dio_mat4_transform_vector(const DioMat4 *self, DioVec3 v)
{
    const double *m = self->m;
    return (DioVec3){m[0] * v.x + m[4] * v.y + m[8] * v.z, m[1] * v.x + m[5] * v.y + m[9] * v.z,
                     m[2] * v.x + m[6] * v.y + m[10] * v.z};
}

/* Affine: the bottom row is ignored. */
static inline DioVec3 dio_mat4_transform_point(const DioMat4 *self, DioVec3 p)
{
    return dio_vec3_add(dio_mat4_transform_vector(self, p), dio_mat4_column(self, 3));
}

DioVec4 dio_mat4_transform(const DioMat4 *self, DioVec4 v);
/* out = a · b: @b applies first. */
void dio_mat4_multiply(const DioMat4 *a, const DioMat4 *b, DioMat4 *out);
/* FALSE, with @out untouched, when @self is singular. */
gboolean dio_mat4_invert(const DioMat4 *self, DioMat4 *out);
/* Of the upper 3x3: negative for a mirror. */
double dio_mat4_determinant(const DioMat4 *self);
/* No vector grows by more than this; exact without shear. */
static inline double dio_mat4_max_scale(const DioMat4 *self)
{
    /* Gershgorin's bound on the largest eigenvalue of MᵀM. */
    const DioVec3 x = dio_mat4_column(self, 0), y = dio_mat4_column(self, 1),
                  z = dio_mat4_column(self, 2);
    const double xy = fabs(dio_vec3_dot(x, y)), xz = fabs(dio_vec3_dot(x, z)),
                 yz = fabs(dio_vec3_dot(y, z));
    const double along_x = dio_vec3_dot(x, x) + xy + xz, along_y = dio_vec3_dot(y, y) + xy + yz;
    const double along_z = dio_vec3_dot(z, z) + xz + yz;
    const double largest = MAX(along_x, along_y);
    return sqrt(MAX(largest, along_z));
}

gboolean dio_mat4_near(const DioMat4 *a, const DioMat4 *b, double tolerance);
static inline void dio_mat4_from_axes(DioVec3 x, DioVec3 y, DioVec3 z, DioVec3 translation,
                                      DioMat4 *out)
{
    *out = (DioMat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, translation.x,
                      translation.y, translation.z, 1}};
}

void dio_mat4_from_translation(DioVec3 translation, DioMat4 *out);
/* out = T · R · S. */
static inline void dio_mat4_compose(DioVec3 translation, DioQuat rotation, DioVec3 scale,
                                    DioMat4 *out)
{
    const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    /* Dividing by the length makes right angles exact. */
    const double s = 2 / dio_quat_dot(rotation, rotation);
    const DioVec3 right = {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)};
    const DioVec3 ahead = {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)};
    const DioVec3 above = {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)};
    dio_mat4_from_axes(dio_vec3_scale(right, scale.x), dio_vec3_scale(ahead, scale.y),
                       dio_vec3_scale(above, scale.z), translation, out);
}

/* The nearest T · R · S; shear is left out. A mirror negates one scale; zero scales are fine. */
void dio_mat4_decompose(const DioMat4 *self, DioVec3 *translation, DioQuat *rotation,
                        DioVec3 *scale);
/* A view matrix: the eye looks down -Z. An @up along the line of sight is replaced. */
void dio_mat4_look_at(DioVec3 eye, DioVec3 center, DioVec3 up, DioMat4 *out);

#define DIO_QUAT_IDENTITY ((DioQuat){0, 0, 0, 1})
DioQuat dio_quat_from_axis(DioVec3 axis, double degrees);
/* About X, then Y, then Z. */
DioQuat dio_quat_from_angles(DioVec3 degrees);
/* @b applies first. */
DioQuat dio_quat_multiply(DioQuat a, DioQuat b);
/* The zero quaternion becomes the identity. */
static inline DioQuat dio_quat_normalize(DioQuat self)
{
    const double square = dio_quat_dot(self, self);
    if (fabs(square - 1) < 4e-15)
        return self;
    const double by = 1 / sqrt(square);
    if (!isfinite(by) || by == 0)
        return DIO_QUAT_IDENTITY;
    return (DioQuat){self.x * by, self.y * by, self.z * by, self.w * by};
}

/* The short way between two unit quaternions: returns its angle in radians, and after an angle θ it
 * is at a · cos θ + @toward · sin θ. */
double dio_quat_arc(DioQuat a, DioQuat b, DioQuat *toward);
/* The point @t of the way along that. */
DioQuat dio_quat_slerp(DioQuat a, DioQuat b, double t);
DioVec3 dio_quat_rotate(DioQuat self, DioVec3 v);

static inline DioRotation dio_rotation_from_angles(DioVec3 degrees)
{
    return (DioRotation){degrees.x, degrees.y, degrees.z, DIO_ROTATION_ANGLES};
}
static inline DioRotation dio_rotation_from_quat(DioQuat q)
{
    return (DioRotation){q.x, q.y, q.z, q.w};
}
static inline gboolean dio_rotation_is_angles(DioRotation self)
{
    return self.w == DIO_ROTATION_ANGLES;
}
/* Always of unit length. */
static inline DioQuat dio_rotation_to_quat(DioRotation self)
{
    return dio_rotation_is_angles(self)
               ? dio_quat_from_angles(dio_vec3(self.x, self.y, self.z))
               : dio_quat_normalize((DioQuat){self.x, self.y, self.z, self.w});
}

/* Typed angles come back as typed. */
DioVec3 dio_rotation_to_angles(DioRotation self);

static inline gboolean dio_aabb_is_empty(const DioAabb *self)
{
    return self->min.x > self->max.x;
}
static inline DioVec3 dio_aabb_center(const DioAabb *self)
{
    return dio_vec3_scale(dio_vec3_add(self->min, self->max), 0.5);
}

static inline void dio_aabb_add_point(DioAabb *self, DioVec3 p)
{
    self->min = (DioVec3){MIN(self->min.x, p.x), MIN(self->min.y, p.y), MIN(self->min.z, p.z)};
    self->max = (DioVec3){MAX(self->max.x, p.x), MAX(self->max.y, p.y), MAX(self->max.z, p.z)};
}

void dio_aabb_add(DioAabb *self, const DioAabb *other);
DioAabb dio_aabb_transform(const DioAabb *self, const DioMat4 *matrix);
/* The sphere through the corners. */
DioBound dio_aabb_to_bound(const DioAabb *self);
static inline DioBound dio_bound_transform(DioBound self, const DioMat4 *matrix)
{
    if (self.radius < 0)
        return self;
    return (DioBound){dio_mat4_transform_point(matrix, self.center),
                      self.radius * dio_mat4_max_scale(matrix)};
}

/* The smallest sphere around both. */
DioBound dio_bound_union(DioBound a, DioBound b);
