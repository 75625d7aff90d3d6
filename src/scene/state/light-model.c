#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("ambient", COLOR, DioLightModel, ambient), .label = N_("Ambient"),
     .tooltip = N_("The light that comes from everywhere"), .effect = DIO_EFFECT_LOOK,
     .initial = {0.2, 0.2, 0.2, 1}},
    {DIO_FIELD("two-sided", BOOL, DioLightModel, two_sided), .label = N_("Two-Sided"),
     .tooltip = N_("Light back faces from their own side"), .effect = DIO_EFFECT_LOOK},
    {DIO_FIELD("local-viewer", BOOL, DioLightModel, local_viewer), .label = N_("Local Viewer"),
     .tooltip = N_("Work out highlights from the eye’s position, not its direction"),
     .effect = DIO_EFFECT_LOOK},
    {DIO_FIELD("separate-specular", BOOL, DioLightModel, separate_specular),
     .label = N_("Separate Specular"), .tooltip = N_("Add highlights after texturing"),
     .effect = DIO_EFFECT_LOOK},
    {0},
};

const DioType dio_light_model_type = {
    DIO_TYPE("LightModel", DioLightModel, &dio_attribute_type),
    .label = N_("Light Model"),
    .description = N_("What holds for all lights"),
    .icon = "dio-light-model-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(0),
};
