#include "formats/export/motion/motion.h"

#include "core/addresses.h"
#include "core/probe.h"
#include "engines/clip.h"
#include "engines/extent.h"
#include "formats/export/motion/repeats.h"
#include "formats/export/motion/sampler.h"
#include "scene/nodes/sequence.h"
#include "scene/rig/rigged-shape.h"

#include <glib/gi18n-lib.h>

/* For motion that never ends or repeats, in seconds. */
#define DEFAULT_LENGTH 10
#define LONGEST_REPEATS 3600

/* A part of the scene that one or more movers follow. */
typedef struct {
    const DioMover *mover;
    guint number;    /* among the parts */
    GArray *movers;  /* the indices of all that follow it */
    DioTrack *track; /* in the present clip */
    gboolean moves;  /* in any clip so far */
} Part;

typedef struct {
    const DioBake *bake;
    DioClipFunc func;
    gpointer data;
    GPtrArray *parts;
    GHashTable *watchers;    /* from an object to the parts that its fields can move */
    const DioTrack **tracks; /* of each mover */
    GPtrArray *outside;      /* the parts that are driven while no clip plays */
    double outside_length;
} Motion;

static void part_free(gpointer data)
{
    g_array_unref(((Part *) data)->movers);
    g_free(data);
}

static guint hash_mover(gconstpointer key)
{
    const DioMover *mover = key;
    return g_direct_hash(mover->source) + mover->child * 31 + mover->move;
}

static gboolean movers_equal(gconstpointer a, gconstpointer b)
{
    const DioMover *x = a, *y = b;
    return x->source == y->source && x->child == y->child && x->move == y->move;
}

static void watch(Motion *self, gpointer object, Part *part)
{
    if (!g_hash_table_contains(self->watchers, object))
        g_hash_table_insert(self->watchers, object, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(self->watchers, object), part);
}

static Part *add_part(Motion *self, const DioMover *mover)
{
    Part *part = g_new(Part, 1);

    *part = (Part){mover, self->parts->len, g_array_new(FALSE, FALSE, sizeof(guint))};
    g_ptr_array_add(self->parts, part);
    watch(self, mover->source, part);
    if (mover->move == DIO_MOVE_SHOWING)
        watch(self, dio_links_target(dio_node_get_children(mover->source), mover->child), part);
    if (mover->move == DIO_MOVE_WEIGHTS) {
        const DioLinks *weights = &((const DioRiggedShape *) mover->source)->weights;
        for (guint i = 0; i < weights->length; i++)
            watch(self, dio_links_target(weights, i), part);
    }
    return part;
}

static void find_parts(Motion *self)
{
    g_autoptr(GHashTable) parts = g_hash_table_new(hash_mover, movers_equal);

    for (guint i = 0; i < self->bake->movers->len; i++) {
        DioMover *mover = &g_array_index(self->bake->movers, DioMover, i);
        Part *part = g_hash_table_lookup(parts, mover);
        if (!part)
            g_hash_table_insert(parts, mover, part = add_part(self, mover));
        g_array_append_val(part->movers, i);
    }
}

typedef struct {
    const DioMover *mover;
    DioProbe *probe;
} Reader;

static void read_mover(gpointer data, double time, double *out)
{
    const Reader *reader = data;

    dio_probe_seek(reader->probe, time);
    dio_mover_read(reader->mover, out);
}

/* Whether the samples only say where the mover's node rests anyway. */
static gboolean rests(const Motion *self, const DioMover *mover, const GArray *values)
{
    const DioPlacing *rest = &dio_bake_get_node(self->bake, mover->node)->placing;
    gconstpointer parts[] = {&rest->translation, &rest->rotation, &rest->scale};
    const double *resting = parts[mover->move == DIO_MOVE_SHOWING ? 2 : mover->move % 3];
    const guint width = dio_mover_get_width(mover);
    gboolean same = mover->move != DIO_MOVE_WEIGHTS;

    for (guint i = 0; same && i < values->len; i++)
        same = resting[i % width] == g_array_index(values, double, i);
    return same;
}

/* NULL if it rests. */
static DioTrack *sample(const Motion *self, const DioMover *mover, const GArray *ports,
                        double length, guint limit)
{
    g_autoptr(DioProbe) probe = dio_probe_new((const DioPort *) ports->data, ports->len);
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    const gboolean steps = mover->move == DIO_MOVE_SHOWING;
    const guint width = dio_mover_get_width(mover);
    const DioSampledMotion sampling = {
        read_mover,
        &(Reader){mover, probe},
        width,
        .turns = mover->move == DIO_MOVE_ROTATION || mover->move == DIO_MOVE_RESIDUAL_ROTATION,
        .last = length,
        .loops = TRUE,
        .marks = marks,
        .limit = limit,
        .cancellable = self->bake->output->cancellable,
    };

    for (guint i = 0; i < ports->len; i++)
        dio_marks_add_upstream(marks, g_array_index(ports, DioPort, i).object, length, 1);
    if (!dio_sample(&sampling, times, values))
        dio_output_lose(self->bake->output, mover->source, DIO_TOO_MUCH_MOTION);
    if (rests(self, mover, values))
        return NULL;

    DioTrack *track =
        dio_track_new(steps ? DIO_INTERPOLATION_STEP : DIO_INTERPOLATION_LINEAR, width);
    for (guint i = 0; i < times->len; i++) {
        const double *value = &g_array_index(values, double, (gsize) i *width);
        if (!steps || i == 0 || i + 1 == times->len || *value != *(value - width))
            dio_track_add(track, g_array_index(times, double, i), value);
    }
    return track;
}

/* Modellers write a million repeats to mean for ever. */
static double measure_sequence(const Motion *self, const DioSequence *sequence)
{
    const double end = dio_sequence_get_end(sequence), first = dio_sequence_get_first_end(sequence);

    if (end <= MAX(first, LONGEST_REPEATS))
        return end;
    dio_output_lose(self->bake->output, sequence, _("the field “%s” is not kept"),
                    _(dio_object_find_field(sequence, "repeats")->label));
    return first;
}

static double measure(const Motion *self)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    double length = 0;

    for (guint i = 0; i < self->parts->len; i++) {
        const DioNode *source = ((const Part *) self->parts->pdata[i])->mover->source;
        if (g_hash_table_add(seen, source->object.graph))
            length = MAX(length, dio_animation_get_length(source->object.graph));
        if (source->object.type == &dio_sequence_type && g_hash_table_add(seen, (gpointer) source))
            length = MAX(length, measure_sequence(self, (const DioSequence *) source));
    }
    return length;
}

/* Call it while no clip plays. */
static void survey_outside(Motion *self)
{
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(DioPort));

    for (guint i = 0; i < self->parts->len; i++) {
        Part *part = self->parts->pdata[i];
        dio_mover_list_ports(part->mover, g_array_set_size(ports, 0));
        if (ports->len > 0)
            g_ptr_array_add(self->outside, part);
    }
    self->outside_length = measure(self);
}

static int compare_parts(gconstpointer a, gconstpointer b)
{
    return (int) (*(Part *const *) a)->number - (int) (*(Part *const *) b)->number;
}

/* The parts that move outside clips and those that the @playing clips reach, in an array that the
 * caller owns. It visits nothing else, so that a clip costs only its own size. */
static GPtrArray *list_moving(const Motion *self, const GPtrArray *playing, double *length)
{
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL), seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();

    *length = self->outside_length;
    for (guint i = 0; i < self->outside->len; i++)
        g_hash_table_add(found, self->outside->pdata[i]);
    for (guint i = 0; i < playing->len; i++)
        g_ptr_array_extend_and_steal(queue, dio_clip_get_tracks(playing->pdata[i]));
    for (guint i = 0; i < queue->len; i++)
        *length = fmax(*length, dio_animation_get_end(queue->pdata[i]));
    for (guint i = 0; i < queue->len; i++) {
        const GPtrArray *parts = g_hash_table_lookup(self->watchers, queue->pdata[i]);
        for (guint k = 0; parts && k < parts->len; k++)
            g_hash_table_add(found, parts->pdata[k]);
        for (DioWire *wire = dio_object_get_wires_out(queue->pdata[i]); wire; wire = wire->next_out)
            if (g_hash_table_add(seen, wire->target.object))
                g_ptr_array_add(queue, wire->target.object);
    }

    GPtrArray *moving = dio_set_list(found);
    g_ptr_array_sort(moving, compare_parts);
    return moving;
}

/* NULL if it rests. */
static DioTrack *make_track(const Motion *self, const DioMover *mover, double length, guint limit)
{
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(DioPort));

    dio_mover_list_ports(mover, ports);
    if (ports->len == 0)
        return NULL;
    /* The wires have changed since the scene was updated. */
    for (guint i = 0; i < ports->len; i++) {
        const DioPort port = g_array_index(ports, DioPort, i);
        dio_object_peek(port.object, port.field, &(DioValue){0});
    }

    DioTrack *track = dio_mover_copy_keys(mover, length, limit);
    return track ? track : sample(self, mover, ports, length, limit);
}

/* Takes @track. */
static void set_track(const Motion *self, Part *part, DioTrack *track)
{
    g_clear_pointer(&part->track, dio_track_free);
    part->track = track;
    part->moves |= track != NULL;
    for (guint i = 0; i < part->movers->len; i++)
        self->tracks[g_array_index(part->movers, guint, i)] = track;
}

static void switch_all(const GPtrArray *clips, gboolean on)
{
    for (guint i = 0; i < clips->len; i++)
        dio_clip_switch(clips->pdata[i], on);
}

/* No clip plays before or after. The first of @playing is named if nothing moves. */
static void write_animation(const Motion *self, const GPtrArray *playing, const char *name)
{
    double length;
    gboolean moves = FALSE;

    switch_all(playing, TRUE);
    g_autoptr(GPtrArray) parts = list_moving(self, playing, &length);
    for (guint i = 0; i < parts->len && dio_output_goes_on(self->bake->output, NULL); i++) {
        Part *part = parts->pdata[i];
        set_track(self, part,
                  make_track(self, part->mover, length > 0 ? length : DEFAULT_LENGTH,
                             dio_share_samples(parts->len)));
        moves |= part->track != NULL;
    }
    if (moves)
        self->func(self->data, name, self->tracks);
    else if (playing->len > 0)
        dio_output_lose(self->bake->output, playing->pdata[0],
                        _("it moves nothing that the format can, so it is left out"));
    for (guint i = 0; i < parts->len; i++)
        set_track(self, parts->pdata[i], NULL);
    switch_all(playing, FALSE);
}

/* Writes the @resting clips, each with as much of what plays beside it as stays in proportion. */
static void write_resting(Motion *self, const GPtrArray *resting, const GPtrArray *active)
{
    const DioRepeats repeats = dio_repeats_plan(resting, active, self->outside->len);

    if (!repeats.has_outside) {
        g_ptr_array_set_size(self->outside, 0);
        self->outside_length = 0;
    }
    for (guint i = 0; i < resting->len && dio_output_goes_on(self->bake->output, NULL); i++) {
        DioClip *clip = resting->pdata[i];
        g_autoptr(GPtrArray) playing = dio_repeats_list_playing(&repeats, clip);

        write_animation(self, playing, clip->object.name);
    }
}

static void list_still(const Motion *self)
{
    g_autoptr(GHashTable) choosing = g_hash_table_new(NULL, NULL);

    /* That one child of a Switch never shows is no loss, if others come and go. */
    for (guint i = 0; i < self->parts->len; i++) {
        const Part *part = self->parts->pdata[i];
        if (part->moves && part->mover->move == DIO_MOVE_SHOWING)
            g_hash_table_add(choosing, part->mover->source);
    }
    for (guint i = 0; i < self->parts->len; i++) {
        const Part *part = self->parts->pdata[i];
        const DioMove move = part->mover->move;
        const gboolean is_residual =
            move >= DIO_MOVE_RESIDUAL_TRANSLATION && move <= DIO_MOVE_RESIDUAL_SCALE;
        if (!part->moves && !is_residual &&
            !(move == DIO_MOVE_SHOWING && g_hash_table_contains(choosing, part->mover->source)))
            dio_output_lose(self->bake->output, part->mover->source,
                            _("what drives it does not change with the time, so it stands still"));
    }
}

gboolean dio_bake_for_each_clip(const DioBake *bake, DioClipFunc func, gpointer data,
                                GError **error)
{
    DioScene *scene = bake->output->scene;
    const double present = dio_scene_get_graph(scene)->time;
    g_autoptr(GPtrArray) clips = dio_clip_list(dio_scene_get_graph(scene));
    g_autoptr(GPtrArray) active = dio_clips_steal_active(clips);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(part_free);
    g_autoptr(GPtrArray) outside = g_ptr_array_new();
    g_autoptr(GHashTable) watchers =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
    g_autofree const DioTrack **tracks = g_new0(const DioTrack *, bake->movers->len);
    g_autofree char *names = dio_clips_join_names(active);
    Motion self = {bake, func, data, parts, watchers, tracks, outside};

    find_parts(&self);
    switch_all(active, FALSE);
    survey_outside(&self);
    write_animation(&self, active, names);
    write_resting(&self, clips, active);
    switch_all(active, TRUE);
    dio_scene_update(scene, present);

    list_still(&self);
    return dio_output_goes_on(bake->output, error);
}
