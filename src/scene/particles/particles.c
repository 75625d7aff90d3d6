#include "core/limits.h"
#include "core/problems.h"
#include "core/wire.h"
#include "scene/part.h"
#include "scene/particles/flock.h"
#include "scene/particles/life.h"
#include "scene/particles/private.h"
#include "scene/particles/sprites.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

/* Places whose particles are remembered. In more, each frame flies them from their births. */
#define MAX_FLOCKS 256
/* For its bound, so many particles fly for their life in so many steps. */
#define N_SCOUTS 32
#define N_SCOUT_STEPS 16

typedef struct DioParticleCache {
    DioHistory *history;
    GPtrArray *flocks;
    guint n_found; /* the first so many flocks have been drawn since the last update */
    DioSpline *line;
    DioSprites sprites;
    DioStateSet *coat;
} Cache;

static void finalize(DioObject *object)
{
    g_autofree Cache *cache = ((DioParticles *) object)->cache;

    if (!cache)
        return;
    dio_history_free(cache->history);
    g_ptr_array_unref(cache->flocks);
    g_clear_pointer(&cache->line, dio_spline_free);
    dio_sprites_clear(&cache->sprites);
    dio_object_unref(cache->coat);
}

/* Particles overlap at any depth, so none may hide another. */
static DioStateSet *make_coat(void)
{
    DioStateSet *set = dio_object_new(&dio_state_set_type);
    g_autoptr(DioObject) depth = dio_object_new(&dio_depth_type);

    ((DioDepth *) depth)->write = FALSE;
    dio_object_link(set, "attributes", depth);
    return set;
}

static void follow(DioNode *node)
{
    DioParticles *self = (DioParticles *) node;

    if (!self->cache) {
        self->cache = g_new0(Cache, 1);
        self->cache->history = dio_history_new();
        self->cache->flocks = g_ptr_array_new_with_free_func((GDestroyNotify) dio_flock_free);
        self->cache->coat = make_coat();
    }

    const DioSpan before = *dio_history_get_span(self->cache->history);
    dio_history_update(self->cache->history, self);
    self->cache->n_found = 0;
    if (dio_history_get_span(self->cache->history)->epoch != before.epoch ||
        dio_history_get_span(self->cache->history)->time != before.time)
        dio_object_touch(self, DIO_EFFECT_BOUNDS);
}

/* The time is read in follow(), when all else has been evaluated too. */
static void evaluate(DioObject *object)
{
}

static void changed(DioObject *object, const DioField *field)
{
    Cache *cache = ((DioParticles *) object)->cache;

    if (cache && field->flags & DIO_FIELD_PLACES)
        g_clear_pointer(&cache->line, dio_spline_free);
}

static DioCradle get_cradle(DioParticles *self)
{
    Cache *cache = self->cache;

    if (!cache->line)
        cache->line = dio_spline_new(self->points, FALSE, FALSE);
    return (DioCradle){self, cache->history, cache->line, -1, dio_mat4_identity};
}

/* A use of the node is known by where it is now. */
static DioCradle find_cradle(DioParticles *self, const DioMat4 *world)
{
    DioCradle cradle = get_cradle(self);
    const DioSpan *span = dio_history_get_span(cradle.history);
    const DioParticleMoment *present = dio_history_get(cradle.history, span->last + 1);
    const double tolerance = 1e-9 * (1 + dio_vec3_length(dio_mat4_column(world, 3)));

    if (self->space != DIO_PARTICLES_IN_WORLD)
        return cradle;
    cradle.world = *world;
    for (guint i = span->n_tracks; i-- > 0;)
        if (dio_mat4_near(&present->worlds[i], world, tolerance))
            cradle.track = (int) i;
    return cradle;
}

static const GPtrArray *fly(Cache *cache, const DioCradle *cradle)
{
    GPtrArray *flocks = cache->flocks;
    guint index = 0;

    while (index < flocks->len && !dio_flock_is_for(flocks->pdata[index], cradle))
        index++;
    /* A place that is not known takes over one that this frame has not asked for. */
    if (index == flocks->len && index < MAX_FLOCKS && index <= 2 * cache->n_found)
        g_ptr_array_add(flocks, dio_flock_new());
    index = MIN(index, flocks->len - 1);

    DioFlock *flock = flocks->pdata[index];
    if (index >= cache->n_found) {
        flocks->pdata[index] = flocks->pdata[cache->n_found];
        flocks->pdata[cache->n_found++] = flock;
    }
    return dio_flock_update(flock, cradle);
}

guint dio_particles_count(DioParticles *self, const DioMat4 *world)
{
    if (!self->cache)
        return 0;

    const DioCradle cradle = find_cradle(self, world);
    return dio_sprites_count(&cradle, fly(self->cache, &cradle));
}

static guint get_part(DioNode *node, DioParts *parts)
{
    DioParticles *self = (DioParticles *) node;
    Cache *cache = self->cache;

    if (!cache || !parts->view)
        return 0;

    const DioCradle cradle = find_cradle(self, parts->world);
    const DioMat4 *world =
        self->space == DIO_PARTICLES_IN_WORLD ? &dio_mat4_identity : parts->world;
    DioStateSet *own = dio_node_get_state(node);

    dio_sprites_make(&cache->sprites, &cradle, fly(cache, &cradle), parts->view, world,
                     parts->world);
    parts->part = (DioPart){
        .source = &node->object,
        .surface = &cache->sprites.surface,
        .matrix = world,
        .shows = !dio_aabb_is_empty(&cache->sprites.surface.box),
        .coat =
            own && dio_state_set_find(own, dio_entry_of(&dio_depth_type, 0)) ? NULL : cache->coat,
        .is_fleeting = TRUE,
    };
    return 1;
}

/* About where they get to from an emitter at rest, which is what framing and levels of detail need.
 * Culling does not rely on it. */
static DioBound bound(DioNode *node, DioBound children)
{
    DioParticles *self = (DioParticles *) node;
    DioParticle scouts[N_SCOUTS];
    DioBatch batch = {.count = N_SCOUTS, .particles = scouts};
    DioAabb box = DIO_AABB_EMPTY;
    const float seconds = (float) (self->lifetime / N_SCOUT_STEPS);

    if (self->space == DIO_PARTICLES_AROUND_EYE)
        return DIO_BOUND_EMPTY;
    if (!self->cache)
        return (DioBound){self->emission.center, 0};

    const DioCradle cradle = get_cradle(self);
    const DioParticleMoment *present = dio_history_get(cradle.history, G_MAXINT64);
    dio_cradle_send_scouts(&cradle, &batch);
    for (guint step = 0; step <= N_SCOUT_STEPS; step++) {
        const double reach =
            fabs(self->size * dio_life_curve_get(self->sizes, (double) step / N_SCOUT_STEPS)) / 2;

        for (guint i = 0; i < batch.count; i++) {
            const DioVec3 place =
                dio_vec3_add(batch.origin, dio_vec3_from_floats(scouts[i].position));

            dio_aabb_add_point(&box, dio_vec3_sub(place, dio_vec3(reach, reach, reach)));
            dio_aabb_add_point(&box, dio_vec3_add(place, dio_vec3(reach, reach, reach)));
        }
        dio_batch_push(&batch, present, seconds);
        dio_batch_move(&batch, seconds);
    }
    return isfinite(dio_vec3_distance(box.min, box.max)) ? dio_aabb_to_bound(&box)
                                                         : (DioBound){batch.origin, 0};
}

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_VIEW_DEPENDENT | DIO_TRAIT_UNBOUNDED | DIO_TRAIT_GUIDE;
}

/* What wires and movement have started is not known without flying it, so those never rest. */
static double rests_until(DioObject *object, double now)
{
    const DioParticles *self = (DioParticles *) object;
    const DioEmission *emission = &self->emission;
    const double opens = self->start - self->head_start;
    const gboolean has_ended =
        self->duration > 0 && self->period <= 0 && now > opens + self->duration + self->lifetime;
    const gboolean flows =
        emission->emitting && (emission->rate > 0 || emission->spacing > 0) && !has_ended;

    if (dio_object_get_wires_in(object))
        return now;
    return fmax(now, fmin(flows ? opens : HUGE_VAL,
                          now > emission->burst + self->lifetime ? HUGE_VAL : emission->burst));
}

static void check(DioObject *object, DioProblems *problems)
{
    const DioParticles *self = (DioParticles *) object;
    const double flow = self->duration > 0 && self->period <= 0
                            ? fmin(self->duration, self->lifetime)
                            : self->lifetime;

    if (self->emission.rate * flow > DIO_MAX_PARTICLES)
        dio_problems_add(problems, NULL, 0, object,
                         _("%s has more than %d particles at once, so the oldest are left out"),
                         dio_object_get_handle(object), DIO_MAX_PARTICLES);
}

const DioType dio_particles_type = {
    DIO_TYPE("Particles", DioParticles, &dio_node_type),
    .label = N_("Particles"),
    .description = N_("Smoke, fire, sparks, spray, rain or a trail"),
    .icon = "dio-particles-symbolic",
    .fields = dio_particles_fields,
    .flags = DIO_TYPE_INDEXED,
    .finalize = finalize,
    .changed = changed,
    .check = check,
    .evaluate = evaluate,
    .rests_until = rests_until,
    .klass =
        &(const DioNodeClass){
            .bound = bound, .traits = traits, .follow = follow, .get_part = get_part},
};

void dio_particles_register_types(void)
{
    const DioType *const types[] = {&dio_particles_type, &dio_acceleration_type, &dio_drag_type,
                                    &dio_damping_type,   &dio_attractor_type,    &dio_blast_type,
                                    &dio_obstacle_type};

    for (guint i = 0; i < G_N_ELEMENTS(types); i++)
        dio_type_register(types[i]);
}
