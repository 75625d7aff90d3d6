/* Directional, point and spot lights. One lights the subtree of the nearest Environment above it,
 * or else the whole scene. It stands at the origin of its space and shines down -Z. */
#pragma once

#include "scene/node.h"

typedef struct {
    DioNode node;
    gboolean on;
    DioColor color;
    double intensity;
    DioColor ambient;
} DioLight;

typedef struct {
    DioLight light;
    DioVec3 attenuation; /* constant, linear, quadratic */
} DioPointLight;

typedef struct {
    DioPointLight point;
    double cutoff; /* degrees from the axis to the cone's edge */
    double exponent;
} DioSpotLight;

/* A SpotLight is a PointLight. */
extern const DioType dio_light_type, dio_directional_light_type, dio_point_light_type,
    dio_spot_light_type;
