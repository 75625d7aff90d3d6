#include "scene/state/attributes.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

static const DioChoice modes[] = {
    {"object-linear", N_("Object Linear")},   {"eye-linear", N_("Eye Linear")},
    {"sphere-map", N_("Sphere Map")},         {"normal-map", N_("Normal Map")},
    {"reflection-map", N_("Reflection Map")}, {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("mode", ENUM, DioTexGen, mode), .label = N_("Mode"),
     .tooltip = N_("What the coordinates are made from"), .effect = DIO_EFFECT_LOOK,
     .choices = modes},
    {DIO_FIELD("plane-s", VEC4, DioTexGen, planes[0]), .label = N_("Plane S"),
     .tooltip = N_("In the linear modes, the coordinate is the distance from this plane"),
     .effect = DIO_EFFECT_LOOK, .initial = {1, 0, 0, 0}},
    {DIO_FIELD("plane-t", VEC4, DioTexGen, planes[1]), .label = N_("Plane T"),
     .tooltip = N_("In the linear modes, the coordinate is the distance from this plane"),
     .effect = DIO_EFFECT_LOOK, .initial = {0, 1, 0, 0}},
    {DIO_FIELD("plane-r", VEC4, DioTexGen, planes[2]), .label = N_("Plane R"),
     .tooltip = N_("In the linear modes, the coordinate is the distance from this plane"),
     .effect = DIO_EFFECT_LOOK, .initial = {0, 0, 1, 0}, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("plane-q", VEC4, DioTexGen, planes[3]), .label = N_("Plane Q"),
     .tooltip = N_("In the linear modes, the coordinate is the distance from this plane"),
     .effect = DIO_EFFECT_LOOK, .initial = {0, 0, 0, 1}, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("space", ENUM, DioTexGen, space), .label = N_("Space"),
     .tooltip = N_("Where eye-linear planes stand, unless a Texture Generator Node holds them"),
     .effect = DIO_EFFECT_LOOK, .choices = dio_plane_space_choices, .flags = DIO_FIELD_ADVANCED},
    {0},
};

const DioType dio_tex_gen_type = {
    DIO_TYPE("TexGen", DioTexGen, &dio_attribute_type),
    .label = N_("Texture Generator"),
    .description = N_("Makes texture coordinates from positions or normals"),
    .icon = "dio-tex-gen-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS((DioMode) (DIO_MODE_UNIT0 + DIO_UNIT_MODE_GEN_S), 4,
                                 DIO_ATTRIBUTE_PER_UNIT),
};
