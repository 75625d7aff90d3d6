/* Engines: objects that compute outputs from their other fields, when something needs them. */
#pragma once

#include "core/object.h"

/* The vtable of an engine. It is optional, like its members. */
typedef struct {
    /* The time on its own clock by which it has played through once. */
    double (*end)(DioObject *self);
} DioEngineClass;

extern const DioType dio_engine_type;

extern const DioType dio_compare_type, dio_compose_type, dio_date_time_type, dio_elapsed_time_type,
    dio_expression_type, dio_follow_path_type, dio_format_text_type, dio_linear_type,
    dio_look_at_type, dio_morph_type, dio_noise_type, dio_one_shot_type, dio_oscillator_type,
    dio_remap_type, dio_select_type, dio_split_type, dio_type_writer_type;

static inline gboolean dio_object_is_engine(gconstpointer object)
{
    return dio_object_is_a(object, &dio_engine_type);
}

void dio_engines_register_types(void);
