/* The scene's shader programs: one for each set of features in use, compiled when first needed. */
#pragma once

#include "render/paint/user-program.h"

#include <epoxy/gl.h>

enum {
    DIO_BLOCK_FRAME,
    DIO_BLOCK_LOOK,
    DIO_BLOCK_LIGHTS,
    DIO_BLOCK_SURROUNDINGS,
    DIO_BLOCK_SHADOWS,
    DIO_BLOCK_PALETTE,
    DIO_BLOCK_VIEWER,
    DIO_BLOCK_CROPS
};
/* OpenGL's texture units, after those of a look. */
enum {
    DIO_TEXTURE_SURROUNDINGS = DIO_N_UNITS,
    DIO_TEXTURE_SHADOWS,
    DIO_TEXTURE_RIG,
    DIO_TEXTURE_POSES,
    DIO_TEXTURE_NONE /* the first of those that stay empty, by DioSamplerKind */
};

/* What is shown in place of the surface's own colour. */
typedef enum {
    DIO_SHOW_COLOR,
    DIO_SHOW_NORMALS,
    DIO_SHOW_BACK_FACES,
    DIO_SHOW_MASK,
    DIO_SHOW_DEPTH
} DioShow;

/* What the mesh, the lights and the pass add to a pipeline's features. */
typedef struct {
    guint8 show;            /* DioShow */
    guint8 fill;            /* DioFill: what is rasterised */
    guint8 stroke, of_face; /* it is a stroke form; and of a triangle's edge or corner */
    guint8 offset, tinted;
    guint8 has_normals, has_colors, skinned, morphed, has_palette;
    guint8 n_directional, n_local, shadowed;
    guint8 tone; /* DioToneMapping */
    guint8 n_clip_planes, keeps_alpha;
    guint8 more_colors, high_range; /* as in DioPassTarget */
    guint8 has_section;             /* as the last of the clip planes */
    guint8 cropped;
} DioProgramVariant;

/* Zero it before filling it in. */
typedef struct {
    DioFeatures features;
    DioProgramVariant variant;
} DioProgramKey;

typedef struct {
    DioProgramKey key;
    GLuint name; /* 0 if the driver refused it */
    GLint model_view, normal_matrix, origin, tint, facing, joints, targets, clip_planes, planes,
        repeats, spread;
    DioUserInputs *user; /* NULL without a user's stages */
    guint64 used;        /* the frame that last asked for it */
} DioProgram;

/* Points those of the blocks and textures above that program @name has at their places, and leaves
 * it in use. */
void dio_program_bind_shared(GLuint name);

typedef struct DioPrograms DioPrograms;

DioPrograms *dio_programs_new(void);
void dio_programs_free(DioPrograms *self);
/* Starts a frame. Users' programs that have not been asked for lately are deleted. */
void dio_programs_advance(DioPrograms *self);
/* Borrowed for the frame. The translation of a user's program hears if the driver refuses it.
 * If it had to be compiled, it is left in use. Texture unit n is bound to GL's unit n,
 * and the outlines of glyphs to unit 0. */
const DioProgram *dio_programs_get(DioPrograms *self, const DioProgramKey *key);
