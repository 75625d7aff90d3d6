#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

static const DioChoice faces[] = {
    {"front", N_("Front")},
    {"back", N_("Back")},
    {"both", N_("Both")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("face", ENUM, DioCullFace, face), .label = N_("Leave Out"),
     .tooltip = N_("Which faces are not drawn"), .effect = DIO_EFFECT_LOOK, .choices = faces,
     .initial = {DIO_FACE_BACK}},
    {0},
};

const DioType dio_cull_face_type = {
    DIO_TYPE("CullFace", DioCullFace, &dio_attribute_type),
    .label = N_("Cull Face"),
    .description = N_("Leaves out faces by the way they face"),
    .icon = "dio-cull-face-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_CULL_FACE, 1),
};
