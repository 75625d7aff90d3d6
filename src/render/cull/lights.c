#include "render/cull/lights.h"

#include "scene/look/look.h"
#include "scene/nodes/environment.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/light.h"
#include "scene/state/srgb.h"

#include <string.h>

/* Nodes that one frame's search for lights may visit. */
#define SEARCH_BUDGET 200000
/* Lights that one frame may weigh against shapes. After that, those nearest the eye count. */
#define CHOICE_BUDGET 20000000
/* Past this, a ShadowedScene casts nothing: there are maps for far fewer. */
#define MAX_LAMPS 1024
#define NO_CONE (-2)
#define MAX_OWN (DIO_MAX_LIGHTS - DIO_N_LIGHTS)

typedef struct {
    DioLightUniforms uniforms; /* with its colours at intensity 1 */
    double intensity;
    DioShadowLamp *lamp; /* NULL if it casts no shadows */
} Light;

struct DioLightScope {
    GPtrArray *lights; /* borrowed; in a crowd, those nearest the eye come first */
    GPtrArray *rigs;
    gboolean is_chosen;  /* from a crowd */
    DioShadowLamp *lamp; /* of the numbered light `caster`; or NULL */
    guint caster;
};

/* A light of a crowd that reaches a bound. */
typedef struct {
    guint index;
    double strength, gap; /* at the nearest point, and the distance to that */
} Candidate;

struct DioLights {
    DioStage stage;
    guint budget, n_rigs;
    DioLightUniforms numbered[DIO_N_LIGHTS];
    guint8 placed; /* a bit for each of those that exists */
    gboolean has_headlight;
    GPtrArray *scopes, *lamps, *lights;
    GHashTable *chosen; /* from the bytes of a list of lights to its scope */
    GArray *candidates;
    guint choice_budget;
};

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
    self->candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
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
    self->has_headlight &= source->number != 0;
    place_light(light, source->absolute ? &dio_mat4_identity : to_eye, source->position,
                source->direction);
    dio_color_to_floats(source->ambient, light->ambient);
    dio_color_to_floats(source->diffuse, light->diffuse);
    dio_color_to_floats(source->specular, light->specular);
    set_vector(light->attenuation, source->attenuation);
    light->cos_cutoff = source->cutoff > 90 ? NO_CONE : (float) cos(DIO_RADIANS(source->cutoff));
    light->exponent = source->cutoff > 90 ? 0 : (float) source->exponent;
}

static void keep_light(DioLights *self, DioLightScope *scope, const Light *light)
{
    g_ptr_array_add(self->lights, g_memdup2(light, sizeof *light));
    g_ptr_array_add(scope->lights, self->lights->pdata[self->lights->len - 1]);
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

static DioLightScope *add_scope(DioLights *self, const DioLightScope *outer)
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

static float remoteness(const Light *light)
{
    const float *p = light->uniforms.position;
    return p[3] * (p[0] * p[0] + p[1] * p[1] + p[2] * p[2]);
}

static int compare_remoteness(gconstpointer a, gconstpointer b)
{
    const float x = remoteness(*(Light *const *) a), y = remoteness(*(Light *const *) b);
    return (x > y) - (x < y);
}

gboolean dio_light_scope_is_crowded(const DioLightScope *self)
{
    return self->lights->len > MAX_OWN;
}

static void sort_crowd(DioLightScope *scope)
{
    if (dio_light_scope_is_crowded(scope))
        g_ptr_array_sort(scope->lights, compare_remoteness);
}

/* FALSE if @light leaves all of @bound, which is in eye space, in the dark. */
static gboolean weigh(const Light *light, DioBound bound, Candidate *out)
{
    const DioLightUniforms *own = &light->uniforms;

    if (own->position[3] == 0) {
        *out = (Candidate){out->index, HUGE_VAL, -1};
        return TRUE;
    }

    const DioVec3 away = dio_vec3_sub(bound.center, dio_vec3_from_floats(own->position));
    const double distance = dio_vec3_length(away), gap = MAX(distance - bound.radius, 0);
    const double spent = gap * own->inverse_range;

    if (spent >= 1)
        return FALSE;
    if (own->cos_cutoff > NO_CONE && gap > 0) {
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
    return (int) ((const Candidate *) a)->index - (int) ((const Candidate *) b)->index;
}

static int compare_candidates(gconstpointer a, gconstpointer b)
{
    const Candidate *x = a, *y = b;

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
        lights[i] = crowd->lights->pdata[g_array_index(self->candidates, Candidate, i).index];

    DioLightScope *scope = g_hash_table_lookup(self->chosen, key);
    if (scope)
        return scope;
    scope = add_scope(self, NULL);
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
    for (Candidate next = {0}; next.index < crowd->lights->len; next.index++)
        if (weigh(crowd->lights->pdata[next.index], bound, &next))
            g_array_append_val(candidates, next);
    if (is_final && candidates->len > MAX_OWN) {
        g_array_sort(candidates, compare_candidates);
        g_array_sort(g_array_set_size(candidates, MAX_OWN), compare_indices);
    }
    return candidates->len == crowd->lights->len ? crowd : intern_candidates(self, crowd);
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
    return add_scope(self, NULL);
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
        Light light = *(const Light *) around->lights->pdata[i];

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
    DioLightScope *scope = add_scope(self, outer);

    search(self, scope, FALSE, environment, world);
    sort_crowd(scope);
    return scope;
}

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
                                         struct DioStateNode *state)
{
    const int number =
        scene->enabled && self->lamps->len < MAX_LAMPS ? find_caster(self, scene) : -1;

    if (number < 0)
        return outer;

    const DioView *view = self->stage.view;
    const DioBound bound = dio_bound_transform(DIO_NODE(scene)->bound, world);
    DioLightUniforms *light = &self->numbered[number];
    DioShadowLamp lamp = {
        .is_spot = light->position[3] != 0, .casters = scene, .world = *world, .state = state};
    const DioVec3 position = dio_vec3_from_floats(light->position);

    if (lamp.is_spot)
        lamp.position = dio_mat4_transform_point(&view->eye_to_world, position);
    if (!lamp.is_spot) {
        lamp.direction =
            dio_mat4_transform_vector(&view->eye_to_world, dio_vec3_scale(position, -1));
    } else if (light->cos_cutoff > NO_CONE) {
        lamp.direction =
            dio_mat4_transform_vector(&view->eye_to_world, dio_vec3_from_floats(light->direction));
        lamp.cutoff = DIO_DEGREES(acos((double) light->cos_cutoff));
    } else {
        /* It shines all round, and its one map is aimed at the casters. */
        const DioVec3 towards = dio_vec3_sub(bound.center, lamp.position);
        lamp.direction = dio_vec3_normalize(towards);
        lamp.cutoff = DIO_DEGREES(asin(MIN(bound.radius / dio_vec3_length(towards), 1)));
        set_vector(light->direction,
                   dio_mat4_transform_vector(&view->world_to_eye, lamp.direction));
    }

    DioLightScope *scope = add_scope(self, outer);
    scope->caster = (guint) number;
    scope->lamp = g_memdup2(&lamp, sizeof lamp);
    g_ptr_array_add(self->lamps, scope->lamp);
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
            put_in_rig(rig, &(Light){self->numbered[i], 1, i == scope->caster ? scope->lamp : NULL},
                       next++);
    for (guint i = 0; i < MIN(scope->lights->len, MAX_OWN); i++) {
        const Light *light = scope->lights->pdata[i];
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
        rig->lights[rig->n_directional + rig->n_local++] =
            (DioLightUniforms){.position = {0, 0, 1, 1}, .attenuation = {1}, .cos_cutoff = NO_CONE};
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
    DioVec3 eye = dio_view_get_eye(self->stage.view);

    g_ptr_array_extend(lamps, self->lamps, NULL, NULL);
    g_ptr_array_sort_with_data(lamps, compare_lamps, &eye);
    return lamps;
}
