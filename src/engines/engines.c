#include "engines/engines.h"

#include "engines/clip.h"

#include <glib/gi18n-lib.h>

const DioType dio_engine_type = {
    DIO_TYPE("Engine", DioObject, &dio_object_type),
    .label = N_("Engine"),
    .description = N_("Computes values for other fields"),
    .icon = "dio-engine-symbolic",
    .flags = DIO_TYPE_ABSTRACT | DIO_TYPE_LAZY,
};

void dio_engines_register_types(void)
{
    /* Menus list them in this order. */
    static const DioType *const types[] = {
        &dio_keyframes_type,    &dio_linear_type,      &dio_one_shot_type,    &dio_oscillator_type,
        &dio_noise_type,        &dio_follow_path_type, &dio_type_writer_type, &dio_date_time_type,
        &dio_elapsed_time_type, &dio_expression_type,  &dio_remap_type,       &dio_compare_type,
        &dio_select_type,       &dio_format_text_type, &dio_compose_type,     &dio_split_type,
        &dio_look_at_type,      &dio_morph_type,       &dio_clip_type,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
        dio_type_register(types[i]);
}
