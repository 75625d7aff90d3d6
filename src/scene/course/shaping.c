#include "scene/course/shaping.h"

/* A handle is sized for a stretch at most this many times as long as the one across its point, or a
 * long straight would swing wide before a tight bend. */
#define MAX_RATIO 2
/* Radians. Below this, points count more and more as lying in a line. */
#define GENTLE_BEND 0.2

/* The handle along the unit @way, on the stretch @chord. It keeps within the heights of its ends.
 */
static DioVec3 size_handle(DioVec3 way, DioVec3 chord, double other_length)
{
    const double cosine = dio_vec3_dot(way, dio_vec3_normalize(chord));
    /* The length that makes an arc of a circle. */
    double length = fmin(dio_vec3_length(chord), MAX_RATIO * other_length) / (1.5 * (1 + cosine));

    if (cosine < 0)
        return dio_vec3(0, 0, 0);
    if (way.z != 0)
        length = fmin(length, fabs(chord.z / way.z));
    return dio_vec3_scale(way, length);
}

/* Of the map's direction between two stretches, up to GENTLE_BEND; that for a free end. */
static double measure_bend(const DioVec3 *before, const DioVec3 *after)
{
    if (!before || !after)
        return GENTLE_BEND;

    const DioVec3 in = dio_vec3_sub(before[3], before[0]), out = dio_vec3_sub(after[3], after[0]);
    const double bend = atan2(in.x * out.y - in.y * out.x, in.x * out.x + in.y * out.y);

    return CLAMP(fabs(bend), GENTLE_BEND / 1000, GENTLE_BEND);
}

/* Of the point between the middle two of four stretches, whose outer ones may be NULL. A side that
 * runs straight on has the say, as in Akima's spline, so that a straight leg does not weave. */
static void place_automatically(const DioVec3 *earlier, DioVec3 *before, DioVec3 *after,
                                const DioVec3 *later)
{
    const DioVec3 in = dio_vec3_sub(before[3], before[0]), out = dio_vec3_sub(after[3], after[0]);
    DioVec3 way =
        dio_vec3_add(dio_vec3_scale(dio_vec3_normalize(in), measure_bend(after, later)),
                     dio_vec3_scale(dio_vec3_normalize(out), measure_bend(earlier, before)));

    /* So that a take-off does not dig into the runway first. */
    if (in.z * out.z <= 0)
        way.z = 0;
    way = dio_vec3_length(way) > 1e-9 ? dio_vec3_normalize(way) : dio_vec3(0, 0, 0);
    before[2] = dio_vec3_sub(before[3], size_handle(way, in, dio_vec3_length(out)));
    after[1] = dio_vec3_add(after[0], size_handle(way, out, dio_vec3_length(in)));
}

static DioVec3 get_tangent(GBytes *bytes, gsize index)
{
    gsize length;
    const DioVec3 *tangents = dio_bytes_elements(bytes, sizeof *tangents, &length);

    return index < length ? tangents[index] : dio_vec3(0, 0, 0);
}

static DioVec3 get_middle(DioVec3 a, DioVec3 b)
{
    return dio_vec3_scale(dio_vec3_add(a, b), 0.5);
}

void dio_shape_stretches(DioVec3 *controls, gsize n_stretches, gboolean closed, GBytes *tangents)
{
    if (n_stretches == 0)
        return;

    DioVec3 *last = controls + 3 * (n_stretches - 1);
    for (gsize i = !closed; i < n_stretches; i++) {
        DioVec3 *after = controls + 3 * i, *before = i > 0 ? after - 3 : last;
        const DioVec3 tangent = get_tangent(tangents, i);

        if (dio_vec3_length(tangent) > 0) {
            before[2] = dio_vec3_sub(before[3], tangent);
            after[1] = dio_vec3_add(after[0], tangent);
        } else {
            place_automatically(before > controls ? before - 3
                                : closed          ? last
                                                  : NULL,
                                before, after,
                                after < last ? after + 3
                                : closed     ? controls
                                             : NULL);
        }
    }
    if (closed)
        return;

    /* A free end does not bend. */
    const DioVec3 first = get_tangent(tangents, 0), final = get_tangent(tangents, n_stretches);
    if (dio_vec3_length(final) > 0)
        last[2] = dio_vec3_sub(last[3], final);
    controls[1] = dio_vec3_length(first) > 0 ? dio_vec3_add(controls[0], first)
                                             : get_middle(controls[0], controls[2]);
    if (dio_vec3_length(final) == 0)
        last[2] = get_middle(last[1], last[3]);
}
