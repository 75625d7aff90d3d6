/* The lights of one pass: where they stand, and which part of the scene each one reaches. */
#pragma once

#include "scene/nodes/shadowed-scene.h"
#include "scene/walk/walk.h"

/* On one shape, the numbered ones included. */
#define DIO_MAX_LIGHTS 32

/* Mirrors `Light` in shaders/common.glsl. In eye space. */
typedef struct {
    float position[4];
    float ambient[4], diffuse[4], specular[4];
    float direction[3], exponent;
    float attenuation[3], cos_cutoff;
    float edge_scale, inverse_range;
    float first_map, n_maps;
} DioLightUniforms;

/* A light that casts shadows, in world space. */
typedef struct {
    DioVec3 position, direction;
    gboolean is_spot;
    double cutoff, range;
    /* Only for a LightSource: what casts, where that stands, and the state inside it. Borrowed. */
    DioShadowedScene *casters;
    DioMat4 world;
    struct DioStateNode *state;
    DioCropping *cropping;
    guint first_map, n_maps; /* set by whoever draws them, before any rig is asked for */
} DioShadowLamp;

/* The lights that shine on one shape, the directional ones first. */
typedef struct {
    guint8 mask, physical, shadowed, n_directional, n_local;
    guint index; /* small, and no other rig's in the pass */
    DioLightUniforms lights[DIO_MAX_LIGHTS];
} DioLightRig;

typedef struct DioLights DioLights;
typedef struct DioLightScope DioLightScope;

DioLights *dio_lights_new(void);
void dio_lights_free(DioLights *self);

/* Forgets the last frame, and finds the lights of the whole of @stage, isolated or not, with its
 * root at @world. Scopes and rigs are borrowed until the next call. */
DioLightScope *dio_lights_begin(DioLights *self, const DioStage *stage, const DioMat4 *world);
/* The same for the pass of @node, which stands in the scope @around of @outer. It has @view, and
 * its children stand at @inner_world. The lights from outside come into its eye space @by that
 * matrix, and cast no shadows. */
DioLightScope *dio_lights_begin_within(DioLights *self, const DioLights *outer,
                                       const DioLightScope *around, DioNode *node,
                                       const DioMat4 *by, const DioView *view,
                                       const DioMat4 *inner_world);
/* The scope inside @environment, which stands at @world in @outer. */
DioLightScope *dio_lights_enter(DioLights *self, DioLightScope *outer, DioNode *environment,
                                const DioMat4 *world);
/* The same inside @scene, whose @state that is. */
DioLightScope *dio_lights_enter_shadowed(DioLights *self, DioLightScope *outer,
                                         DioShadowedScene *scene, const DioMat4 *world,
                                         struct DioStateNode *state, DioCropping *cropping);
/* Whether it has more lights than can shine on one shape. */
gboolean dio_light_scope_is_crowded(const DioLightScope *self);
/* The scope of those lights of @crowd that reach the world's @bound. If it @is_final, for one
 * surface, only the strongest there stay, so that it is no longer crowded. */
DioLightScope *dio_lights_choose(DioLights *self, DioLightScope *crowd, DioBound bound,
                                 gboolean is_final);
/* The lights of @scope, with the numbered lights whose bits are in @mask. For a @physical material
 * they are in linear light, and the headlight is left out. */
DioLightRig *dio_lights_get_rig(DioLights *self, DioLightScope *scope, guint8 mask,
                                gboolean physical);

/* For gl_LightSource: the numbered lights, and under the numbers that are left, the first of
 * @scope. Returns a bit for each element of @out that it has set. */
guint dio_lights_number(const DioLights *self, const DioLightScope *scope,
                        DioLightUniforms out[DIO_N_LIGHTS]);

/* Whether a Light node shines on the whole scene. */
gboolean dio_lights_has_own(const DioLights *self);
gboolean dio_lights_has_lamps(const DioLights *self);
/* The DioShadowLamps met so far, borrowed: the directional ones, then the nearest to the eye first.
 * The caller frees the array. */
GPtrArray *dio_lights_list_lamps(const DioLights *self);
