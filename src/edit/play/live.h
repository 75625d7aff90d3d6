/* What happens to a document from outside while it is shown: the event log, sync, and in a player
 * the clock. None of it is saved.
 *
 * Signals:
 *   sync-changed (gboolean forced)  sync is now on or off; forced by a change to its addresses */
#pragma once

#include "edit/document.h"
#include "engines/events/senses.h"
#include "engines/sync/link.h"

/* Read-only. */
typedef struct {
    GObject parent;
    DioDocument *document; /* which owns this */
    DioEventLog *log;
    DioSenses *senses;
    DioSyncLink *link; /* NULL while sync is off */
    DioClockReading clock;
    DioMat4 eye;
    gboolean has_eye;
    gboolean runs; /* it moves the time itself */
    double folded_at;
    guint update_source;
} DioLive;

/* Made on first use. Borrowed. */
DioLive *dio_live_get(DioDocument *document);

/* Only for a user who has been shown dio_sync_describe_all(), or has given the flag. */
gboolean dio_live_start_sync(DioLive *self, const DioSyncOptions *options, GError **error);
void dio_live_stop_sync(DioLive *self);
/* The clock that sync has received, or NULL. Borrowed. */
const DioClockReading *dio_live_get_leader(const DioLive *self);
/* Where the scene is seen from, for sync to share. */
void dio_live_set_eye(DioLive *self, const DioMat4 *eye);

/* For the editor, which moves the time: how fast it does so. */
void dio_live_set_rate(DioLive *self, double rate);
/* Makes the scene's clocks show @now, in microseconds since 1970, at @time. FALSE if they do. */
gboolean dio_live_set_wall_clock(DioLive *self, double time, gint64 now);

/* For a player: from now on the time runs by itself, or with the leader's, and never goes back, so
 * old events are folded away. */
void dio_live_run(DioLive *self);
/* The time for an event that happens now. */
double dio_live_get_time(const DioLive *self);
/* Brings the document up to that time, and has it emit `updated`. */
void dio_live_update(DioLive *self);
/* The same soon, once for any number of calls. */
void dio_live_queue_update(DioLive *self);
/* The real seconds until the scene may next change by itself: 0 while it moves, or HUGE_VAL. */
double dio_live_get_rest(const DioLive *self);

/* Returns one reference to a document with the same scene, saved or not, and nothing in common. */
DioDocument *dio_document_copy_for_player(DioDocument *document, GError **error);
