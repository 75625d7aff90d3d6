/* What holds above the root: the background, the default state, and how state is interpreted. */
#pragma once

#include "core/link.h"
#include "scene/image.h"

typedef enum { DIO_TONE_NEUTRAL, DIO_TONE_FILMIC, DIO_TONE_NONE } DioToneMapping;

typedef struct {
    DioObject object;
    DioColor background;
    DioLinks state;          /* applied before the root's */
    DioColor ambient;        /* where no LightModel is set */
    gboolean headlight;      /* light 0, from the eye, unless a LightSource takes that number */
    gboolean per_pixel;      /* lighting; otherwise per vertex, as OpenGL's fixed pipeline has it */
    gboolean normalize;      /* what the normalize mode is where nothing sets it */
    gboolean implicit_modes; /* an attribute switches its mode on where nothing sets that mode */
    gboolean auto_transparency; /* a translucent material or texture blends, and is sorted */
    gboolean flip_mirrored; /* a mirroring transform reverses the winding, so fronts stay fronts */

    /* The surroundings, which light physical materials in place of `ambient` and the headlight. */
    char *lighting_image; /* an equirectangular panorama; none is the built-in studio */
    double lighting_strength;
    double lighting_turn;   /* degrees about Z */
    gboolean show_lighting; /* in place of the background */
    double exposure;        /* stops; this and tone mapping leave classic materials alone */
    gint32 tone_mapping;    /* DioToneMapping */

    /* Its place on Earth: see scene/geo. */
    char *crs;          /* NULL or empty where it has none */
    DioVec3 crs_origin; /* the coordinates of the world's origin in that system */
} DioContext;

extern const DioType dio_context_type;

/* Sets the fields to what osgviewer does. */
void dio_context_use_osg_defaults(DioContext *self);

typedef struct {
    DioVec3 from; /* towards the light, in eye space */
    double diffuse, specular;
} DioHeadlight;

/* It dims to a fill light once the scene has Lights of its own. */
DioHeadlight dio_context_get_headlight(const DioContext *self, gboolean has_own_lights);

/* Borrowed; NULL for the studio, with @error set if an image failed to load. */
DioImage *dio_context_get_lighting_image(const DioContext *self, GError **error);
/* The studio dims as the headlight does. An image does not. */
double dio_context_get_lighting_strength(const DioContext *self, gboolean has_own_lights);
