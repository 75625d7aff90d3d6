#include "scene/course/spline.h"

struct DioSpline {
    GBytes *points;
    gboolean closed, smooth;
    GArray *distances; /* from the start to the end of each piece, after a 0; NULL without points */
};

/* Straight pieces that stand in for each curved stretch when measuring it. */
#define PIECES 32

static guint get_pieces(const DioSpline *self)
{
    return self->smooth ? PIECES : 1;
}

/* The position and direction at @t of the stretch after point @index, on a Catmull-Rom spline. */
static DioVec3 locate(const DioSpline *self, gsize index, double t, DioVec3 *direction)
{
    gsize n;
    const DioVec3 *points = dio_bytes_elements(self->points, sizeof(DioVec3), &n);
    DioVec3 p[4], position = {0, 0, 0};
    for (gsize i = 0; i < 4; i++)
        p[i] = points[self->closed ? (index + n + i - 1) % n : MIN(MAX(index + i, 1), n) - 1];

    if (!self->smooth) {
        *direction = dio_vec3_sub(p[2], p[1]);
        return dio_vec3_add(p[1], dio_vec3_scale(*direction, t));
    }

    const double weights[] = {((2 - t) * t - 1) * t, (3 * t - 5) * t * t + 2,
                              ((4 - 3 * t) * t + 1) * t, (t - 1) * t * t};
    const double slopes[] = {(4 - 3 * t) * t - 1, (9 * t - 10) * t, (8 - 9 * t) * t + 1,
                             (3 * t - 2) * t};
    *direction = position;
    for (gsize i = 0; i < 4; i++) {
        position = dio_vec3_add(position, dio_vec3_scale(p[i], weights[i] / 2));
        *direction = dio_vec3_add(*direction, dio_vec3_scale(p[i], slopes[i]));
    }
    return position;
}

static GArray *measure(const DioSpline *self, gsize n_stretches)
{
    GArray *distances = g_array_new(FALSE, FALSE, sizeof(double));
    DioVec3 direction, last = locate(self, 0, 0, &direction);
    double distance = 0;

    g_array_append_val(distances, distance);
    for (gsize i = 0; i < n_stretches; i++) {
        for (guint piece = 1; piece <= get_pieces(self); piece++) {
            const DioVec3 next = locate(self, i, (double) piece / get_pieces(self), &direction);
            distance += dio_vec3_distance(last, next);
            g_array_append_val(distances, distance);
            last = next;
        }
    }
    return distances;
}

DioSpline *dio_spline_new(GBytes *points, gboolean closed, gboolean smooth)
{
    DioSpline *self = g_new(DioSpline, 1);
    gsize n_points;

    *self = (DioSpline){points ? g_bytes_ref(points) : NULL, closed, smooth};
    dio_bytes_elements(points, sizeof(DioVec3), &n_points);
    if (n_points > 0)
        self->distances = measure(self, MAX(n_points - !closed, 1));
    return self;
}

void dio_spline_free(DioSpline *self)
{
    g_clear_pointer(&self->points, g_bytes_unref);
    g_clear_pointer(&self->distances, g_array_unref);
    g_free(self);
}

double dio_spline_get_length(const DioSpline *self)
{
    return self->distances ? g_array_index(self->distances, double, self->distances->len - 1) : 0;
}

gboolean dio_spline_is_closed(const DioSpline *self)
{
    return self->closed;
}

DioVec3 dio_spline_locate(const DioSpline *self, double distance, DioVec3 *direction)
{
    *direction = dio_vec3(0, 0, 0);
    if (!self->distances)
        return *direction;

    const double *distances = &g_array_index(self->distances, double, 0);
    guint low = 0, high = self->distances->len - 1;

    distance = CLAMP(distance, 0, distances[high]);
    while (high - low > 1) {
        const guint middle = low + (high - low) / 2;
        *(distances[middle] <= distance ? &low : &high) = middle;
    }

    const guint pieces = get_pieces(self);
    const double length = distances[high] - distances[low];
    const double into = length > 0 ? (distance - distances[low]) / length : 0;
    return locate(self, low / pieces, (low % pieces + into) / pieces, direction);
}
