#include "scene/nodes/environment.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("fog", REFERENCE, DioEnvironment, fog), .label = N_("Fog"),
     .tooltip = N_("The fog in its subtree"), .effect = DIO_EFFECT_BOUNDS, .target = &dio_fog_type},
    {0},
};

const DioType dio_environment_type = {
    DIO_TYPE("Environment", DioEnvironment, &dio_group_type),
    .label = N_("Environment"),
    .description = N_("Keeps its lights and fog to its own subtree"),
    .icon = "dio-environment-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){.children = dio_group_get_children},
};
