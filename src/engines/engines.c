#include "engines/engines.h"

#include "engines/clip.h"
#include "engines/events/sensor.h"
#include "engines/sound/sound.h"
#include "engines/sync/sync.h"

#include <glib/gi18n-lib.h>

const DioType dio_engine_type = {
    DIO_TYPE("Engine", DioObject, &dio_object_type),
    .label = N_("Engine"),
    .description = N_("Computes values for other fields"),
    .icon = "dio-engine-symbolic",
    .flags = DIO_TYPE_ABSTRACT | DIO_TYPE_LAZY,
};

const DioEngineClass *dio_engine_get_class(gconstpointer object)
{
    static const DioEngineClass none;
    const DioType *type = ((const DioObject *) object)->type;
    return dio_object_is_engine(object) && type->klass ? type->klass : &none;
}

void dio_engines_register_types(void)
{
    /* Menus list them in this order. */
    static const DioType *const types[] = {
        &dio_keyframes_type,    &dio_linear_type,        &dio_one_shot_type,
        &dio_oscillator_type,   &dio_noise_type,         &dio_follow_path_type,
        &dio_type_writer_type,  &dio_date_time_type,     &dio_elapsed_time_type,
        &dio_expression_type,   &dio_remap_type,         &dio_compare_type,
        &dio_select_type,       &dio_format_text_type,   &dio_compose_type,
        &dio_split_type,        &dio_look_at_type,       &dio_morph_type,
        &dio_fade_type,         &dio_set_value_type,     &dio_type_text_type,
        &dio_toggle_type,       &dio_counter_type,       &dio_gate_type,
        &dio_sync_type,         &dio_clip_type,          &dio_touch_sensor_type,
        &dio_plane_sensor_type, &dio_sphere_sensor_type, &dio_proximity_sensor_type,
        &dio_key_sensor_type,   &dio_sound_type,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
        dio_type_register(types[i]);
}
