/* The part of scene/particles/batch.h that applies forces, and moves. */
#include "scene/particles/batch.h"

typedef void (*Push)(DioBatch *batch, const DioForceValues *force, float seconds);

static float *get_pushed(DioParticle *particle, DioForceTarget target)
{
    return target == DIO_ACTS_ON_SPIN ? particle->spin : particle->velocity;
}

/* What a field's unit is in a particle's. */
static double get_unit(DioForceTarget target)
{
    return target == DIO_ACTS_ON_SPIN ? 1.0 / 360 : 1;
}

static void set(float out[3], DioVec3 value)
{
    out[0] = (float) value.x;
    out[1] = (float) value.y;
    out[2] = (float) value.z;
}

static void add(float out[3], const float more[3], float times)
{
    for (guint i = 0; i < 3; i++)
        out[i] += more[i] * times;
}

static void accelerate(DioBatch *batch, const DioForceValues *force, float seconds)
{
    const DioAcceleration *self = &force->acceleration;
    float by[3];

    set(by, dio_vec3_scale(self->acceleration, get_unit(self->target)));
    for (DioParticle *p = batch->particles, *end = p + batch->count; p < end; p++)
        add(get_pushed(p, self->target), by, dio_batch_get_flight(batch, p, seconds));
}

static void drag(DioBatch *batch, const DioForceValues *force, float seconds)
{
    const float linear = (float) force->drag.linear, quadratic = (float) force->drag.quadratic;
    float wind[3];

    set(wind, force->drag.wind);
    for (DioParticle *p = batch->particles, *end = p + batch->count; p < end; p++) {
        const float to[] = {wind[0] - p->velocity[0], wind[1] - p->velocity[1],
                            wind[2] - p->velocity[2]};
        const float speed = sqrtf(to[0] * to[0] + to[1] * to[1] + to[2] * to[2]);
        const float part = (linear + quadratic * speed) * dio_batch_get_flight(batch, p, seconds);

        add(p->velocity, to, MIN(part, 1));
    }
}

static void damp(DioBatch *batch, const DioForceValues *force, float seconds)
{
    const DioDamping *self = &force->damping;
    float loss[3];

    set(loss, self->loss);
    for (DioParticle *p = batch->particles, *end = p + batch->count; p < end; p++) {
        float *pushed = get_pushed(p, self->target);
        const double speed = dio_vec3_length(dio_vec3_from_floats(pushed)) / get_unit(self->target);

        if (speed < self->speeds.x || (self->speeds.y > 0 && speed > self->speeds.y))
            continue;
        for (guint i = 0; i < 3; i++)
            pushed[i] *= fmaxf(1 - loss[i] * dio_batch_get_flight(batch, p, seconds), 0);
    }
}

static DioVec3 get_place(const DioBatch *batch, const DioParticle *particle, DioVec3 from)
{
    return dio_vec3_add(dio_vec3_sub(batch->origin, from),
                        dio_vec3_from_floats(particle->position));
}

/* Away from a point that it is @offset from. */
static void repel(DioParticle *particle, DioVec3 offset, double strength, double softness)
{
    const double square = dio_vec3_dot(offset, offset);
    float away[3];

    set(away, offset);
    if (square > 0)
        add(particle->velocity, away, (float) (strength / (sqrt(square) * (softness + square))));
}

static void attract(DioBatch *batch, const DioForceValues *force, float seconds)
{
    const DioAttractor *self = &force->attractor;

    for (DioParticle *p = batch->particles, *end = p + batch->count; p < end; p++) {
        const DioVec3 offset = get_place(batch, p, self->center);

        if (self->reach <= 0 || dio_vec3_length(offset) < self->reach)
            repel(p, offset, -self->strength * dio_batch_get_flight(batch, p, seconds),
                  self->softness);
    }
}

static void blast(DioBatch *batch, const DioForceValues *force, float seconds)
{
    const DioBlast *self = &force->blast;
    const double peak = self->strength / (self->thickness * sqrt(2 * G_PI));

    for (DioParticle *p = batch->particles, *end = p + batch->count; p < end; p++) {
        const DioVec3 offset = get_place(batch, p, self->center);
        const double off = (dio_vec3_length(offset) - self->radius) / self->thickness;

        repel(p, offset, peak * exp(-off * off / 2) * dio_batch_get_flight(batch, p, seconds),
              self->softness);
    }
}

/* Obstacles take places from their centre. */

static gboolean has_edges(const DioObstacle *self)
{
    return self->shape == DIO_OBSTACLE_RECTANGLE || self->shape == DIO_OBSTACLE_TRIANGLE;
}

static DioVec3 get_face(const DioObstacle *self)
{
    return dio_vec3_normalize(has_edges(self) ? dio_vec3_cross(self->across, self->along)
                                              : self->normal);
}

/* Whether a flat shape that faces @face lies over or under @place. */
static gboolean covers(const DioObstacle *self, DioVec3 face, DioVec3 place)
{
    if (self->shape == DIO_OBSTACLE_DISC) {
        const double radius = dio_vec3_length(dio_vec3_cross(place, face));
        return radius >= self->radius.x && radius <= self->radius.y;
    }
    if (!has_edges(self))
        return TRUE;

    const double area = dio_vec3_dot(dio_vec3_cross(self->across, self->along), face);
    const double u = dio_vec3_dot(dio_vec3_cross(place, self->along), face) / area;
    const double v = dio_vec3_dot(dio_vec3_cross(self->across, place), face) / area;
    return u >= 0 && v >= 0 && (self->shape == DIO_OBSTACLE_TRIANGLE ? u + v : fmax(u, v)) <= 1;
}

static gboolean holds(const DioObstacle *self, DioVec3 face, DioVec3 place)
{
    if (self->shape == DIO_OBSTACLE_SPHERE)
        return dio_vec3_length(place) <= self->radius.y;
    if (self->shape == DIO_OBSTACLE_BOX)
        return fabs(place.x) <= self->extent.x / 2 && fabs(place.y) <= self->extent.y / 2 &&
               fabs(place.z) <= self->extent.z / 2;
    return dio_vec3_dot(place, face) <= 0 && covers(self, face, place);
}

/* Of the face of a box that @outside lies furthest beyond. */
static DioVec3 get_box_face(DioVec3 extent, DioVec3 outside)
{
    const DioVec3 beyond = {fabs(outside.x) - extent.x / 2, fabs(outside.y) - extent.y / 2,
                            fabs(outside.z) - extent.z / 2};
    const double most = fmax(beyond.x, fmax(beyond.y, beyond.z));

    return beyond.x == most ? dio_vec3(1, 0, 0) : dio_vec3(0, beyond.y == most, beyond.y != most);
}

/* Whether the way from @from to @to passes through its skin, whose @normal is then that there. */
static gboolean meets(const DioObstacle *self, DioVec3 from, DioVec3 to, DioVec3 *normal)
{
    if (self->shape == DIO_OBSTACLE_SPHERE || self->shape == DIO_OBSTACLE_BOX) {
        const gboolean leaves = holds(self, *normal, from);

        if (leaves == holds(self, *normal, to))
            return FALSE;
        *normal = self->shape == DIO_OBSTACLE_BOX ? get_box_face(self->extent, leaves ? to : from)
                                                  : dio_vec3_normalize(leaves ? to : from);
        return TRUE;
    }

    const double before = dio_vec3_dot(from, *normal), after = dio_vec3_dot(to, *normal);
    return (before >= 0) != (after >= 0) &&
           covers(self, *normal,
                  dio_vec3_add(from,
                               dio_vec3_scale(dio_vec3_sub(to, from), before / (before - after))));
}

static void bounce(DioBatch *batch, const DioObstacle *self, float seconds)
{
    const DioVec3 face = get_face(self);

    for (DioParticle *p = batch->particles, *end = p + batch->count; p < end; p++) {
        const DioVec3 from = get_place(batch, p, self->center);
        const DioVec3 velocity = dio_vec3_from_floats(p->velocity);
        const DioVec3 way = dio_vec3_scale(velocity, dio_batch_get_flight(batch, p, seconds));
        DioVec3 normal = face;

        if (!meets(self, from, dio_vec3_add(from, way), &normal))
            continue;

        const DioVec3 into = dio_vec3_scale(normal, dio_vec3_dot(velocity, normal));
        const DioVec3 along = dio_vec3_sub(velocity, into);
        const double kept = dio_vec3_length(along) <= self->slip ? 1 : 1 - self->friction;
        set(p->velocity,
            dio_vec3_sub(dio_vec3_scale(along, kept), dio_vec3_scale(into, self->bounce)));
    }
}

static void obstruct(DioBatch *batch, const DioForceValues *force, float seconds)
{
    const DioObstacle *self = &force->obstacle;
    const DioVec3 face = get_face(self);
    guint kept = 0;

    if (self->effect == DIO_OBSTACLE_BOUNCES) {
        bounce(batch, self, seconds);
        return;
    }
    for (DioParticle *p = batch->particles, *end = p + batch->count; p < end; p++) {
        const DioForceTarget target =
            self->tests == DIO_TESTS_SPIN ? DIO_ACTS_ON_SPIN : DIO_ACTS_ON_MOTION;
        const DioVec3 speed =
            dio_vec3_scale(dio_vec3_from_floats(get_pushed(p, target)), 1 / get_unit(target));
        const DioVec3 tested = self->tests == DIO_TESTS_POSITION
                                   ? get_place(batch, p, self->center)
                                   : dio_vec3_sub(speed, self->center);

        if (holds(self, face, tested) != (self->effect == DIO_OBSTACLE_REMOVES_INSIDE))
            batch->particles[kept++] = *p;
    }
    batch->count = kept;
}

void dio_batch_push(DioBatch *self, const DioParticleMoment *moment, float seconds)
{
    static const struct {
        const DioType *type;
        Push push;
    } kinds[] = {
        {&dio_acceleration_type, accelerate},
        {&dio_drag_type, drag},
        {&dio_damping_type, damp},
        {&dio_attractor_type, attract},
        {&dio_blast_type, blast},
        {&dio_obstacle_type, obstruct},
    };

    for (guint i = 0; i < moment->n_forces; i++)
        for (guint kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
            if (kinds[kind].type == moment->forces[i].base.object.type && self->count > 0)
                kinds[kind].push(self, &moment->forces[i], seconds);
}

void dio_batch_move(DioBatch *self, float seconds)
{
    for (guint i = 0; i < self->count; i++) {
        DioParticle *particle = &self->particles[i];
        const float flight = dio_batch_get_flight(self, particle, seconds);

        add(particle->position, particle->velocity, flight);
        add(particle->angle, particle->spin, flight);
    }
    self->at++;
}
