#include "engines/aim.h"
#include "engines/engine-fields.h"
#include "scene/course/spline.h"

typedef struct {
    DioObject object;
    gint32 loop, interpolation, front;
    gboolean closed, smooth;
    GBytes *points;
    double duration, start, time;
    DioVec3 value;
    DioRotation rotation;
    DioSpline *spline; /* cache */
} DioFollowPath;

static void evaluate(DioObject *object)
{
    DioFollowPath *self = (DioFollowPath *) object;
    const double passed =
        dio_ease(self->interpolation,
                 dio_loop_progress(self->loop, self->time, self->start, self->duration));
    DioVec3 direction;

    if (!self->spline)
        self->spline = dio_spline_new(self->points, self->closed, self->smooth);
    self->value =
        dio_spline_locate(self->spline, passed * dio_spline_get_length(self->spline), &direction);
    self->rotation = dio_aim(self->front, direction, dio_vec3(0, 0, 1));
}

static double get_end(DioObject *object)
{
    const DioFollowPath *self = (DioFollowPath *) object;
    return dio_loop_end(self->loop, self->start, self->duration);
}

static void drop_spline(DioObject *object)
{
    g_clear_pointer(&((DioFollowPath *) object)->spline, dio_spline_free);
}

static void changed(DioObject *object, const DioField *field)
{
    if (field->kind == DIO_KIND_BOOL || field->flags & DIO_FIELD_MULTI)
        drop_spline(object);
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
    .finalize = drop_spline,
    .changed = changed,
    .evaluate = evaluate,
};
