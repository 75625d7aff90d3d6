/* The state attributes that belong to a texture unit. One source file each. */
#pragma once

#include "scene/image.h"
#include "scene/state/attribute.h"

typedef enum {
    DIO_WRAP_REPEAT,
    DIO_WRAP_MIRROR,
    DIO_WRAP_CLAMP_TO_EDGE,
    DIO_WRAP_CLAMP_TO_BORDER,
    DIO_WRAP_CLAMP
} DioWrap;

typedef enum {
    DIO_FILTER_NEAREST,
    DIO_FILTER_LINEAR,
    DIO_FILTER_NEAREST_MIPMAP_NEAREST,
    DIO_FILTER_LINEAR_MIPMAP_NEAREST,
    DIO_FILTER_NEAREST_MIPMAP_LINEAR,
    DIO_FILTER_LINEAR_MIPMAP_LINEAR,
} DioFilter;

/* The abstract base of Texture and CubeMap. */
typedef struct {
    DioObject object;
    gint32 wrap_s, wrap_t;         /* DioWrap */
    gint32 min_filter, mag_filter; /* DioFilter */
    double anisotropy;
    DioColor border;
} DioSampler;

/* The further colours are those that a program writes to its outputs 1 to 3. */
typedef enum {
    DIO_BUFFER_COLOR,
    DIO_BUFFER_DEPTH,
    DIO_BUFFER_COLOR1,
    DIO_BUFFER_COLOR2,
    DIO_BUFFER_COLOR3,
    DIO_N_BUFFERS
} DioCameraBuffer;
#define DIO_MAX_COLOR_BUFFERS (DIO_N_BUFFERS - 1)

/* Which of the colours it is; 0 for the depth. */
static inline guint dio_camera_buffer_get_output(DioCameraBuffer self)
{
    return self > DIO_BUFFER_DEPTH ? (guint) self - DIO_BUFFER_DEPTH : 0;
}

typedef struct {
    DioSampler sampler;
    char *file;
    GBytes *data;    /* an embedded image file, which goes before `file` */
    DioLinks camera; /* weak: a Camera or a NestedCamera, whose picture goes before both */
    gint32 buffer;   /* DioCameraBuffer */
    gboolean high_range;
    DioVec2 resolution;
} DioTexture;

/* Texture1D and TextureRectangle add no field. These and the next two share Texture's slot. */
typedef struct {
    DioTexture texture;
    gint32 slices; /* that the picture holds, one above another; 0 is as its file says */
    gint32 wrap_r; /* DioWrap */
} DioTexture3D;

/* Only a Program can read it. With `layers`, its own picture is not used. */
typedef struct {
    DioTexture3D volume;
    DioLinks layers;    /* of Texture */
    GPtrArray *stacked; /* cache: the layers' pictures, and last all of them in one */
} DioTextureArray;

/* The picture of any kind of texture, as dio_texture_get_image() has it, and how many slices or
 * layers lie in that from its first row on. */
DioImage *dio_texture_get_slices(const DioTexture *self, guint *n_slices);

/* The camera that it shows, or NULL. Borrowed. */
DioObject *dio_texture_get_camera(const DioTexture *self);
/* A texture that shows @camera, or NULL. Borrowed. */
const DioTexture *dio_camera_find_texture(const DioObject *camera);
/* What the textures that show @camera ask of its picture: how many colours besides the first, and
 * whether they are floats. */
void dio_camera_find_format(const DioObject *camera, guint *more_colors, gboolean *high_range);
/* Its resolution in whole pixels. */
void dio_texture_get_resolution(const DioTexture *self, int *width, int *height);

typedef struct {
    DioObject object;
    gboolean from_bottom;
} DioPointSprite;

/* Faces in OpenGL's order: +X, -X, +Y, -Y, +Z, -Z. */
#define DIO_N_FACES 6
typedef struct {
    DioSampler sampler;
    char *files[DIO_N_FACES];
    GBytes *data[DIO_N_FACES]; /* embedded image files, which go before `files` */
} DioCubeMap;

/* For subtypes: a problem if their need @index, for @file, has failed. */
void dio_sampler_check(DioSampler *self, guint index, const char *file, DioProblems *problems);

/* Borrowed; NULL if there is no image, with @error set if one failed to load. */
DioImage *dio_texture_get_image(const DioTexture *self, GError **error);
DioImage *dio_cube_map_get_image(const DioCubeMap *self, guint face, GError **error);

/* matrix · T(offset) · R(angle) · S(scale). */
typedef struct {
    DioObject object;
    DioVec2 offset, scale;
    double angle;
    DioMat4 matrix;
} DioTexMatrix;
void dio_tex_matrix_get(const DioTexMatrix *self, DioMat4 *out);

typedef enum {
    DIO_ENV_MODULATE,
    DIO_ENV_REPLACE,
    DIO_ENV_DECAL,
    DIO_ENV_BLEND,
    DIO_ENV_ADD,
    DIO_ENV_COMBINE
} DioEnvMode;

typedef enum {
    DIO_COMBINE_REPLACE,
    DIO_COMBINE_MODULATE,
    DIO_COMBINE_ADD,
    DIO_COMBINE_ADD_SIGNED,
    DIO_COMBINE_INTERPOLATE,
    DIO_COMBINE_SUBTRACT,
    DIO_COMBINE_DOT3_RGB,
    DIO_COMBINE_DOT3_RGBA,
} DioCombine;

/* DIO_SOURCE_TEXTURE0 + n is unit n's texture. */
typedef enum {
    DIO_SOURCE_TEXTURE,
    DIO_SOURCE_CONSTANT,
    DIO_SOURCE_PRIMARY,
    DIO_SOURCE_PREVIOUS,
    DIO_SOURCE_TEXTURE0
} DioCombineSource;
typedef enum {
    DIO_OPERAND_COLOR,
    DIO_OPERAND_ONE_MINUS_COLOR,
    DIO_OPERAND_ALPHA,
    DIO_OPERAND_ONE_MINUS_ALPHA
} DioCombineOperand;

typedef struct {
    gint32 function; /* DioCombine */
    gint32 sources[3], operands[3];
    double scale;
} DioCombiner;

typedef struct {
    DioObject object;
    gint32 mode; /* DioEnvMode */
    DioColor color;
    DioCombiner rgb, alpha; /* for DIO_ENV_COMBINE */
} DioTexEnv;

typedef enum {
    DIO_GEN_OBJECT_LINEAR,
    DIO_GEN_EYE_LINEAR,
    DIO_GEN_SPHERE_MAP,
    DIO_GEN_NORMAL_MAP,
    DIO_GEN_REFLECTION_MAP
} DioGenMode;
typedef struct {
    DioObject object;
    gint32 mode;
    DioVec4 planes[4];
    gint32 space; /* DioPlaneSpace, for DIO_GEN_EYE_LINEAR */
} DioTexGen;

extern const DioType dio_sampler_type, dio_texture_type, dio_cube_map_type, dio_tex_matrix_type,
    dio_tex_env_type, dio_tex_gen_type, dio_texture_1d_type, dio_texture_3d_type,
    dio_texture_rectangle_type, dio_texture_array_type, dio_point_sprite_type;
/* For the kinds of Texture. */
extern const struct DioNeeds dio_texture_needs;
extern const DioChoice dio_wrap_choices[];
