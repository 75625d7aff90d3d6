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
    dio_type_register(&dio_keyframes_type);
    dio_type_register(&dio_clip_type);
}
