#include "edit/animation/playback.h"

#include "edit/animation/keys.h"
#include "engines/extent.h"

/* What the timeline shows of a scene whose animation has no end. */
#define OPEN_SPAN 10.0
/* The wall clock is corrected only when it is this far out, in microseconds. */
#define CLOCK_SLACK 100000

typedef GObjectClass DioPlaybackClass;

GType dio_playback_get_type(void);
G_DEFINE_FINAL_TYPE(DioPlayback, dio_playback, G_TYPE_OBJECT)

static void dio_playback_finalize(GObject *object)
{
    g_hash_table_unref(((DioPlayback *) object)->fresh_tracks);
    G_OBJECT_CLASS(dio_playback_parent_class)->finalize(object);
}

static void dio_playback_class_init(DioPlaybackClass *klass)
{
    klass->finalize = dio_playback_finalize;
    g_signal_new("changed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void dio_playback_init(DioPlayback *self)
{
    self->looping = TRUE;
    self->speed = 1;
    self->fps = 30;
    self->fresh_tracks = g_hash_table_new(NULL, NULL);
    self->length = -1;
}

static void on_document_changed(DioPlayback *self, const DioChangeSet *set)
{
    for (guint i = 0; i < set->length && self->length >= 0; i++)
        if (set->changes[i].kind == DIO_CHANGE_WIRE || set->changes[i].object->type->evaluate)
            self->length = -1;
}

DioPlayback *dio_playback_get(DioDocument *document)
{
    static GQuark key;
    if (!key)
        key = g_quark_from_static_string("dio-playback");

    DioPlayback *self = g_object_get_qdata(G_OBJECT(document), key);
    if (!self) {
        self = g_object_new(dio_playback_get_type(), NULL);
        self->document = document;
        g_object_set_qdata_full(G_OBJECT(document), key, self, g_object_unref);
        g_signal_connect_swapped(document, "changed", G_CALLBACK(on_document_changed), self);
    }
    return self;
}

void dio_playback_changed(DioPlayback *self)
{
    g_signal_emit_by_name(self, "changed");
}

static void measure(DioPlayback *self)
{
    if (self->length < 0)
        self->length =
            dio_animation_measure(dio_document_get_graph(self->document), &self->has_clock);
}

gboolean dio_playback_has_clock(DioPlayback *self)
{
    measure(self);
    return self->has_clock;
}

gboolean dio_playback_get_range(DioPlayback *self, double *from, double *to)
{
    *from = self->from;
    *to = self->to;
    if (*to > *from)
        return TRUE;

    measure(self);
    *to = self->length > *from ? self->length : *from + OPEN_SPAN;
    return self->length > *from;
}

double dio_playback_snap(const DioPlayback *self, double time)
{
    return round(time * self->fps) / self->fps + 0.0;
}

/* FALSE if the clocks are right already. */
static gboolean set_clock(DioPlayback *self, double time, gint64 now)
{
    DioGraph *graph = dio_document_get_graph(self->document);
    const double epoch = (double) now - time * G_USEC_PER_SEC;
    const gboolean is_off = fabs(epoch - (double) graph->epoch) > CLOCK_SLACK && fabs(epoch) < 1e18;

    if (is_off)
        dio_graph_set_epoch(graph, (gint64) epoch);
    return is_off;
}

void dio_playback_keep_clock(DioPlayback *self, gint64 now)
{
    if (set_clock(self, dio_document_get_time(self->document), now))
        dio_document_update(self->document);
}

static void go_live(DioPlayback *self, double time, gint64 now)
{
    set_clock(self, time, now);
    dio_document_set_time(self->document, time);
}

/* Resting on a frame, so that a key set now is where the timeline's grid is. */
static void pause_at(DioPlayback *self, double time)
{
    const gboolean was_playing = self->playing;
    self->playing = FALSE;
    dio_document_set_time(self->document, time);
    if (was_playing)
        dio_playback_changed(self);
}

void dio_playback_set_playing(DioPlayback *self, gboolean playing, gint64 now)
{
    const double time = dio_document_get_time(self->document);
    double from, to;

    if (playing == self->playing)
        return;
    if (!playing) {
        pause_at(self, dio_playback_snap(self, time));
        return;
    }

    const gboolean rewind =
        dio_playback_get_range(self, &from, &to) && self->looping && (time < from || time >= to);
    self->playing = TRUE;
    go_live(self, rewind ? from : time, now);
    dio_playback_changed(self);
}

void dio_playback_advance(DioPlayback *self, double seconds, gint64 now)
{
    double time = dio_document_get_time(self->document) + seconds * self->speed, from, to;
    if (self->looping && dio_playback_get_range(self, &from, &to))
        time = dio_loop_fold(DIO_LOOP_LOOP, time, from, to);
    go_live(self, time, now);
}

void dio_playback_stop(DioPlayback *self)
{
    pause_at(self, self->from);
}

void dio_playback_step(DioPlayback *self, int frames)
{
    pause_at(self, MAX(dio_playback_snap(self, dio_document_get_time(self->document) +
                                                   frames / self->fps),
                       0));
}

gboolean dio_playback_jump_to_key(DioPlayback *self, const GPtrArray *tracks, gboolean ahead)
{
    const double now = dio_document_get_time(self->document);
    const double margin = ahead ? DIO_KEY_TOLERANCE : -DIO_KEY_TOLERANCE;
    double best = HUGE_VAL;

    for (guint i = 0; i < tracks->len; i++) {
        DioKeyframes *track = tracks->pdata[i];
        const int index = dio_keyframes_find(track, dio_track_from_timeline(track, now) + margin) +
                          (ahead != FALSE);
        if (index < 0 || (guint) index >= dio_keyframes_count(track))
            continue;

        const double time = dio_track_to_timeline(track, dio_keyframes_get_times(track)[index]);
        if (fabs(time - now) < fabs(best - now))
            best = time;
    }
    if (isfinite(best))
        pause_at(self, best);
    return isfinite(best);
}
