/* Programs to start from. They are GLSL 1.20, so that OpenSceneGraph runs them too. */
#pragma once

#include "scene/shader/shader.h"

typedef enum {
    DIO_TEMPLATE_LIT,
    DIO_TEMPLATE_PLAIN,
    DIO_TEMPLATE_WAVE,
    DIO_TEMPLATE_RIM,
    DIO_TEMPLATE_TOON,
    DIO_N_TEMPLATES
} DioTemplate;

/* How far the Wave moves vertices at first. */
#define DIO_WAVE_HEIGHT 0.1

/* By DioTemplate. */
extern const DioChoice dio_template_choices[];

/* A new Program and then the Uniforms that it reads, in an array that the caller owns and that owns
 * them. @is_textured says whether it will have a texture on unit 0. */
GPtrArray *dio_template_instantiate(DioTemplate self, gboolean is_textured);
/* A first source for a shader of @stage, which changes as little as it can. Static. NULL for a
 * stage that is not drawn. */
const char *dio_stage_get_template(DioShaderStage stage);
