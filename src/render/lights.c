#include "render/lights.h"

#include "render/look.h"
#include "scene/nodes/environment.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/light.h"
#include "scene/state/srgb.h"

#include <string.h>

/* Nodes that one frame's search for lights may visit. */
#define SEARCH_BUDGET 200000
#define NO_CONE (-2)

typedef struct {
    DioLightUniforms uniforms; /* with its colours at intensity 1 */
    double intensity;
    DioShadowLamp *lamp; /* NULL if it casts no shadows */
} Light;

struct DioLightScope {
    GArray *lights; /* Light */
    GPtrArray *rigs;
};

struct DioLights {
    const DioView *view;
    DioObjectFlags skipped;
    guint budget;
    DioLightUniforms numbered[DIO_N_LIGHTS];
    guint8 placed; /* a bit for each of those that exists */
    gboolean has_headlight;
    GPtrArray *scopes, *lamps;
};

static void scope_free(gpointer data)
{
    DioLightScope *scope = data;

    g_array_unref(scope->lights);
    g_ptr_array_unref(scope->rigs);
    g_free(scope);
}

DioLights *dio_lights_new(void)
{
    DioLights *self = g_new0(DioLights, 1);

    self->scopes = g_ptr_array_new_with_free_func(scope_free);
    self->lamps = g_ptr_array_new_with_free_func(g_free);
    return self;
}

void dio_lights_free(DioLights *self)
{
    g_ptr_array_unref(self->scopes);
    g_ptr_array_unref(self->lamps);
    g_free(self);
}

static void set_vector(float out[3], DioVec3 vector)
{
    out[0] = (float) vector.x;
    out[1] = (float) vector.y;
    out[2] = (float) vector.z;
}

static void place_light(DioLightUniforms *light, const DioMat4 *to_eye, DioVec4 position,
                        DioVec3 direction)
{
    const DioVec4 placed = dio_mat4_transform(to_eye, position);
    const DioVec3 xyz = {placed.x, placed.y, placed.z};

    set_vector(light->position,
               placed.w == 0 ? dio_vec3_normalize(xyz) : dio_vec3_scale(xyz, 1 / placed.w));
    light->position[3] = (float) (placed.w != 0);
    set_vector(light->direction, dio_vec3_normalize(dio_mat4_transform_vector(to_eye, direction)));
}

static void add_source(DioLights *self, const DioLightSource *source, const DioMat4 *to_eye)
{
    if (source->number < 0 || source->number >= DIO_N_LIGHTS)
        return;
    DioLightUniforms *light = &self->numbered[source->number];

    self->placed |= 1u << source->number;
    place_light(light, source->absolute ? &dio_mat4_identity : to_eye, source->position,
                source->direction);
    dio_color_to_floats(source->ambient, light->ambient);
    dio_color_to_floats(source->diffuse, light->diffuse);
    dio_color_to_floats(source->specular, light->specular);
    set_vector(light->attenuation, source->attenuation);
    light->cos_cutoff = source->cutoff > 90 ? NO_CONE : (float) cos(DIO_RADIANS(source->cutoff));
    light->exponent = source->cutoff > 90 ? 0 : (float) source->exponent;
}

static void add_light(DioLights *self, DioLightScope *scope, const DioLight *node,
                      const DioMat4 *world, const DioMat4 *to_eye)
{
    const gboolean local = dio_object_is_a(node, &dio_point_light_type);
    Light light = {{.cos_cutoff = NO_CONE}, node->intensity};
    DioLightUniforms *uniforms = &light.uniforms;
    DioShadowLamp lamp = {dio_mat4_column(world, 3),
                          dio_vec3_normalize(dio_vec3_scale(dio_mat4_column(world, 2), -1))};

    if (!node->on)
        return;
    place_light(uniforms, to_eye, (DioVec4){0, 0, !local, local}, dio_vec3(0, 0, -1));
    dio_color_to_floats(node->ambient, uniforms->ambient);
    dio_color_to_floats(node->color, uniforms->diffuse);
    dio_color_to_floats(node->color, uniforms->specular);
    if (local) {
        const DioPointLight *point = (const DioPointLight *) node;
        set_vector(uniforms->attenuation, point->attenuation);
        lamp.range = MAX(point->range, 0);
        uniforms->inverse_range = lamp.range > 0 ? (float) (1 / lamp.range) : 0;
    }
    if (dio_object_is_a(node, &dio_spot_light_type)) {
        const DioSpotLight *spot = (const DioSpotLight *) node;
        const double outer = cos(DIO_RADIANS(spot->cutoff)),
                     inner = cos(DIO_RADIANS(spot->inner_cutoff));
        uniforms->cos_cutoff = (float) outer;
        uniforms->exponent = (float) spot->exponent;
        uniforms->edge_scale = inner > outer ? (float) (1 / (inner - outer)) : 0;
        lamp.is_spot = TRUE;
        lamp.cutoff = spot->cutoff;
    }
    if (node->shadows && node->intensity > 0) {
        light.lamp = g_memdup2(&lamp, sizeof lamp);
        g_ptr_array_add(self->lamps, light.lamp);
    }
    g_array_append_val(scope->lights, light);
}

/* Adds the lights below @node to @scope, which is NULL within an inner Environment. With @sources,
 * it also places the numbered lights. */
static void search(DioLights *self, DioLightScope *scope, gboolean sources, DioNode *node,
                   const DioMat4 *world, gboolean is_top)
{
    if (!self->budget || !node->mask || node->object.flags & self->skipped)
        return;
    self->budget--;
    if (!is_top && dio_object_is_a(node, &dio_environment_type))
        scope = NULL;
    if (!scope && !sources)
        return;

    DioMat4 matrix;
    dio_mat4_multiply(&self->view->world_to_eye, world, &matrix);
    if (scope && dio_object_is_a(node, &dio_light_type))
        add_light(self, scope, (const DioLight *) node, world, &matrix);
    if (sources && dio_object_is_a(node, &dio_light_source_type))
        add_source(self, (const DioLightSource *) node, &matrix);

    const DioLinks *children = dio_node_get_children(node);
    for (guint i = 0; i < children->length; i++) {
        DioNode *child = dio_links_target(children, i);
        if (!(child->traits & DIO_TRAIT_LIGHT) || !dio_node_shows(node, i, self->view, world))
            continue;
        matrix = *world;
        dio_node_place(node, i, self->view, &matrix);
        search(self, scope, sources, child, &matrix, FALSE);
    }
}

static DioLightScope *add_scope(DioLights *self, const DioLightScope *outer)
{
    DioLightScope *scope = g_new(DioLightScope, 1);

    scope->lights = g_array_new(FALSE, FALSE, sizeof(Light));
    scope->rigs = g_ptr_array_new_with_free_func(g_free);
    if (outer)
        g_array_append_vals(scope->lights, outer->lights->data, outer->lights->len);
    g_ptr_array_add(self->scopes, scope);
    return scope;
}

static float remoteness(const Light *light)
{
    const float *p = light->uniforms.position;
    return p[3] * (p[0] * p[0] + p[1] * p[1] + p[2] * p[2]);
}

static int compare_remoteness(gconstpointer a, gconstpointer b)
{
    const float x = remoteness(a), y = remoteness(b);
    return (x > y) - (x < y);
}

static void keep_nearest(DioLightScope *scope)
{
    if (scope->lights->len <= DIO_MAX_LIGHTS - DIO_N_LIGHTS)
        return;
    g_array_sort(scope->lights, compare_remoteness);
    g_array_set_size(scope->lights, DIO_MAX_LIGHTS - DIO_N_LIGHTS);
}

static void add_headlight(DioLights *self, DioHeadlight headlight)
{
    DioLightUniforms *light = &self->numbered[0];

    *light = (DioLightUniforms){0};
    set_vector(light->position, headlight.from);
    set_vector(light->diffuse, dio_vec3_scale(dio_vec3(1, 1, 1), headlight.diffuse));
    set_vector(light->specular, dio_vec3_scale(dio_vec3(1, 1, 1), headlight.specular));
    self->placed |= 1;
    self->has_headlight = TRUE;
}

DioLightScope *dio_lights_begin(DioLights *self, DioScene *scene, const DioMat4 *world,
                                const DioView *view, DioObjectFlags skipped)
{
    DioNode *root = dio_scene_get_root(scene);

    g_ptr_array_set_size(self->scopes, 0);
    self->view = view;
    self->skipped = skipped;
    self->budget = SEARCH_BUDGET;
    self->placed = 0;
    self->has_headlight = FALSE;
    g_ptr_array_set_size(self->lamps, 0);

    DioLightScope *scope = add_scope(self, NULL);
    if (root->traits & DIO_TRAIT_LIGHT)
        search(self, scope, TRUE, root, world, FALSE);
    keep_nearest(scope);

    const DioContext *context = dio_scene_get_context(scene);
    if (!(self->placed & 1) && context->headlight)
        add_headlight(self, dio_context_get_headlight(context, scope->lights->len > 0));
    return scope;
}

DioLightScope *dio_lights_enter(DioLights *self, DioLightScope *outer, DioNode *environment,
                                const DioMat4 *world)
{
    if (!self->budget)
        return outer;
    DioLightScope *scope = add_scope(self, outer);

    search(self, scope, FALSE, environment, world, TRUE);
    keep_nearest(scope);
    return scope;
}

static void put_in_rig(DioLightRig *rig, const Light *light, DioLightUniforms *out)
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
            put_in_rig(rig, &(Light){self->numbered[i], 1}, next++);
    for (guint i = 0; i < scope->lights->len; i++) {
        const Light *light = &g_array_index(scope->lights, Light, i);
        if ((light->uniforms.position[3] != 0) == local)
            put_in_rig(rig, light, next++);
    }
    return (guint8) (next - first);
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
    rig->mask = mask;
    rig->physical = physical;
    rig->n_directional = pick_lights(self, scope, rig, FALSE);
    rig->n_local = pick_lights(self, scope, rig, TRUE);
    g_ptr_array_add(scope->rigs, rig);
    return rig;
}

gboolean dio_lights_has_own(const DioLights *self)
{
    return ((const DioLightScope *) self->scopes->pdata[0])->lights->len > 0;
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
    DioVec3 eye = dio_view_get_eye(self->view);

    g_ptr_array_extend(lamps, self->lamps, NULL, NULL);
    g_ptr_array_sort_with_data(lamps, compare_lamps, &eye);
    return lamps;
}
