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
/* Points that each have their size, in pixels, as the X of their normal. A round one grows smoothly
 * through a faint ring: over its disc if it is blended, and at the cost of the disc if it is added.
 */
typedef enum { DIO_DOTS_NONE, DIO_DOTS_SQUARE, DIO_DOTS_BLENDED, DIO_DOTS_ADDED } DioDots;
typedef struct {
    DioObject object;
    double size, min_size, max_size;
    DioVec3 attenuation;
    DioDots dots; /* no field: only light points set it */
} DioPoint;
typedef struct {
    DioObject object;
    DioColor ambient;
    gboolean two_sided, local_viewer, separate_specular;
    guint
        cel_light; /* no field, and only a Cartoon's: 1 more than the light that shades in bands */
} DioLightModel;
typedef struct {
    DioObject object;
    gboolean flat;
} DioShadeModel;

typedef enum {
    DIO_STENCIL_KEEP,
    DIO_STENCIL_ZERO,
    DIO_STENCIL_REPLACE,
    DIO_STENCIL_INCREMENT,
    DIO_STENCIL_DECREMENT,
    DIO_STENCIL_INVERT,
    DIO_STENCIL_INCREMENT_WRAP,
    DIO_STENCIL_DECREMENT_WRAP,
} DioStencilOperation;
typedef struct {
    gint32 function; /* DioCompareFunction, of the reference with what is there */
    gint32 reference;
    guint32 mask, write_mask;
    gint32 on_fail, on_depth_fail, on_pass; /* DioStencilOperation */
} DioStencilSide;
typedef struct {
    DioObject object;
    DioStencilSide front;
    gboolean separate_back;
    DioStencilSide back;
} DioStencil;

typedef enum {
    DIO_LOGIC_CLEAR,
    DIO_LOGIC_AND,
    DIO_LOGIC_AND_REVERSE,
    DIO_LOGIC_COPY,
    DIO_LOGIC_AND_INVERTED,
    DIO_LOGIC_NOOP,
    DIO_LOGIC_XOR,
    DIO_LOGIC_OR,
    DIO_LOGIC_NOR,
    DIO_LOGIC_EQUIV,
    DIO_LOGIC_INVERT,
    DIO_LOGIC_OR_REVERSE,
    DIO_LOGIC_COPY_INVERTED,
    DIO_LOGIC_OR_INVERTED,
    DIO_LOGIC_NAND,
    DIO_LOGIC_SET,
} DioLogicOperation;
typedef struct {
    DioObject object;
    gint32 operation;
} DioLogicOp;

typedef struct {
    DioObject object;
    DioVec4 area; /* x, y, width and height in logical pixels, from the picture's bottom left */
} DioScissor;
typedef struct {
    DioObject object;
    gint32 pattern, factor; /* 16 bits, the lowest first; and the pixels of each */
} DioLineStipple;

/* Where the planes of an attribute stand, unless a node places them. */
typedef enum {
    DIO_PLANES_IN_WORLD,
    DIO_PLANES_AT_FIRST_SHAPE, /* in the space of the first shape that is drawn with them */
} DioPlaneSpace;
extern const DioChoice dio_plane_space_choices[];

/* What has a·x + b·y + c·z + d below zero is cut away. Each number has a slot and a mode. */
typedef struct {
    DioObject object;
    gint32 number;
    DioVec4 plane;
    gint32 space; /* DioPlaneSpace */
} DioClipPlane;

/* The ClipPlane attribute in effect with @number, or NULL. Borrowed. */
const DioClipPlane *dio_state_get_clip_plane(const DioState *state, guint number);

extern const DioType dio_stencil_type, dio_logic_op_type, dio_scissor_type, dio_line_stipple_type,
    dio_clip_plane_type;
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
