#include "core/problems.h"
#include "scene/needs.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

const DioChoice dio_wrap_choices[] = {
    {"repeat", N_("Repeat")},
    {"mirror", N_("Mirror")},
    {"clamp-to-edge", N_("Clamp to Edge")},
    {"clamp-to-border", N_("Clamp to Border")},
    {"clamp", N_("Clamp")},
    {NULL},
};

static const DioChoice min_filters[] = {
    {"nearest", N_("Nearest")},
    {"linear", N_("Linear")},
    {"nearest-mipmap-nearest", N_("Nearest, Nearest Mipmap")},
    {"linear-mipmap-nearest", N_("Linear, Nearest Mipmap")},
    {"nearest-mipmap-linear", N_("Nearest, Blended Mipmaps")},
    {"linear-mipmap-linear", N_("Linear, Blended Mipmaps")},
    {NULL},
};

static const DioChoice mag_filters[] = {
    {"nearest", N_("Nearest")},
    {"linear", N_("Linear")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("wrap-s", ENUM, DioSampler, wrap_s), .label = N_("Wrap S"),
     .tooltip = N_("What lies beyond the left and right edges"), .effect = DIO_EFFECT_LOOK,
     .choices = dio_wrap_choices},
    {DIO_FIELD("wrap-t", ENUM, DioSampler, wrap_t), .label = N_("Wrap T"),
     .tooltip = N_("What lies beyond the top and bottom edges"), .effect = DIO_EFFECT_LOOK,
     .choices = dio_wrap_choices},
    {DIO_FIELD("min-filter", ENUM, DioSampler, min_filter), .label = N_("Far Filter"),
     .tooltip = N_("How the image is read where it is shrunk"), .effect = DIO_EFFECT_LOOK,
     .choices = min_filters, .initial = {DIO_FILTER_LINEAR_MIPMAP_LINEAR}},
    {DIO_FIELD("mag-filter", ENUM, DioSampler, mag_filter), .label = N_("Near Filter"),
     .tooltip = N_("How the image is read where it is enlarged"), .effect = DIO_EFFECT_LOOK,
     .choices = mag_filters, .initial = {DIO_FILTER_LINEAR}},
    {DIO_FIELD("anisotropy", DOUBLE, DioSampler, anisotropy), .label = N_("Anisotropy"),
     .tooltip = N_("Keeps the image sharp at grazing angles"), .effect = DIO_EFFECT_LOOK,
     .initial = {1}, .hard = {0, 1024}, .soft = {1, 16}, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("border", COLOR, DioSampler, border), .label = N_("Border"),
     .tooltip = N_("The colour beyond a clamped edge"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_ADVANCED},
    {0},
};

void dio_sampler_check(DioSampler *self, guint index, const char *file, DioProblems *problems)
{
    g_autoptr(GError) error = NULL;
    if (dio_object_peek_need(self, index, &error) || !error)
        return;

    /* The message names the file, which a texture is often named after. */
    const char *label = dio_object_get_label(self);
    g_autofree char *name = g_path_get_basename(file ? file : "");
    if (g_str_equal(label, name) && strstr(error->message, name))
        dio_problems_add(problems, NULL, 0, self, "%s", error->message);
    else
        dio_problems_add(problems, NULL, 0, self, "%s: %s", label, error->message);
}

const DioType dio_sampler_type = {
    DIO_TYPE("Sampler", DioSampler, &dio_attribute_type),
    .label = N_("Sampler"),
    .description = N_("An image and how it is read"),
    .icon = "dio-texture-symbolic",
    .fields = fields,
    .flags = DIO_TYPE_ABSTRACT,
    .klass = DIO_ATTRIBUTE_CLASS(0),
};
