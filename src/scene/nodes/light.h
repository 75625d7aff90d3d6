/* Directional, point and spot lights. One lights the subtree of the nearest Environment above it,
 * or else the whole scene. It stands at the origin of its space and shines down -Z.
 *
 * At intensity 1 a white light shows a white matt surface that faces it as white: anywhere for a
 * directional light, and for the others where the attenuation is 1. A glTF point or spot light has
 * attenuation (0, 0, 1) and exponent 0. Its candela, or a directional light's lux, are `intensity`
 * times `lux-per-unit`. Colours are sRGB. */
#pragma once

#include "scene/node.h"

/* Two values of `lux-per-unit`: what glTF viewers show as white (the default), and Blender does. */
#define DIO_LUX_OF_VIEWERS G_PI
#define DIO_LUX_OF_BLENDER (683 * G_PI)

typedef struct {
    DioNode node;
    gboolean on;
    DioColor color;
    double intensity;
    DioColor ambient;
    double lux_per_unit; /* only for exchange: it changes nothing in the picture */
    gboolean shadows;    /* a field of directional and spot lights only */
} DioLight;

typedef struct {
    DioLight light;
    DioVec3 attenuation; /* constant, linear, quadratic */
    double range;        /* in world metres, by which it has faded to nothing; 0 is no limit */
} DioPointLight;

typedef struct {
    DioPointLight point;
    double cutoff; /* degrees from the axis to the cone's edge */
    double exponent;
    double inner_cutoff; /* where it starts to fade; at `cutoff` or beyond, the edge is hard */
} DioSpotLight;

/* A SpotLight is a PointLight. */
extern const DioType dio_light_type, dio_directional_light_type, dio_point_light_type,
    dio_spot_light_type;
