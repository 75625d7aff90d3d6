/* The base of engines that react to triggers. A reactor replays its inputs at each moment when
 * they can have changed, and caches the states that follow, so that its outputs are a function of
 * the time and the event log. A trigger with no wire fires once, at the time that it holds. */
#pragma once

#include "core/wire.h"
#include "engines/engine-fields.h"
#include "engines/events/events.h"

#define DIO_MAX_WATCHED 32

typedef struct {
    DioObject object;
    double time;
    struct DioHistory *history;
} DioReactor;

/* One moment at which a reactor's inputs are those of @time. Bit i is about watched input i. */
typedef struct {
    double time;
    guint32 changed, fired;
    const DioPort *watched;
    guint n_watched;
} DioMoment;

/* A state is an immutable block from g_rc_box_alloc(); it is NULL until something happens. */
typedef struct {
    DioEngineClass engine; /* DIO_REACTOR_CLASS */
    /* Returns the state that follows, or NULL for the same one. */
    gpointer (*react)(DioObject *self, gconstpointer state, const DioMoment *moment);
    /* Writes the outputs. */
    void (*show)(DioObject *self, gconstpointer state);
    /* The rest are optional. */
    GDestroyNotify clear_state;
    /* Adds the DioPort of the inputs whose changes it reacts to, and of all that react() reads.
     * Without it, it watches its triggers and reads all its inputs. */
    void (*list_inputs)(DioObject *self, GArray *watched, GArray *read);
    /* When it must react though no input changes, or HUGE_VAL. */
    double (*get_due)(gconstpointer state);
    /* Until when show() gives other outputs as the time goes on. */
    double (*get_end)(gconstpointer state);
} DioReactorClass;

extern const DioType dio_reactor_type;

void dio_reactor_evaluate(DioObject *object);
double dio_reactor_get_next_change(DioObject *object);
void dio_reactor_rewind(DioObject *object, double time);
void dio_reactor_fold(DioObject *object);
void dio_reactor_reset(DioObject *object);

#define DIO_REACTOR_CLASS                                                                          \
    .engine = {NULL,                                                                               \
               dio_reactor_get_next_change,                                                        \
               dio_reactor_rewind,                                                                 \
               dio_reactor_fold,                                                                   \
               dio_reactor_reset,                                                                  \
               DIO_ENGINE_WAITS}
