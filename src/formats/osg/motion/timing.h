/* The clocks that some fields depend on, and how long it takes to write down all that they do. */
#pragma once

#include "engines/keyframes.h"

typedef struct {
    GPtrArray *keyframes;  /* all that are upstream; borrowed */
    GArray *periods;       /* in seconds, of the other engines upstream that repeat */
    gboolean free_running; /* some user of the time is neither */
    gboolean direct;       /* every wire comes straight from Keyframes with nothing wired in */
} DioOsgTiming;

typedef gboolean (*DioOsgTakesFunc)(gconstpointer object, const DioField *field);

/* The caller clears it. */
DioOsgTiming dio_osg_timing_new(void);
void dio_osg_timing_clear(DioOsgTiming *self);
/* Adds what is upstream of those fields of @target that @takes accepts. */
void dio_osg_timing_add(DioOsgTiming *self, DioObject *target, DioOsgTakesFunc takes);
/* Whether anything there changes with the time. */
gboolean dio_osg_timing_runs(const DioOsgTiming *self);
/* Whether there are Keyframes, and all start, run and loop together. */
gboolean dio_osg_timing_has_one_clock(const DioOsgTiming *self);
/* Gives the seconds to sample from 0, and whether those loop or play once. Returns whether they
 * cover all that ever happens. The Keyframes' loops join `periods`, so ask only once. */
gboolean dio_osg_timing_measure(DioOsgTiming *self, double *length, DioLoop *loop);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioOsgTiming, dio_osg_timing_clear)
