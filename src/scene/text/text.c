#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("text", STRING, DioText, text), .label = N_("Text"), .tooltip = N_("What it says"),
     .flags = DIO_FIELD_MULTILINE, .effect = DIO_EFFECT_BOUNDS},
    {0},
};

const DioType dio_text_type = {
    DIO_TYPE("Text", DioText, &dio_node_type),
    .label = N_("Text"),
    .description = N_("Words in the world, facing the eye, or on the screen"),
    .icon = "dio-text-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){0},
};
