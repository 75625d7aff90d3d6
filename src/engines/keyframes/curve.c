/* The part of engines/keyframes.h that follows tangents. */
#include "engines/keyframes/private.h"

#include <string.h>

guint dio_keyframes_tangent_size(const DioKeyframes *self)
{
    const DioKind kind = self->values.kind;
    if (!dio_kind_blends(kind) || kind == DIO_KIND_MATRIX)
        return 0;
    return kind == DIO_KIND_ROTATION ? 4 : dio_kind_components(kind);
}

static const double *find_tangent(DioKeyframes *self, guint index, gboolean leaving)
{
    const gsize size = dio_keyframes_tangent_size(self);
    gsize n_slopes, n_marks;
    const double *slopes = dio_keyframes_get_array(
        self, leaving ? DIO_KEYFRAMES_OUT_TANGENTS : DIO_KEYFRAMES_IN_TANGENTS, &n_slopes);
    const gboolean *marks = dio_keyframes_get_array(self, DIO_KEYFRAMES_AUTO_TANGENTS, &n_marks);

    if (size == 0 || (index + 1) * size > n_slopes || (index < n_marks && marks[index]))
        return NULL;
    return slopes + index * size;
}

gboolean dio_keyframes_has_auto_tangents(DioKeyframes *self, guint index)
{
    return !find_tangent(self, index, TRUE) && !find_tangent(self, index, FALSE);
}

/* The numbers that a curve runs through. A rotation takes the form of the one at key @like. */
static void get_point(const DioKeyframes *self, guint index, guint like, gboolean short_way,
                      double *point)
{
    gconstpointer element = dio_keyframes_get_element(self, index);

    if (self->values.kind == DIO_KIND_INT) {
        point[0] = *(const gint32 *) element;
    } else if (self->values.kind != DIO_KIND_ROTATION) {
        memcpy(point, element, dio_kind_size(self->values.kind));
    } else if (dio_rotation_is_angles(
                   *(const DioRotation *) dio_keyframes_get_element(self, like))) {
        const DioVec3 angles = dio_rotation_to_angles(*(const DioRotation *) element);
        memcpy(point, &(DioVec4){angles.x, angles.y, angles.z, 0}, sizeof(DioVec4));
    } else {
        const DioQuat q = dio_rotation_to_quat(*(const DioRotation *) element);
        const DioQuat r =
            dio_rotation_to_quat(*(const DioRotation *) dio_keyframes_get_element(self, like));
        const double s = short_way && dio_quat_dot(q, r) < 0 ? -1 : 1;
        memcpy(point, &(DioQuat){s * q.x, s * q.y, s * q.z, s * q.w}, sizeof(DioQuat));
    }
}

/* Level at the ends, at jumps and at turning points; elsewhere limited so as not to overshoot. */
static void get_auto_tangent(DioKeyframes *self, guint index, guint like, double *slopes)
{
    const double *times = self->key_times;
    guint previous = index - 1, next = index + 1;
    const guint last = self->n_keys - 1;
    double before[DIO_MAX_TANGENT_SIZE], here[DIO_MAX_TANGENT_SIZE], after[DIO_MAX_TANGENT_SIZE];

    /* A loop that closes runs smoothly through its seam. */
    const gboolean seam =
        (index == 0 || index == last) && self->loop == DIO_LOOP_LOOP && last > 1 &&
        !memcmp(dio_keyframes_get_element(self, 0), dio_keyframes_get_element(self, last),
                dio_kind_size(self->values.kind));
    if (seam) {
        previous = last - 1;
        next = 1;
    } else if (index == 0 || index == last) {
        return;
    }

    const double back = times[previous + 1] - times[previous], on = times[next] - times[next - 1];
    if (!(back > 0 && on > 0))
        return;

    get_point(self, previous, like, TRUE, before);
    get_point(self, index, like, TRUE, here);
    get_point(self, next, like, TRUE, after);
    for (guint i = 0; i < dio_keyframes_tangent_size(self); i++) {
        const double in = (here[i] - before[i]) / back, out = (after[i] - here[i]) / on;
        const double through = (after[i] - before[i]) / (back + on);
        if (in * out > 0)
            slopes[i] = copysign(fmin(fabs(through), 3 * fmin(fabs(in), fabs(out))), through);
    }
}

static void get_tangent(DioKeyframes *self, guint index, guint like, gboolean leaving,
                        double *slopes)
{
    const double *given = find_tangent(self, index, leaving);
    const gsize size = dio_keyframes_tangent_size(self);

    memset(slopes, 0, DIO_MAX_TANGENT_SIZE * sizeof(double));
    if (given)
        memcpy(slopes, given, size * sizeof(double));
    else if (size > 0 && index < dio_keyframes_count(self))
        get_auto_tangent(self, index, like, slopes);
}

void dio_keyframes_get_tangent(DioKeyframes *self, guint index, gboolean leaving,
                               double slopes[DIO_MAX_TANGENT_SIZE])
{
    get_tangent(self, index, index, leaving, slopes);
}

void dio_keyframes_sample_cubic(DioKeyframes *self, guint index, double t, DioValue *out)
{
    const double span = self->key_times[index + 1] - self->key_times[index];
    const double arrived = t * t * (3 - 2 * t), left = 1 - t;
    double from[DIO_MAX_TANGENT_SIZE], to[DIO_MAX_TANGENT_SIZE], point[DIO_MAX_TANGENT_SIZE] = {0};
    double leaving[DIO_MAX_TANGENT_SIZE], reaching[DIO_MAX_TANGENT_SIZE];

    /* Given tangents belong to the quaternions as they stand, whichever way that is. */
    get_point(self, index, index, FALSE, from);
    get_point(self, index + 1, index, !find_tangent(self, index + 1, FALSE), to);
    get_tangent(self, index, index, TRUE, leaving);
    get_tangent(self, index + 1, index, FALSE, reaching);
    for (guint i = 0; i < dio_keyframes_tangent_size(self); i++)
        point[i] = from[i] + (to[i] - from[i]) * arrived +
                   span * t * left * (leaving[i] * left - reaching[i] * t);

    if (out->kind == DIO_KIND_INT)
        dio_value_set_component(out, 0, point[0]);
    else if (out->kind != DIO_KIND_ROTATION)
        memcpy(out->numbers, point, dio_kind_size(out->kind));
    else if (dio_rotation_is_angles(*(const DioRotation *) dio_keyframes_get_element(self, index)))
        out->rotation = dio_rotation_from_angles(dio_vec3(point[0], point[1], point[2]));
    else
        out->rotation = dio_rotation_from_quat(
            dio_quat_normalize((DioQuat){point[0], point[1], point[2], point[3]}));
}
