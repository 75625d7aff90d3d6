/* Programs and their operators into forces, with the frame, mass and radius worked in. */
#include "formats/osg/particles/private.h"
#include "formats/osg/text/lexer.h"

/* A limit from which on there is none. */
#define UNLIMITED 1e9

typedef struct {
    DioParticles *particles;
    DioMat4 frame;
    double mass, radius;
    gboolean enabled;
} Reading;

static double get(const DioOsgRecord *record, const char *name)
{
    return dio_osg_record_get_number(record, name);
}

/* Borrowed from the particles. */
static gpointer add_force(const Reading *self, const DioType *type)
{
    DioParticleForce *force = dio_object_new(type);

    force->enabled = self->enabled;
    dio_object_link(self->particles, "forces", force);
    dio_object_unref(force);
    return force;
}

static void accelerate(const Reading *self, DioForceTarget target, DioVec3 by, double scale)
{
    DioAcceleration *force = add_force(self, &dio_acceleration_type);

    force->target = target;
    force->acceleration = dio_vec3_scale(dio_mat4_transform_vector(&self->frame, by), scale);
}

static void add_drag(const Reading *self, const DioOsgRecord *fluid, double viscous, double dense)
{
    DioAirDrag *force = add_force(self, &dio_drag_type);

    force->wind = dio_osg_get_vec3(fluid, "Wind");
    force->linear = 6 * G_PI * get(fluid, "FluidViscosity") * viscous / self->mass;
    force->quadratic = 0.2 * G_PI * get(fluid, "FluidDensity") * dense / self->mass;
}

static void read_acceleration(const Reading *self, const DioOsgRecord *record)
{
    accelerate(self, DIO_ACTS_ON_MOTION, dio_osg_get_vec3(record, "Acceleration"), 1);
}

static void read_angular_acceleration(const Reading *self, const DioOsgRecord *record)
{
    accelerate(self, DIO_ACTS_ON_SPIN, dio_osg_get_vec3(record, "AngularAcceleration"),
               DIO_DEGREES(1));
}

static void read_force(const Reading *self, const DioOsgRecord *record)
{
    accelerate(self, DIO_ACTS_ON_MOTION, dio_osg_get_vec3(record, "Force"), 1 / self->mass);
}

static void read_friction(const Reading *self, const DioOsgRecord *record)
{
    const double own = get(record, "OverrideRadius"), radius = own > 0 ? own : self->radius;
    const double scale = dio_mat4_max_scale(&self->frame);

    add_drag(self, record, radius * scale, radius * radius * scale);
}

/* The cutoffs are squares of speeds. */
static void read_damping(const Reading *self, const DioOsgRecord *record)
{
    const gboolean spins = dio_osg_record_is(record, OSG_PARTICLE("AngularDampingOperator"));
    const double unit = spins ? DIO_DEGREES(1) : 1;
    const double high = sqrt(fmax(get(record, "CutoffHigh"), 0)) * unit;
    DioDamping *force = add_force(self, &dio_damping_type);

    force->force.enabled &= high > 0;
    force->target = spins ? DIO_ACTS_ON_SPIN : DIO_ACTS_ON_MOTION;
    force->loss = dio_vec3_sub(dio_vec3(1, 1, 1), dio_osg_get_vec3(record, "Damping"));
    force->speeds =
        (DioVec2){sqrt(fmax(get(record, "CutoffLow"), 0)) * unit, high < UNLIMITED ? high : 0};
}

static void read_orbit(const Reading *self, const DioOsgRecord *record)
{
    DioAttractor *force = add_force(self, &dio_attractor_type);
    const double reach = get(record, "MaxRadius");

    force->force.enabled &= reach > 0;
    force->center = dio_mat4_transform_point(&self->frame, dio_osg_get_vec3(record, "Center"));
    force->strength = get(record, "Magnitude");
    force->softness = get(record, "Epsilon");
    force->reach = reach < UNLIMITED ? reach : 0;
}

static void read_explosion(const Reading *self, const DioOsgRecord *record)
{
    DioBlast *force = add_force(self, &dio_blast_type);

    force->center = dio_mat4_transform_point(&self->frame, dio_osg_get_vec3(record, "Center"));
    force->strength = get(record, "Magnitude");
    force->softness = get(record, "Epsilon");
    force->radius = get(record, "Radius");
    force->thickness = get(record, "Sigma") != 0 ? get(record, "Sigma") : 1;
}

/* OpenSceneGraph moves a plane by the inverse of the frame. */
static void place_plane(const DioOsgValue *plane, const DioMat4 *frame, DioObstacle *out)
{
    const DioVec3 given = dio_osg_value_vec3(plane, 0);
    const DioVec3 normal = {dio_vec3_dot(dio_mat4_column(frame, 0), given),
                            dio_vec3_dot(dio_mat4_column(frame, 1), given),
                            dio_vec3_dot(dio_mat4_column(frame, 2), given)};
    const double offset =
        dio_vec3_dot(dio_mat4_column(frame, 3), given) + dio_osg_value_number(plane, 3);

    out->center = dio_vec3_scale(normal, -offset / dio_vec3_dot(normal, normal));
    /* What a sink takes for inside is in front of it. */
    out->normal =
        dio_vec3_scale(dio_vec3_normalize(normal), out->effect == DIO_OBSTACLE_BOUNCES ? 1 : -1);
}

static void place_domain(const DioOsgValue *domain, const DioMat4 *frame, DioObstacle *out)
{
    const DioVec3 first = dio_osg_value_vec3(dio_osg_value_item(domain, DIO_DOMAIN_FIRST), 0);
    const DioVec3 second = dio_osg_value_vec3(dio_osg_value_item(domain, DIO_DOMAIN_SECOND), 0);
    const DioVec3 third = dio_osg_value_vec3(dio_osg_value_item(domain, DIO_DOMAIN_THIRD), 0);
    const DioVec2 radii = dio_osg_value_vec2(dio_osg_value_item(domain, DIO_DOMAIN_RADII));
    const DioVec3 from = out->shape == DIO_OBSTACLE_RECTANGLE ? dio_vec3(0, 0, 0) : first;
    const DioVec3 across = dio_mat4_transform_vector(frame, dio_vec3_sub(second, from));

    out->center = dio_mat4_transform_point(frame, first);
    switch ((DioObstacleShape) out->shape) {
    case DIO_OBSTACLE_PLANE:
        place_plane(dio_osg_value_item(domain, DIO_DOMAIN_PLANE), frame, out);
        /* Diorama writes the point and the normal that it was given, where they are not used. */
        if (dio_vec3_distance(dio_vec3_normalize(second), out->normal) < 1e-5 &&
            fabs(dio_vec3_dot(dio_vec3_sub(first, out->center), out->normal)) < 1e-4) {
            out->center = first;
            out->normal = second;
        }
        break;
    case DIO_OBSTACLE_DISC:
        out->normal = dio_mat4_transform_vector(frame, second);
        out->radius = (DioVec2){radii.y, radii.x};
        break;
    case DIO_OBSTACLE_SPHERE:
        out->radius = (DioVec2){0, radii.x};
        break;
    case DIO_OBSTACLE_RECTANGLE:
    case DIO_OBSTACLE_TRIANGLE:
        out->across = across;
        out->along = dio_mat4_transform_vector(frame, dio_vec3_sub(third, from));
        break;
    case DIO_OBSTACLE_BOX:
        out->center = dio_vec3_add(out->center, dio_vec3_scale(across, 0.5));
        out->extent = across;
        break;
    }
}

/* Points and lines stop nothing, and nothing bounces off a box. */
static void read_domains(const Reading *self, const DioOsgRecord *record)
{
    const DioOsgValue *domains = dio_osg_record_get(record, "Domains");
    const gboolean bounces = dio_osg_record_is(record, OSG_PARTICLE("BounceOperator"));

    for (gsize i = 0; i < dio_osg_value_count(domains); i++) {
        const DioOsgValue *domain = dio_osg_value_item(domains, i);
        const char *kind = dio_osg_value_text(dio_osg_value_item(domain, DIO_DOMAIN_KIND));
        const int shape = dio_osg_words_find(DIO_OSG_DOMAINS, kind, strlen(kind));

        if (shape < 0 || (bounces && shape == DIO_OBSTACLE_BOX))
            continue;

        DioObstacle *force = add_force(self, &dio_obstacle_type);
        force->shape = shape;
        if (bounces) {
            force->bounce = get(record, "Resilience");
            force->friction = get(record, "Friction");
            force->slip = sqrt(fmax(get(record, "Cutoff"), 0));
        } else {
            const double target = get(record, "SinkTarget");

            force->effect = get(record, "SinkStrategy") == 0 ? DIO_OBSTACLE_REMOVES_INSIDE
                                                             : DIO_OBSTACLE_REMOVES_OUTSIDE;
            force->tests = target == 1   ? DIO_TESTS_VELOCITY
                           : target == 2 ? DIO_TESTS_SPIN
                                         : DIO_TESTS_POSITION;
        }
        place_domain(domain, force->tests == DIO_TESTS_POSITION ? &self->frame : &dio_mat4_identity,
                     force);
        if (force->tests == DIO_TESTS_SPIN)
            dio_osg_scale_obstacle(force, DIO_DEGREES(1));
    }
}

static const struct {
    const char *name;
    void (*read)(const Reading *self, const DioOsgRecord *record);
} operators[] = {
    {OSG_PARTICLE("AccelOperator"), read_acceleration},
    {OSG_PARTICLE("AngularAccelOperator"), read_angular_acceleration},
    {OSG_PARTICLE("ForceOperator"), read_force},
    {OSG_PARTICLE("FluidFrictionOperator"), read_friction},
    {OSG_PARTICLE("DampingOperator"), read_damping},
    {OSG_PARTICLE("AngularDampingOperator"), read_damping},
    {OSG_PARTICLE("OrbitOperator"), read_orbit},
    {OSG_PARTICLE("ExplosionOperator"), read_explosion},
    {OSG_PARTICLE("BounceOperator"), read_domains},
    {OSG_PARTICLE("SinkOperator"), read_domains},
};

static gboolean read_operator(const Reading *self, const DioOsgRecord *record)
{
    for (gsize i = 0; i < G_N_ELEMENTS(operators); i++) {
        if (dio_osg_record_is(record, operators[i].name)) {
            operators[i].read(self, record);
            return TRUE;
        }
    }
    return FALSE;
}

/* The fluid buoys a particle up. */
static void read_fluid(const Reading *self, const DioOsgRecord *program)
{
    const double area = G_PI * self->radius * self->radius;
    const double displaced = get(program, "FluidDensity") * area * self->radius * 4 / 3;
    const DioVec3 gravity = dio_osg_get_vec3(program, "Acceleration");

    add_drag(self, program, area, area);
    if (dio_vec3_length(gravity) > 0)
        accelerate(self, DIO_ACTS_ON_MOTION, gravity, 1 - displaced / self->mass);
}

gboolean dio_osg_read_program(const DioOsgRecord *program, const DioMat4 *frame,
                              const DioOsgValue *template, DioParticles *particles)
{
    const gboolean is_fluid = dio_osg_record_is(program, OSG_PARTICLE("FluidProgram"));
    const gboolean is_endless = get(program, "Endless") != 0;
    const DioOsgValue *all = dio_osg_record_get(program, "Operators");
    const guint before = particles->forces.length;
    const Reading self = {
        particles,
        is_fluid || get(program, "ReferenceFrame") != 0 ? dio_mat4_identity : *frame,
        dio_osg_value_number(dio_osg_value_item(template, DIO_TEMPLATE_MASS), 0),
        dio_osg_value_number(dio_osg_value_item(template, DIO_TEMPLATE_RADIUS), 0),
        get(program, "Enabled") != 0 && (is_endless || get(program, "LifeTime") > 0),
    };
    const double passed = get(program, "ResetTime") > 0 ? 0 : get(program, "CurrentTime");
    gboolean is_exact = !self.enabled || (is_endless && get(program, "StartTime") <= passed);

    is_exact &= !dio_osg_record_find(program, "Unknown");
    if (is_fluid)
        read_fluid(&self, program);
    for (gsize i = 0; i < dio_osg_value_count(all); i++)
        is_exact &= read_operator(&self, dio_osg_record_at(all, i));
    for (guint i = before; i < particles->forces.length; i++)
        dio_osg_settle(dio_links_target(&particles->forces, i));
    return is_exact;
}
