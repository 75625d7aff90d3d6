/* The ready-made effects, as the emitter and the program that each sets up for itself. */
#include "formats/osg/particles/private.h"

/* Lengths and speeds are at a scale of 1, and rates at an intensity of 1. */
typedef struct {
    const char *name;
    double radius, density; /* of a particle */
    double rate;            /* 0 is one in each frame */
    double reach, tilt;
    DioVec2 speed;
    double overlap; /* how many it leaves in a particle's radius as it moves */
} Recipe;

static const Recipe recipes[] = {
    {OSG_PARTICLE("SmokeEffect"), 0.5, 1, 4, 0.25, G_PI_4, {0, 0}, 1.5},
    {OSG_PARTICLE("FireEffect"), 0.25, 0.5, 12.5, 0.25, G_PI_4, {0, 0}, 1.5},
    {OSG_PARTICLE("ExplosionEffect"), 0.4, 1.2, 75, 0.25, G_PI_2, {1, 10}},
    {OSG_PARTICLE("ExplosionDebrisEffect"), 0.05, 1000, 2000, 0.25, G_PI_2, {1, 5}},
    {OSG_PARTICLE("SmokeTrailEffect"), 0.5, 1},
};

static void copy(DioOsgRecord *to, const char *name, const DioOsgRecord *from, const char *its_name)
{
    dio_osg_record_set(to, name, dio_osg_value_copy(dio_osg_record_get(from, its_name)));
}

static DioOsgRecord *add_part(DioOsgRecord *emitter, const char *property, const char *name)
{
    DioOsgRecord *part = dio_osg_record_new_named(name);

    dio_osg_record_set(emitter, property, dio_osg_object(part));
    return part;
}

static DioOsgRecord *make_emitter(const Recipe *recipe, const DioOsgRecord *effect)
{
    const double scale = dio_osg_record_get_number(effect, "Scale");
    const double rate = recipe->rate > 0
                            ? recipe->rate * dio_osg_record_get_number(effect, "Intensity")
                            : DIO_OSG_FRAME_RATE;
    DioOsgRecord *emitter = dio_osg_record_new_named(OSG_PARTICLE("ModularEmitter"));
    DioOsgRecord *counter = add_part(emitter, "Counter", OSG_PARTICLE("RandomRateCounter"));
    DioOsgRecord *placer = add_part(emitter, "Placer", OSG_PARTICLE("SectorPlacer"));
    DioOsgRecord *shooter = add_part(emitter, "Shooter", OSG_PARTICLE("RadialShooter"));

    dio_osg_record_set(emitter, "Endless", dio_osg_number(FALSE));
    copy(emitter, "StartTime", effect, "StartTime");
    copy(emitter, "LifeTime", effect, "EmitterDuration");
    dio_osg_record_set(counter, "RateRange", dio_osg_range(rate, rate));
    copy(placer, "Center", effect, "Position");
    dio_osg_record_set(placer, "RadiusRange", dio_osg_range(0, recipe->reach * scale));
    dio_osg_record_set(shooter, "ThetaRange", dio_osg_range(0, recipe->tilt));
    dio_osg_record_set(shooter, "InitialSpeedRange",
                       dio_osg_range(recipe->speed.x * scale, recipe->speed.y * scale));
    return emitter;
}

static DioOsgRecord *make_system(const Recipe *recipe, const DioOsgRecord *effect,
                                 const DioOsgRecord *given)
{
    const double radius = recipe->radius * dio_osg_record_get_number(effect, "Scale");
    const DioVec2 sizes = dio_osg_value_vec2(dio_osg_record_get(effect, "ParticleSizeRange"));
    DioOsgRecord *system =
        given
            ? dio_osg_record_recast(given, given->klass)
            : dio_osg_record_new_named(recipe->rate > 0 ? OSG_PARTICLE("ParticleSystem")
                                                        : OSG_PARTICLE("ConnectedParticleSystem"));
    DioOsgValue template =
        dio_osg_value_copy(dio_osg_record_get(system, "DefaultParticleTemplate"));

    dio_osg_value_set_item(&template, DIO_TEMPLATE_LIFETIME,
                           dio_osg_value_copy(dio_osg_record_get(effect, "ParticleDuration")));
    dio_osg_value_set_item(&template, DIO_TEMPLATE_SIZES,
                           dio_osg_range(radius * sizes.x, radius * sizes.y));
    dio_osg_value_set_item(&template, DIO_TEMPLATE_ALPHAS,
                           dio_osg_value_copy(dio_osg_record_get(effect, "ParticleAlphaRange")));
    dio_osg_value_set_item(&template, DIO_TEMPLATE_COLORS,
                           dio_osg_value_copy(dio_osg_record_get(effect, "ParticleColorRange")));
    dio_osg_value_set_item(&template, DIO_TEMPLATE_RADIUS, dio_osg_number(radius));
    dio_osg_value_set_item(&template, DIO_TEMPLATE_MASS,
                           dio_osg_number(recipe->density * pow(radius, 3) * G_PI * 4 / 3));
    dio_osg_record_set(system, "DefaultParticleTemplate", template);
    dio_osg_record_reset(system, "UseVertexArray");
    if (!given)
        dio_osg_record_set_word(system, "ParticleScaleReferenceFrame", "LOCAL_COORDINATES");
    return system;
}

DioParticles *dio_osg_read_effect(const DioOsgRecord *effect, const DioOsgRecord *system)
{
    const Recipe *recipe = recipes;

    while (!dio_osg_record_is(effect, recipe->name))
        if (++recipe == recipes + G_N_ELEMENTS(recipes))
            return NULL;

    g_autoptr(DioOsgRecord) emitter = make_emitter(recipe, effect);
    g_autoptr(DioOsgRecord) tuned = make_system(recipe, effect, system);
    g_autoptr(DioOsgRecord) program = dio_osg_record_new_named(OSG_PARTICLE("FluidProgram"));
    const DioOsgValue *template = dio_osg_get_template(emitter, tuned);
    DioParticles *self = dio_osg_read_emitter(emitter, tuned);

    copy(program, "Wind", effect, "Wind");
    dio_osg_read_program(program, &dio_mat4_identity, template, self);
    if (system && recipe->overlap > 0)
        self->emission.spacing =
            dio_osg_value_number(dio_osg_value_item(template, DIO_TEMPLATE_SIZES), 0) /
            recipe->overlap;
    dio_osg_settle(self);
    return self;
}

gboolean dio_osg_effect_has_template(const DioOsgRecord *effect)
{
    return dio_osg_record_find(effect, "ParticleDuration") ||
           dio_osg_record_find(effect, "ParticleSizeRange") ||
           dio_osg_record_find(effect, "ParticleAlphaRange") ||
           dio_osg_record_find(effect, "ParticleColorRange");
}
