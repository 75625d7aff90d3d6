/* The log of input events. With it, every value is a function of the document, the time and the
 * wall clock; it is no part of the document. Each sensor keeps its own events, and this keeps them
 * in order and tells the engines downstream. Update the scene after any change to it. */
#pragma once

#include "engines/events/roster.h"
#include "engines/events/sensor.h"

typedef struct DioEventLog DioEventLog;

/* @scene outlives it. Freeing it leaves the events in place. */
DioEventLog *dio_event_log_new(DioScene *scene);
void dio_event_log_free(DioEventLog *self);
/* Up to date, and borrowed. */
const DioRoster *dio_event_log_get_roster(DioEventLog *self);

/* Makes way for an event at @time, and returns the time that it is to have. As on a tape, what had
 * been recorded for later is gone. */
double dio_event_log_stamp(DioEventLog *self, double time);
/* The state's time is the latest stamp. */
void dio_event_log_add(DioEventLog *self, DioSensor *sensor, const DioSensorState *state);
/* A press and a release that ends at @time, which is not negative. */
void dio_event_log_click(DioEventLog *self, DioSensor *sensor, double time);
/* Whether there are events later than @time. */
gboolean dio_event_log_is_ahead(const DioEventLog *self, double time);

/* Forgets the events up to the scene's present time, and keeps what they have led to. Earlier times
 * then show the present state. */
void dio_event_log_fold(DioEventLog *self);
/* The same for only what @source drives, just before its outputs change outside the log. */
void dio_event_log_fold_below(DioEventLog *self, gpointer source);
/* As if nothing had ever happened. */
void dio_event_log_clear(DioEventLog *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioEventLog, dio_event_log_free)
