#include "scene/explain/physical-notes.h"

#include <glib/gi18n-lib.h>

static const char *get_label(const char *field)
{
    return _(dio_type_find_field(&dio_physical_material_type, field)->label);
}

static const char *find_map_trouble(const DioState *state, DioMapRole role, DioGeometry *geometry)
{
    const DioPhysicalMaterial *material = dio_state_get_physical_material(state);
    const DioMap *map = &material->maps[role];
    const DioSurface *surface = geometry ? dio_geometry_get_surface(geometry) : NULL;
    const DioColor glow = material->emission;
    g_autoptr(GError) error = NULL;

    if (!dio_texture_get_camera(dio_map_get_texture(map)) &&
        !dio_texture_get_image(dio_map_get_texture(map), &error))
        return error ? _("its image is missing or cannot be read") : _("it has no image");
    if (role != DIO_MAP_BASE_COLOR && !dio_state_is_on(state, DIO_MODE_LIGHTING))
        return _("the surface is unlit");
    if (role == DIO_MAP_EMISSION &&
        MAX(glow.r, MAX(glow.g, glow.b)) * material->emission_strength <= 0)
        return _("the emission that it multiplies is black");
    if (surface && ((guint) map->uv_set >= surface->n_uv_sets || !surface->uv_sets[map->uv_set]))
        return _("the geometry lacks those texture coordinates");
    return NULL;
}

static char *describe_material(const DioState *state, DioGeometry *geometry)
{
    const DioPhysicalMaterial *material = dio_state_get_physical_material(state);
    GString *text = g_string_new(NULL);

    if (material->alpha_mode == DIO_ALPHA_OPAQUE && material->base_color.a < 1)
        g_string_append(text, _("Its alpha is ignored: Alpha Mode is Opaque"));
    for (DioMapRole role = 0; role < DIO_N_MAPS; role++) {
        const char *trouble = dio_map_get_texture(&material->maps[role])
                                  ? find_map_trouble(state, role, geometry)
                                  : NULL;
        if (!trouble)
            continue;
        g_string_append(text, text->len ? ". " : "");
        /* Translators: a map and a reason, as in "Normal Map has no effect: it has no image". */
        g_string_append_printf(text, _("%s has no effect: %s"),
                               get_label(dio_map_role_get_field(role)), trouble);
    }
    return g_string_free(text, text->len == 0);
}

char *dio_physical_describe_trouble(const DioState *state, DioEntry slot, DioGeometry *geometry)
{
    const DioPhysicalMaterial *material = dio_state_get_physical_material(state);

    if (slot == dio_entry_of(&dio_material_type, 0))
        return describe_material(state, geometry);
    if (slot == dio_entry_of(&dio_light_model_type, 0))
        return g_strdup(_("No effect on a physical material, which the surroundings light"));
    if (dio_entry_get_unit(slot) < 0 ||
        dio_state_get_slot(state, slot) == dio_map_get_texture(&material->maps[DIO_MAP_BASE_COLOR]))
        return NULL;
    return g_strdup(_("No effect: a physical material draws only its own maps"));
}

char *dio_physical_describe_mode(DioMode mode)
{
    const char *field = mode == DIO_MODE_LIGHTING    ? "unlit"
                        : mode == DIO_MODE_BLEND     ? "alpha-mode"
                        : mode == DIO_MODE_CULL_FACE ? "two-sided"
                                                     : NULL;

    return field ? g_strdup_printf(_("Follows the material’s “%s”"), get_label(field)) : NULL;
}
