/* Engines: objects that compute outputs from their other fields, when something needs them. */
#pragma once

#include "core/object.h"

typedef enum {
    DIO_ENGINE_WAITS = 1 << 0, /* a new one stays still until it has keys, a trigger or a message */
    DIO_ENGINE_WALL_CLOCK = 1 << 1, /* it follows the wall clock, also while playback is paused */
    DIO_ENGINE_CLOCK = 1 << 2,      /* its output belongs in the time input of others */
    DIO_ENGINE_ECHOES = 1 << 3,     /* it moves only as its inputs have lately done */
} DioEngineFlags;

/* The vtable of an engine. It is optional, like its members. */
typedef struct {
    /* The time on its own clock by which it has played through once. */
    double (*end)(DioObject *self);
    /* The time on its own clock until which its outputs stay as they are, while its inputs do;
     * HUGE_VAL for ever. Without it, that is worked out from `start`, `loop` and end(). */
    double (*next_change)(DioObject *self);

    /* For engines whose outputs depend on the past; see engines/events/log.h. */
    /* The events from @time on are no longer what they were. */
    void (*rewind)(DioObject *self, double time);
    /* Keeps what the past has led to, as just evaluated, so that the past can be forgotten. */
    void (*fold)(DioObject *self);
    /* Forgets that too. */
    void (*reset)(DioObject *self);

    DioEngineFlags flags;
    /* Adds to @ports the DioPort of the driven fields that it reads without a wire. */
    void (*list_read)(DioObject *self, GArray *ports);
} DioEngineClass;

/* The types of this layer, in the order of menus. X(name) stands for dio_name_type. */
#define DIO_ENGINE_TYPES(X)                                                                        \
    X(keyframes)                                                                                   \
    X(linear)                                                                                      \
    X(one_shot)                                                                                    \
    X(oscillator)                                                                                  \
    X(noise)                                                                                       \
    X(follow_path)                                                                                 \
    X(chase)                                                                                       \
    X(type_writer)                                                                                 \
    X(date_time)                                                                                   \
    X(elapsed_time)                                                                                \
    X(expression)                                                                                  \
    X(remap)                                                                                       \
    X(compare)                                                                                     \
    X(select)                                                                                      \
    X(format_text)                                                                                 \
    X(compose)                                                                                     \
    X(split)                                                                                       \
    X(look_at)                                                                                     \
    X(morph)                                                                                       \
    X(fade)                                                                                        \
    X(set_value)                                                                                   \
    X(type_text)                                                                                   \
    X(toggle)                                                                                      \
    X(counter)                                                                                     \
    X(gate)                                                                                        \
    X(sync)                                                                                        \
    X(clip)                                                                                        \
    X(touch_sensor)                                                                                \
    X(plane_sensor)                                                                                \
    X(sphere_sensor)                                                                               \
    X(proximity_sensor)                                                                            \
    X(key_sensor)                                                                                  \
    X(sound)

#define DIO_DECLARE_ENGINE_TYPE(name) extern const DioType dio_##name##_type;
DIO_ENGINE_TYPES(DIO_DECLARE_ENGINE_TYPE)

/* Abstract. Fade, SetValue and TypeText are effects. */
extern const DioType dio_engine_type, dio_effect_type;

static inline gboolean dio_object_is_engine(gconstpointer object)
{
    return dio_object_is_a(object, &dio_engine_type);
}

/* Never NULL, also for what is no engine. */
const DioEngineClass *dio_engine_type_get_class(const DioType *type);

static inline const DioEngineClass *dio_engine_get_class(gconstpointer object)
{
    return dio_engine_type_get_class(((const DioObject *) object)->type);
}

/* Whether it has any of them. */
static inline gboolean dio_engine_type_has_flags(const DioType *type, DioEngineFlags flags)
{
    return (dio_engine_type_get_class(type)->flags & flags) != 0;
}

/* Whether a new one moves what it drives as soon as time is played. */
gboolean dio_engine_type_runs_by_itself(const DioType *type);
/* The rests_until() of engines, for those that add to it. @now and the result are on its own clock.
 */
double dio_engine_rests_until(DioObject *self, double now);

void dio_engines_register_types(void);
