/* Engines: objects that compute outputs from their other fields, when something needs them. */
#pragma once

#include "core/object.h"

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
} DioEngineClass;

extern const DioType dio_engine_type;

extern const DioType dio_compare_type, dio_compose_type, dio_date_time_type, dio_elapsed_time_type,
    dio_expression_type, dio_follow_path_type, dio_format_text_type, dio_linear_type,
    dio_look_at_type, dio_morph_type, dio_noise_type, dio_one_shot_type, dio_oscillator_type,
    dio_remap_type, dio_select_type, dio_split_type, dio_type_writer_type;

extern const DioType dio_toggle_type, dio_counter_type, dio_gate_type;
/* The last three are effects. */
extern const DioType dio_effect_type, dio_fade_type, dio_set_value_type, dio_type_text_type;

static inline gboolean dio_object_is_engine(gconstpointer object)
{
    return dio_object_is_a(object, &dio_engine_type);
}

/* Never NULL, also for what is no engine. */
const DioEngineClass *dio_engine_get_class(gconstpointer object);

void dio_engines_register_types(void);
