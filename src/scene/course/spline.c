#include "scene/course/spline.h"

#include "scene/course/shaping.h"

typedef enum { STRAIGHT, CATMULL_ROM, SHAPED } Form;

struct DioSpline {
    Form form;
    gboolean closed;
    gsize n_stretches;
    guint pieces;      /* that each stretch is measured in */
    DioVec3 *controls; /* three for each stretch, and the last point */
    double *distances; /* from the start to the end of each piece, after a 0 */
};

#define PIECES 32
/* Among more points than this, each stretch is short, and has fewer pieces. */
#define MANY_STRETCHES 4096
#define MAX_REFINEMENTS 12

static DioVec3 mix(DioVec3 a, DioVec3 b, double t)
{
    return dio_vec3_add(a, dio_vec3_scale(dio_vec3_sub(b, a), t));
}

static DioVec3 get_velocity(const DioVec3 *c, double t)
{
    const DioVec3 middle = dio_vec3_sub(c[2], c[1]);

    return dio_vec3_scale(
        mix(mix(dio_vec3_sub(c[1], c[0]), middle, t), mix(middle, dio_vec3_sub(c[3], c[2]), t), t),
        3);
}

const DioVec3 *dio_spline_get_stretch(const DioSpline *self, gsize index)
{
    return self->controls + 3 * index;
}

DioVec3 dio_spline_sample(const DioSpline *self, gsize index, double t)
{
    const DioVec3 *c = dio_spline_get_stretch(self, index);

    if (self->form == STRAIGHT)
        return mix(c[0], c[3], t);

    const DioVec3 middle = mix(c[1], c[2], t);
    return mix(mix(mix(c[0], c[1], t), middle, t), mix(middle, mix(c[2], c[3], t), t), t);
}

/* Only a shaped curve is integrated: saved motion along the others goes by their chords. */
static double measure_piece(const DioSpline *self, gsize index, double from, double to)
{
    const DioVec3 *c = dio_spline_get_stretch(self, index);
    const double middle = (from + to) / 2, half = (to - from) / 2, node = half * sqrt(0.6);

    if (self->form != SHAPED)
        return dio_vec3_distance(dio_spline_sample(self, index, from),
                                 dio_spline_sample(self, index, to));
    return (5 * dio_vec3_length(get_velocity(c, middle - node)) +
            8 * dio_vec3_length(get_velocity(c, middle)) +
            5 * dio_vec3_length(get_velocity(c, middle + node))) *
           half / 9;
}

static DioSpline *measure(DioSpline *self)
{
    const double step = 1.0 / self->pieces;

    self->distances = g_new0(double, self->n_stretches * self->pieces + 1);
    for (gsize i = 0; i < self->n_stretches * self->pieces; i++) {
        const double from = (double) (i % self->pieces) * step;
        self->distances[i + 1] =
            self->distances[i] + measure_piece(self, i / self->pieces, from, from + step);
    }
    return self;
}

/* With its points in place, and each stretch straight. */
static DioSpline *start(GBytes *bytes, gboolean closed, Form form)
{
    DioSpline *self = g_new(DioSpline, 1);
    gsize n;
    const DioVec3 *points = dio_bytes_elements(bytes, sizeof *points, &n);
    const gsize count = n > 0 ? MAX(n - !closed, 1) : 0;
    const guint pieces = form == SHAPED && count > MANY_STRETCHES ? 4 : PIECES;

    *self = (DioSpline){form, closed, count, form == STRAIGHT ? 1 : pieces,
                        g_new0(DioVec3, 3 * count + 1)};
    for (gsize i = 0; i < count; i++) {
        DioVec3 *c = self->controls + 3 * i;

        c[0] = points[i];
        c[3] = points[(i + 1) % n];
        c[1] = mix(c[0], c[3], 1 / 3.0);
        c[2] = mix(c[0], c[3], 2 / 3.0);
    }
    return self;
}

DioSpline *dio_spline_new(GBytes *points, gboolean closed, gboolean smooth)
{
    DioSpline *self = start(points, closed, smooth ? CATMULL_ROM : STRAIGHT);
    const gsize n = self->n_stretches;

    for (gsize i = 0; smooth && i < n; i++) {
        DioVec3 *c = self->controls + 3 * i;
        const DioVec3 before = i > 0 || closed ? self->controls[3 * ((i + n - 1) % n)] : c[0];
        const DioVec3 after = i + 1 < n || closed ? self->controls[3 * ((i + 1) % n) + 3] : c[3];

        c[1] = dio_vec3_add(c[0], dio_vec3_scale(dio_vec3_sub(c[3], before), 1 / 6.0));
        c[2] = dio_vec3_sub(c[3], dio_vec3_scale(dio_vec3_sub(after, c[0]), 1 / 6.0));
    }
    return measure(self);
}

DioSpline *dio_spline_new_shaped(GBytes *points, GBytes *tangents, gboolean closed)
{
    DioSpline *self = start(points, closed, SHAPED);

    dio_shape_stretches(self->controls, self->n_stretches, closed, tangents);
    return measure(self);
}

DioSpline *dio_spline_new_transformed(const DioSpline *model, const DioMat4 *matrix)
{
    DioSpline *self = g_memdup2(model, sizeof *model);

    self->controls = g_new(DioVec3, 3 * self->n_stretches + 1);
    for (gsize i = 0; i <= 3 * self->n_stretches; i++)
        self->controls[i] = dio_mat4_transform_point(matrix, model->controls[i]);
    return measure(self);
}

void dio_spline_free(DioSpline *self)
{
    g_free(self->controls);
    g_free(self->distances);
    g_free(self);
}

double dio_spline_get_length(const DioSpline *self)
{
    return self->distances[self->n_stretches * self->pieces];
}

gboolean dio_spline_is_closed(const DioSpline *self)
{
    return self->closed;
}

gsize dio_spline_count_stretches(const DioSpline *self)
{
    return self->n_stretches;
}

/* Moves @t to where the piece that starts at @from is @wanted long: Newton's method, kept within
 * the piece by bisection. */
static double refine(const DioSpline *self, gsize index, double from, double t, double wanted)
{
    double low = from, high = from + 1.0 / self->pieces;

    for (guint i = 0; i < MAX_REFINEMENTS; i++) {
        const double excess = measure_piece(self, index, from, t) - wanted;
        if (fabs(excess) <= 1e-9 * wanted)
            break;

        const double speed = dio_vec3_length(get_velocity(dio_spline_get_stretch(self, index), t));
        *(excess > 0 ? &high : &low) = t;
        t -= speed > 0 ? excess / speed : 0;
        if (!(t > low && t < high))
            t = (low + high) / 2;
    }
    return t;
}

DioVec3 dio_spline_locate(const DioSpline *self, double distance, DioVec3 *direction)
{
    *direction = dio_vec3(0, 0, 0);
    if (self->n_stretches == 0)
        return *direction;

    const double *distances = self->distances;
    gsize low = 0, high = self->n_stretches * self->pieces;

    distance = CLAMP(distance, 0, distances[high]);
    while (high - low > 1) {
        const gsize middle = low + (high - low) / 2;
        *(distances[middle] <= distance ? &low : &high) = middle;
    }

    const gsize index = low / self->pieces;
    const DioVec3 *c = dio_spline_get_stretch(self, index);
    const double length = distances[high] - distances[low], into = distance - distances[low];
    const double from = (double) (low % self->pieces) / self->pieces;
    double t = from + (length > 0 ? into / length / self->pieces : 0);

    if (self->form == SHAPED)
        t = refine(self, index, from, t, into);
    /* At a point with no handle, the curve has no velocity. */
    *direction = get_velocity(c, self->form == SHAPED ? CLAMP(t, 1e-9, 1 - 1e-9) : t);
    return dio_spline_sample(self, index, t);
}
