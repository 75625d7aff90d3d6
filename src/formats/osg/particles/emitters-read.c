/* An emitter with its counter, placer, shooter and template, into the fields of Particles. */
#include "formats/osg/particles/private.h"

/* Stands for a life without end. */
#define LONG_LIFE 3600
/* Of the parabola that two fading alphas make. */
#define N_OPACITY_KEYS 9

static DioVec2 get_range(const DioOsgRecord *record, const char *name)
{
    return dio_osg_value_vec2(dio_osg_record_get(record, name));
}

static DioVec2 get_degrees(const DioOsgRecord *record, const char *name)
{
    const DioVec2 radians = get_range(record, name);
    return (DioVec2){DIO_DEGREES(radians.x), DIO_DEGREES(radians.y)};
}

static double mix(DioVec2 range, double part)
{
    return range.x + (range.y - range.x) * part;
}

static gboolean read_counter(const DioOsgRecord *counter, DioEmission *out)
{
    if (dio_osg_record_is(counter, OSG_PARTICLE("RandomRateCounter")))
        out->rate = mix(get_range(counter, "RateRange"), 0.5);
    else if (dio_osg_record_is(counter, OSG_PARTICLE("ConstantRateCounter")))
        out->rate = fmax(dio_osg_record_get_number(counter, "NumberOfParticlesPerSecondToCreate"),
                         dio_osg_record_get_number(counter, "MinimumNumberOfParticlesToCreate") *
                             DIO_OSG_FRAME_RATE);
    else
        return FALSE;
    return TRUE;
}

static void read_box(const DioOsgRecord *placer, DioEmission *out)
{
    const DioVec2 x = get_range(placer, "XRange"), y = get_range(placer, "YRange"),
                  z = get_range(placer, "ZRange");

    out->shape = DIO_EMITTER_BOX;
    out->center = dio_vec3_add(out->center, dio_vec3(mix(x, 0.5), mix(y, 0.5), mix(z, 0.5)));
    out->extent = dio_vec3(fabs(x.y - x.x), fabs(y.y - y.x), fabs(z.y - z.x));
}

static gboolean read_placer(const DioOsgRecord *placer, DioParticles *self)
{
    DioEmission *out = &self->emission;

    /* Each placer of a composite overwrites what those before it chose. */
    while (dio_osg_record_is(placer, OSG_PARTICLE("CompositePlacer"))) {
        const DioOsgValue *placers = dio_osg_record_get(placer, "Placers");

        if (dio_osg_value_count(placers) == 0)
            return TRUE;
        placer = dio_osg_record_at(placers, dio_osg_value_count(placers) - 1);
    }
    if (!placer)
        return FALSE;

    out->center = dio_osg_get_vec3(placer, "Center");
    if (dio_osg_record_is(placer, OSG_PARTICLE("SectorPlacer"))) {
        out->shape = DIO_EMITTER_DISC;
        out->radius = get_range(placer, "RadiusRange");
        out->sector = get_degrees(placer, "PhiRange");
    } else if (dio_osg_record_is(placer, OSG_PARTICLE("BoxPlacer"))) {
        read_box(placer, out);
    } else if (dio_osg_record_is(placer, OSG_PARTICLE("SegmentPlacer"))) {
        const DioVec3 ends[] = {dio_osg_get_vec3(placer, "VertexA"),
                                dio_osg_get_vec3(placer, "VertexB")};

        out->shape = DIO_EMITTER_LINE;
        self->points = g_bytes_new(ends, sizeof ends);
    } else if (dio_osg_record_is(placer, OSG_PARTICLE("MultiSegmentPlacer"))) {
        out->shape = DIO_EMITTER_LINE;
        self->points = dio_osg_value_pack(dio_osg_record_get(placer, "Vertices"), DIO_OSG_DOUBLE);
    } else {
        return dio_osg_record_is(placer, OSG_PARTICLE("PointPlacer"));
    }
    return TRUE;
}

static gboolean read_shooter(const DioOsgRecord *shooter, DioEmission *out)
{
    if (!dio_osg_record_is(shooter, OSG_PARTICLE("RadialShooter")))
        return FALSE;

    const DioOsgValue *spins = dio_osg_record_get(shooter, "InitialRotationalSpeedRange");
    out->tilt = get_degrees(shooter, "ThetaRange");
    out->heading = get_degrees(shooter, "PhiRange");
    out->speed = get_range(shooter, "InitialSpeedRange");
    out->spin_from = dio_vec3_scale(dio_osg_value_vec3(spins, 0), DIO_DEGREES(1));
    out->spin_to = dio_vec3_scale(dio_osg_value_vec3(spins, 3), DIO_DEGREES(1));
    return TRUE;
}

/* An emitter's clock goes on from where it stood when the file was written. */
static void read_times(const DioOsgRecord *emitter, DioParticles *self)
{
    const double period = dio_osg_record_get_number(emitter, "ResetTime");
    const double now = dio_osg_record_get_number(emitter, "CurrentTime");
    const double start = dio_osg_record_get_number(emitter, "StartTime");
    const double passed = period > 0 ? 0 : now;

    self->period = period;
    self->head_start = now < period ? now : 0;
    self->start = MAX(start - passed, 0);
    self->emission.emitting = dio_osg_record_get_number(emitter, "Enabled") != 0;
    if (dio_osg_record_get_number(emitter, "Endless") == 0) {
        self->duration = dio_osg_record_get_number(emitter, "LifeTime") + MIN(start - passed, 0);
        self->emission.emitting &= self->duration > 0;
    }
}

/* A particle without a lifetime keeps one value from each range. */
static DioVec2 take_range(double from, double to, gboolean ages)
{
    return ages ? (DioVec2){from, to} : (DioVec2){(from + to) / 2, (from + to) / 2};
}

static void read_opacities(DioVec2 a, DioVec2 b, DioParticles *self)
{
    const guint count = a.x == a.y || b.x == b.y ? 2 : N_OPACITY_KEYS;
    DioVec2 keys[N_OPACITY_KEYS];

    if (a.x == a.y && b.x == b.y) {
        self->color.a = CLAMP(a.x * b.x, 0, 1);
        return;
    }
    for (guint i = 0; i < count; i++) {
        const double part = i / (count - 1.0);
        keys[i] = (DioVec2){part, mix(a, part) * mix(b, part)};
    }
    self->opacities = g_bytes_new(keys, count * sizeof *keys);
}

static void read_curves(const DioOsgValue *template, gboolean ages, DioParticles *self)
{
    const DioOsgValue *colors = dio_osg_value_item(template, DIO_TEMPLATE_COLORS);
    DioVec2 sizes = dio_osg_value_vec2(dio_osg_value_item(template, DIO_TEMPLATE_SIZES));
    const DioVec2 alphas = dio_osg_value_vec2(dio_osg_value_item(template, DIO_TEMPLATE_ALPHAS));
    DioVec2 c[4];

    sizes = take_range(fabs(sizes.x), fabs(sizes.y), ages);
    const double largest = MAX(sizes.x, sizes.y);
    self->size = 2 * largest;
    if (sizes.x != sizes.y)
        self->sizes = g_bytes_new((DioVec2[]){{0, sizes.x / largest}, {1, sizes.y / largest}},
                                  2 * sizeof(DioVec2));

    for (guint i = 0; i < 4; i++)
        c[i] =
            take_range(dio_osg_value_number(colors, i), dio_osg_value_number(colors, 4 + i), ages);
    if (c[0].x == c[0].y && c[1].x == c[1].y && c[2].x == c[2].y)
        self->color = (DioColor){c[0].x, c[1].x, c[2].x, 1};
    else
        self->colors =
            g_bytes_new((DioVec4[]){{0, c[0].x, c[1].x, c[2].x}, {1, c[0].y, c[1].y, c[2].y}},
                        2 * sizeof(DioVec4));
    read_opacities(take_range(alphas.x, alphas.y, ages), c[3], self);
}

static gint32 get_tiles(const DioOsgValue *template, gsize index, gint32 least)
{
    const double number =
        dio_osg_value_number(dio_osg_value_item(template, DIO_TEMPLATE_TILES), index);
    return number > least ? (gint32) MIN(number, index < 2 ? 4096 : 1 << 24) : least;
}

static void read_template(const DioOsgValue *template, DioParticles *self)
{
    const double lifetime =
        dio_osg_value_number(dio_osg_value_item(template, DIO_TEMPLATE_LIFETIME), 0);

    self->lifetime = lifetime > 0 ? lifetime : LONG_LIFE;
    self->emission.angle = dio_vec3_scale(
        dio_osg_value_vec3(dio_osg_value_item(template, DIO_TEMPLATE_ANGLE), 0), DIO_DEGREES(1));
    read_curves(template, lifetime > 0, self);
    self->columns = get_tiles(template, 0, 1);
    self->rows = get_tiles(template, 1, 1);
    self->last_tile = lifetime > 0 ? get_tiles(template, 2, 0) : 0;
    if (self->last_tile == self->columns * self->rows - 1)
        self->last_tile = -1;
}

static void read_system(const DioOsgRecord *system, const DioOsgValue *template, DioParticles *self)
{
    const double shape = dio_osg_value_number(dio_osg_value_item(template, DIO_TEMPLATE_SHAPE), 0);
    const gboolean is_fixed =
        g_str_equal(dio_osg_record_get_word(system, "ParticleAlignment"), "FIXED");
    const char *order = dio_osg_record_get_word(system, "SortMode");

    self->form = is_fixed ? DIO_PARTICLE_CARD : DIO_PARTICLE_SPRITE;
    if (dio_osg_record_is(system, OSG_PARTICLE("ConnectedParticleSystem")))
        self->form = DIO_PARTICLE_RIBBON;
    else if (shape == DIO_OSG_POINTS || dio_osg_record_get_number(system, "UseVertexArray") != 0)
        self->form = DIO_PARTICLE_POINT;
    else if (shape == DIO_OSG_LINES)
        self->form = DIO_PARTICLE_STREAK;
    self->scaled = self->form != DIO_PARTICLE_SPRITE ||
                   g_str_equal(dio_osg_record_get_word(system, "ParticleScaleReferenceFrame"),
                               "LOCAL_COORDINATES");
    self->across = dio_osg_get_vec3(system, "AlignVectorX");
    self->up = dio_osg_get_vec3(system, "AlignVectorY");
    /* OpenSceneGraph draws each order the other way round from its name. */
    self->order = g_str_equal(order, "SORT_FRONT_TO_BACK")   ? DIO_PARTICLES_FAR_FIRST
                  : g_str_equal(order, "SORT_BACK_TO_FRONT") ? DIO_PARTICLES_NEAR_FIRST
                                                             : DIO_PARTICLES_BY_AGE;
    self->emission.emitting &= dio_osg_record_get_number(system, "Frozen") == 0;
}

const DioOsgValue *dio_osg_get_template(const DioOsgRecord *emitter, const DioOsgRecord *system)
{
    return dio_osg_record_get_number(emitter, "UseDefaultTemplate") != 0
               ? dio_osg_record_get(system, "DefaultParticleTemplate")
               : dio_osg_record_get(emitter, "ParticleTemplate");
}

/* A new emitter has one of each. NULL where .osg has kept a third party's as text in its place. */
static DioOsgRecord *take_part(const DioOsgRecord *emitter, const char *name, const char *usual)
{
    DioOsgRecord *part = dio_osg_record_get_record(emitter, name);

    if (part)
        return dio_osg_record_ref(part);
    return dio_osg_record_find(emitter, "Unknown") ? NULL : dio_osg_record_new_named(usual);
}

DioParticles *dio_osg_read_emitter(const DioOsgRecord *emitter, const DioOsgRecord *system)
{
    g_autoptr(DioOsgRecord) counter =
        take_part(emitter, "Counter", OSG_PARTICLE("RandomRateCounter"));
    g_autoptr(DioOsgRecord) placer = take_part(emitter, "Placer", OSG_PARTICLE("PointPlacer"));
    g_autoptr(DioOsgRecord) shooter = take_part(emitter, "Shooter", OSG_PARTICLE("RadialShooter"));
    const DioOsgValue *template = dio_osg_get_template(emitter, system);
    DioParticles *self = dio_object_new(&dio_particles_type);

    if (!read_counter(counter, &self->emission) || !read_placer(placer, self) ||
        !read_shooter(shooter, &self->emission)) {
        dio_object_unref(self);
        return NULL;
    }
    self->space = DIO_PARTICLES_IN_OWN;
    read_times(emitter, self);
    read_template(template, self);
    read_system(system, template, self);
    dio_osg_settle(self);
    return self;
}
