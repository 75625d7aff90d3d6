#include "scene/particles/forces.h"

#include <glib/gi18n-lib.h>

static const DioChoice targets[] = {
    {"motion", N_("Motion")},
    {"spin", N_("Spin")},
    {NULL},
};

static const DioChoice effects[] = {
    {"bounce", N_("Bounce")},
    {"remove-inside", N_("Remove Inside")},
    {"remove-outside", N_("Remove Outside")},
    {NULL},
};

static const DioChoice shapes[] = {
    {"plane", N_("Plane")},
    {"disc", N_("Disc")},
    {"rectangle", N_("Rectangle")},
    {"triangle", N_("Triangle")},
    {"sphere", N_("Sphere")},
    {"box", N_("Box")},
    {NULL},
};

static const DioChoice tests[] = {
    {"position", N_("Position")},
    {"velocity", N_("Velocity")},
    {"spin", N_("Spin")},
    {NULL},
};

static const DioField particle_force_fields[] = {
    {DIO_FIELD("enabled", BOOL, DioParticleForce, enabled), .label = N_("Enabled"),
     .tooltip = N_("Off, it does not act"), .initial = {TRUE}, .effect = DIO_EFFECT_BOUNDS},
    {0},
};

const DioType dio_particle_force_type = {
    DIO_TYPE("ParticleForce", DioParticleForce, &dio_object_type),
    .label = N_("Force"),
    .description = N_("Anything that acts on particles in flight"),
    .icon = "dio-force-symbolic",
    .fields = particle_force_fields,
    .flags = DIO_TYPE_ABSTRACT,
};

static const DioField acceleration_fields[] = {
    {DIO_FIELD("acceleration", VEC3, DioAcceleration, acceleration), .label = N_("Acceleration"),
     .tooltip = N_("The change of speed in a second"), .initial = {0, 0, -9.81},
     .hard = {-1e9, 1e9}, .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("acts-on", ENUM, DioAcceleration, target), .label = N_("Acts On"),
     .tooltip = N_("What it changes"), .choices = targets, .flags = DIO_FIELD_ADVANCED,
     .effect = DIO_EFFECT_BOUNDS},
    {0},
};

const DioType dio_acceleration_type = {
    DIO_TYPE("Acceleration", DioAcceleration, &dio_particle_force_type),
    .label = N_("Acceleration"),
    .description = N_("Speeds particles up evenly, as gravity does"),
    .icon = "dio-force-symbolic",
    .fields = acceleration_fields,
};

static const DioField drag_fields[] = {
    {DIO_FIELD("wind", VEC3, DioAirDrag, wind), .label = N_("Wind"),
     .tooltip = N_("In metres a second"), .unit = DIO_UNIT_SPEED, .hard = {-1e9, 1e9},
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("linear", DOUBLE, DioAirDrag, linear), .label = N_("Air Drag"),
     .tooltip = N_("The part of its speed through the wind that a particle loses in a second"),
     .initial = {1}, .hard = {0, 1e9}, .soft = {0, 10}, .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("quadratic", DOUBLE, DioAirDrag, quadratic), .label = N_("Quadratic Drag"),
     .tooltip = N_("The further part that it loses in each metre"), .hard = {0, 1e9},
     .soft = {0, 2}, .effect = DIO_EFFECT_BOUNDS},
    {0},
};

const DioType dio_drag_type = {
    DIO_TYPE("Drag", DioAirDrag, &dio_particle_force_type),
    .label = N_("Drag and Wind"),
    .description = N_("Brings particles to the speed of the wind"),
    .icon = "dio-force-symbolic",
    .fields = drag_fields,
};

static const DioField damping_fields[] = {
    {DIO_FIELD("loss", VEC3, DioDamping, loss), .label = N_("Loss"),
     .tooltip = N_("The part of the speed that is lost in a second"), .initial = {0.5, 0.5, 0.5},
     .hard = {-1e9, 1e9}, .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("speeds", VEC2, DioDamping, speeds), .label = N_("Speeds"),
     .tooltip = N_("It acts only between these; an end of 0 is none"), .keys = dio_range_components,
     .hard = {0, 1e9}, .flags = DIO_FIELD_ADVANCED, .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("acts-on", ENUM, DioDamping, target), .label = N_("Acts On"),
     .tooltip = N_("What it changes"), .choices = targets, .flags = DIO_FIELD_ADVANCED,
     .effect = DIO_EFFECT_BOUNDS},
    {0},
};

const DioType dio_damping_type = {
    DIO_TYPE("Damping", DioDamping, &dio_particle_force_type),
    .label = N_("Damping"),
    .description = N_("Slows particles along each axis"),
    .icon = "dio-force-symbolic",
    .fields = damping_fields,
};

static const DioField attractor_fields[] = {
    {DIO_FIELD("center", VEC3, DioAttractor, center), .label = N_("Centre"),
     .tooltip = N_("Where it is"), .unit = DIO_UNIT_METRES, .hard = {-1e9, 1e9},
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("strength", DOUBLE, DioAttractor, strength), .label = N_("Strength"),
     .tooltip = N_("The acceleration at one metre; below 0 it repels"), .initial = {1},
     .hard = {-1e9, 1e9}, .soft = {-50, 50}, .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("reach", DOUBLE, DioAttractor, reach), .label = N_("Reach"),
     .tooltip = N_("How far it acts; 0 is anywhere"), .unit = DIO_UNIT_METRES, .hard = {0, 1e9},
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("softness", DOUBLE, DioAttractor, softness), .label = N_("Softness"),
     .tooltip = N_("Keeps it from growing without end near the centre"), .initial = {0.001},
     .hard = {1e-9, 1e9}, .flags = DIO_FIELD_ADVANCED, .effect = DIO_EFFECT_BOUNDS},
    {0},
};

const DioType dio_attractor_type = {
    DIO_TYPE("Attractor", DioAttractor, &dio_particle_force_type),
    .label = N_("Attractor"),
    .description = N_("Draws particles towards a point"),
    .icon = "dio-force-symbolic",
    .fields = attractor_fields,
};

static const DioField blast_fields[] = {
    {DIO_FIELD("center", VEC3, DioBlast, center), .label = N_("Centre"),
     .tooltip = N_("Where it is"), .unit = DIO_UNIT_METRES, .hard = {-1e9, 1e9},
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("strength", DOUBLE, DioBlast, strength), .label = N_("Strength"),
     .tooltip = N_("How hard it pushes"), .initial = {1}, .hard = {-1e9, 1e9}, .soft = {0, 500},
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("radius", DOUBLE, DioBlast, radius), .label = N_("Radius"),
     .tooltip = N_("Of the shell; key it for a wave that spreads"), .unit = DIO_UNIT_METRES,
     .initial = {1}, .hard = {0, 1e9}, .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("thickness", DOUBLE, DioBlast, thickness), .label = N_("Thickness"),
     .tooltip = N_("Of the shell"), .unit = DIO_UNIT_METRES, .initial = {1}, .hard = {1e-6, 1e9},
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("softness", DOUBLE, DioBlast, softness), .label = N_("Softness"),
     .tooltip = N_("Keeps it from growing without end near the centre"), .initial = {0.001},
     .hard = {1e-9, 1e9}, .flags = DIO_FIELD_ADVANCED, .effect = DIO_EFFECT_BOUNDS},
    {0},
};

const DioType dio_blast_type = {
    DIO_TYPE("Blast", DioBlast, &dio_particle_force_type),
    .label = N_("Blast"),
    .description = N_("Pushes particles outwards where they meet a shell"),
    .icon = "dio-force-symbolic",
    .fields = blast_fields,
};

static const DioField obstacle_fields[] = {
    {DIO_FIELD("effect", ENUM, DioObstacle, effect), .label = N_("Effect"),
     .tooltip = N_("What it does to them; inside a flat shape is behind it"), .choices = effects,
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("shape", ENUM, DioObstacle, shape), .label = N_("Shape"), .tooltip = N_("Its form"),
     .choices = shapes, .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("center", VEC3, DioObstacle, center), .label = N_("Centre"),
     .tooltip = N_("Its middle, or the first corner of a rectangle or triangle"),
     .unit = DIO_UNIT_METRES, .hard = {-1e9, 1e9}, .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("normal", VEC3, DioObstacle, normal), .label = N_("Normal"),
     .tooltip = N_("Which way a plane or disc faces"), .initial = {0, 0, 1}, .hard = {-1e9, 1e9},
     .effect = DIO_EFFECT_BOUNDS, .only = "shape=plane|disc"},
    {DIO_FIELD("radius", VEC2, DioObstacle, radius), .label = N_("Radius"),
     .tooltip = N_("Of a disc or sphere: the inner and the outer"), .unit = DIO_UNIT_METRES,
     .keys = dio_range_components, .initial = {0, 1}, .hard = {0, 1e9}, .effect = DIO_EFFECT_BOUNDS,
     .only = "shape=disc|sphere"},
    {DIO_FIELD("across", VEC3, DioObstacle, across), .label = N_("First Edge"),
     .tooltip = N_("Of a rectangle or triangle"), .unit = DIO_UNIT_METRES, .initial = {1, 0, 0},
     .hard = {-1e9, 1e9}, .effect = DIO_EFFECT_BOUNDS, .only = "shape=rectangle|triangle"},
    {DIO_FIELD("along", VEC3, DioObstacle, along), .label = N_("Second Edge"),
     .tooltip = N_("Of a rectangle or triangle"), .unit = DIO_UNIT_METRES, .initial = {0, 1, 0},
     .hard = {-1e9, 1e9}, .effect = DIO_EFFECT_BOUNDS, .only = "shape=rectangle|triangle"},
    {DIO_FIELD("extent", VEC3, DioObstacle, extent), .label = N_("Box Size"),
     .tooltip = N_("Of a box: along each axis"), .unit = DIO_UNIT_METRES, .initial = {1, 1, 1},
     .hard = {0, 1e9}, .effect = DIO_EFFECT_BOUNDS, .only = "shape=box"},
    {DIO_FIELD("bounce", DOUBLE, DioObstacle, bounce), .label = N_("Bounciness"),
     .tooltip = N_("The part of the speed towards it that comes back"), .initial = {0.5},
     .hard = {-100, 100}, .soft = {0, 1}, .effect = DIO_EFFECT_BOUNDS, .only = "effect=bounce"},
    {DIO_FIELD("friction", DOUBLE, DioObstacle, friction), .label = N_("Friction"),
     .tooltip = N_("The part of the speed along it that a bounce takes"), .initial = {0.1},
     .hard = {-100, 100}, .soft = {0, 1}, .effect = DIO_EFFECT_BOUNDS, .only = "effect=bounce"},
    {DIO_FIELD("slip", DOUBLE, DioObstacle, slip), .label = N_("Slip"),
     .tooltip = N_("Up to this speed along it there is no friction"), .hard = {0, 1e9},
     .flags = DIO_FIELD_ADVANCED, .effect = DIO_EFFECT_BOUNDS, .only = "effect=bounce"},
    {DIO_FIELD("tests", ENUM, DioObstacle, tests), .label = N_("Removes By"),
     .tooltip = N_("What must lie in the shape"), .choices = tests, .flags = DIO_FIELD_ADVANCED,
     .effect = DIO_EFFECT_BOUNDS, .only = "effect=remove-inside|remove-outside"},
    {0},
};

const DioType dio_obstacle_type = {
    DIO_TYPE("Obstacle", DioObstacle, &dio_particle_force_type),
    .label = N_("Obstacle"),
    .description = N_("A shape that particles bounce off or end at"),
    .icon = "dio-force-symbolic",
    .fields = obstacle_fields,
};
