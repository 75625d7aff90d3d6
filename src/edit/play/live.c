#include "edit/play/live.h"

#include "engines/events/rest.h"
#include "formats/formats.h"

#include <glib/gstdio.h>

/* The wall clock is corrected only when it is this far out, in microseconds. */
#define CLOCK_SLACK 100000
/* News within this many milliseconds makes one update. */
#define GATHER_MS 4
#define FOLD_SECONDS 10
/* A player waits for a leader that is behind by less than this, and otherwise starts afresh. */
#define MAX_WAIT 0.25

typedef GObjectClass DioLiveClass;

GType dio_live_get_type(void);
G_DEFINE_FINAL_TYPE(DioLive, dio_live, G_TYPE_OBJECT)

static void dio_live_finalize(GObject *object)
{
    DioLive *self = (DioLive *) object;

    g_clear_handle_id(&self->update_source, g_source_remove);
    g_clear_pointer(&self->link, dio_sync_link_close);
    dio_senses_free(self->senses);
    dio_event_log_free(self->log);
    G_OBJECT_CLASS(dio_live_parent_class)->finalize(object);
}

static void dio_live_class_init(DioLiveClass *klass)
{
    klass->finalize = dio_live_finalize;
    g_signal_new("sync-changed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void dio_live_init(DioLive *self)
{
}

static void end_sync(DioLive *self, gboolean forced)
{
    g_clear_pointer(&self->link, dio_sync_link_close);
    dio_live_queue_update(self);
    g_signal_emit_by_name(self, "sync-changed", forced);
}

static void send_news(DioLive *self)
{
    if (self->link && dio_sync_link_suffices(self->link))
        dio_sync_link_send(self->link, &self->clock, self->has_eye ? &self->eye : NULL);
    else if (self->link)
        end_sync(self, TRUE);
}

static void on_updated(DioLive *self)
{
    const double time = dio_document_get_time(self->document);

    if (time != self->clock.time)
        self->clock = (DioClockReading){time, self->clock.rate, g_get_monotonic_time()};
    send_news(self);
}

DioLive *dio_live_get(DioDocument *document)
{
    DioLive *self = g_object_get_data(G_OBJECT(document), "dio-live");

    if (!self) {
        self = g_object_new(dio_live_get_type(), NULL);
        self->document = document;
        self->log = dio_event_log_new(dio_document_get_scene(document));
        self->senses = dio_senses_new(self->log);
        self->clock.time = dio_document_get_time(document);
        g_object_set_data_full(G_OBJECT(document), "dio-live", self, g_object_unref);
        g_signal_connect_swapped(document, "updated", G_CALLBACK(on_updated), self);
    }
    return self;
}

/* A player may have slept for long, and what arrives happens at the scene's time. */
static void on_packets(gboolean done, gpointer data)
{
    DioLive *self = data;

    if (done)
        dio_live_queue_update(self);
    else if (self->runs && !self->update_source)
        dio_scene_update(dio_document_get_scene(self->document), dio_live_get_time(self));
}

gboolean dio_live_start_sync(DioLive *self, const DioSyncOptions *options, GError **error)
{
    dio_live_stop_sync(self);
    self->link = dio_sync_link_open(self->log, options, on_packets, self, error);
    if (!self->link)
        return FALSE;
    dio_live_queue_update(self);
    g_signal_emit_by_name(self, "sync-changed", FALSE);
    return TRUE;
}

void dio_live_stop_sync(DioLive *self)
{
    if (self->link)
        end_sync(self, FALSE);
}

const DioClockReading *dio_live_get_leader(const DioLive *self)
{
    return self->link ? dio_sync_link_get_clock(self->link) : NULL;
}

void dio_live_set_eye(DioLive *self, const DioMat4 *eye)
{
    if (self->has_eye && dio_mat4_near(eye, &self->eye, 0))
        return;
    self->eye = *eye;
    self->has_eye = TRUE;
    send_news(self);
}

void dio_live_set_rate(DioLive *self, double rate)
{
    if (rate == self->clock.rate)
        return;
    self->clock =
        (DioClockReading){dio_document_get_time(self->document), rate, g_get_monotonic_time()};
    send_news(self);
}

gboolean dio_live_set_wall_clock(DioLive *self, double time, gint64 now)
{
    DioGraph *graph = dio_document_get_graph(self->document);
    const double epoch = (double) now - time * G_USEC_PER_SEC;
    const gboolean is_off = fabs(epoch - (double) graph->epoch) > CLOCK_SLACK && fabs(epoch) < 1e18;

    if (is_off)
        dio_graph_set_epoch(graph, (gint64) epoch);
    return is_off;
}

void dio_live_run(DioLive *self)
{
    const double time = dio_document_get_time(self->document);

    self->runs = TRUE;
    self->clock = (DioClockReading){time, 1, g_get_monotonic_time()};
    dio_graph_set_epoch(dio_document_get_graph(self->document),
                        g_get_real_time() - (gint64) (time * G_USEC_PER_SEC));
    dio_live_update(self);
}

static DioClockReading read_clock(const DioLive *self)
{
    const DioClockReading *leader = dio_live_get_leader(self);
    const gint64 now = g_get_monotonic_time();
    const double time = dio_clock_reading_extend(leader ? leader : &self->clock, now);
    const double rate = leader ? leader->rate : 1;
    const double behind = dio_document_get_graph(self->document)->time - time;

    return (DioClockReading){rate > 0 && behind > 0 && behind < MAX_WAIT ? time + behind : time,
                             rate, now};
}

double dio_live_get_time(const DioLive *self)
{
    return self->runs ? read_clock(self).time : dio_document_get_time(self->document);
}

void dio_live_update(DioLive *self)
{
    g_clear_handle_id(&self->update_source, g_source_remove);
    if (!self->runs) {
        dio_document_update(self->document);
        return;
    }

    const double before = self->clock.time;
    self->clock = read_clock(self);
    if (self->clock.time < before - MAX_WAIT) {
        dio_event_log_clear(self->log);
        self->folded_at = self->clock.time;
    }
    dio_live_set_wall_clock(self, self->clock.time, g_get_real_time());
    dio_document_set_time(self->document, self->clock.time);
    if (self->clock.time > self->folded_at + FOLD_SECONDS) {
        dio_event_log_fold(self->log);
        dio_scene_update(dio_document_get_scene(self->document), self->clock.time);
        self->folded_at = self->clock.time;
    }
}

static void on_gathered(gpointer data)
{
    DioLive *self = data;
    self->update_source = 0;
    dio_live_update(self);
}

void dio_live_queue_update(DioLive *self)
{
    if (!self->update_source)
        self->update_source = g_timeout_add_once(GATHER_MS, on_gathered, self);
}

double dio_live_get_rest(const DioLive *self)
{
    if (self->clock.rate <= 0)
        return self->clock.rate == 0 ? HUGE_VAL : 0;
    return fmax(dio_scene_get_next_change(dio_document_get_scene(self->document)) -
                    dio_live_get_time(self),
                0) /
           self->clock.rate;
}

DioDocument *dio_document_copy_for_player(DioDocument *document, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("diorama-XXXXXX", error);
    if (!folder)
        return NULL;

    g_autofree char *path = g_build_filename(folder, "playing.diorama", NULL);
    DioDocument *copy = dio_scene_save(dio_document_get_scene(document), path, NULL, error)
                            ? dio_document_open(path, NULL, error)
                            : NULL;
    g_remove(path);
    g_rmdir(folder);
    return copy;
}
