/* The lights that cast shadows. */
#include "render/cull/lights-private.h"

/* Past this, a ShadowedScene casts nothing: there are maps for far fewer. */
#define MAX_LAMPS 1024

/* The number of the light that casts in @scene, or -1. */
static int find_caster(const DioLights *self, const DioShadowedScene *scene)
{
    const guint sources = self->placed & ~(guint) self->has_headlight;

    if (scene->light >= 0)
        return scene->light < DIO_N_LIGHTS && sources >> scene->light & 1 ? scene->light : -1;
    return g_bit_nth_lsf(sources, -1);
}

DioLightScope *dio_lights_enter_shadowed(DioLights *self, DioLightScope *outer,
                                         DioShadowedScene *scene, const DioMat4 *world,
                                         struct DioStateNode *state, DioCropping *cropping)
{
    const int number =
        scene->enabled && self->lamps->len < MAX_LAMPS ? find_caster(self, scene) : -1;

    if (number < 0)
        return outer;

    const DioView *view = self->stage.view;
    const DioBound bound = dio_bound_transform(DIO_NODE(scene)->bound, world);
    DioLightUniforms *light = &self->numbered[number];
    DioShadowLamp lamp = {.is_spot = light->position[3] != 0,
                          .casters = scene,
                          .world = *world,
                          .state = state,
                          .cropping = cropping};
    const DioVec3 position = dio_vec3_from_floats(light->position);

    if (lamp.is_spot)
        lamp.position = dio_mat4_transform_point(&view->eye_to_world, position);
    if (!lamp.is_spot) {
        lamp.direction =
            dio_mat4_transform_vector(&view->eye_to_world, dio_vec3_scale(position, -1));
    } else if (light->cos_cutoff > DIO_NO_CONE) {
        lamp.direction =
            dio_mat4_transform_vector(&view->eye_to_world, dio_vec3_from_floats(light->direction));
        lamp.cutoff = DIO_DEGREES(acos((double) light->cos_cutoff));
    } else {
        /* It shines all round, and its one map is aimed at the casters. */
        const DioVec3 towards = dio_vec3_sub(bound.center, lamp.position);
        lamp.direction = dio_vec3_normalize(towards);
        lamp.cutoff = DIO_DEGREES(asin(MIN(bound.radius / dio_vec3_length(towards), 1)));
        dio_light_set_vector(light->direction,
                             dio_mat4_transform_vector(&view->world_to_eye, lamp.direction));
    }

    DioLightScope *scope = dio_lights_add_scope(self, outer);
    scope->caster = (guint) number;
    scope->lamp = g_memdup2(&lamp, sizeof lamp);
    g_ptr_array_add(self->lamps, scope->lamp);
    return scope;
}

gboolean dio_lights_has_lamps(const DioLights *self)
{
    return self->lamps->len > 0;
}

static int compare_lamps(gconstpointer a, gconstpointer b, gpointer eye)
{
    const DioShadowLamp *x = *(DioShadowLamp *const *) a, *y = *(DioShadowLamp *const *) b;
    const double first = x->is_spot ? dio_vec3_distance(x->position, *(DioVec3 *) eye) : -1;
    const double second = y->is_spot ? dio_vec3_distance(y->position, *(DioVec3 *) eye) : -1;

    return (first > second) - (first < second);
}

GPtrArray *dio_lights_list_lamps(const DioLights *self)
{
    GPtrArray *lamps = g_ptr_array_new();
    DioVec3 eye = dio_view_get_eye(self->stage.view);

    g_ptr_array_extend(lamps, self->lamps, NULL, NULL);
    g_ptr_array_sort_with_data(lamps, compare_lamps, &eye);
    return lamps;
}
