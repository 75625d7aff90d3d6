#include "edit/animation/playback.h"

#include "edit/animation/keys.h"
#include "edit/edit.h"
#include "engines/extent.h"

#include <glib/gi18n-lib.h>

/* What the timeline shows of a scene whose animation has no end. */
#define OPEN_SPAN 10.0

/* The members that mirror fields of the scene. */
static const struct {
    const char *field;
    gsize offset;
} saved[] = {
    {"speed", offsetof(DioPlayback, speed)},
    {"loop-from", offsetof(DioPlayback, from)},
    {"loop-to", offsetof(DioPlayback, to)},
    {"fps", offsetof(DioPlayback, fps)},
};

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
    self->fresh_tracks = g_hash_table_new(NULL, NULL);
    self->length = -1;
}

/* Whether any was different. */
static gboolean load_settings(DioPlayback *self)
{
    DioScene *scene = dio_document_get_scene(self->document);
    gboolean changed = FALSE;

    for (gsize i = 0; i < G_N_ELEMENTS(saved); i++) {
        double *member = G_STRUCT_MEMBER_P(self, saved[i].offset);
        DioValue value;
        dio_object_peek(scene, dio_object_find_field(scene, saved[i].field), &value);
        changed |= *member != value.number;
        *member = value.number;
    }
    return changed;
}

static void save_settings(DioPlayback *self)
{
    DioScene *scene = dio_document_get_scene(self->document);

    if (self->speed == scene->speed && self->from == scene->loop_from &&
        self->to == scene->loop_to && self->fps == scene->fps)
        return;
    dio_document_begin_merging(self->document, _("Change Playback"), "playback");
    for (gsize i = 0; i < G_N_ELEMENTS(saved); i++)
        dio_edit_set_named(
            self->document, scene, saved[i].field,
            &DIO_VALUE(DOUBLE, .number = G_STRUCT_MEMBER(double, self, saved[i].offset)), NULL);
    dio_document_commit(self->document);
}

static void on_document_changed(DioPlayback *self, const DioChangeSet *set)
{
    if (load_settings(self))
        dio_playback_changed(self);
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
        load_settings(self);
        g_object_set_qdata_full(G_OBJECT(document), key, self, g_object_unref);
        g_signal_connect_swapped(document, "changed", G_CALLBACK(on_document_changed), self);
    }
    return self;
}

void dio_playback_changed(DioPlayback *self)
{
    save_settings(self);
    dio_live_set_rate(dio_live_get(self->document), self->playing ? self->speed : 0);
    g_signal_emit_by_name(self, "changed");
}

static gboolean has_sensors(DioPlayback *self)
{
    return dio_event_log_get_roster(dio_live_get(self->document)->log)->sensors->len > 0;
}

gboolean dio_playback_is_live(DioPlayback *self)
{
    return self->playing && has_sensors(self);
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

/* Starting over would undo what the viewer has done, so a scene that responds loops only over a
 * range that the user has set. */
static gboolean get_loop(DioPlayback *self, double *from, double *to)
{
    return self->looping && dio_playback_get_range(self, from, to) &&
           (self->to > self->from || !(has_sensors(self) || dio_live_get(self->document)->link));
}

double dio_playback_snap(const DioPlayback *self, double time)
{
    return round(time * self->fps) / self->fps + 0.0;
}

void dio_playback_keep_clock(DioPlayback *self, gint64 now)
{
    if (dio_live_set_wall_clock(dio_live_get(self->document), dio_document_get_time(self->document),
                                now))
        dio_document_update(self->document);
}

static void play_at(DioPlayback *self, double time, gint64 now)
{
    dio_live_set_wall_clock(dio_live_get(self->document), time, now);
    dio_document_set_time(self->document, time);
}

/* Resting on a frame, so that a key set now is where the timeline's grid is. */
static void pause_at(DioPlayback *self, double time)
{
    const gboolean was_playing = self->playing;
    self->playing = FALSE;
    dio_senses_let_go(dio_live_get(self->document)->senses, dio_document_get_time(self->document));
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

    const gboolean rewind = get_loop(self, &from, &to) && (time < from || time >= to);
    self->playing = TRUE;
    play_at(self, rewind ? from : time, now);
    dio_playback_changed(self);
}

void dio_playback_advance(DioPlayback *self, double seconds, gint64 now)
{
    double time = dio_document_get_time(self->document) + seconds * self->speed, from, to;
    const DioClockReading *leader = dio_live_get_leader(dio_live_get(self->document));

    if (leader)
        time = dio_clock_reading_extend(leader, g_get_monotonic_time());
    else if (get_loop(self, &from, &to))
        time = dio_loop_fold(DIO_LOOP_LOOP, time, from, to);
    play_at(self, time, now);
}

void dio_playback_stop(DioPlayback *self)
{
    DioLive *live = dio_live_get(self->document);

    dio_senses_let_go(live->senses, dio_document_get_time(self->document));
    dio_event_log_clear(live->log);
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
