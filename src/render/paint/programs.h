/* The scene's shader programs: one for each set of features in use, compiled when first needed. */
#pragma once

#include "scene/look/look.h"

#include <epoxy/gl.h>

enum {
    DIO_BLOCK_FRAME,
    DIO_BLOCK_LOOK,
    DIO_BLOCK_LIGHTS,
    DIO_BLOCK_SURROUNDINGS,
    DIO_BLOCK_SHADOWS,
    DIO_BLOCK_PALETTE
};
/* OpenGL's texture units, after those of a look. */
enum {
    DIO_TEXTURE_SURROUNDINGS = DIO_N_UNITS,
    DIO_TEXTURE_SHADOWS,
    DIO_TEXTURE_RIG,
    DIO_TEXTURE_POSES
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
} DioProgramVariant;

/* Zero it before filling it in. */
typedef struct {
    DioFeatures features;
    DioProgramVariant variant;
} DioProgramKey;

typedef struct {
    DioProgramKey key;
    GLuint name; /* 0 if the driver refused it */
    GLint model_view, normal_matrix, origin, tint, facing, joints, targets, clip_planes, planes;
} DioProgram;

/* Points those of the blocks and textures above that program @name has at their places, and leaves
 * it in use. */
void dio_program_bind_shared(GLuint name);

typedef struct DioPrograms DioPrograms;

DioPrograms *dio_programs_new(void);
void dio_programs_free(DioPrograms *self);
/* Borrowed. If it had to be compiled, it is left in use. Texture unit n is bound to GL's unit n,
 * and the outlines of glyphs to unit 0. */
const DioProgram *dio_programs_get(DioPrograms *self, const DioProgramKey *key);
