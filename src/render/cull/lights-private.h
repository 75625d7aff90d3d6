/* What the files that find, choose and list a pass's lights share. */
#pragma once

#include "render/cull/lights.h"

#define DIO_NO_CONE (-2)
#define DIO_MAX_OWN_LIGHTS (DIO_MAX_LIGHTS - DIO_N_LIGHTS)

typedef struct {
    DioLightUniforms uniforms; /* with its colours at intensity 1 */
    double intensity;
    DioShadowLamp *lamp; /* NULL if it casts no shadows */
} DioPlacedLight;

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
} DioLightCandidate;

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

/* A new scope with what @outer has, which may be NULL. Borrowed until the lights next begin. */
DioLightScope *dio_lights_add_scope(DioLights *self, const DioLightScope *outer);

static inline void dio_light_set_vector(float out[3], DioVec3 vector)
{
    out[0] = (float) vector.x;
    out[1] = (float) vector.y;
    out[2] = (float) vector.z;
}
