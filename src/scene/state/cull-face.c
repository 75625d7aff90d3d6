#include "scene/look/look.h"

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

static const DioFaces left_by[] = {
    [DIO_FACE_FRONT] = DIO_FACES_BACK, [DIO_FACE_BACK] = DIO_FACES_FRONT, [DIO_FACE_BOTH] = 0};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioCullFace *self = attribute;

    if (dio_state_is_on(state, DIO_MODE_CULL_FACE))
        look->pipeline.raster.faces = left_by[self ? self->face : DIO_FACE_BACK];
}

const DioType dio_cull_face_type = {
    DIO_TYPE("CullFace", DioCullFace, &dio_attribute_type),
    .label = N_("Cull Face"),
    .description = N_("Leaves out faces by the way they face"),
    .icon = "dio-cull-face-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_CULL_FACE, 1, .apply = apply),
};
