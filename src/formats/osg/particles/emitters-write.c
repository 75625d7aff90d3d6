/* The fields of Particles into a system and its emitters. */
#include "formats/osg/particles/survey.h"
#include "scene/tie.h"

#include <glib/gi18n-lib.h>

/* A burst is spread over so many frames, since an emitter that lives for less may miss them all. */
#define BURST_FRAMES 3
/* The speed of a trail's emitter is measured in so many steps, of this many seconds. */
#define N_STEPS 48
#define STEP 0.25

static DioOsgValue to_radians(DioVec2 degrees)
{
    return dio_osg_range(DIO_RADIANS(degrees.x), DIO_RADIANS(degrees.y));
}

static DioNode *get_source(DioParticles *self)
{
    return self->source.length > 0 ? dio_links_target(&self->source, 0) : &self->node;
}

static DioVec3 find_center(DioParticles *self)
{
    DioMat4 world;

    dio_node_find_world(get_source(self), &world);
    if (!get_source(self)->object.type->use_type)
        dio_node_place(get_source(self), 0, NULL, &world);
    return dio_mat4_transform_point(&world, self->emission.center);
}

static DioOsgValue make_template(DioOsgExport *export, const DioParticles *self)
{
    const int last = self->last_tile < 0 ? self->columns * self->rows - 1 : self->last_tile;
    const DioOsgParticleShape shape = self->form == DIO_PARTICLE_POINT    ? DIO_OSG_POINTS
                                      : self->form == DIO_PARTICLE_STREAK ? DIO_OSG_LINES
                                                                          : DIO_OSG_QUADS;
    DioOsgValue template = dio_osg_new_template();

    dio_osg_value_set_item(&template, DIO_TEMPLATE_SHAPE, dio_osg_number(shape));
    dio_osg_value_set_item(&template, DIO_TEMPLATE_LIFETIME, dio_osg_number(self->lifetime));
    dio_osg_value_set_item(&template, DIO_TEMPLATE_ANGLE,
                           dio_osg_vec3(dio_vec3_scale(self->emission.angle, DIO_RADIANS(1))));
    dio_osg_value_set_item(&template, DIO_TEMPLATE_TILES,
                           dio_osg_numbers((double[]){self->columns, self->rows, last}, 3));
    dio_osg_fit_curves(export, self, &template);
    if (self->rows > 1 && self->rows != self->columns)
        dio_osg_export_lose(export, self,
                            _("OpenSceneGraph mixes up the tiles of a sheet that is not square"));
    return template;
}

/* It bounds the system until there are particles, which is when a viewer frames the scene. */
static DioOsgValue make_box(DioParticles *self)
{
    const double reach = MAX(self->size, 1e-3);
    DioVec3 center = find_center(self);
    DioMat4 own;

    dio_node_find_world(&self->node, &own);
    if (self->space != DIO_PARTICLES_IN_WORLD && dio_mat4_invert(&own, &own))
        center = dio_mat4_transform_point(&own, center);
    return dio_osg_numbers((double[]){center.x - reach, center.y - reach, center.z - reach,
                                      center.x + reach, center.y + reach, center.z + reach},
                           6);
}

/* A system in the world has lost the scale of the transforms above it, and one that stays under
 * them ignores it only for sprites. */
static void scale_sizes(DioParticles *self, DioOsgValue *template)
{
    const DioVec2 sizes = dio_osg_value_vec2(dio_osg_value_item(template, DIO_TEMPLATE_SIZES));
    DioMat4 world;
    double by = 1;

    dio_node_find_world(&self->node, &world);
    if (self->space == DIO_PARTICLES_IN_WORLD && self->scaled)
        by = dio_mat4_max_scale(&world);
    else if (self->space != DIO_PARTICLES_IN_WORLD && !self->scaled &&
             self->form != DIO_PARTICLE_SPRITE && dio_mat4_max_scale(&world) > 0)
        by = 1 / dio_mat4_max_scale(&world);
    dio_osg_value_set_item(template, DIO_TEMPLATE_SIZES, dio_osg_range(sizes.x * by, sizes.y * by));
}

DioOsgRecord *dio_osg_write_system(DioOsgExport *export, DioParticles *particles)
{
    DioOsgRecord *system = dio_osg_record_new_named(particles->form == DIO_PARTICLE_RIBBON
                                                        ? OSG_PARTICLE("ConnectedParticleSystem")
                                                        : OSG_PARTICLE("ParticleSystem"));
    DioOsgValue template = make_template(export, particles);

    system->object = dio_object_ref(particles);
    scale_sizes(particles, &template);
    dio_osg_record_set(system, "DefaultParticleTemplate", template);
    dio_osg_record_set(system, "DefaultBoundingBox", make_box(particles));
    dio_osg_record_set(system, "SupportsDisplayList", dio_osg_number(FALSE));
    dio_osg_record_set(system, "UseDisplayList", dio_osg_number(FALSE));
    dio_osg_record_set(system, "AlignVectorX", dio_osg_vec3(particles->across));
    dio_osg_record_set(system, "AlignVectorY", dio_osg_vec3(particles->up));
    if (particles->form == DIO_PARTICLE_CARD)
        dio_osg_record_set_word(system, "ParticleAlignment", "FIXED");
    if (particles->scaled)
        dio_osg_record_set_word(system, "ParticleScaleReferenceFrame", "LOCAL_COORDINATES");
    /* Sorting would break a ribbon's chain. */
    if (particles->order != DIO_PARTICLES_BY_AGE && particles->form != DIO_PARTICLE_RIBBON)
        dio_osg_record_set_word(system, "SortMode",
                                particles->order == DIO_PARTICLES_FAR_FIRST ? "SORT_FRONT_TO_BACK"
                                                                            : "SORT_BACK_TO_FRONT");
    return system;
}

static DioOsgRecord *make_line(const DioParticles *self)
{
    gsize count;
    const DioVec3 *points = dio_bytes_elements(self->points, sizeof *points, &count);
    g_autofree DioVec3 *placed = g_new(DioVec3, count);
    DioOsgRecord *placer = dio_osg_record_new_named(OSG_PARTICLE("MultiSegmentPlacer"));

    for (gsize i = 0; i < count; i++)
        placed[i] = dio_vec3_add(points[i], self->emission.center);
    dio_osg_record_set(placer, "Vertices", dio_osg_doubles(&placed->x, 3 * count));
    return placer;
}

static DioOsgRecord *make_placer(const DioParticles *self)
{
    const DioEmission *emission = &self->emission;
    const DioVec3 half = dio_vec3_scale(emission->extent, 0.5);
    DioVec3 center = emission->center;
    DioOsgRecord *placer;
    gsize count;
    const DioVec3 *points = dio_bytes_elements(self->points, sizeof *points, &count);

    if (emission->shape == DIO_EMITTER_LINE && count > 1)
        return make_line(self);
    if (emission->shape == DIO_EMITTER_DISC) {
        placer = dio_osg_record_new_named(OSG_PARTICLE("SectorPlacer"));
        dio_osg_record_set(placer, "RadiusRange",
                           dio_osg_range(emission->radius.x, emission->radius.y));
        dio_osg_record_set(placer, "PhiRange", to_radians(emission->sector));
    } else if (emission->shape == DIO_EMITTER_BOX) {
        placer = dio_osg_record_new_named(OSG_PARTICLE("BoxPlacer"));
        dio_osg_record_set(placer, "XRange", dio_osg_range(-half.x, half.x));
        dio_osg_record_set(placer, "YRange", dio_osg_range(-half.y, half.y));
        dio_osg_record_set(placer, "ZRange", dio_osg_range(-half.z, half.z));
    } else {
        placer = dio_osg_record_new_named(OSG_PARTICLE("PointPlacer"));
        if (emission->shape == DIO_EMITTER_LINE && count == 1)
            center = dio_vec3_add(center, points[0]);
    }
    dio_osg_record_set(placer, "Center", dio_osg_vec3(center));
    return placer;
}

static DioOsgRecord *make_shooter(const DioEmission *emission)
{
    DioOsgRecord *shooter = dio_osg_record_new_named(OSG_PARTICLE("RadialShooter"));
    const DioVec3 from = dio_vec3_scale(emission->spin_from, DIO_RADIANS(1));
    const DioVec3 to = dio_vec3_scale(emission->spin_to, DIO_RADIANS(1));

    dio_osg_record_set(shooter, "ThetaRange", to_radians(emission->tilt));
    dio_osg_record_set(shooter, "PhiRange", to_radians(emission->heading));
    dio_osg_record_set(shooter, "InitialSpeedRange",
                       dio_osg_range(emission->speed.x, emission->speed.y));
    dio_osg_record_set(shooter, "InitialRotationalSpeedRange",
                       dio_osg_numbers((double[]){from.x, from.y, from.z, to.x, to.y, to.z}, 6));
    return shooter;
}

static int compare_doubles(gconstpointer a, gconstpointer b)
{
    return (*(const double *) a > *(const double *) b) -
           (*(const double *) a < *(const double *) b);
}

/* The upper quartile leaves out both a rest and the jump where a loop starts over. */
static double measure_speed(DioParticles *self)
{
    DioScene *scene = (DioScene *) self->node.object.graph->head;
    const double present = dio_scene_get_graph(scene)->time;
    double steps[N_STEPS];

    dio_scene_update(scene, 0);
    for (guint i = 0; i < N_STEPS; i++) {
        const DioVec3 before = find_center(self);

        dio_scene_update(scene, (i + 1) * STEP);
        steps[i] = dio_vec3_distance(before, find_center(self));
    }
    dio_scene_update(scene, present);
    qsort(steps, N_STEPS, sizeof *steps, compare_doubles);
    return steps[N_STEPS * 3 / 4] / STEP;
}

/* No file holds an emitter's own way of filling a trail. */
static double choose_rate(DioOsgExport *export, DioParticles *self)
{
    const double spacing = self->emission.spacing, rate = self->emission.rate;

    if (spacing <= 0)
        return rate;
    dio_osg_export_lose(export, self, _("the trail’s spacing becomes a steady rate"));
    return self->node.object.graph &&
                   (self->source.length > 0 ||
                    (self->space == DIO_PARTICLES_IN_WORLD && dio_osg_may_move(self)))
               ? fmax(rate, fmin(measure_speed(self) / spacing, 1e5))
               : rate;
}

/* For @times.y seconds from @times.x, or for ever. Borrowed. */
static DioOsgRecord *add_emitter(const DioParticles *self, DioOsgRecord *system,
                                 DioOsgRecord *group, double rate, DioVec2 times)
{
    DioOsgRecord *emitter = dio_osg_add_processor(group, OSG_PARTICLE("ModularEmitter"), system);
    DioOsgRecord *counter = dio_osg_record_new_named(OSG_PARTICLE("ConstantRateCounter"));

    dio_osg_record_set(counter, "NumberOfParticlesPerSecondToCreate", dio_osg_number(rate));
    dio_osg_record_set(emitter, "Counter", dio_osg_object(counter));
    dio_osg_record_set(emitter, "Placer", dio_osg_object(make_placer(self)));
    dio_osg_record_set(emitter, "Shooter", dio_osg_object(make_shooter(&self->emission)));
    dio_osg_record_set(emitter, "StartTime", dio_osg_number(times.x));
    dio_osg_record_set(emitter, "LifeTime", dio_osg_number(times.y));
    dio_osg_record_set(emitter, "Endless", dio_osg_number(times.y == 0));
    return emitter;
}

void dio_osg_write_emitters(DioOsgExport *export, DioParticles *particles, DioOsgRecord *system,
                            DioOsgRecord *group)
{
    const double rate = choose_rate(export, particles);
    const DioEmission *emission = &particles->emission;
    const double frame = 1 / DIO_OSG_FRAME_RATE, period = particles->period;
    const gboolean bursts = emission->burst < DIO_NEVER && emission->burst_count > 0;

    if (rate > 0 || !bursts) {
        DioOsgRecord *emitter = add_emitter(particles, system, group, rate,
                                            (DioVec2){particles->start, particles->duration});

        dio_osg_record_set(emitter, "Enabled", dio_osg_number(emission->emitting));
        dio_osg_record_set(emitter, "ResetTime", dio_osg_number(period));
        dio_osg_record_set(emitter, "CurrentTime",
                           dio_osg_number(period > 0 ? fmod(particles->head_start, period)
                                                     : particles->head_start));
    }
    if (bursts)
        add_emitter(particles, system, group, emission->burst_count / (BURST_FRAMES * frame),
                    (DioVec2){emission->burst - frame / 2, BURST_FRAMES * frame});
    if (particles->head_start > 0 || particles->start < 0)
        dio_osg_export_lose(export, particles, _("it starts with no particles in flight"));
}
