#include "formats/export/motion.h"

#include "core/probe.h"
#include "engines/clip.h"
#include "engines/extent.h"
#include "formats/export/sampler.h"
#include "scene/nodes/sequence.h"

#include <glib/gi18n-lib.h>

/* For motion that never ends or repeats, in seconds. */
#define DEFAULT_LENGTH 10

/* A part of the scene that one or more movers follow. */
typedef struct {
    const DioMover *mover;
    DioTrack *track; /* in the present clip */
    gboolean moves;  /* in any clip so far */
} Part;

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
    const DioSampling sampling = {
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
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(DioPort));
    const double length = measure(self);
    const guint limit = dio_share_samples(self->parts->len);
    gboolean moves = FALSE;

    for (guint i = 0; i < self->parts->len && dio_output_goes_on(self->bake->output, NULL); i++) {
        Part *part = self->parts->pdata[i];

        dio_mover_list_ports(part->mover, g_array_set_size(ports, 0));
        if (ports->len == 0)
            continue;
        part->track = dio_mover_copy_keys(part->mover, length, limit);
        if (!part->track)
            part->track = sample(self, part->mover, ports, length, limit);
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
