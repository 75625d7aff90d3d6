#include "scene/particles/history.h"

#include "core/graph.h"
#include "core/probe.h"
#include "scene/tie.h"

#define FINEST_STEP (1.0 / 60)
/* Links tried in the search for moving places. */
#define MAX_CLIMB 4096
#define MAX_SECONDS 1e12

typedef struct {
    gint64 step;
    DioParticleMoment *moment; /* owned, in one block with its arrays */
} Slot;

struct DioHistory {
    DioSpan span;
    DioParticleMoment *present;
    Slot *slots; /* NULL while nothing changes with the time */
    /* What the past was read with, beyond what is in a moment. */
    GPtrArray *tracks; /* each the links from the node up to the root, borrowed in an update */
    guint64 edits;
    GBytes *points;
    double schedule[4];
    gint32 seed, space;
};

static gboolean may_change(const DioObject *object)
{
    return object && (dio_object_get_wires_in(object) || object->type->info->time);
}

/* Adds to the set @out what may change where the target of @link is, or whether it shows. */
static gboolean note_link(const DioLink *link, GHashTable *out)
{
    DioObject *const objects[] = {link->owner, DIO_OBJECT(link->use)};
    gboolean any = FALSE;

    for (guint i = 0; i < G_N_ELEMENTS(objects); i++) {
        if (!may_change(objects[i]))
            continue;
        g_hash_table_add(out, objects[i]);
        any = TRUE;
    }
    return any;
}

static gboolean holds_child(const DioLink *link)
{
    return link->owner->graph && !(dio_link_get_field(link)->flags & DIO_FIELD_WEAK) &&
           dio_object_is_a(link->owner, &dio_node_type) &&
           dio_node_get_class(DIO_NODE(link->owner))->children;
}

typedef struct {
    GPtrArray *tracks, *way;
    GHashTable *changing;
    guint budget;
} Climb;

/* Goes on through proxies, since a model's trail is in the world of the scene that shows it. */
static void climb(Climb *self, const DioObject *node, gboolean moves)
{
    gboolean is_top = TRUE;

    for (DioLink *link = node->users; link && self->budget > 0; link = link->next_user) {
        self->budget--;
        if (!holds_child(link) || self->tracks->len == DIO_MAX_TRACKS)
            continue;
        is_top = FALSE;
        g_ptr_array_add(self->way, link);
        climb(
            self, link->owner,
            (dio_node_get_class(DIO_NODE(link->owner))->place && note_link(link, self->changing)) ||
                moves);
        g_ptr_array_set_size(self->way, (int) self->way->len - 1);
    }
    if (is_top && moves && self->budget > 0 && self->tracks->len < DIO_MAX_TRACKS)
        g_ptr_array_add(self->tracks, g_ptr_array_copy(self->way, NULL, NULL));
}

static void note_ancestors(const DioNode *node, GHashTable *out)
{
    for (const DioLink *link; (link = dio_node_choose_use(node)); node = DIO_NODE(link->owner))
        note_link(link, out);
}

/* The set of the objects whose past counts, which the caller owns. It fills in the tracks. */
static GHashTable *survey(DioHistory *self, DioParticles *particles)
{
    GHashTable *changing = g_hash_table_new(NULL, NULL);
    DioNode *source = dio_links_target(&particles->source, 0);
    g_autoptr(GPtrArray) way = g_ptr_array_new();

    g_ptr_array_set_size(self->tracks, 0);
    /* A clock of its own has no past that the timeline could give. */
    if (dio_object_is_driven(particles, particles->node.object.type->info->time))
        return changing;
    if (dio_object_get_wires_in(particles))
        g_hash_table_add(changing, particles);
    for (guint i = 0; i < particles->forces.length; i++)
        if (may_change(dio_links_target(&particles->forces, i)))
            g_hash_table_add(changing, dio_links_target(&particles->forces, i));
    if (source) {
        if (may_change(&source->object))
            g_hash_table_add(changing, source);
        note_ancestors(source, changing);
        note_ancestors(&particles->node, changing);
    }
    if (particles->space == DIO_PARTICLES_IN_WORLD)
        climb(&(Climb){self->tracks, way, changing, MAX_CLIMB}, &particles->node.object, FALSE);
    return changing;
}

/* What depends on the view counts as on. */
static gboolean is_switched_on(const DioNode *node)
{
    for (const DioLink *link; node->mask && (link = dio_node_choose_use(node));) {
        node = DIO_NODE(link->owner);
        if (dio_node_get_class(node)->shows && !dio_type_has_levels(node->object.type) &&
            !dio_node_shows(node, dio_link_get_index(link), NULL, &dio_mat4_identity))
            return FALSE;
    }
    return node->mask != 0;
}

void dio_particles_find_emitter(const DioParticles *self, DioMat4 *out)
{
    DioNode *source = dio_links_target(&self->source, 0);
    DioMat4 own;

    *out = dio_mat4_identity;
    if (!source)
        return;
    dio_node_find_world(source, out);
    /* A Transform's place is the one that it gives its children. */
    if (!source->object.type->use_type)
        dio_node_place(source, 0, NULL, out);
    dio_node_find_world(&self->node, &own);
    if (dio_mat4_invert(&own, &own))
        dio_mat4_multiply(&own, out, out);
}

static DioParticleMoment *read_moment(const DioHistory *self, const DioParticles *particles)
{
    const guint n_tracks = self->tracks->len;
    DioParticleMoment *moment = g_malloc0(sizeof *moment + n_tracks * sizeof(DioMat4) +
                                          particles->forces.length * sizeof(DioForceValues));
    DioMat4 *worlds = (DioMat4 *) (moment + 1);
    DioForceValues *forces = (DioForceValues *) (worlds + n_tracks);

    memcpy(&moment->emission, &particles->emission, sizeof moment->emission);
    moment->worlds = worlds;
    moment->forces = forces;
    if (particles->source.length > 0)
        moment->emission.emitting &= is_switched_on(dio_links_target(&particles->source, 0));
    dio_particles_find_emitter(particles, &moment->emitter);
    for (guint i = 0; i < n_tracks; i++) {
        const GPtrArray *links = self->tracks->pdata[i];

        worlds[i] = dio_mat4_identity;
        for (guint at = links->len; at-- > 0;)
            dio_link_place(links->pdata[at], &worlds[i]);
    }
    for (guint i = 0; i < particles->forces.length; i++) {
        const DioParticleForce *force = dio_links_target(&particles->forces, i);

        if (!dio_object_is_a(force, &dio_particle_force_type) || !force->enabled)
            continue;
        forces[moment->n_forces].base.object.type = force->object.type;
        memcpy(&forces[moment->n_forces++].base.object + 1, &force->object + 1,
               force->object.type->size - sizeof(DioObject));
    }
    return moment;
}

static gboolean are_same_bytes(gconstpointer a, gconstpointer b, gsize size)
{
    return memcmp(a, b, size) == 0;
}

static gboolean moments_equal(const DioParticleMoment *a, const DioParticleMoment *b)
{
    return a->n_forces == b->n_forces &&
           are_same_bytes(a, b, offsetof(DioParticleMoment, worlds)) &&
           are_same_bytes(a->forces, b->forces, a->n_forces * sizeof *a->forces);
}

static void forget(DioHistory *self)
{
    for (guint i = 0; self->slots && i < DIO_STEP_RING; i++)
        g_free(self->slots[i].moment);
    g_clear_pointer(&self->slots, g_free);
    self->span.epoch++;
}

DioHistory *dio_history_new(void)
{
    DioHistory *self = g_new0(DioHistory, 1);

    self->tracks = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    return self;
}

void dio_history_free(DioHistory *self)
{
    forget(self);
    g_ptr_array_unref(self->tracks);
    g_clear_pointer(&self->points, g_bytes_unref);
    g_free(self->present);
    g_free(self);
}

static DioSpan find_span(const DioParticles *particles)
{
    const DioWire *burst = dio_wire_find(dio_port((gpointer) particles, "burst"));
    DioSpan span = {CLAMP(particles->time, -MAX_SECONDS, MAX_SECONDS), FINEST_STEP,
                    .burst_is_wired = burst != NULL,
                    .burst_is_switch = burst && dio_port_get_kind(burst->source) == DIO_KIND_BOOL};

    while (particles->lifetime / span.step > DIO_MAX_LIFE_STEPS)
        span.step *= 2;
    /* A frame's time may be rounded to just before its step. */
    span.last = (gint64) floor(span.time / span.step + 1e-6);
    span.first = (gint64) floor((span.time - particles->lifetime) / span.step);
    return span;
}

/* The changing objects by their graphs, in a table that the caller owns. */
static GHashTable *sort_by_graph(GHashTable *changing, guint64 *edits)
{
    GHashTable *graphs =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
    GHashTableIter iter;
    gpointer object;

    g_hash_table_iter_init(&iter, changing);
    while (g_hash_table_iter_next(&iter, &object, NULL)) {
        DioGraph *graph = DIO_OBJECT(object)->graph;

        if (graph && !g_hash_table_contains(graphs, graph)) {
            g_hash_table_insert(graphs, graph, g_ptr_array_new());
            *edits += graph->edit_revision + 1;
        }
        if (graph)
            g_ptr_array_add(g_hash_table_lookup(graphs, graph), object);
    }
    return graphs;
}

static void go_back(DioMat4 *self, const DioMat4 *next, double steps)
{
    for (guint i = 12; i < 15; i++)
        self->m[i] -= (next->m[i] - self->m[i]) * steps;
}

static DioParticleMoment *read_at(const DioHistory *self, const DioParticles *particles,
                                  const GPtrArray *probes, gint64 step)
{
    for (guint i = 0; i < probes->len; i++)
        dio_probe_seek(probes->pdata[i], (double) MAX(step, 0) * self->span.step);

    DioParticleMoment *moment = read_moment(self, particles);
    if (step >= 0)
        return moment;

    /* Nothing moves before time 0, so a head start takes it to have come straight on. */
    g_autofree DioParticleMoment *next = read_at(self, particles, probes, 1);
    go_back(&moment->emitter, &next->emitter, (double) -step);
    for (guint i = 0; i < self->tracks->len; i++)
        go_back(&moment->worlds[i], &next->worlds[i], (double) -step);
    return moment;
}

static void read_past(DioHistory *self, const DioParticles *particles, GHashTable *graphs)
{
    g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func((GDestroyNotify) dio_probe_free);

    self->slots = self->slots ? self->slots : g_new0(Slot, DIO_STEP_RING);
    for (gint64 step = self->span.first; step <= self->span.last; step++) {
        Slot *slot = &self->slots[(guint64) step % DIO_STEP_RING];
        GHashTableIter iter;
        gpointer objects;

        if (slot->moment && slot->step == step)
            continue;
        g_hash_table_iter_init(&iter, graphs);
        while (probes->len < g_hash_table_size(graphs) &&
               g_hash_table_iter_next(&iter, NULL, &objects))
            g_ptr_array_add(probes, dio_probe_new_for_objects(objects));
        g_free(slot->moment);
        *slot = (Slot){step, read_at(self, particles, probes, step)};
    }
}

void dio_history_update(DioHistory *self, DioParticles *particles)
{
    const double schedule[] = {particles->start, particles->duration, particles->period,
                               particles->head_start};
    g_autoptr(GHashTable) changing = survey(self, particles);
    guint64 edits = 0;
    g_autoptr(GHashTable) graphs = sort_by_graph(changing, &edits);
    DioParticleMoment *present = read_moment(self, particles);
    DioSpan span = find_span(particles);

    span.n_tracks = self->tracks->len;
    if (edits > 0 && particles->node.object.graph)
        edits += particles->node.object.graph->edit_revision;
    /* After going back, events may come that are not those of before. */
    if (!self->present || edits != self->edits || span.step != self->span.step ||
        span.n_tracks != self->span.n_tracks ||
        (edits > 0 ? span.time < self->span.time : !moments_equal(present, self->present)) ||
        !are_same_bytes(schedule, self->schedule, sizeof schedule) ||
        particles->points != self->points || particles->seed != self->seed ||
        particles->space != self->space)
        forget(self);

    span.epoch = self->span.epoch;
    self->span = span;
    self->edits = edits;
    self->seed = particles->seed;
    self->space = particles->space;
    memcpy(self->schedule, schedule, sizeof schedule);
    g_clear_pointer(&self->points, g_bytes_unref);
    self->points = particles->points ? g_bytes_ref(particles->points) : NULL;
    g_free(self->present);
    self->present = present;
    if (edits > 0)
        read_past(self, particles, graphs);
    g_ptr_array_set_size(self->tracks, 0);
}

const DioSpan *dio_history_get_span(const DioHistory *self)
{
    return &self->span;
}

const DioParticleMoment *dio_history_get(const DioHistory *self, gint64 step)
{
    return self->slots && step <= self->span.last
               ? self->slots[(guint64) step % DIO_STEP_RING].moment
               : self->present;
}
