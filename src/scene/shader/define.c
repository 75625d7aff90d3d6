#include "scene/shader/shader.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("on", BOOL, DioDefine, on), .label = N_("Defined"),
     .tooltip = N_("Off, the name is not defined from here down"), .effect = DIO_EFFECT_LOOK,
     .initial = {TRUE}},
    {DIO_FIELD("value", STRING, DioDefine, value), .label = N_("Value"),
     .tooltip = N_("What the name stands for; it may be empty"), .effect = DIO_EFFECT_LOOK},
    {0},
};

const DioType dio_define_type = {
    DIO_TYPE("Define", DioDefine, &dio_attribute_type),
    .label = N_("Define"),
    .description = N_("A macro for the programs that import it by its name"),
    .icon = "dio-uniform-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.get_name = dio_variable_get_name),
    .changed = dio_variable_changed,
};
