/* A resolved state in the form that drawing needs: a pipeline, and the values that go through it.
 * It is plain data with defaults filled in and unused parts zero, so that states which draw alike
 * compare equal byte for byte. Each attribute adds its own part: see DioAttributeClass. */
#pragma once

#include "scene/part.h"
#include "scene/shader/translation.h"
#include "scene/state/attributes.h"
#include "scene/state/textures.h"

/* One more DioColorTracking: the vertex colour multiplies the ambient and diffuse colours. */
enum { DIO_TRACK_AS_FACTOR = DIO_TRACK_AMBIENT_AND_DIFFUSE + 1 };

/* A 1D or a rectangle texture is a 2D one to OpenGL, since OpenGL ES has neither. */
typedef enum {
    DIO_TARGET_NONE,
    DIO_TARGET_2D,
    DIO_TARGET_CUBE,
    DIO_TARGET_1D,
    DIO_TARGET_RECTANGLE,
    DIO_TARGET_3D,
    DIO_TARGET_ARRAY,
} DioTextureTarget;
typedef enum { DIO_SPRITE_NONE, DIO_SPRITE_FROM_TOP, DIO_SPRITE_FROM_BOTTOM } DioSpriteOrigin;
/* Whose planes an eye-linear unit takes. */
typedef enum { DIO_GEN_IN_WORLD, DIO_GEN_AT_FIRST_SHAPE, DIO_GEN_OF_NODE } DioGenPlanes;
typedef enum { DIO_NORMALS_AS_THEY_ARE, DIO_NORMALS_RESCALED, DIO_NORMALS_UNIT } DioNormalLength;
typedef enum {
    DIO_SIDES_FRONT,
    DIO_SIDES_BOTH,
    DIO_SIDES_SEEN, /* the front material, on whichever side is seen */
} DioLitSides;
typedef enum {
    DIO_EQUATION_ADD,
    DIO_EQUATION_SUBTRACT,
    DIO_EQUATION_REVERSE_SUBTRACT,
    DIO_EQUATION_MIN,
    DIO_EQUATION_MAX,
} DioBlendOperation;
typedef enum { DIO_FACES_FRONT = 1 << 0, DIO_FACES_BACK = 1 << 1, DIO_FACES_ALL = 3 } DioFaces;

typedef struct {
    guint8 function, sources[3], operands[3];
} DioCombinerFeatures;

typedef struct {
    guint8 target; /* DioTextureTarget */
    guint8 env;    /* DioEnvMode */
    guint8 has_alpha, has_matrix, uv_set;
    guint8 gen_mode, gen_mask; /* a bit for each generated coordinate */
    guint8 gen_planes;         /* DioGenPlanes */
    guint8 decodes;            /* from sRGB in the shader, since the texture is a camera's */
    guint8 sprite;             /* DioSpriteOrigin */
    guint8 borders[2];         /* the DioWrap of S and T where it reaches the border, or else 0 */
    DioCombinerFeatures rgb, alpha;
} DioUnitFeatures;

#define DIO_MAX_SNIPPETS 6
#define DIO_MAX_SNIPPET_VALUES 56

typedef enum {
    DIO_SNIPPET_READS_EYE = 1 << 0, /* `v_eye`, the fragment's place in eye space */
    /* It only discards. It then runs after all that changes the colour. */
    DIO_SNIPPET_TESTS = 1 << 1,
    DIO_SNIPPET_CUTS_OUT = 1 << 2,  /* a test that makes holes in the shape, and so in its shadow */
    DIO_SNIPPET_READS_RUN = 1 << 3, /* LINE_RUN, pixels along the line; it runs only for lines */
} DioSnippetFlags;

/* An attribute's shader text: statements for the fragment stage, after lighting and texturing. They
 * may change the vec4 `color`, and read the constant VARIANT and their values: VALUE(i) as a vec4,
 * or BITS(i) as a uvec4. Static. */
typedef struct {
    const char *text;
    DioSnippetFlags flags;
} DioSnippet;

typedef union {
    float floats[4];
    guint32 bits[4];
} DioSnippetValue;

typedef struct {
    const DioSnippet *snippet; /* NULL after the last */
    guint32 variant, first_value;
} DioSnippetUse;

/* One of a look's clip planes, which takes the room of several values. */
typedef struct {
    DioVec4 plane;
    guint64 attribute[2]; /* its address, where the first shape places it; and padding */
} DioOwnPlane;

/* A bit for each clip plane. The `own` ones are DioOwnPlanes among the look's values. */
typedef struct {
    guint8 on, own, at_first_shape, first_value;
} DioClipping;

/* What a user's program takes over: see scene/look/program.h. All zero without one. */
typedef struct {
    DioTranslation *translation; /* borrowed */
    guint8 stages;               /* a bit for each of its DioGlslStages that runs */
    /* A bit for each unit that only its samplers read; and for each whose coordinates its fragment
     * stage reads. */
    guint8 bare_units, coordinates;
    guint8 distances;    /* a bit for each gl_ClipDistance that counts, in place of the planes */
    guint8 fog_value;    /* where gl_Fog is among the look's values */
    guint8 sprites_rise; /* gl_PointCoord counts from the bottom */
    guint16 position;    /* one more than the index of an attribute that is the position; or 0 */
} DioUserFeatures;

static inline gboolean dio_user_features_run(const DioUserFeatures *self, DioGlslStage stage)
{
    return self->stages >> stage & 1;
}

/* What selects the shader. */
typedef struct {
    guint8 role; /* DioRole */
    guint8 lit, per_pixel, local_viewer, specular, separate_specular;
    guint8 sides;                   /* DioLitSides */
    guint8 normals;                 /* DioNormalLength */
    guint8 tracking;                /* DioColorTracking */
    guint8 physical, ignores_alpha; /* the units then hold the maps, by DioMapRole */
    guint8 flat, blended, n_units, n_values;
    guint8 cel;  /* lit in bands */
    guint8 dots; /* DioDots */
    DioClipping clipping;
    DioUnitFeatures units[DIO_N_UNITS];
    DioSnippetUse snippets[DIO_MAX_SNIPPETS];
    DioUserFeatures user;
} DioFeatures;

typedef struct {
    guint8 function, reference, mask, write_mask, on_fail, on_depth_fail, on_pass;
} DioStencilFace;

/* What OpenGL's own state decides. */
typedef struct {
    guint8 depth_test, depth_function, depth_write;
    guint8 blend, blend_source, blend_destination;
    guint8 blend_equation; /* DioBlendOperation */
    guint8 color_mask;     /* a bit for each of red, green and blue */
    guint8 faces;          /* DioFaces: those that are not culled */
    guint8 clockwise;
    guint8 fills[2];     /* DioFill, of the front and the back */
    guint8 offset_mask;  /* a bit for each DioFill that is offset */
    guint8 logic;        /* DioLogicOperation */
    guint8 blends_alpha; /* on a target that keeps alpha */
    guint8 scissor_test, stencil_test;
    DioStencilFace stencil[2]; /* of the front and the back */
} DioRaster;

typedef struct {
    float blend_color[4], depth_range[2], offset[2], scissor[4];
} DioRasterValues;

extern const DioRaster dio_raster_default;
extern const DioRasterValues dio_raster_values_default;

typedef struct {
    float diffuse[4], ambient[4], specular[4];
    float emission[3], shininess;
} DioSideUniforms;

/* In linear light. */
typedef struct {
    float base_color[4], glow[4];
    float metallic, roughness, normal_strength, occlusion_strength;
} DioPhysicalUniforms;

/* These two mirror the `Look` block of the shaders' common.glsl. */
typedef struct {
    DioSideUniforms front, back;
    float ambient[3], line_width;
    float point_size[4]; /* the size, the least and the most */
    float point_attenuation[4];
    float offset[4];
    DioPhysicalUniforms physical;
} DioLookUniforms;

typedef struct {
    float matrix[16], planes[16], color[4], border[4], scale[4];
} DioUnitUniforms;

typedef struct {
    guint8 wrap_s, wrap_t, min_filter, mag_filter;
    guint8 wrap_r;
    guint8 compares; /* for a shadow sampler */
    guint8 padding[2];
    float anisotropy;
} DioSampling;

typedef struct {
    DioImage *images[DIO_N_FACES]; /* borrowed; a 2D texture has only the first */
    gboolean is_srgb;              /* decoded to linear light as it is read */
    guint16 target;                /* DioTextureTarget */
    guint16 n_slices;              /* in the image of a volume or an array */
    /* The camera whose picture it is, in place of images. Borrowed, and only ever compared. */
    gconstpointer camera;
    guint16 resolution[2];
    guint32 buffer;          /* DioCameraBuffer */
    gconstpointer generator; /* the TexGen, where the first shape places it; only ever compared */
    DioSampling sampling;
    DioUnitUniforms uniforms;
} DioLookUnit;

/* What limits the ways in which shapes with a look may be grouped. */
typedef enum {
    DIO_LOOK_SORTED = 1 << 0,        /* in a bin that promises an order */
    DIO_LOOK_ORDER_MATTERS = 1 << 1, /* the picture depends on what was drawn before */
    DIO_LOOK_OBJECT_SPACE = 1 << 2,  /* vertices may not be moved beforehand */
    DIO_LOOK_NEEDS_NORMALS = 1 << 3, /* the same, for a mesh without normals */
    DIO_LOOK_FLIPS = 1 << 4,         /* a mirroring matrix reverses the winding */
    DIO_LOOK_SHOWS_CAMERA = 1 << 5,  /* the camera's pass must be drawn first */
} DioLookLimits;

/* All that is not a number, and so stays the same while numbers are animated. */
typedef struct {
    DioFeatures features;
    DioBinPath bin;
    DioLookLimits limits;
    DioRaster raster;
    guint8 light_mask; /* the numbered lights that are on */
    guint8 casts;      /* shadows */
    guint8 has_wide_lines;
} DioPipeline;

struct DioLook {
    DioPipeline pipeline;
    DioRasterValues raster;
    DioLookUniforms uniforms;
    /* Only as many of these count as the features say. */
    DioSnippetValue values[DIO_MAX_SNIPPET_VALUES];
    DioLookUnit units[DIO_N_UNITS];
};

/* As the fixed pipeline has it, whatever Program there is. */
void dio_look_init(DioLook *self, const DioState *state, DioRole role);
/* What that does after dio_look_init_plain(). */
void dio_look_read_state(DioLook *self, const DioState *state, DioRole role);
/* Unlit and depth-tested. */
void dio_look_init_plain(DioLook *self);
/* Returns where to put @count more values, which are zero. */
DioSnippetValue *dio_look_add_values(DioLook *self, guint count);
/* Adds @snippet to the shader, and returns where to put its @n_values, which are zero. */
DioSnippetValue *dio_look_add_snippet(DioLook *self, const DioSnippet *snippet, guint variant,
                                      guint n_values);
/* The `apply` of the materials' slot: lighting, and the textures that go with it. */
void dio_look_apply_material(gconstpointer material, const DioState *state, DioLook *look);

/* Whether one of its snippets has one of @flags. */
static inline gboolean dio_features_have(const DioFeatures *self, DioSnippetFlags flags)
{
    for (guint i = 0; i < DIO_MAX_SNIPPETS && self->snippets[i].snippet; i++)
        if (self->snippets[i].snippet->flags & flags)
            return TRUE;
    return FALSE;
}

/* That is the right order for a translucent shell. */
static inline gboolean dio_pipeline_draws_backs_first(const DioPipeline *self)
{
    return self->features.physical && self->raster.blend;
}

/* Whether a shape has its winding reversed at @world. */
static inline gboolean dio_pipeline_is_mirrored(const DioPipeline *self, const DioMat4 *world)
{
    return self->limits & DIO_LOOK_FLIPS && dio_mat4_determinant(world) < 0;
}

static inline void dio_color_to_rgb(DioColor color, float out[3])
{
    out[0] = (float) color.r;
    out[1] = (float) color.g;
    out[2] = (float) color.b;
}

static inline void dio_color_to_floats(DioColor color, float out[4])
{
    out[0] = (float) color.r;
    out[1] = (float) color.g;
    out[2] = (float) color.b;
    out[3] = (float) color.a;
}

static inline void dio_vec4_to_floats(DioVec4 vector, float out[4])
{
    dio_color_to_floats((DioColor){vector.x, vector.y, vector.z, vector.w}, out);
}

static inline void dio_mat4_to_floats(const DioMat4 *matrix, float out[16])
{
    for (guint i = 0; i < 16; i++)
        out[i] = (float) matrix->m[i];
}
