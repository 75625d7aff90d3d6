/* PlaneSensor and SphereSensor. The log holds what all drags add up to, so `offset` stays editable.
 */
#include "engines/events/sensor.h"

#include <glib/gi18n-lib.h>

/* A ray that runs this nearly along the plane meets it nowhere useful. */
#define GRAZING 1e-3

typedef struct {
    DioSensor sensor;
    gint32 axes;
    gboolean limited;
    DioVec3 offset, minimum, maximum, translation;
} DioPlaneSensor;

typedef struct {
    DioSensor sensor;
    gint32 axis;
    DioRotation offset, rotation;
    double angle;
} DioSphereSensor;

static const DioVec3 unit_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* A plane's index is that of its normal; a line's is 3 more than that of its direction. */
enum { PLANE_XY = 2, N_PLANES = 3 };
static const DioChoice plane_axes[] = {
    {"yz", N_("Y and Z")},
    {"xz", N_("X and Z")},
    {"xy", N_("X and Y")},
    {"x", N_("X Only")},
    {"y", N_("Y Only")},
    {"z", N_("Z Only")},
    {0},
};

enum { ANY_AXIS };
static const DioChoice sphere_axes[] = {
    {"any", N_("Any")}, {"x", N_("X Only")}, {"y", N_("Y Only")}, {"z", N_("Z Only")}, {0},
};

static DioVec3 project(DioVec3 vector, DioVec3 axis)
{
    return dio_vec3_scale(axis, dio_vec3_dot(vector, axis));
}

static DioVec3 flatten(DioVec3 vector, DioVec3 normal)
{
    return dio_vec3_sub(vector, project(vector, normal));
}

static gboolean meet_plane(DioRay ray, DioVec3 point, DioVec3 normal, DioVec3 *out)
{
    const double slant = dio_vec3_dot(ray.direction, normal);
    const double distance = dio_vec3_dot(dio_vec3_sub(point, ray.origin), normal) / slant;
    if (!(fabs(slant) > GRAZING && distance > 0))
        return FALSE;
    *out = dio_vec3_add(ray.origin, dio_vec3_scale(ray.direction, distance));
    return TRUE;
}

static DioVec3 confine(const DioPlaneSensor *self, DioVec3 shift)
{
    const DioVec3 low = self->minimum, high = self->maximum;
    if (!self->limited)
        return shift;
    return dio_vec3(CLAMP(shift.x, low.x, high.x), CLAMP(shift.y, low.y, high.y),
                    CLAMP(shift.z, low.z, high.z));
}

static void slide(const DioPlaneSensor *self, const DioGrip *grip, DioRay ray,
                  DioSensorState *state)
{
    const gboolean on_line = self->axes >= N_PLANES;
    const DioVec3 axis = unit_axes[self->axes % N_PLANES];
    /* Of the planes that hold a line, the one that faces the eye. */
    const DioVec3 normal = on_line ? dio_vec3_normalize(flatten(grip->towards_eye, axis)) : axis;
    DioVec3 point;

    if (!meet_plane(ray, grip->point, normal, &point))
        return;
    const DioVec3 moved = dio_vec3_sub(point, grip->point);
    state->shift = confine(self, dio_vec3_add(confine(self, grip->before.shift),
                                              (on_line ? project : flatten)(moved, axis)));
}

/* From the centre to where @ray meets the ball that the grip is on, or passes nearest to it. */
static DioVec3 meet_ball(const DioGrip *grip, DioRay ray)
{
    const DioVec3 arm = dio_vec3_sub(grip->point, grip->centre);
    const DioVec3 nearest = flatten(dio_vec3_sub(ray.origin, grip->centre), ray.direction);
    const double depth = sqrt(fmax(dio_vec3_dot(arm, arm) - dio_vec3_dot(nearest, nearest), 0));
    const gboolean on_far_side = dio_vec3_dot(arm, grip->towards_eye) < 0;
    return dio_vec3_add(nearest, dio_vec3_scale(ray.direction, on_far_side ? depth : -depth));
}

static DioQuat get_turn(const DioSensorState *state)
{
    const DioQuat q = state->turn;
    return q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0 ? DIO_QUAT_IDENTITY : q;
}

static void turn(const DioSphereSensor *self, const DioGrip *grip, DioRay ray,
                 DioSensorState *state)
{
    /* From further to the side than this, a knob is turned by its rim, not by its face. */
    static const double facing = 0.25;
    DioVec3 from = dio_vec3_sub(grip->point, grip->centre), to = meet_ball(grip, ray), point;

    if (self->axis != ANY_AXIS) {
        const DioVec3 fixed = unit_axes[self->axis - 1];
        if (fabs(dio_vec3_dot(grip->towards_eye, fixed)) > facing &&
            meet_plane(ray, grip->point, fixed, &point))
            to = dio_vec3_sub(point, grip->centre);
        from = flatten(from, fixed);
        to = flatten(to, fixed);
    }

    const DioVec3 axis = dio_vec3_cross(from, to);
    const double degrees = DIO_DEGREES(atan2(dio_vec3_length(axis), dio_vec3_dot(from, to)));
    if (dio_vec3_length(axis) > 0)
        state->turn = dio_quat_normalize(dio_quat_multiply(
            dio_quat_from_axis(dio_vec3_normalize(axis), degrees), get_turn(&grip->before)));
}

void dio_sensor_drag(DioSensor *self, const DioGrip *grip, DioRay ray, DioSensorState *state)
{
    if (self->node.object.type == &dio_plane_sensor_type)
        slide((DioPlaneSensor *) self, grip, ray, state);
    else
        turn((DioSphereSensor *) self, grip, ray, state);
}

static void evaluate_plane(DioObject *object)
{
    DioPlaneSensor *self = (DioPlaneSensor *) object;
    dio_sensor_evaluate(object);
    self->translation = dio_vec3_add(self->offset, confine(self, self->sensor.now.shift));
}

static void evaluate_sphere(DioObject *object)
{
    DioSphereSensor *self = (DioSphereSensor *) object;
    dio_sensor_evaluate(object);

    const DioQuat q = get_turn(&self->sensor.now);
    const DioVec3 vector = {q.x, q.y, q.z};
    const double sine = self->axis == ANY_AXIS ? dio_vec3_length(vector)
                                               : dio_vec3_dot(vector, unit_axes[self->axis - 1]);
    const double angle = remainder(DIO_DEGREES(2 * atan2(sine, q.w)), 360);

    self->angle = self->axis == ANY_AXIS ? fabs(angle) : angle;
    self->rotation =
        q.w == 1 ? self->offset
                 : dio_rotation_from_quat(dio_quat_multiply(q, dio_rotation_to_quat(self->offset)));
}

static const DioField plane_fields[] = {
    {DIO_FIELD("axes", ENUM, DioPlaneSensor, axes), .label = N_("Axes"),
     .tooltip = N_("The plane or line that a drag runs along"), .choices = plane_axes,
     .initial = {PLANE_XY}},
    {DIO_FIELD("offset", VEC3, DioPlaneSensor, offset), .label = N_("Offset"),
     .tooltip = N_("The translation before any drag"), .unit = DIO_UNIT_METRES},
    {DIO_FIELD("limited", BOOL, DioPlaneSensor, limited), .label = N_("Limited"),
     .tooltip = N_("Whether a drag stops at the minimum and the maximum")},
    {DIO_FIELD("minimum", VEC3, DioPlaneSensor, minimum), .label = N_("Minimum"),
     .tooltip = N_("How far below the offset a limited drag may go"), .unit = DIO_UNIT_METRES,
     .initial = {-1, -1, -1}},
    {DIO_FIELD("maximum", VEC3, DioPlaneSensor, maximum), .label = N_("Maximum"),
     .tooltip = N_("How far above the offset a limited drag may go"), .unit = DIO_UNIT_METRES,
     .initial = {1, 1, 1}},
    {DIO_FIELD("translation", VEC3, DioPlaneSensor, translation), .label = N_("Translation"),
     .tooltip = N_("Where it has been dragged to"), .unit = DIO_UNIT_METRES,
     .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD_OVER},
    {DIO_FIELD_PRESSED},
    {DIO_FIELD_RELEASE_TIME},
    {0},
};

static const DioField sphere_fields[] = {
    {DIO_FIELD("axis", ENUM, DioSphereSensor, axis), .label = N_("Axis"),
     .tooltip = N_("What it turns about: any axis, as a ball does, or one, as a knob does"),
     .choices = sphere_axes},
    {DIO_FIELD("offset", ROTATION, DioSphereSensor, offset), .label = N_("Offset"),
     .tooltip = N_("The rotation before any drag"), .unit = DIO_UNIT_DEGREES},
    {DIO_FIELD("rotation", ROTATION, DioSphereSensor, rotation), .label = N_("Rotation"),
     .tooltip = N_("Where it has been turned to"), .unit = DIO_UNIT_DEGREES,
     .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD("angle", DOUBLE, DioSphereSensor, angle), .label = N_("Angle"),
     .tooltip = N_("How far it has been turned from the offset, up to 180 either way"),
     .unit = DIO_UNIT_DEGREES, .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD_OVER},
    {DIO_FIELD_PRESSED},
    {DIO_FIELD_RELEASE_TIME},
    {0},
};

const DioType dio_plane_sensor_type = {
    DIO_SENSOR_TYPE("PlaneSensor", DioPlaneSensor),
    .label = N_("Plane Sensor"),
    .description = N_("Lets the viewer drag something along a plane or a line"),
    .icon = "dio-plane-sensor-symbolic",
    .fields = plane_fields,
    .evaluate = evaluate_plane,
};

const DioType dio_sphere_sensor_type = {
    DIO_SENSOR_TYPE("SphereSensor", DioSphereSensor),
    .label = N_("Sphere Sensor"),
    .description = N_("Lets the viewer turn something by dragging it"),
    .icon = "dio-sphere-sensor-symbolic",
    .fields = sphere_fields,
    .evaluate = evaluate_sphere,
};
