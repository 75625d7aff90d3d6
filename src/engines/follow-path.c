#include "engines/aim.h"
#include "engines/engine-fields.h"

typedef struct {
    DioObject object;
    gint32 loop, interpolation, front;
    gboolean closed, smooth;
    GBytes *points;
    double duration, start, time;
    DioVec3 value;
    DioRotation rotation;
    GArray *distances; /* cache: from the start to the end of each piece, after a 0 */
} DioFollowPath;

/* Straight pieces that stand in for each curved stretch when measuring it. */
#define PIECES 32

static guint get_pieces(const DioFollowPath *self)
{
    return self->smooth ? PIECES : 1;
}

/* The position and direction at @t of the stretch after point @index, on a Catmull-Rom spline. */
static DioVec3 locate(const DioFollowPath *self, gsize index, double t, DioVec3 *direction)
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

static GArray *measure(const DioFollowPath *self, gsize n_stretches)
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

static void evaluate(DioObject *object)
{
    DioFollowPath *self = (DioFollowPath *) object;
    DioVec3 direction = {0, 0, 0};
    gsize n_points;

    dio_bytes_elements(self->points, sizeof(DioVec3), &n_points);
    self->value = direction;
    if (n_points > 0) {
        if (!self->distances)
            self->distances = measure(self, MAX(n_points - !self->closed, 1));

        const double *distances = &g_array_index(self->distances, double, 0);
        guint low = 0, high = self->distances->len - 1;
        const double passed =
            dio_ease(self->interpolation,
                     dio_loop_progress(self->loop, self->time, self->start, self->duration));
        const double distance = CLAMP(passed, 0, 1) * distances[high];
        while (high - low > 1) {
            const guint middle = low + (high - low) / 2;
            *(distances[middle] <= distance ? &low : &high) = middle;
        }

        const guint pieces = get_pieces(self);
        const double length = distances[high] - distances[low];
        const double into = length > 0 ? (distance - distances[low]) / length : 0;
        self->value = locate(self, low / pieces, (low % pieces + into) / pieces, &direction);
    }
    self->rotation = dio_aim(self->front, direction, dio_vec3(0, 0, 1));
}

static double get_end(DioObject *object)
{
    const DioFollowPath *self = (DioFollowPath *) object;
    return dio_loop_end(self->loop, self->start, self->duration);
}

static void drop_distances(DioObject *object)
{
    g_clear_pointer(&((DioFollowPath *) object)->distances, g_array_unref);
}

static void changed(DioObject *object, const DioField *field)
{
    if (field->kind == DIO_KIND_BOOL || field->flags & DIO_FIELD_MULTI)
        drop_distances(object);
}

static const DioField fields[] = {
    {DIO_FIELD("points", VEC3, DioFollowPath, points), .label = N_("Points"),
     .tooltip = N_("The places to pass through; a mesh’s positions can drive them"),
     .unit = DIO_UNIT_METRES, .flags = DIO_FIELD_MULTI},
    {DIO_FIELD("closed", BOOL, DioFollowPath, closed), .label = N_("Closed"),
     .tooltip = N_("Whether the path returns to its first point"), .initial = {TRUE}},
    {DIO_FIELD("smooth", BOOL, DioFollowPath, smooth), .label = N_("Smooth"),
     .tooltip = N_("Whether it curves through the points"), .initial = {TRUE}},
    {DIO_FIELD("duration", DOUBLE, DioFollowPath, duration), .label = N_("Duration"),
     .tooltip = N_("How long the whole path takes"), .unit = DIO_UNIT_SECONDS, .initial = {4},
     .hard = {0, G_MAXDOUBLE}, .soft = {0, 20}},
    {DIO_FIELD_INTERPOLATION(DioFollowPath)},
    {DIO_FIELD_LOOP(DioFollowPath), .initial = {DIO_LOOP_LOOP}},
    {DIO_FIELD("front", ENUM, DioFollowPath, front), .label = N_("Front"),
     .tooltip = N_("The axis that the rotation points along the path"),
     .choices = dio_front_choices},
    {DIO_FIELD_START(DioFollowPath)},
    {DIO_FIELD_CLOCK(DioFollowPath)},
    {DIO_FIELD_RESULT(VEC3, DioFollowPath)},
    {DIO_FIELD("rotation", ROTATION, DioFollowPath, rotation), .label = N_("Rotation"),
     .tooltip = N_("Faces along the path, with Z up"), .flags = DIO_FIELD_OUTPUT},
    {0},
};

const DioType dio_follow_path_type = {
    DIO_TYPE("FollowPath", DioFollowPath, &dio_engine_type),
    .label = N_("Follow Path"),
    .description = N_("Travels through a list of points at an even speed"),
    .icon = "dio-follow-path-symbolic",
    .fields = fields,
    .klass = &(const DioEngineClass){get_end},
    .finalize = drop_distances,
    .changed = changed,
    .evaluate = evaluate,
};
