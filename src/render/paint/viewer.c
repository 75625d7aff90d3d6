#include "render/paint/viewer.h"

#include "render/paint/programs.h"
#include "render/paint/shader.h"

/* These mirror the `Viewer` block of shaders/built-ins.glsl. */
typedef struct {
    float ambient[4], diffuse[4], specular[4], position[4], half_vector[4];
    float direction[3], exponent;
    float cutoff, cos_cutoff, attenuation[3], padding[3];
} SourceUniforms;

typedef struct {
    float view[16], unproject[16];
    float time, step;
    guint32 frame_number, padding;
    SourceUniforms lights[DIO_N_LIGHTS];
} ViewerUniforms;

/* OpenGL's defaults, but that none shines. */
static const DioLightUniforms dark = {.position = {0, 0, 1}, .direction = {0, 0, -1}};

static void describe_light(const DioLightUniforms *light, SourceUniforms *out)
{
    const gboolean is_local = light->position[3] != 0;
    const gboolean is_spot = is_local && light->cos_cutoff >= -1;
    const DioVec3 towards = dio_vec3_normalize(dio_vec3_from_floats(light->position));
    const DioVec3 halfway = dio_vec3_normalize(dio_vec3_add(towards, dio_vec3(0, 0, 1)));

    *out = (SourceUniforms){
        .half_vector = {(float) halfway.x, (float) halfway.y, (float) halfway.z, 1},
        .exponent = light->exponent,
        .cutoff = is_spot ? (float) DIO_DEGREES(acosf(MIN(light->cos_cutoff, 1))) : 180,
        .cos_cutoff = is_spot ? light->cos_cutoff : -1,
        .attenuation = {1},
    };
    memcpy(out->ambient, light->ambient, sizeof out->ambient);
    memcpy(out->diffuse, light->diffuse, sizeof out->diffuse);
    memcpy(out->specular, light->specular, sizeof out->specular);
    memcpy(out->position, light->position, sizeof out->position);
    memcpy(out->direction, light->direction, sizeof out->direction);
    if (is_local)
        memcpy(out->attenuation, light->attenuation, sizeof out->attenuation);
    out->ambient[3] = out->diffuse[3] = out->specular[3] = 1;
}

/* Mesa's software renderer reads outside an empty unit that repeats, at a coordinate that is not a
 * number; and a shader whose uniforms are not yet set soon divides by zero. */
static void clamp_empty_units(DioViewer *self)
{
    static const GLenum wraps[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};

    if (!self->sampler) {
        glGenSamplers(1, &self->sampler);
        for (gsize i = 0; i < G_N_ELEMENTS(wraps); i++)
            glSamplerParameteri(self->sampler, wraps[i], GL_CLAMP_TO_EDGE);
    }
    for (guint kind = 0; kind <= DIO_SAMPLER_ARRAY; kind++)
        glBindSampler(DIO_TEXTURE_NONE + kind, self->sampler);
}

void dio_viewer_bind(DioViewer *self, const DioFrame *frame, const DioPass *pass,
                     const DioLightScope *scope)
{
    if (pass == self->pass && scope == self->scope)
        return;

    const double fps = frame->fps > 0 ? frame->fps : 1;
    ViewerUniforms block = {
        .time = (float) frame->time,
        .step = (float) (1 / fps),
        .frame_number = (guint32) fmin(fmax(round(frame->time * fps), 0), G_MAXUINT32),
    };
    DioLightUniforms lights[DIO_N_LIGHTS];
    DioMat4 unproject = dio_mat4_identity;

    dio_mat4_invert(&pass->lens->projection, &unproject);
    dio_mat4_to_floats(&pass->view.world_to_eye, block.view);
    dio_mat4_to_floats(&unproject, block.unproject);
    const guint lit = pass->lights ? dio_lights_number(pass->lights, scope, lights) : 0;
    for (guint i = 0; i < DIO_N_LIGHTS; i++)
        describe_light(lit >> i & 1 ? &lights[i] : &dark, &block.lights[i]);

    if (pass != self->pass)
        clamp_empty_units(self);
    self->pass = pass;
    self->scope = scope;
    dio_shader_fill_block(&self->buffer, DIO_BLOCK_VIEWER, &block, sizeof block);
}

void dio_viewer_clear(DioViewer *self)
{
    glDeleteBuffers(1, &self->buffer);
    glDeleteSamplers(1, &self->sampler);
}
