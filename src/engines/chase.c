/* Where it is follows from a fixed number of samples of its target's recent past, so any frame is
 * exact by itself. */
#include "core/graph.h"
#include "core/probe.h"
#include "engines/aim.h"
#include "engines/engine-fields.h"

#define N_SAMPLES 16
/* Of its distance, the most that it is left behind by at any speed. */
#define SLACK 0.5
/* A step at this many times the speed of those on both sides is a jump. */
#define JUMP 4
#define LEAST_LAG 1e-6

typedef struct {
    DioObject object;
    gint32 front;
    DioVec3 target, up;
    DioRotation heading;
    double distance, height, lag, time;
    DioVec3 value;
    DioRotation rotation;
} DioChase;

static DioVec3 get_ahead(const DioChase *self)
{
    const double sign = self->front < DIO_FRONT_MINUS_X ? 1 : -1;
    const int axis = self->front % 3;

    return dio_quat_rotate(dio_rotation_to_quat(self->heading),
                           dio_vec3_scale(dio_vec3(axis == 0, axis == 1, axis == 2), sign));
}

typedef struct {
    double age;
    DioVec3 place, ahead;
} Sample;

/* From a moment ahead and the present, back through twice the lag. */
static void take_samples(DioChase *self, Sample samples[N_SAMPLES + 2])
{
    const DioPort ports[] = {dio_port(self, "target"), dio_port(self, "heading")};
    const double now = self->object.graph->time, step = 2 * self->lag / N_SAMPLES;
    g_autoptr(DioProbe) probe = dio_probe_new(ports, G_N_ELEMENTS(ports));

    samples[1] = (Sample){0, self->target, get_ahead(self)};
    for (int i = N_SAMPLES + 1; i >= 0; i -= i == 2 ? 2 : 1) {
        const double age = step * (i > 0 ? i - 1.5 : -0.01);

        dio_probe_seek(probe, now - age);
        samples[i] = (Sample){age, self->target, get_ahead(self)};
    }
}

/* Between @newer and the sample after it. */
static DioVec3 get_velocity(const Sample *newer)
{
    return dio_vec3_scale(dio_vec3_sub(newer[0].place, newer[1].place),
                          1 / (newer[1].age - newer[0].age));
}

/* Where the target jumps, as at the end of a looped open path, the camera cuts with it: what came
 * before the jump is taken to be a straight run up to it. */
static void cut_at_jump(Sample samples[N_SAMPLES + 2])
{
    for (guint i = 1; i < N_SAMPLES; i++) {
        const DioVec3 after = get_velocity(&samples[i - 1]);
        const double usual =
            fmax(dio_vec3_length(after), dio_vec3_length(get_velocity(&samples[i + 1])));

        if (!(dio_vec3_length(get_velocity(&samples[i])) > JUMP * usual))
            continue;
        for (guint k = i + 1; k < N_SAMPLES + 2; k++) {
            samples[k].place = dio_vec3_add(samples[i].place,
                                            dio_vec3_scale(after, samples[i].age - samples[k].age));
            samples[k].ahead = samples[i].ahead;
        }
        return;
    }
}

/* The means of the way that it has faced, and of where it has been from where it is. They are
 * weighted by a raised cosine about the lag. */
static void look_back(DioChase *self, DioVec3 *ahead, DioVec3 *trail)
{
    Sample samples[N_SAMPLES + 2];

    take_samples(self, samples);
    cut_at_jump(samples);
    *ahead = *trail = dio_vec3(0, 0, 0);
    for (guint i = 2; i < N_SAMPLES + 2; i++) {
        const double weight = (1 - cos(G_PI * samples[i].age / self->lag)) / N_SAMPLES;

        *ahead = dio_vec3_add(*ahead, dio_vec3_scale(samples[i].ahead, weight));
        *trail = dio_vec3_add(*trail,
                              dio_vec3_scale(dio_vec3_sub(samples[i].place, self->target), weight));
    }
}

static void evaluate(DioObject *object)
{
    DioChase *self = (DioChase *) object;
    DioVec3 ahead = get_ahead(self), trail = {0};

    if (self->lag > LEAST_LAG && object->graph)
        look_back(self, &ahead, &trail);

    const double slack = SLACK * fabs(self->distance);
    const DioVec3 offset = dio_vec3_add(dio_vec3_scale(dio_vec3_normalize(ahead), -self->distance),
                                        dio_vec3_scale(dio_vec3_normalize(self->up), self->height));

    trail = dio_vec3_scale(trail, slack > 0 ? slack / hypot(slack, dio_vec3_length(trail)) : 0);
    self->value = dio_vec3_add(self->target, dio_vec3_add(offset, trail));
    self->rotation = dio_aim(DIO_FRONT_MINUS_Z, dio_vec3_sub(self->target, self->value), self->up);
}

static const DioField fields[] = {
    {DIO_FIELD("target", VEC3, DioChase, target), .label = N_("Target"),
     .tooltip = N_("The position that it follows and looks at"), .unit = DIO_UNIT_METRES},
    {DIO_FIELD("heading", ROTATION, DioChase, heading), .label = N_("Heading"),
     .tooltip = N_("The rotation of what it follows"), .unit = DIO_UNIT_DEGREES},
    {DIO_FIELD("front", ENUM, DioChase, front), .label = N_("Front"),
     .tooltip = N_("The axis that points ahead on what it follows"), .choices = dio_front_choices},
    {DIO_FIELD("distance", DOUBLE, DioChase, distance), .label = N_("Distance"),
     .tooltip = N_("How far behind it stays"), .unit = DIO_UNIT_METRES, .initial = {6},
     .hard = {-1e9, 1e9}, .soft = {0, 100}},
    {DIO_FIELD("height", DOUBLE, DioChase, height), .label = N_("Height"),
     .tooltip = N_("How far above it stays"), .unit = DIO_UNIT_METRES, .initial = {2},
     .hard = {-1e9, 1e9}, .soft = {0, 30}},
    {DIO_FIELD("lag", DOUBLE, DioChase, lag), .label = N_("Lag"),
     .tooltip = N_("How late it follows turns and changes of speed"), .unit = DIO_UNIT_SECONDS,
     .initial = {0.5}, .hard = {0, 60}, .soft = {0, 3}},
    {DIO_FIELD("up", VEC3, DioChase, up), .label = N_("Up"),
     .tooltip = N_("The way that its top points"), .initial = {0, 0, 1},
     .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("time", DOUBLE, DioChase, time), .label = N_("Time"),
     .tooltip = N_("The timeline’s time"), .unit = DIO_UNIT_SECONDS,
     .flags = DIO_FIELD_TIME | DIO_FIELD_FIXED | DIO_FIELD_HIDDEN},
    {DIO_FIELD_RESULT(VEC3, DioChase)},
    {DIO_FIELD("rotation", ROTATION, DioChase, rotation), .label = N_("Rotation"),
     .tooltip = N_("Turns a camera to the target"), .flags = DIO_FIELD_OUTPUT},
    {0},
};

const DioType dio_chase_type = {
    DIO_TYPE("Chase", DioChase, &dio_engine_type),
    .label = N_("Chase"),
    .description = N_("Follows behind something that moves, with lag, and looks at it"),
    .icon = "dio-look-at-symbolic",
    .fields = fields,
    .klass = &(const DioEngineClass){.flags = DIO_ENGINE_ECHOES},
    .evaluate = evaluate,
};
