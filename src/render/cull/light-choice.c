/* Which lights of a crowd shine on one bound. */
#include "render/cull/lights-private.h"

/* FALSE if @light leaves all of @bound, which is in eye space, in the dark. */
static gboolean weigh(const DioPlacedLight *light, DioBound bound, DioLightCandidate *out)
{
    const DioLightUniforms *own = &light->uniforms;

    if (own->position[3] == 0) {
        *out = (DioLightCandidate){out->index, HUGE_VAL, -1};
        return TRUE;
    }

    const DioVec3 away = dio_vec3_sub(bound.center, dio_vec3_from_floats(own->position));
    const double distance = dio_vec3_length(away), gap = MAX(distance - bound.radius, 0);
    const double spent = gap * own->inverse_range;

    if (spent >= 1)
        return FALSE;
    if (own->cos_cutoff > DIO_NO_CONE && gap > 0) {
        const double along = dio_vec3_dot(away, dio_vec3_from_floats(own->direction)) / distance;
        if (acos(CLAMP(along, -1, 1)) - asin(bound.radius / distance) > acosf(own->cos_cutoff))
            return FALSE;
    }

    const double fading =
        dio_vec3_dot(dio_vec3_from_floats(own->attenuation), dio_vec3(1, gap, gap * gap));
    const double brightness =
        fabs(light->intensity) * (own->diffuse[0] + own->diffuse[1] + own->diffuse[2]) +
        own->ambient[0] + own->ambient[1] + own->ambient[2];

    out->gap = gap;
    out->strength =
        gap > 0 ? brightness * (1 - spent * spent * spent * spent) / MAX(fading, 1e-12) : HUGE_VAL;
    return TRUE;
}

static int compare_indices(gconstpointer a, gconstpointer b)
{
    return (int) ((const DioLightCandidate *) a)->index -
           (int) ((const DioLightCandidate *) b)->index;
}

static int compare_candidates(gconstpointer a, gconstpointer b)
{
    const DioLightCandidate *x = a, *y = b;

    if (x->strength != y->strength)
        return x->strength > y->strength ? -1 : 1;
    return x->gap != y->gap ? (x->gap < y->gap ? -1 : 1) : compare_indices(a, b);
}

/* Shapes with the same lights get the same scope, and so can still be drawn together. */
static DioLightScope *intern_candidates(DioLights *self, const DioLightScope *crowd)
{
    const guint count = self->candidates->len;
    gpointer *lights = g_new(gpointer, count);
    g_autoptr(GBytes) key = g_bytes_new_take(lights, count * sizeof *lights);

    for (guint i = 0; i < count; i++)
        lights[i] =
            crowd->lights->pdata[g_array_index(self->candidates, DioLightCandidate, i).index];

    DioLightScope *scope = g_hash_table_lookup(self->chosen, key);
    if (scope)
        return scope;
    scope = dio_lights_add_scope(self, NULL);
    scope->is_chosen = TRUE;
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(scope->lights, lights[i]);
    g_hash_table_insert(self->chosen, g_steal_pointer(&key), scope);
    return scope;
}

DioLightScope *dio_lights_choose(DioLights *self, DioLightScope *crowd, DioBound bound,
                                 gboolean is_final)
{
    GArray *candidates = g_array_set_size(self->candidates, 0);

    if (self->choice_budget < crowd->lights->len || !(bound.radius >= 0 && isfinite(bound.radius)))
        return crowd;
    self->choice_budget -= crowd->lights->len;
    bound = dio_bound_transform(bound, &self->stage.view->world_to_eye);
    for (DioLightCandidate next = {0}; next.index < crowd->lights->len; next.index++)
        if (weigh(crowd->lights->pdata[next.index], bound, &next))
            g_array_append_val(candidates, next);
    if (is_final && candidates->len > DIO_MAX_OWN_LIGHTS) {
        g_array_sort(candidates, compare_candidates);
        g_array_sort(g_array_set_size(candidates, DIO_MAX_OWN_LIGHTS), compare_indices);
    }
    return candidates->len == crowd->lights->len ? crowd : intern_candidates(self, crowd);
}
