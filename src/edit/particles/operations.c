#include "edit/operations/operation.h"
#include "edit/particles/presets.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioObject object;
    gint32 preset;
} Presetting;

static gboolean add_particles(const DioTargets *targets, gconstpointer arguments,
                              DioOutcome *outcome, GError **error)
{
    return dio_edit_add_particles(targets->document, dio_paths_get_primary(targets->paths),
                                  (DioParticlePreset) ((const Presetting *) arguments)->preset,
                                  targets->stage ? targets->stage->view : NULL, error);
}

#define PRESET(name, label, text)                                                                  \
    {                                                                                              \
        DIO_MENU_ADD_PARTICLES, "add-particles-" name, label,                                      \
            .arguments = "preset=" name, .icon = "dio-particles-symbolic", .hint = (text)          \
    }

const DioOperation dio_add_particles_operation = {
    .name = "add-particles",
    .label = N_("Add Particles"),
    .description = N_("Adds particles from a preset, which travel with the last target"),
    .parameters = DIO_PARAMETERS(
        Presetting, {DIO_FIELD("preset", ENUM, Presetting, preset), .label = N_("Preset"),
                     .tooltip = N_("What it starts as"), .choices = dio_particle_preset_choices}),
    .run = add_particles,
    .labels_step = TRUE,
    .items = DIO_MENU_ITEMS(
        PRESET("smoke", N_("Smoke"), N_("A column that rises and drifts")),
        PRESET("fire", N_("Fire"), N_("Flames about a metre high")),
        PRESET("sparks", N_("Sparks"), N_("Hot streaks that fly and fall")),
        PRESET("spray", N_("Spray"), N_("A fountain of drops")),
        PRESET("rain", N_("Rain"), N_("Falls around the eye, wherever that goes")),
        PRESET("trail", N_("Trail"), N_("Smoke that the selection leaves behind as it moves"))),
};
