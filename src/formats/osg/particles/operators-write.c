/* Forces into programs. Those are absolute, so that their numbers stay in the particles' space. */
#include "formats/osg/particles/private.h"

typedef struct {
    DioOsgRecord *system, *group;
    DioOsgRecord *program; /* that the next operator can join, or NULL */
    gboolean enabled;
} Writing;

static void set(DioOsgRecord *record, const char *name, double number)
{
    dio_osg_record_set(record, name, dio_osg_number(number));
}

static DioOsgRecord *add_program(const Writing *self, const char *name)
{
    DioOsgRecord *program = dio_osg_add_processor(self->group, name, self->system);

    dio_osg_record_set_word(program, "ReferenceFrame", "ABSOLUTE_RF");
    set(program, "Enabled", self->enabled);
    return program;
}

static DioOsgRecord *add_operator(Writing *self, const char *name)
{
    DioOsgRecord *record = dio_osg_record_new_named(name);

    if (!self->program || dio_osg_record_get_number(self->program, "Enabled") != self->enabled)
        self->program = add_program(self, OSG_PARTICLE("ModularProgram"));
    dio_osg_record_append(self->program, "Operators", dio_osg_object(record));
    return record;
}

static void write_acceleration(Writing *self, gconstpointer object)
{
    const DioAcceleration *force = object;

    if (force->target == DIO_ACTS_ON_SPIN)
        dio_osg_record_set(add_operator(self, OSG_PARTICLE("AngularAccelOperator")),
                           "AngularAcceleration",
                           dio_osg_vec3(dio_vec3_scale(force->acceleration, DIO_RADIANS(1))));
    else
        dio_osg_record_set(add_operator(self, OSG_PARTICLE("AccelOperator")), "Acceleration",
                           dio_osg_vec3(force->acceleration));
}

/* Only .osg holds the viscosity of a FluidFrictionOperator. */
static void write_drag(Writing *self, gconstpointer object)
{
    const DioAirDrag *force = object;
    const DioOsgValue *template = dio_osg_record_get(self->system, "DefaultParticleTemplate");
    const double radius =
        dio_osg_value_number(dio_osg_value_item(template, DIO_TEMPLATE_RADIUS), 0);
    const double inertia =
        dio_osg_value_number(dio_osg_value_item(template, DIO_TEMPLATE_MASS), 0) /
        (G_PI * radius * radius);
    DioOsgRecord *program = add_program(self, OSG_PARTICLE("FluidProgram"));

    dio_osg_record_set(program, "Acceleration", dio_osg_vec3(dio_vec3(0, 0, 0)));
    dio_osg_record_set(program, "Wind", dio_osg_vec3(force->wind));
    set(program, "FluidViscosity", force->linear * inertia / (6 * G_PI));
    set(program, "FluidDensity", force->quadratic * inertia / (0.2 * G_PI));
    self->program = NULL;
}

static void write_damping(Writing *self, gconstpointer object)
{
    const DioDamping *force = object;
    const gboolean spins = force->target == DIO_ACTS_ON_SPIN;
    const double unit = spins ? DIO_RADIANS(1) : 1;
    DioOsgRecord *record = add_operator(self, spins ? OSG_PARTICLE("AngularDampingOperator")
                                                    : OSG_PARTICLE("DampingOperator"));

    dio_osg_record_set(record, "Damping",
                       dio_osg_vec3(dio_vec3_sub(dio_vec3(1, 1, 1), force->loss)));
    set(record, "CutoffLow", pow(force->speeds.x * unit, 2));
    if (force->speeds.y > 0)
        set(record, "CutoffHigh", pow(force->speeds.y * unit, 2));
}

static void write_attractor(Writing *self, gconstpointer object)
{
    const DioAttractor *force = object;
    DioOsgRecord *record = add_operator(self, OSG_PARTICLE("OrbitOperator"));

    dio_osg_record_set(record, "Center", dio_osg_vec3(force->center));
    set(record, "Magnitude", force->strength);
    set(record, "Epsilon", force->softness);
    if (force->reach > 0)
        set(record, "MaxRadius", force->reach);
}

static void write_blast(Writing *self, gconstpointer object)
{
    const DioBlast *force = object;
    DioOsgRecord *record = add_operator(self, OSG_PARTICLE("ExplosionOperator"));

    dio_osg_record_set(record, "Center", dio_osg_vec3(force->center));
    set(record, "Magnitude", force->strength);
    set(record, "Epsilon", force->softness);
    set(record, "Radius", force->radius);
    set(record, "Sigma", force->thickness);
}

static DioOsgValue make_plane(DioVec3 normal, DioVec3 point)
{
    const DioVec3 unit = dio_vec3_normalize(normal);
    return dio_osg_numbers((double[]){unit.x, unit.y, unit.z, -dio_vec3_dot(unit, point)}, 4);
}

/* A domain carries what OpenSceneGraph would work out: its plane, and the axes that measure a point
 * along its edges. */
static void describe_patch(const DioObstacle *force, DioOsgValue *domain)
{
    const DioVec3 from = force->shape == DIO_OBSTACLE_TRIANGLE ? force->center : dio_vec3(0, 0, 0);
    const DioVec3 normal = dio_vec3_cross(force->across, force->along);
    const double square = dio_vec3_dot(normal, normal);
    const DioVec3 reciprocal = dio_vec3_scale(normal, square > 0 ? 1 / square : 0);

    dio_osg_value_set_item(domain, DIO_DOMAIN_PLANE, make_plane(normal, force->center));
    dio_osg_value_set_item(domain, DIO_DOMAIN_SECOND,
                           dio_osg_vec3(dio_vec3_add(from, force->across)));
    dio_osg_value_set_item(domain, DIO_DOMAIN_THIRD,
                           dio_osg_vec3(dio_vec3_add(from, force->along)));
    dio_osg_value_set_item(domain, DIO_DOMAIN_BASIS_U,
                           dio_osg_vec3(dio_vec3_cross(force->along, reciprocal)));
    dio_osg_value_set_item(domain, DIO_DOMAIN_BASIS_V,
                           dio_osg_vec3(dio_vec3_cross(reciprocal, force->across)));
}

static void add_domain(DioOsgRecord *record, const DioObstacle *force)
{
    const DioOsgType *list = dio_osg_class_find_property(record->klass, "Domains")->type;
    const DioVec3 half = dio_vec3_scale(force->extent, 0.5);
    g_auto(GStrv) kinds = g_strsplit(DIO_OSG_DOMAINS, " ", -1);
    DioOsgValue domain = dio_osg_type_new_value(dio_osg_get_member_type(list, 0));

    dio_osg_value_set_item(&domain, DIO_DOMAIN_KIND, dio_osg_text(kinds[force->shape], -1));
    dio_osg_value_set_item(&domain, DIO_DOMAIN_FIRST, dio_osg_vec3(force->center));
    switch ((DioObstacleShape) force->shape) {
    case DIO_OBSTACLE_PLANE:
        dio_osg_value_set_item(&domain, DIO_DOMAIN_SECOND, dio_osg_vec3(force->normal));
        dio_osg_value_set_item(
            &domain, DIO_DOMAIN_PLANE,
            make_plane(
                dio_vec3_scale(force->normal, force->effect == DIO_OBSTACLE_BOUNCES ? 1 : -1),
                force->center));
        break;
    case DIO_OBSTACLE_DISC:
        dio_osg_value_set_item(&domain, DIO_DOMAIN_PLANE, make_plane(force->normal, force->center));
        dio_osg_value_set_item(&domain, DIO_DOMAIN_SECOND, dio_osg_vec3(force->normal));
        dio_osg_value_set_item(&domain, DIO_DOMAIN_RADII,
                               dio_osg_range(force->radius.y, force->radius.x));
        break;
    case DIO_OBSTACLE_SPHERE:
        dio_osg_value_set_item(&domain, DIO_DOMAIN_RADII, dio_osg_range(force->radius.y, 0));
        break;
    case DIO_OBSTACLE_RECTANGLE:
    case DIO_OBSTACLE_TRIANGLE:
        describe_patch(force, &domain);
        break;
    case DIO_OBSTACLE_BOX:
        dio_osg_value_set_item(&domain, DIO_DOMAIN_FIRST,
                               dio_osg_vec3(dio_vec3_sub(force->center, half)));
        dio_osg_value_set_item(&domain, DIO_DOMAIN_SECOND,
                               dio_osg_vec3(dio_vec3_add(force->center, half)));
        break;
    }
    dio_osg_record_append(record, "Domains", domain);
}

/* Nothing bounces off OpenSceneGraph's own box. */
static void add_faces(DioOsgRecord *record, const DioObstacle *box)
{
    const DioVec3 edges[] = {{box->extent.x, 0, 0}, {0, box->extent.y, 0}, {0, 0, box->extent.z}};
    const DioVec3 corner = dio_vec3_sub(box->center, dio_vec3_scale(box->extent, 0.5));

    for (guint i = 0; i < 6; i++)
        add_domain(record, &(DioObstacle){
                               .shape = DIO_OBSTACLE_RECTANGLE,
                               .center = i < 3 ? corner : dio_vec3_add(corner, edges[i % 3]),
                               .across = edges[(i + 1) % 3],
                               .along = edges[(i + 2) % 3],
                           });
}

static void write_obstacle(Writing *self, gconstpointer object)
{
    DioObstacle force = *(const DioObstacle *) object;
    const gboolean bounces = force.effect == DIO_OBSTACLE_BOUNCES;
    DioOsgRecord *record =
        add_operator(self, bounces ? OSG_PARTICLE("BounceOperator") : OSG_PARTICLE("SinkOperator"));

    if (bounces) {
        set(record, "Resilience", force.bounce);
        set(record, "Friction", force.friction);
        set(record, "Cutoff", force.slip * force.slip);
    } else {
        set(record, "SinkStrategy", force.effect == DIO_OBSTACLE_REMOVES_OUTSIDE);
        set(record, "SinkTarget", force.tests);
        if (force.tests == DIO_TESTS_SPIN)
            dio_osg_scale_obstacle(&force, DIO_RADIANS(1));
    }
    if (bounces && force.shape == DIO_OBSTACLE_BOX)
        add_faces(record, &force);
    else
        add_domain(record, &force);
}

static const struct {
    const DioType *type;
    void (*write)(Writing *self, gconstpointer object);
} writers[] = {
    {&dio_acceleration_type, write_acceleration},
    {&dio_drag_type, write_drag},
    {&dio_damping_type, write_damping},
    {&dio_attractor_type, write_attractor},
    {&dio_blast_type, write_blast},
    {&dio_obstacle_type, write_obstacle},
};

void dio_osg_write_programs(DioOsgExport *export, DioParticles *particles, DioOsgRecord *system,
                            DioOsgRecord *group)
{
    Writing self = {system, group};

    for (guint i = 0; i < particles->forces.length; i++) {
        DioObject *force = dio_links_target(&particles->forces, i);

        for (gsize at = 0; at < G_N_ELEMENTS(writers); at++) {
            if (force->type != writers[at].type)
                continue;
            self.enabled = ((DioParticleForce *) force)->enabled != 0;
            writers[at].write(&self, force);
            dio_osg_report_wires(export, force);
        }
    }
}
