#include "engines/blend.h"

#include <glib/gi18n-lib.h>
#include <string.h>

const DioChoice dio_easing_choices[] = {
    {"default", N_("Default")},
    {"step", N_("Step")},
    {"linear", N_("Linear")},
    {"cubic", N_("Cubic")},
    {"eased", N_("Ease In and Out")},
    {"ease-in", N_("Ease In")},
    {"ease-out", N_("Ease Out")},
    {"overshoot", N_("Overshoot")},
    {"bounce", N_("Bounce")},
    {"elastic", N_("Elastic")},
    {0},
};

const DioChoice dio_loop_choices[] = {
    {"once", N_("Once")},
    {"loop", N_("Loop")},
    {"swing", N_("Swing")},
    {0},
};

/* A fall, then three hops that each last half as long as the one before. */
static double bounce(double t)
{
    double at = t * 2.75, half = 1, top = 0;
    while (at > top + half && half > 0.125) {
        top += 1.5 * half;
        half /= 2;
    }
    return 1 - half * half + (at - top) * (at - top);
}

double dio_ease(DioInterpolation how, double t)
{
    if (how == DIO_INTERPOLATION_LINEAR || t <= 0 || t >= 1)
        return t;

    const double left = 1 - t;
    switch (how) {
    case DIO_INTERPOLATION_STEP:
        return 0;
    case DIO_INTERPOLATION_EASE_IN:
        return t * t;
    case DIO_INTERPOLATION_EASE_OUT:
        return 1 - left * left;
    case DIO_INTERPOLATION_OVERSHOOT:
        return 1 + left * left * (1.7 - 2.7 * left);
    case DIO_INTERPOLATION_BOUNCE:
        return bounce(t);
    case DIO_INTERPOLATION_ELASTIC:
        return 1 - pow(left, 4) * cos(t * 7 * G_PI);
    default:
        return t * t * (3 - 2 * t);
    }
}

double dio_loop_progress(DioLoop loop, double time, double start, double duration)
{
    if (!(duration > 0))
        return time >= start;
    const double passed = dio_loop_fold(loop, dio_time_since(time, start), 0, duration) / duration;
    return passed > 0 ? MIN(passed, 1) : 0;
}

gboolean dio_kind_blends(DioKind kind)
{
    return kind != DIO_KIND_BOOL && !dio_kind_is_text(kind);
}

static void blend_numbers(const double *a, const double *b, guint n, double t, double *out)
{
    for (guint i = 0; i < n; i++)
        out[i] = a[i] + (b[i] - a[i]) * t;
}

static void blend_rotations(const DioRotation *a, const DioRotation *b, double t, DioRotation *out)
{
    if (dio_rotation_is_angles(*a) && dio_rotation_is_angles(*b))
        *out = dio_rotation_from_angles(
            dio_vec3(a->x + (b->x - a->x) * t, a->y + (b->y - a->y) * t, a->z + (b->z - a->z) * t));
    else
        *out = dio_rotation_from_quat(
            dio_quat_slerp(dio_rotation_to_quat(*a), dio_rotation_to_quat(*b), t));
}

/* Turning keeps its size, which blending entry by entry would not; only shear blends that way. */
static void blend_matrices(const DioMat4 *a, const DioMat4 *b, double t, DioMat4 *out)
{
    const DioMat4 *ends[] = {a, b};
    DioVec3 translations[2], scales[2];
    DioQuat rotations[2];
    DioMat4 plain[2], result;

    for (int i = 0; i < 2; i++) {
        dio_mat4_decompose(ends[i], &translations[i], &rotations[i], &scales[i]);
        dio_mat4_compose(translations[i], rotations[i], scales[i], &plain[i]);
    }
    dio_mat4_compose(
        dio_vec3_add(dio_vec3_scale(translations[0], 1 - t), dio_vec3_scale(translations[1], t)),
        dio_quat_slerp(rotations[0], rotations[1], t),
        dio_vec3_add(dio_vec3_scale(scales[0], 1 - t), dio_vec3_scale(scales[1], t)), &result);
    for (int i = 0; i < 16; i++)
        result.m[i] += (a->m[i] - plain[0].m[i]) * (1 - t) + (b->m[i] - plain[1].m[i]) * t;
    *out = result;
}

static void copy_element(DioKind kind, gconstpointer from, gpointer out)
{
    if (!dio_kind_is_text(kind)) {
        memmove(out, from, dio_kind_size(kind));
    } else if (g_strcmp0(*(char **) out, *(char *const *) from) != 0) {
        g_free(*(char **) out);
        *(char **) out = g_strdup(*(char *const *) from);
    }
}

void dio_blend(DioKind kind, gconstpointer a, gconstpointer b, double t, gpointer out)
{
    if (t == 0 || t == 1 || !dio_kind_blends(kind)) {
        copy_element(kind, t < 1 ? a : b, out);
    } else if (kind == DIO_KIND_VEC3) {
        blend_numbers(a, b, 3, t, out);
    } else if (kind == DIO_KIND_ROTATION) {
        blend_rotations(a, b, t, out);
    } else if (kind == DIO_KIND_MATRIX) {
        blend_matrices(a, b, t, out);
    } else if (kind == DIO_KIND_INT) {
        const double from = *(const gint32 *) a, to = *(const gint32 *) b;
        *(gint32 *) out =
            (gint32) fmin(fmax(round(from + (to - from) * t), G_MININT32), G_MAXINT32);
    } else {
        blend_numbers(a, b, dio_kind_components(kind), t, out);
    }
}

void dio_value_set_numbers(DioValue *self, const double *numbers, guint n_numbers)
{
    static const DioKind kinds[] = {DIO_KIND_DOUBLE, DIO_KIND_VEC2, DIO_KIND_VEC3, DIO_KIND_VEC4};
    const DioKind kind = self->kind;
    const gboolean text = dio_kind_is_text(kind);
    DioValue result;

    dio_value_init(&result, text ? kinds[MIN(n_numbers, 4) - 1] : kind, FALSE);
    for (guint i = 0; i < dio_kind_components(result.kind); i++) {
        const gboolean spread = n_numbers == 1 && !(kind == DIO_KIND_COLOR && i == 3) &&
                                !(kind == DIO_KIND_MATRIX && (i % 5 != 0 || i == 15));
        if (spread || i < n_numbers) {
            const double number = numbers[spread ? 0 : i];
            dio_value_set_component(&result, i, isfinite(number) ? number : 0);
        }
    }

    dio_value_clear(self);
    if (text)
        dio_value_convert(&result, kind, self);
    else
        *self = result;
}
