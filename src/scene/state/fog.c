#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioChoice modes[] = {
    {"linear", N_("Linear")},
    {"exp", N_("Exponential")},
    {"exp2", N_("Exponential Squared")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("mode", ENUM, DioFog, mode), .label = N_("Mode"),
     .tooltip = N_("How the fog grows with distance"), .effect = DIO_EFFECT_LOOK, .choices = modes,
     .initial = {DIO_FOG_EXP}},
    {DIO_FIELD("color", COLOR, DioFog, color), .label = N_("Colour"),
     .tooltip = N_("What distant things fade into"), .effect = DIO_EFFECT_LOOK,
     .initial = {0.5, 0.5, 0.5, 1}},
    {DIO_FIELD("density", DOUBLE, DioFog, density), .label = N_("Density"),
     .tooltip = N_("How fast exponential fog thickens"), .effect = DIO_EFFECT_LOOK,
     .initial = {0.05}, .hard = {0, G_MAXDOUBLE}, .soft = {0, 1}},
    {DIO_FIELD("start", DOUBLE, DioFog, start), .label = N_("Start"),
     .tooltip = N_("Where linear fog begins"), .effect = DIO_EFFECT_LOOK, .unit = DIO_UNIT_METRES},
    {DIO_FIELD("end", DOUBLE, DioFog, end), .label = N_("End"),
     .tooltip = N_("Where linear fog hides everything"), .effect = DIO_EFFECT_LOOK,
     .unit = DIO_UNIT_METRES, .initial = {100}},
    {0},
};

static const DioFog unset = {.mode = DIO_FOG_EXP, .density = 1, .end = 1};

/* By DioFogMode. */
static const DioSnippet snippet = {
    "float depth = abs(v_eye.z), thickness = VALUE(1).x * depth;"
    "float clarity = VARIANT == 0 ? clamp((VALUE(1).y - depth) * VALUE(1).z, 0.0, 1.0)"
    "    : VARIANT == 1 ? min(exp(-thickness), 1.0) : exp(-thickness * thickness);"
    "color.rgb = mix(VALUE(0).rgb, color.rgb, clarity);",
    DIO_SNIPPET_READS_EYE,
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioFog *self = attribute;

    if (!dio_state_is_on(state, DIO_MODE_FOG) ||
        look->pipeline.features.role == DIO_ROLE_SCREEN_TEXT)
        return;
    if (!self)
        self = &unset;

    DioSnippetValue *values = dio_look_add_snippet(look, &snippet, self->mode, 2);
    const double scale = self->end == self->start ? 1 : 1 / (self->end - self->start);
    dio_color_to_rgb(self->color, values[0].floats);
    values[1] = (DioSnippetValue){{(float) self->density, (float) self->end, (float) scale}};
}

const DioType dio_fog_type = {
    DIO_TYPE("Fog", DioFog, &dio_attribute_type),
    .label = N_("Fog"),
    .description = N_("Fades things into a colour with distance"),
    .icon = "dio-fog-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_FOG, 1, .flags = DIO_ATTRIBUTE_ON_GLYPHS, .apply = apply),
};
