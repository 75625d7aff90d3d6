/* Where a Scatter's copies stand. All that is random about one hangs on the seed and its number
 * alone, so more copies leave the earlier ones as they are. */
#include "scene/scatter/scatter.h"

#include "core/chance.h"
#include "core/parallel.h"
#include "scene/course/course.h"

#define JOB_SIZE 16384

static const DioVec3 up = {0, 0, 1};

typedef enum { DRAW_X, DRAW_Y, DRAW_CHILD, DRAW_TURN, DRAW_SCALE } Draw;

typedef struct {
    const DioScatter *scatter;
    DioCopy *copies;
    guint count;
} Layout;

static guint32 draw_bits(const DioScatter *self, Draw what, guint number)
{
    const guint64 place = (guint64) (guint32) self->seed << 32 | number;

    return (guint32) (dio_chance_mix(place + (what + 1) * DIO_CHANCE_STEP) >> 32);
}

/* Above 0 and below 1. */
static double to_share(guint32 bits)
{
    return (bits + 0.5) / 4294967296.0;
}

static double draw(const DioScatter *self, Draw what, guint number)
{
    return to_share(draw_bits(self, what, number));
}

static guint32 reverse_bits(guint32 bits)
{
    bits = (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
    bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
    return GUINT32_SWAP_LE_BE((bits & 0x0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f));
}

/* Laine and Karras's hash, in which no bit affects a lower one. */
static double scramble(guint32 reversed, guint32 seed)
{
    static const guint32 factors[] = {0x6c50b47c, 0xb82f1e52, 0xc7afe638, 0x8d22f6e6};

    reversed += seed;
    for (gsize i = 0; i < G_N_ELEMENTS(factors); i++)
        reversed ^= reversed * factors[i];
    return to_share(reverse_bits(reversed));
}

/* Sobol's points, scrambled: they look random, but leave no clumps and bare patches. */
static DioVec2 draw_point(const DioScatter *self, guint number)
{
    guint32 second = 0;

    for (guint32 bits = number, column = 1; bits; bits >>= 1, column ^= column << 1)
        second ^= bits & 1 ? column : 0;
    return (DioVec2){scramble(number, draw_bits(self, DRAW_X, 0)),
                     scramble(second, draw_bits(self, DRAW_Y, 0))};
}

/* From upright, @amount of the way to @normal. */
static DioQuat lean(DioVec3 normal, double amount)
{
    const DioVec3 axis = dio_vec3_cross(up, normal);
    const double sine = dio_vec3_length(axis);

    return amount == 0 ? DIO_QUAT_IDENTITY
                       : dio_quat_from_axis(sine > 1e-12 ? axis : dio_vec3(1, 0, 0),
                                            amount * DIO_DEGREES(atan2(sine, normal.z)));
}

static DioCopy stand(const DioScatter *self, guint number, const DioFooting *footing,
                     double heading)
{
    const double turn = heading + (draw(self, DRAW_TURN, number) - 0.5) * self->turn;
    const DioQuat q =
        dio_quat_multiply(lean(footing->normal, self->align), dio_quat_from_axis(up, turn));
    const DioVec2 range = self->scale_range;

    return (DioCopy){footing->point,
                     {(float) q.x, (float) q.y, (float) q.z, (float) q.w},
                     (float) (range.x + (range.y - range.x) * draw(self, DRAW_SCALE, number)),
                     (guint32) (draw(self, DRAW_CHILD, number) * self->group.children.length)};
}

static void strew(guint job, gpointer data)
{
    const Layout *layout = data;
    const DioScatter *self = layout->scatter;

    for (guint i = job * JOB_SIZE; i < MIN((job + 1) * JOB_SIZE, layout->count); i++) {
        const DioVec2 share = draw_point(self, i);
        const DioFooting footing =
            self->ground
                ? dio_ground_locate(self->ground, share)
                : (DioFooting){{(share.x - 0.5) * self->size.x, (share.y - 0.5) * self->size.y, 0},
                               up};

        layout->copies[i] = stand(self, i, &footing, 0);
    }
}

static DioCopy *lay_over_area(DioScatter *self, guint limit, guint *count)
{
    const double area = self->ground ? dio_ground_measure(self->ground, self->steepest)
                                     : self->size.x * self->size.y;

    if (self->ground && !(area > 0 && isfinite(area)))
        return NULL;
    self->n_wanted = self->spacing > 0 ? round(area / self->spacing / self->spacing) : self->count;
    *count = (guint) MIN(self->n_wanted, limit);

    Layout layout = {self, g_new(DioCopy, *count), *count};
    dio_parallel_for((*count + JOB_SIZE - 1) / JOB_SIZE, strew, &layout);
    return layout.copies;
}

/* How many places there are along @spline, the first of them at its start. */
static double count_stations(const DioScatter *self, const DioSpline *spline, double *step)
{
    const double length = dio_spline_get_length(spline);
    const gboolean is_open = !dio_spline_is_closed(spline);

    if (self->spacing > 0 && is_open) {
        *step = self->spacing;
        return floor(length / self->spacing + 1e-6) + 1;
    }

    /* A ring has no odd gap where it closes. */
    const double count = self->spacing > 0 ? MAX(round(length / self->spacing), 1) : self->count;
    *step = length / MAX(count - is_open, 1);
    return count;
}

/* Returns the degrees by which +Y must turn to look along the path. @side is 1 or -1. */
static double find_station(const DioScatter *self, const DioSpline *spline, double distance,
                           double side, DioFooting *out)
{
    const DioMat4 *matrix = &self->path_tie.matrix;
    DioVec3 ahead;
    const DioVec3 point =
        dio_mat4_transform_point(matrix, dio_spline_locate(spline, distance, &ahead));

    ahead = dio_mat4_transform_vector(matrix, ahead);
    const DioVec3 right = dio_vec3_normalize(dio_vec3_cross(ahead, up));
    const gboolean has_heading = dio_vec3_length(right) > 0;

    *out = (DioFooting){dio_vec3_add(point, dio_vec3_scale(right, side * self->offset)),
                        has_heading ? dio_vec3_normalize(dio_vec3_cross(right, ahead)) : up};
    return has_heading ? DIO_DEGREES(atan2(side * right.y, side * right.x)) : 0;
}

static DioCopy *lay_along_path(DioScatter *self, DioCourse *course, guint limit, guint *count)
{
    const DioSpline *spline = dio_course_get_spline(course);
    const double length = dio_spline_get_length(spline);
    const guint n_sides = self->both_sides ? 2 : 1;
    double step;

    if (!(length > 0 && isfinite(length)))
        return NULL;
    self->n_wanted = count_stations(self, spline, &step) * n_sides;
    *count = (guint) MIN(self->n_wanted, limit);

    g_autofree DioFooting *footings = g_new(DioFooting, *count);
    g_autofree double *headings = g_new(double, *count);
    DioCopy *copies = g_new(DioCopy, *count);
    for (guint i = 0; i < *count; i++) {
        const guint station = i / n_sides;
        headings[i] =
            find_station(self, spline, station * step, i % n_sides ? -1 : 1, &footings[i]);
    }
    if (self->ground)
        dio_ground_drop(self->ground, footings, *count);
    for (guint i = 0; i < *count; i++)
        copies[i] = stand(self, i, &footings[i], self->facing ? headings[i] : 0);
    return copies;
}

DioCopy *dio_scatter_lay_out(DioScatter *self, guint limit, guint *count)
{
    DioCourse *course = dio_links_target(&self->path, 0);

    *count = 0;
    return course ? lay_along_path(self, course, limit, count) : lay_over_area(self, limit, count);
}
