/* The state attributes other than textures: OpenGL's, with OpenSceneGraph's defaults. Enums are in
 * OpenGL's order. One source file each. */
#pragma once

#include "scene/state/state.h"

typedef enum {
    DIO_TRACK_OFF,
    DIO_TRACK_AMBIENT,
    DIO_TRACK_DIFFUSE,
    DIO_TRACK_SPECULAR,
    DIO_TRACK_EMISSION,
    DIO_TRACK_AMBIENT_AND_DIFFUSE,
} DioColorTracking;

typedef struct {
    DioColor diffuse, ambient, specular, emission;
    double shininess;
} DioMaterialSide;

typedef struct {
    DioObject object;
    DioMaterialSide front;
    gint32 color_tracking;  /* DioColorTracking: what the vertex colour replaces */
    gboolean separate_back; /* the rare fields `back-diffuse` and so on then apply */
} DioMaterial;

/* The front's values unless the back is separate. */
void dio_material_get_back(const DioMaterial *self, DioMaterialSide *out);

typedef enum { DIO_FOG_LINEAR, DIO_FOG_EXP, DIO_FOG_EXP2 } DioFogMode;
typedef struct {
    DioObject object;
    gint32 mode;
    DioColor color;
    double density, start, end;
} DioFog;

typedef enum { DIO_FILL_POINT, DIO_FILL_LINE, DIO_FILL_SOLID } DioFill;
typedef struct {
    DioObject object;
    gint32 front, back;
} DioPolygonMode;

/* `mask` is 32 rows of 4 bytes, bottom first, high bit left. Any other length means `pattern`. */
typedef enum {
    DIO_STIPPLE_CHECKER,
    DIO_STIPPLE_VERTICAL,
    DIO_STIPPLE_HORIZONTAL,
    DIO_STIPPLE_DIAGONAL
} DioStipplePattern;
typedef struct {
    DioObject object;
    gint32 pattern;
    GBytes *mask;
} DioPolygonStipple;
#define DIO_STIPPLE_BYTES 128
void dio_polygon_stipple_get_mask(const DioPolygonStipple *self, guint8 out[DIO_STIPPLE_BYTES]);

typedef struct {
    DioObject object;
    double factor, units;
} DioPolygonOffset;

typedef enum {
    DIO_BLEND_ZERO,
    DIO_BLEND_ONE,
    DIO_BLEND_SRC_COLOR,
    DIO_BLEND_ONE_MINUS_SRC_COLOR,
    DIO_BLEND_SRC_ALPHA,
    DIO_BLEND_ONE_MINUS_SRC_ALPHA,
    DIO_BLEND_DST_ALPHA,
    DIO_BLEND_ONE_MINUS_DST_ALPHA,
    DIO_BLEND_DST_COLOR,
    DIO_BLEND_ONE_MINUS_DST_COLOR,
    DIO_BLEND_SRC_ALPHA_SATURATE,
    DIO_BLEND_CONSTANT_COLOR,
    DIO_BLEND_ONE_MINUS_CONSTANT_COLOR,
    DIO_BLEND_CONSTANT_ALPHA,
    DIO_BLEND_ONE_MINUS_CONSTANT_ALPHA,
} DioBlendFactor;

typedef struct {
    DioObject object;
    gint32 source, destination;
    gboolean separate_alpha;
    gint32 source_alpha, destination_alpha;
    DioColor constant;
} DioBlendFunc;

typedef enum {
    DIO_COMPARE_NEVER,
    DIO_COMPARE_LESS,
    DIO_COMPARE_EQUAL,
    DIO_COMPARE_LEQUAL,
    DIO_COMPARE_GREATER,
    DIO_COMPARE_NOTEQUAL,
    DIO_COMPARE_GEQUAL,
    DIO_COMPARE_ALWAYS,
} DioCompareFunction;
extern const DioChoice dio_compare_choices[];

typedef struct {
    DioObject object;
    gint32 function;
    double reference;
} DioAlphaFunc;
typedef struct {
    DioObject object;
    gint32 function;
    gboolean write;
    DioVec2 range;
} DioDepth;

typedef enum { DIO_FACE_FRONT, DIO_FACE_BACK, DIO_FACE_BOTH } DioFace;
typedef struct {
    DioObject object;
    gint32 face;
} DioCullFace;
typedef struct {
    DioObject object;
    gboolean clockwise;
} DioFrontFace;
typedef struct {
    DioObject object;
    gboolean red, green, blue, alpha;
} DioColorMask;
typedef struct {
    DioObject object;
    double width;
} DioLineWidth;
typedef struct {
    DioObject object;
    double size, min_size, max_size;
    DioVec3 attenuation;
} DioPoint;
typedef struct {
    DioObject object;
    DioColor ambient;
    gboolean two_sided, local_viewer, separate_specular;
} DioLightModel;
typedef struct {
    DioObject object;
    gboolean flat;
} DioShadeModel;

extern const DioType dio_material_type, dio_fog_type, dio_polygon_mode_type,
    dio_polygon_stipple_type, dio_polygon_offset_type, dio_blend_func_type, dio_blend_equation_type,
    dio_alpha_func_type, dio_depth_type, dio_cull_face_type, dio_front_face_type,
    dio_color_mask_type, dio_line_width_type, dio_point_type, dio_light_model_type,
    dio_shade_model_type;

/* The material in effect if it is a classic one, or else NULL. Borrowed. */
static inline const DioMaterial *dio_state_get_classic_material(const DioState *state)
{
    const DioObject *material = dio_state_get(state, &dio_material_type);
    return material && material->type == &dio_material_type ? (gconstpointer) material : NULL;
}
