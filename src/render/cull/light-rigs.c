/* A scope's lights as the shaders take them. */
#include "render/cull/lights-private.h"

#include "scene/state/srgb.h"

static void put_in_rig(DioLightRig *rig, const DioPlacedLight *light, DioLightUniforms *out)
{
    *out = light->uniforms;
    for (guint i = 0; i < 3; i++) {
        if (rig->physical) {
            out->diffuse[i] = (float) dio_srgb_to_linear(out->diffuse[i]);
            out->ambient[i] = (float) dio_srgb_to_linear(out->ambient[i]);
        }
        out->diffuse[i] = (float) (out->diffuse[i] * light->intensity);
        out->specular[i] = (float) (out->specular[i] * light->intensity);
    }
    if (light->lamp && light->lamp->n_maps) {
        out->first_map = (float) light->lamp->first_map;
        out->n_maps = (float) light->lamp->n_maps;
        rig->shadowed = TRUE;
    }
}

/* Appends the lights that are @local, or that are not, and returns how many. */
static guint8 pick_lights(const DioLights *self, const DioLightScope *scope, DioLightRig *rig,
                          gboolean local)
{
    DioLightUniforms *first = &rig->lights[rig->n_directional], *next = first;

    for (guint i = 0; i < DIO_N_LIGHTS; i++)
        if (rig->mask >> i & 1 && (self->numbered[i].position[3] != 0) == local)
            put_in_rig(
                rig,
                &(DioPlacedLight){self->numbered[i], 1, i == scope->caster ? scope->lamp : NULL},
                next++);
    for (guint i = 0; i < MIN(scope->lights->len, DIO_MAX_OWN_LIGHTS); i++) {
        const DioPlacedLight *light = scope->lights->pdata[i];
        if ((light->uniforms.position[3] != 0) == local)
            put_in_rig(rig, light, next++);
    }
    return (guint8) (next - first);
}

/* Each number of lights needs a shader of its own, so dark ones round it up to one of a few. */
static void pad_rig(DioLightRig *rig)
{
    const guint step = rig->n_local > 8 ? 8 : rig->n_local > 2 ? 4 : 2;

    while (rig->n_local % step != 0 && rig->n_directional + rig->n_local < DIO_MAX_LIGHTS)
        rig->lights[rig->n_directional + rig->n_local++] = (DioLightUniforms){
            .position = {0, 0, 1, 1}, .attenuation = {1}, .cos_cutoff = DIO_NO_CONE};
}

DioLightRig *dio_lights_get_rig(DioLights *self, DioLightScope *scope, guint8 mask,
                                gboolean physical)
{
    mask &= self->placed & ~(physical && self->has_headlight ? 1 : 0);
    for (guint i = 0; i < scope->rigs->len; i++) {
        DioLightRig *rig = scope->rigs->pdata[i];
        if (rig->mask == mask && rig->physical == physical)
            return rig;
    }

    DioLightRig *rig = g_new0(DioLightRig, 1);
    rig->index = self->n_rigs++;
    rig->mask = mask;
    rig->physical = physical;
    rig->n_directional = pick_lights(self, scope, rig, FALSE);
    rig->n_local = pick_lights(self, scope, rig, TRUE);
    if (scope->is_chosen)
        pad_rig(rig);
    g_ptr_array_add(scope->rigs, rig);
    return rig;
}

guint dio_lights_number(const DioLights *self, const DioLightScope *scope,
                        DioLightUniforms out[DIO_N_LIGHTS])
{
    DioLightRig classic = {0};
    guint lit = self->placed, next = 0;

    for (guint i = 0; i < DIO_N_LIGHTS; i++) {
        if (self->placed >> i & 1) {
            out[i] = self->numbered[i];
        } else if (scope && next < scope->lights->len) {
            put_in_rig(&classic, scope->lights->pdata[next++], &out[i]);
            lit |= 1u << i;
        }
    }
    return lit;
}
