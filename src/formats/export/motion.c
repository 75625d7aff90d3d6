#include "formats/export/motion.h"

#include "core/probe.h"
#include "engines/clip.h"
#include "engines/extent.h"
#include "scene/nodes/sequence.h"

#include <glib/gi18n-lib.h>

#define SAMPLES_A_SECOND 60
/* Fewer than this are worth a word. */
#define FEW_A_SECOND 15
#define MAX_SAMPLES 216000
/* Of all the tracks of a clip together. */
#define MAX_TOTAL_SAMPLES 10000000
/* For motion that never ends or repeats, in seconds. */
#define DEFAULT_LENGTH 10
/* How far the line between two kept samples may miss those between. */
#define TOLERANCE 2e-5

/* A part of the scene that one or more movers follow. */
typedef struct {
    const DioMover *mover;
    DioTrack *track; /* in the present clip */
    gboolean moves;  /* in any clip so far */
} Part;

/* Thins samples as they come. Lines from the last key that pass near every sample since have, for
 * each number, a slope between `low` and `high`. */
typedef struct {
    Part *part;
    double key_time, previous_time;
    gboolean varies;
    double *key, *previous, *now, *low, *high;
    double numbers[];
} Sampler;

typedef struct {
    const DioBake *bake;
    DioScene *scene;
    GPtrArray *parts;
    Part **of_mover;
} Motion;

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

static void find_parts(Motion *self)
{
    g_autoptr(GHashTable) parts = g_hash_table_new(hash_mover, movers_equal);

    for (guint i = 0; i < self->bake->movers->len; i++) {
        DioMover *mover = &g_array_index(self->bake->movers, DioMover, i);
        Part *part = g_hash_table_lookup(parts, mover);
        if (!part) {
            part = g_new0(Part, 1);
            part->mover = mover;
            g_ptr_array_add(self->parts, part);
            g_hash_table_insert(parts, mover, part);
        }
        self->of_mover[i] = part;
    }
}

static Sampler *sampler_new(Part *part)
{
    const gsize width = dio_mover_get_width(part->mover);
    Sampler *self = g_malloc0(sizeof *self + 5 * width * sizeof(double));
    double **arrays[] = {&self->key, &self->previous, &self->now, &self->low, &self->high};

    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        *arrays[i] = self->numbers + i * width;
    self->part = part;
    part->track = dio_track_new(part->mover->move == DIO_MOVE_SHOWING ? DIO_INTERPOLATION_STEP
                                                                      : DIO_INTERPOLATION_LINEAR,
                                width);
    return self;
}

static void keep_sample(Sampler *self, double time, const double *value)
{
    DioTrack *track = self->part->track;

    dio_track_add(track, time, value);
    self->key_time = time;
    for (guint c = 0; c < track->width; c++) {
        self->key[c] = value[c];
        self->low[c] = -HUGE_VAL;
        self->high[c] = HUGE_VAL;
    }
}

static void follow_line(Sampler *self, double time)
{
    const guint width = self->part->track->width;

    for (guint c = 0; c < width; c++) {
        const double slope = (self->now[c] - self->key[c]) / (time - self->key_time);
        if (slope < self->low[c] || slope > self->high[c]) {
            keep_sample(self, self->previous_time, self->previous);
            break;
        }
    }
    for (guint c = 0; c < width; c++) {
        const double rise = self->now[c] - self->key[c], run = time - self->key_time;
        self->low[c] = MAX(self->low[c], (rise - TOLERANCE) / run);
        self->high[c] = MIN(self->high[c], (rise + TOLERANCE) / run);
    }
}

static void take_sample(Sampler *self, double time, gboolean is_last)
{
    const DioTrack *track = self->part->track;
    const DioMove move = self->part->mover->move;
    const gboolean turns = move == DIO_MOVE_ROTATION || move == DIO_MOVE_RESIDUAL_ROTATION;
    gboolean changed = FALSE;
    double agreement = 0;

    dio_mover_read(self->part->mover, self->now);
    for (guint c = 0; turns && c < track->width; c++)
        agreement += self->now[c] * self->previous[c];
    for (guint c = 0; c < track->width; c++) {
        self->now[c] = agreement < 0 ? -self->now[c] : self->now[c];
        changed |= self->now[c] != self->previous[c];
    }
    self->varies |= changed && time > 0;

    const gboolean steps = track->interpolation == DIO_INTERPOLATION_STEP;
    if (time > 0 && !steps)
        follow_line(self, time);
    if (time == 0 || is_last || (steps && changed))
        keep_sample(self, time, self->now);
    memcpy(self->previous, self->now, track->width * sizeof(double));
    self->previous_time = time;
}

static int compare_graphs(gconstpointer a, gconstpointer b)
{
    const DioGraph *x = ((const DioPort *) a)->object->graph,
                   *y = ((const DioPort *) b)->object->graph;
    return (x > y) - (x < y);
}

/* One for each graph: proxies have their own. */
static GPtrArray *make_probes(GArray *ports)
{
    GPtrArray *probes = g_ptr_array_new_with_free_func((GDestroyNotify) dio_probe_free);
    const DioPort *all = (const DioPort *) ports->data;

    g_array_sort(ports, compare_graphs);
    for (guint first = 0, end = 0; first < ports->len; first = end) {
        while (end < ports->len && compare_graphs(&all[first], &all[end]) == 0)
            end++;
        g_ptr_array_add(probes, dio_probe_new(all + first, end - first));
    }
    return probes;
}

/* Drops a track that only says where its node rests anyway. */
static void end_sampling(const Motion *self, Sampler *sampler)
{
    const DioMover *mover = sampler->part->mover;
    const DioPlacing *rest = &dio_bake_get_node(self->bake, mover->node)->placing;
    gconstpointer parts[] = {&rest->translation, &rest->rotation, &rest->scale};
    const double *resting = parts[mover->move == DIO_MOVE_SHOWING ? 2 : mover->move % 3];
    gboolean rests = !sampler->varies && mover->move != DIO_MOVE_WEIGHTS;

    for (guint c = 0; rests && c < sampler->part->track->width; c++)
        rests = resting[c] == sampler->now[c];
    if (rests)
        g_clear_pointer(&sampler->part->track, dio_track_free);
}

static void sample(const Motion *self, const GPtrArray *samplers, GArray *ports, double length)
{
    g_autoptr(GPtrArray) probes = make_probes(ports);
    const double most = CLAMP((double) MAX_TOTAL_SAMPLES / samplers->len, 2, MAX_SAMPLES);
    const double rate = MIN(SAMPLES_A_SECOND, most / length);
    const guint last = (guint) MAX(ceil(length * rate - 1e-3), 1);
    DioOutput *output = self->bake->output;

    if (rate < FEW_A_SECOND)
        dio_output_lose(output, NULL,
                        _("There is so much motion that it is sampled only every %.2g seconds"),
                        1 / rate);
    for (guint i = 0; i <= last && !g_cancellable_is_cancelled(output->cancellable); i++) {
        /* Just short of the end, where a loop would be back at its start. */
        const double time = i < last ? i / rate : length;
        for (guint j = 0; j < probes->len; j++)
            dio_probe_seek(probes->pdata[j], i < last ? time : length * (1 - 1e-9));
        for (guint j = 0; j < samplers->len; j++)
            take_sample(samplers->pdata[j], time, i == last);
    }
    for (guint i = 0; i < samplers->len; i++)
        end_sampling(self, samplers->pdata[i]);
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
            length = MAX(length, dio_sequence_get_end((const DioSequence *) source));
    }
    return length > 0 ? length : DEFAULT_LENGTH;
}

/* FALSE if nothing moves in the active clip. */
static gboolean make_tracks(const Motion *self)
{
    g_autoptr(GPtrArray) samplers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(DioPort));
    const double length = measure(self);
    gboolean moves = FALSE;

    for (guint i = 0; i < self->parts->len; i++) {
        Part *part = self->parts->pdata[i];
        const guint n_ports = ports->len;

        dio_mover_list_ports(part->mover, ports);
        if (ports->len == n_ports)
            continue;
        part->track = dio_mover_copy_keys(part->mover, length,
                                          MIN(MAX_TOTAL_SAMPLES / self->parts->len, MAX_SAMPLES));
        if (part->track)
            g_array_set_size(ports, n_ports);
        else
            g_ptr_array_add(samplers, sampler_new(part));
    }
    if (samplers->len > 0)
        sample(self, samplers, ports, length);
    for (guint i = 0; i < self->parts->len; i++) {
        Part *part = self->parts->pdata[i];
        part->moves |= part->track != NULL;
        moves |= part->track != NULL;
    }
    return moves;
}

static void write_clip(const Motion *self, const DioClip *clip, const char *name, DioClipFunc func,
                       gpointer data)
{
    g_autofree const DioTrack **tracks = g_new(const DioTrack *, self->bake->movers->len);

    if (make_tracks(self)) {
        for (guint i = 0; i < self->bake->movers->len; i++)
            tracks[i] = self->of_mover[i]->track;
        func(data, name, tracks);
    } else if (clip) {
        dio_output_lose(self->bake->output, clip,
                        _("it moves nothing that the format can, so it is left out"));
    }
    for (guint i = 0; i < self->parts->len; i++)
        g_clear_pointer(&((Part *) self->parts->pdata[i])->track, dio_track_free);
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
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    g_autofree Part **of_mover = g_new(Part *, bake->movers->len);
    Motion self = {bake, scene, parts, of_mover};
    g_autoptr(GPtrArray) active = dio_clips_steal_active(clips);
    g_autofree char *names = dio_clips_join_names(active);

    find_parts(&self);
    write_clip(&self, active->len > 0 ? active->pdata[0] : NULL, names, func, data);
    for (guint i = 0; i < clips->len && dio_output_goes_on(bake->output, NULL); i++) {
        dio_clip_activate(clips->pdata[i], NULL, NULL);
        dio_scene_update(scene, present);
        write_clip(&self, clips->pdata[i], DIO_OBJECT(clips->pdata[i])->name, func, data);
        for (guint j = 0; j < active->len; j++)
            if (!((DioClip *) active->pdata[j])->active)
                dio_clip_activate(active->pdata[j], NULL, NULL);
    }
    dio_scene_update(scene, present);

    list_still(&self);
    return dio_output_goes_on(bake->output, error);
}
