#include "core/graph.h"
#include "core/probe.h"
#include "core/problems.h"
#include "engines/aim.h"
#include "engines/engine-fields.h"
#include "engines/route.h"

#define GRAVITY 9.81
/* It leans by the turn within this many seconds on either side, and within this part of the path.
 */
#define BANK_SECONDS 0.75
#define BANK_PART (1 / 16.0)

typedef struct {
    DioObject object;
    gint32 loop, interpolation, front;
    gboolean closed, smooth;
    DioLinks path;
    GBytes *points;
    double duration, speed, bank, bank_limit, start, time;
    DioVec3 value;
    DioRotation rotation;
    DioSpline *spline; /* cache, of its own points */
    DioRoute route;    /* cache */
    gboolean is_busy;
} DioFollowPath;

static DioCourse *get_course(const DioFollowPath *self)
{
    return dio_links_target(&self->path, 0);
}

/* The first node that it moves, or NULL. */
static DioNode *find_follower(const DioFollowPath *self)
{
    DioNode *found = NULL;

    for (const DioWire *wire = dio_object_get_wires_out(self); wire; wire = wire->next_out)
        if (wire->source.field->flags & DIO_FIELD_OUTPUT &&
            dio_object_is_a(wire->target.object, &dio_node_type) &&
            (!found || g_strcmp0(wire->target.object->id, found->object.id) < 0))
            found = DIO_NODE(wire->target.object);
    return found;
}

static void list_read(DioObject *object, GArray *ports)
{
    const DioFollowPath *self = (DioFollowPath *) object;

    if (get_course(self))
        dio_route_list_ports(get_course(self), find_follower(self), ports);
}

/* No wire has a probe or a replay compute these, so a probe of its own does as it ends. */
static void catch_up(DioFollowPath *self)
{
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(DioPort));

    list_read(&self->object, ports);
    if (ports->len > 0) {
        g_autoptr(DioProbe) probe = dio_probe_new(&g_array_index(ports, DioPort, 0), ports->len);
        dio_probe_seek(probe, self->object.graph->time - 1e-6);
    }
}

static const DioSpline *get_spline(DioFollowPath *self)
{
    if (get_course(self)) {
        if (dio_route_update(&self->route, get_course(self), find_follower(self)) && !self->is_busy)
            dio_object_invalidate(self);
        return self->route.spline;
    }
    if (!self->spline)
        self->spline = dio_spline_new(self->points, self->closed, self->smooth);
    return self->spline;
}

static double get_duration(const DioFollowPath *self, const DioSpline *spline)
{
    return self->speed > 0 ? dio_spline_get_length(spline) / self->speed : self->duration;
}

/* Beyond its ends, a path goes round again or straight on. */
static DioVec3 locate_anywhere(const DioSpline *spline, double distance)
{
    const double length = dio_spline_get_length(spline);
    DioVec3 direction;

    if (dio_spline_is_closed(spline))
        distance -= length * floor(distance / length);

    const DioVec3 place = dio_spline_locate(spline, distance, &direction);
    return dio_vec3_add(place, dio_vec3_scale(dio_vec3_normalize(direction),
                                              distance - CLAMP(distance, 0, length)));
}

/* In radians towards @left: the angle at which an aircraft flies the turn without slipping. */
static double find_bank(const DioFollowPath *self, const DioSpline *spline, double progress,
                        DioVec3 left)
{
    const double length = dio_spline_get_length(spline), duration = get_duration(self, spline);
    const double early = fmax(progress - 1e-4, 0), late = fmin(progress + 1e-4, 1);
    const double limit = DIO_RADIANS(self->bank_limit);

    if (!(length > 0 && duration > 0 && limit > 0))
        return 0;

    const double at = length * dio_ease(self->interpolation, progress);
    const double speed =
        (dio_ease(self->interpolation, late) - dio_ease(self->interpolation, early)) /
        (late - early) * length / duration;
    const double reach = length * fmin(BANK_SECONDS / duration, BANK_PART);
    const DioVec3 here = locate_anywhere(spline, at);
    const DioVec3 bend = dio_vec3_add(dio_vec3_sub(locate_anywhere(spline, at + reach), here),
                                      dio_vec3_sub(locate_anywhere(spline, at - reach), here));
    const double angle =
        self->bank * atan(dio_vec3_dot(bend, left) * pow(speed / reach, 2) / GRAVITY);

    /* It eases into the limit. */
    return angle / pow(1 + pow(angle / limit, 8), 1 / 8.0);
}

static void evaluate(DioObject *object)
{
    DioFollowPath *self = (DioFollowPath *) object;

    /* It moves its own Path, by way of other engines. */
    if (self->is_busy)
        return;
    self->is_busy = TRUE;
    if (get_course(self))
        catch_up(self);

    const DioSpline *spline = get_spline(self);
    const DioMat4 *matrix = get_course(self) ? &self->route.matrix : &dio_mat4_identity;
    const double progress =
        dio_loop_progress(self->loop, self->time, self->start, get_duration(self, spline));
    DioVec3 direction, up = {0, 0, 1};
    const DioVec3 place = dio_spline_locate(
        spline, dio_ease(self->interpolation, progress) * dio_spline_get_length(spline),
        &direction);

    if (self->bank != 0) {
        const DioVec3 left = dio_vec3_normalize(dio_vec3_cross(up, direction));
        const double bank = find_bank(self, spline, progress, left);

        up = dio_vec3_add(
            dio_vec3_scale(dio_vec3_cross(dio_vec3_normalize(direction), left), cos(bank)),
            dio_vec3_scale(left, sin(bank)));
    }
    self->value = dio_mat4_transform_point(matrix, place);
    self->rotation = dio_aim(self->front, dio_mat4_transform_vector(matrix, direction),
                             dio_mat4_transform_vector(matrix, up));
    self->is_busy = FALSE;
}

static double get_end(DioObject *object)
{
    DioFollowPath *self = (DioFollowPath *) object;

    return dio_loop_end(self->loop, self->start,
                        self->speed > 0 ? get_duration(self, get_spline(self)) : self->duration);
}

static void finalize(DioObject *object)
{
    g_clear_pointer(&((DioFollowPath *) object)->spline, dio_spline_free);
    dio_route_clear(&((DioFollowPath *) object)->route);
}

static void changed(DioObject *object, const DioField *field)
{
    DioFollowPath *self = (DioFollowPath *) object;

    if (field->kind == DIO_KIND_BOOL || field->flags & DIO_FIELD_MULTI)
        g_clear_pointer(&self->spline, dio_spline_free);
    if (!dio_field_is_reference(field))
        return;
    /* See scene/course/course.h. */
    if (get_course(self) && get_course(self) == self->route.course)
        get_spline(self);
    else
        dio_route_clear(&self->route);
}

static void check(DioObject *object, DioProblems *problems)
{
    const DioFollowPath *self = (DioFollowPath *) object;

    if (get_course(self) && dio_route_is_carried(get_course(self), find_follower(self)))
        dio_problems_add(problems, NULL, 0, object, _("%s: its path is inside what follows it"),
                         dio_object_get_handle(object));
}

static const DioField fields[] = {
    {DIO_FIELD("path", REFERENCE, DioFollowPath, path), .label = N_("Path"),
     .tooltip = N_("A Path to travel, in place of the points below"), .flags = DIO_FIELD_WEAK,
     .target = &dio_course_type},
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
    {DIO_FIELD("speed", DOUBLE, DioFollowPath, speed), .label = N_("Speed"),
     .tooltip = N_("In metres a second; 0 goes by the duration"), .unit = DIO_UNIT_SPEED,
     .hard = {0, 1e9}, .soft = {0, 100}},
    {DIO_FIELD_INTERPOLATION(DioFollowPath)},
    {DIO_FIELD_LOOP(DioFollowPath), .initial = {DIO_LOOP_LOOP}},
    {DIO_FIELD("front", ENUM, DioFollowPath, front), .label = N_("Front"),
     .tooltip = N_("The axis that the rotation points along the path"),
     .choices = dio_front_choices},
    {DIO_FIELD("bank", DOUBLE, DioFollowPath, bank), .label = N_("Banking"),
     .tooltip = N_("How much it leans into turns: 1 as an aircraft does, below 0 outwards"),
     .hard = {-100, 100}, .soft = {0, 3}},
    {DIO_FIELD("bank-limit", DOUBLE, DioFollowPath, bank_limit), .label = N_("Bank Limit"),
     .tooltip = N_("The most that it leans"), .unit = DIO_UNIT_DEGREES, .initial = {60},
     .hard = {0, 90}},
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
    .description = N_("Travels a Path, or a list of points, at an even speed"),
    .icon = "dio-follow-path-symbolic",
    .fields = fields,
    .klass = &(const DioEngineClass){get_end, .list_read = list_read},
    .finalize = finalize,
    .check = check,
    .changed = changed,
    .evaluate = evaluate,
};
