/* OpenSceneGraph's light: it places light `number` for the whole scene, and the mode of that
 * number decides what it lights. Number 0 replaces the headlight. The fields are OpenGL's. */
#pragma once

#include "scene/nodes/group.h"

typedef struct {
    DioGroup group;
    gint32 number;
    gboolean absolute; /* in eye space */
    DioColor ambient, diffuse, specular;
    DioVec4 position; /* w = 0 is a direction towards the light */
    DioVec3 direction, attenuation;
    double cutoff, exponent; /* 180 is no cone */
} DioLightSource;

extern const DioType dio_light_source_type;
