#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioChoice tracking[] = {
    {"off", N_("Ignored")},
    {"ambient", N_("Ambient")},
    {"diffuse", N_("Diffuse")},
    {"specular", N_("Specular")},
    {"emission", N_("Emission")},
    {"ambient-and-diffuse", N_("Ambient and Diffuse")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("diffuse", COLOR, DioMaterial, front.diffuse), .label = N_("Diffuse"),
     .tooltip = N_("The colour in direct light; its alpha is the opacity"),
     .effect = DIO_EFFECT_LOOK, .initial = {0.8, 0.8, 0.8, 1}},
    {DIO_FIELD("ambient", COLOR, DioMaterial, front.ambient), .label = N_("Ambient"),
     .tooltip = N_("The colour in ambient light"), .effect = DIO_EFFECT_LOOK,
     .initial = {0.2, 0.2, 0.2, 1}},
    {DIO_FIELD("specular", COLOR, DioMaterial, front.specular), .label = N_("Specular"),
     .tooltip = N_("The colour of highlights"), .effect = DIO_EFFECT_LOOK, .initial = {0, 0, 0, 1}},
    {DIO_FIELD("emission", COLOR, DioMaterial, front.emission), .label = N_("Emission"),
     .tooltip = N_("The light that the surface gives by itself"), .effect = DIO_EFFECT_LOOK,
     .initial = {0, 0, 0, 1}},
    {DIO_FIELD("shininess", DOUBLE, DioMaterial, front.shininess), .label = N_("Shininess"),
     .tooltip = N_("How small and sharp the highlights are"), .effect = DIO_EFFECT_LOOK,
     .hard = {0, 1024}, .soft = {0, 128}},
    {DIO_FIELD("color-tracking", ENUM, DioMaterial, color_tracking), .label = N_("Vertex Colour"),
     .tooltip = N_("Which colour the geometry’s own colours replace"), .effect = DIO_EFFECT_LOOK,
     .choices = tracking},
    {DIO_FIELD("separate-back", BOOL, DioMaterial, separate_back), .label = N_("Separate Back"),
     .tooltip = N_("Give back faces colours of their own"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_ADVANCED},
    {.name = "back-diffuse",
     .kind = DIO_KIND_COLOR,
     .label = N_("Back Diffuse"),
     .tooltip = N_("The colour in direct light; its alpha is the opacity"),
     .effect = DIO_EFFECT_LOOK,
     .initial = {0.8, 0.8, 0.8, 1},
     .flags = DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "back-ambient",
     .kind = DIO_KIND_COLOR,
     .label = N_("Back Ambient"),
     .tooltip = N_("The colour in ambient light"),
     .effect = DIO_EFFECT_LOOK,
     .initial = {0.2, 0.2, 0.2, 1},
     .flags = DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "back-specular",
     .kind = DIO_KIND_COLOR,
     .label = N_("Back Specular"),
     .tooltip = N_("The colour of highlights"),
     .effect = DIO_EFFECT_LOOK,
     .initial = {0, 0, 0, 1},
     .flags = DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "back-emission",
     .kind = DIO_KIND_COLOR,
     .label = N_("Back Emission"),
     .tooltip = N_("The light that the surface gives by itself"),
     .effect = DIO_EFFECT_LOOK,
     .initial = {0, 0, 0, 1},
     .flags = DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {.name = "back-shininess",
     .kind = DIO_KIND_DOUBLE,
     .label = N_("Back Shininess"),
     .tooltip = N_("How small and sharp the highlights are"),
     .effect = DIO_EFFECT_LOOK,
     .hard = {0, 1024},
     .soft = {0, 128},
     .flags = DIO_FIELD_RARE | DIO_FIELD_ADVANCED},
    {0},
};

static void read_back(const DioMaterial *self, const char *name, gpointer out)
{
    const DioField *field = dio_object_find_field(self, name);
    gconstpointer stored = dio_object_peek_rare(self, field);
    memcpy(out, stored ? stored : field->initial, dio_kind_size(field->kind));
}

void dio_material_get_back(const DioMaterial *self, DioMaterialSide *out)
{
    *out = self->front;
    if (!self->separate_back)
        return;
    read_back(self, "back-diffuse", &out->diffuse);
    read_back(self, "back-ambient", &out->ambient);
    read_back(self, "back-specular", &out->specular);
    read_back(self, "back-emission", &out->emission);
    read_back(self, "back-shininess", &out->shininess);
}

const DioType dio_material_type = {
    DIO_TYPE("Material", DioMaterial, &dio_attribute_type),
    .label = N_("Material"),
    .description = N_("How a surface answers to light"),
    .icon = "dio-material-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.apply = dio_look_apply_material),
};
