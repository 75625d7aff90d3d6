/* How a document's time runs in the editor, and whether edits make keys. The speed, the range and
 * the frame rate are saved with the project. */
#pragma once

#include "edit/play/live.h"

/* After writing a member, call dio_playback_changed(), which emits the signal "changed". */
typedef struct {
    GObject parent;
    DioDocument *document; /* which owns this */
    gboolean playing;      /* read-only: see dio_playback_set_playing() */
    gboolean looping, auto_key;
    gboolean all_tracks; /* the timeline lists the whole scene's, whatever is selected */
    double speed;
    double fps; /* what scrubbing, stepping and dragged keys snap to */
    /* The loop range; while `to` is not past `from`, it follows the animation's length. */
    double from, to;
    double length;      /* cache; negative while unknown */
    gboolean has_clock; /* cached with it */
    /* For dio_edit_toggle_key(). */
    GHashTable *fresh_tracks;
    double fresh_time;
} DioPlayback;

/* Made on first use. Borrowed. */
DioPlayback *dio_playback_get(DioDocument *document);
void dio_playback_changed(DioPlayback *self);

/* Whether this is play mode: a scene with sensors is playing, and the pointer goes to them. */
gboolean dio_playback_is_live(DioPlayback *self);

/* The range in effect. FALSE where nothing gives it an end, and @to is then only a stretch to show.
 */
gboolean dio_playback_get_range(DioPlayback *self, double *from, double *to);
/* The time of the nearest frame. */
double dio_playback_snap(const DioPlayback *self, double time);

/* @now is the wall clock, in microseconds since 1970, which the scene's clocks show.
 */
void dio_playback_set_playing(DioPlayback *self, gboolean playing, gint64 now);
/* Whether the scene shows the wall clock, which then needs dio_playback_keep_clock() while paused.
 */
gboolean dio_playback_has_clock(DioPlayback *self);
/* Makes the scene's clocks show @now, leaving the time where it is. */
void dio_playback_keep_clock(DioPlayback *self, gint64 now);
/* Moves the time on by @seconds of real time. */
void dio_playback_advance(DioPlayback *self, double seconds, gint64 now);
/* Pauses, discards the event log, and returns to the start of the range. */
void dio_playback_stop(DioPlayback *self);
/* Pauses, and moves by whole frames. */
void dio_playback_step(DioPlayback *self, int frames);
/* Pauses at the nearest key of @tracks ahead, or behind. FALSE if there is none. */
gboolean dio_playback_jump_to_key(DioPlayback *self, const GPtrArray *tracks, gboolean ahead);
