#include "render/cull/lights-private.h"

#include "scene/look/look.h"
#include "scene/nodes/environment.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/light.h"

#include <string.h>

/* Nodes that one frame's search for lights may visit. */
#define SEARCH_BUDGET 200000
/* Lights that one frame may weigh against shapes. After that, those nearest the eye count. */
#define CHOICE_BUDGET 20000000

static void scope_free(gpointer data)
{
    DioLightScope *scope = data;

    g_ptr_array_unref(scope->lights);
    g_ptr_array_unref(scope->rigs);
    g_free(scope);
}

DioLights *dio_lights_new(void)
{
    DioLights *self = g_new0(DioLights, 1);

    self->scopes = g_ptr_array_new_with_free_func(scope_free);
    self->lamps = g_ptr_array_new_with_free_func(g_free);
    self->lights = g_ptr_array_new_with_free_func(g_free);
    self->chosen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
    self->candidates = g_array_new(FALSE, FALSE, sizeof(DioLightCandidate));
    return self;
}

void dio_lights_free(DioLights *self)
{
    g_ptr_array_unref(self->scopes);
    g_ptr_array_unref(self->lamps);
    g_ptr_array_unref(self->lights);
    g_hash_table_unref(self->chosen);
    g_array_unref(self->candidates);
    g_free(self);
}

static void place_light(DioLightUniforms *light, const DioMat4 *to_eye, DioVec4 position,
                        DioVec3 direction)
{
    const DioVec4 placed = dio_mat4_transform(to_eye, position);
    const DioVec3 xyz = {placed.x, placed.y, placed.z};

    dio_light_set_vector(light->position, placed.w == 0 ? dio_vec3_normalize(xyz)
                                                        : dio_vec3_scale(xyz, 1 / placed.w));
    light->position[3] = (float) (placed.w != 0);
    dio_light_set_vector(light->direction,
                         dio_vec3_normalize(dio_mat4_transform_vector(to_eye, direction)));
}

static void add_source(DioLights *self, const DioLightSource *source, const DioMat4 *to_eye)
{
    if (source->number < 0 || source->number >= DIO_N_LIGHTS)
        return;
    DioLightUniforms *light = &self->numbered[source->number];

    self->placed |= 1u << source->number;
    self->has_headlight &= source->number != 0;
    place_light(light, source->absolute ? &dio_mat4_identity : to_eye, source->position,
                source->direction);
    dio_color_to_floats(source->ambient, light->ambient);
    dio_color_to_floats(source->diffuse, light->diffuse);
    dio_color_to_floats(source->specular, light->specular);
    dio_light_set_vector(light->attenuation, source->attenuation);
    light->cos_cutoff =
        source->cutoff > 90 ? DIO_NO_CONE : (float) cos(DIO_RADIANS(source->cutoff));
    light->exponent = source->cutoff > 90 ? 0 : (float) source->exponent;
}

static void keep_light(DioLights *self, DioLightScope *scope, const DioPlacedLight *light)
{
    g_ptr_array_add(self->lights, g_memdup2(light, sizeof *light));
    g_ptr_array_add(scope->lights, self->lights->pdata[self->lights->len - 1]);
}

static void add_light(DioLights *self, DioLightScope *scope, const DioLight *node,
                      const DioMat4 *world, const DioMat4 *to_eye)
{
    const gboolean local = dio_object_is_a(node, &dio_point_light_type);
    DioPlacedLight light = {{.cos_cutoff = DIO_NO_CONE}, node->intensity};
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
        dio_light_set_vector(uniforms->attenuation, point->attenuation);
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
    keep_light(self, scope, &light);
}

typedef struct {
    DioLights *lights;
    DioLightScope *scope;
    gboolean takes_sources;
} Search;

/* The tag is set within an inner Environment, whose lights are its own. */
static gboolean take_light(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    const Search *search = data;
    DioLights *self = search->lights;
    DioNode *node = visit->node;
    DioMat4 to_eye;

    if (dio_object_is_a(node, &dio_environment_type) &&
        (search->takes_sources || dio_walk_get_parent(walk)))
        dio_walk_set_tag(walk, node);
    if (!self->budget || (visit->tag && !search->takes_sources) ||
        dio_node_get_class(node)->get_pass)
        return FALSE;
    self->budget--;

    dio_mat4_multiply(&visit->view->world_to_eye, &visit->world, &to_eye);
    if (!visit->tag && dio_object_is_a(node, &dio_light_type))
        add_light(self, search->scope, (const DioLight *) node, &visit->world, &to_eye);
    if (search->takes_sources && dio_object_is_a(node, &dio_light_source_type))
        add_source(self, (const DioLightSource *) node, &to_eye);
    return TRUE;
}

/* Adds the lights at and below @node to @scope. With @sources, it also places the numbered ones. */
static void search(DioLights *self, DioLightScope *scope, gboolean sources, DioNode *node,
                   const DioMat4 *world)
{
    if (node->traits & DIO_TRAIT_LIGHT)
        dio_stage_visit_node(&self->stage, node, world,
                             &(DioVisitor){take_light, .wanted = DIO_TRAIT_LIGHT},
                             &(Search){self, scope, sources});
}

DioLightScope *dio_lights_add_scope(DioLights *self, const DioLightScope *outer)
{
    DioLightScope *scope = g_new(DioLightScope, 1);

    *scope = (DioLightScope){g_ptr_array_new(), g_ptr_array_new_with_free_func(g_free)};
    if (outer) {
        g_ptr_array_extend(scope->lights, outer->lights, NULL, NULL);
        scope->lamp = outer->lamp;
        scope->caster = outer->caster;
    }
    g_ptr_array_add(self->scopes, scope);
    return scope;
}

static float remoteness(const DioPlacedLight *light)
{
    const float *p = light->uniforms.position;
    return p[3] * (p[0] * p[0] + p[1] * p[1] + p[2] * p[2]);
}

static int compare_remoteness(gconstpointer a, gconstpointer b)
{
    const float x = remoteness(*(DioPlacedLight *const *) a),
                y = remoteness(*(DioPlacedLight *const *) b);
    return (x > y) - (x < y);
}

gboolean dio_light_scope_is_crowded(const DioLightScope *self)
{
    return self->lights->len > DIO_MAX_OWN_LIGHTS;
}

static void sort_crowd(DioLightScope *scope)
{
    if (dio_light_scope_is_crowded(scope))
        g_ptr_array_sort(scope->lights, compare_remoteness);
}

static void add_headlight(DioLights *self, DioHeadlight headlight)
{
    DioLightUniforms *light = &self->numbered[0];

    *light = (DioLightUniforms){0};
    dio_light_set_vector(light->position, headlight.from);
    dio_light_set_vector(light->diffuse, dio_vec3_scale(dio_vec3(1, 1, 1), headlight.diffuse));
    dio_light_set_vector(light->specular, dio_vec3_scale(dio_vec3(1, 1, 1), headlight.specular));
    self->placed |= 1;
    self->has_headlight = TRUE;
}

/* Returns the scope of the whole pass, empty. */
static DioLightScope *reset(DioLights *self, const DioStage *stage, const DioView *view)
{
    g_ptr_array_set_size(self->scopes, 0);
    self->stage = *stage;
    self->stage.view = view;
    self->stage.isolate = NULL;
    self->n_rigs = 0;
    self->budget = SEARCH_BUDGET;
    self->placed = 0;
    self->has_headlight = FALSE;
    g_ptr_array_set_size(self->lamps, 0);
    g_ptr_array_set_size(self->lights, 0);
    g_hash_table_remove_all(self->chosen);
    self->choice_budget = CHOICE_BUDGET;
    return dio_lights_add_scope(self, NULL);
}

DioLightScope *dio_lights_begin(DioLights *self, const DioStage *stage, const DioMat4 *world)
{
    DioLightScope *scope = reset(self, stage, stage->view);

    search(self, scope, TRUE, dio_scene_get_root(stage->scene), world);
    sort_crowd(scope);

    const DioContext *context = dio_scene_get_context(stage->scene);
    if (!(self->placed & 1) && context->headlight)
        add_headlight(self, dio_context_get_headlight(context, scope->lights->len > 0));
    return scope;
}

static void move_light(DioLightUniforms *light, const DioMat4 *by)
{
    const float *at = light->position;

    place_light(light, by, (DioVec4){at[0], at[1], at[2], at[3]},
                dio_vec3_from_floats(light->direction));
}

DioLightScope *dio_lights_begin_within(DioLights *self, const DioLights *outer,
                                       const DioLightScope *around, DioNode *node,
                                       const DioMat4 *by, const DioView *view,
                                       const DioMat4 *inner_world)
{
    DioLightScope *scope = reset(self, &outer->stage, view);
    const DioLinks *children = dio_node_get_children(node);

    self->placed = outer->placed;
    self->has_headlight = outer->has_headlight;
    for (guint i = 0; i < DIO_N_LIGHTS; i++) {
        self->numbered[i] = outer->numbered[i];
        move_light(&self->numbered[i], by);
    }
    for (guint i = 0; i < around->lights->len; i++) {
        DioPlacedLight light = *(const DioPlacedLight *) around->lights->pdata[i];

        move_light(&light.uniforms, by);
        light.lamp = NULL;
        keep_light(self, scope, &light);
    }
    for (guint i = 0; i < children->length; i++)
        search(self, scope, TRUE, dio_links_target(children, i), inner_world);
    sort_crowd(scope);
    return scope;
}

DioLightScope *dio_lights_enter(DioLights *self, DioLightScope *outer, DioNode *environment,
                                const DioMat4 *world)
{
    if (!self->budget)
        return outer;
    DioLightScope *scope = dio_lights_add_scope(self, outer);

    search(self, scope, FALSE, environment, world);
    sort_crowd(scope);
    return scope;
}

gboolean dio_lights_has_own(const DioLights *self)
{
    return ((const DioLightScope *) self->scopes->pdata[0])->lights->len > 0;
}
