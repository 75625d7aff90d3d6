#include "render/paint/surroundings.h"

#include "render/paint/panorama.h"
#include "render/paint/programs.h"
#include "render/paint/shader.h"
#include "scene/image/errand.h"

#define MAX_BACKDROP_SIDE 4096
/* Above any texture, since it lights everything. */
#define PRIORITY 1e7
/* An orthographic view has no angle, so its backdrop shows half this height at distance 1. */
#define ORTHOGRAPHIC_REACH 0.5

/* Mirrors the `Surroundings` block of shaders/tone.glsl. */
typedef struct {
    float from_eye[16];
    float harmonics[DIO_N_HARMONICS][4];
    float strength, exposure, padding[2];
} Uniforms;

/* What is made of a lighting image, off the drawing thread. */
typedef struct {
    DioImage *image;
    guint backdrop_side; /* the most; 0 for no backdrop */
    GError *error;
    DioPanorama panorama;
    DioRadiance backdrop;
} Preparation;

struct DioSurroundings {
    DioImage *image; /* owned: what the textures are made from, or NULL for the studio */
    gboolean wants_backdrop;
    DioErrand *errand; /* of a Preparation */
    GLuint cube, backdrop, buffer;
    GLuint programs[2][DIO_TONE_NONE + 1]; /* for the studio and for an image */
    Uniforms uniforms;
};

DioSurroundings *dio_surroundings_new(void)
{
    return g_new0(DioSurroundings, 1);
}

static void forget_image(DioSurroundings *self)
{
    glDeleteTextures(1, &self->cube);
    glDeleteTextures(1, &self->backdrop);
    self->cube = self->backdrop = 0;
    g_clear_pointer(&self->errand, dio_errand_drop);
    g_clear_pointer(&self->image, dio_image_unref);
}

void dio_surroundings_free(DioSurroundings *self)
{
    forget_image(self);
    glDeleteBuffers(1, &self->buffer);
    for (guint i = 0; i <= DIO_TONE_NONE; i++) {
        glDeleteProgram(self->programs[FALSE][i]);
        glDeleteProgram(self->programs[TRUE][i]);
    }
    g_free(self);
}

static void upload(GLenum target, int level, guint width, guint height, const float *rgb)
{
    glTexImage2D(target, level, GL_RGB16F, (GLsizei) width, (GLsizei) height, 0, GL_RGB, GL_FLOAT,
                 rgb);
}

/* Every window and export shares it. */
static gpointer make_studio(gpointer data)
{
    static DioPanorama studio;

    dio_panorama_init(&studio, NULL);
    return &studio;
}

static void make_cube(DioSurroundings *self, const DioPanorama *panorama)
{
    memcpy(self->uniforms.harmonics, panorama->harmonics, sizeof panorama->harmonics);
    glDeleteTextures(1, &self->cube);
    glGenTextures(1, &self->cube);
    glBindTexture(GL_TEXTURE_CUBE_MAP, self->cube);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, DIO_BLUR_LEVELS - 1);
    for (int level = 0; level < DIO_BLUR_LEVELS; level++) {
        const gsize size = panorama->levels[level].width;
        for (guint face = 0; face < DIO_N_FACES; face++)
            upload(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, size, size,
                   &panorama->levels[level].rgb[face * size * size * 3]);
    }
}

static void make_backdrop(DioSurroundings *self, const DioRadiance *flat)
{
    glGenTextures(1, &self->backdrop);
    glBindTexture(GL_TEXTURE_2D, self->backdrop);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    upload(GL_TEXTURE_2D, 0, flat->width, flat->height, flat->rgb);
}

static void preparation_run(gpointer data)
{
    Preparation *self = data;
    g_autoptr(DioImage) decoded = dio_image_get_pixels(self->image, &self->error);

    if (decoded)
        dio_panorama_init(&self->panorama, decoded);
    if (decoded && self->backdrop_side)
        self->backdrop = dio_radiance_from_image(decoded, self->backdrop_side);
}

static void preparation_free(gpointer data)
{
    Preparation *self = data;

    dio_panorama_clear(&self->panorama);
    g_free(self->backdrop.rgb);
    g_clear_error(&self->error);
    dio_image_unref(self->image);
    g_free(self);
}

static void prepare(DioSurroundings *self, const DioImage *image)
{
    Preparation *preparation = g_new0(Preparation, 1);
    GLint largest = 0;

    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    self->image = dio_image_ref(image);
    preparation->image = dio_image_ref(image);
    preparation->backdrop_side = self->wants_backdrop ? MIN(largest, MAX_BACKDROP_SIDE) : 0;
    self->errand = dio_errand_start(preparation_run, preparation, preparation_free, PRIORITY);
}

gboolean dio_surroundings_load(DioSurroundings *self, const DioContext *context, gboolean waits,
                               GError **error)
{
    const DioImage *image = dio_context_get_lighting_image(context, NULL);

    if (image != self->image || (image && context->show_lighting && !self->wants_backdrop)) {
        forget_image(self);
        self->wants_backdrop = context->show_lighting;
        if (image)
            prepare(self, image);
    }
    if (!self->errand)
        return TRUE;

    Preparation *done = waits ? dio_errand_wait(self->errand) : dio_errand_peek(self->errand);
    if (!done)
        return FALSE;
    if (done->error)
        g_propagate_error(error, g_steal_pointer(&done->error));
    else
        make_cube(self, &done->panorama);
    if (done->backdrop.rgb)
        make_backdrop(self, &done->backdrop);
    g_clear_pointer(&self->errand, dio_errand_drop);
    return TRUE;
}

void dio_surroundings_bind(DioSurroundings *self, const DioContext *context, const DioView *view,
                           gboolean has_own_lights)
{
    static GOnce studio = G_ONCE_INIT;
    DioMat4 turn;

    glActiveTexture(GL_TEXTURE0 + DIO_TEXTURE_SURROUNDINGS);
    if (!self->cube)
        make_cube(self, g_once(&studio, make_studio, NULL));
    glBindTexture(GL_TEXTURE_CUBE_MAP, self->cube);
    glActiveTexture(GL_TEXTURE0);

    dio_mat4_compose(dio_vec3(0, 0, 0),
                     dio_quat_from_axis(dio_vec3(0, 0, 1), -context->lighting_turn),
                     dio_vec3(1, 1, 1), &turn);
    dio_mat4_multiply(&turn, &view->eye_to_world, &turn);
    dio_mat4_to_floats(&turn, self->uniforms.from_eye);
    self->uniforms.strength = (float) dio_context_get_lighting_strength(context, has_own_lights);
    self->uniforms.exposure = (float) exp2(context->exposure);
    dio_shader_fill_block(&self->buffer, DIO_BLOCK_SURROUNDINGS, &self->uniforms,
                          sizeof self->uniforms);
}

static GLuint link_backdrop(gboolean has_image, DioToneMapping tone)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *defines = g_strdup_printf(
        "#define PANORAMA %d\n#define TONE %d\n#define TONE_NEUTRAL %d\n#define TONE_FILMIC %d\n",
        has_image, tone, DIO_TONE_NEUTRAL, DIO_TONE_FILMIC);
    const GLuint program =
        dio_shader_link(defines, (const char *const[]){"screen.vert", NULL},
                        (const char *const[]){"tone.glsl", "backdrop.frag", NULL}, &error);

    if (program)
        dio_program_bind_shared(program);
    else
        g_warning("%s", error->message);
    return program;
}

void dio_surroundings_draw(DioSurroundings *self, DioGlState *state, const DioContext *context,
                           const DioView *view)
{
    GLuint *program = &self->programs[self->backdrop != 0][context->tone_mapping];
    const double half = view->orthographic ? ORTHOGRAPHIC_REACH / (view->top - view->bottom) : 0.5;

    if (!*program)
        *program = link_backdrop(self->backdrop != 0, context->tone_mapping);
    glBindTexture(GL_TEXTURE_2D, self->backdrop);
    glUseProgram(*program);
    glUniform4f(
        glGetUniformLocation(*program, "u_window"), (float) ((view->right + view->left) * half),
        (float) ((view->top + view->bottom) * half), (float) ((view->right - view->left) * half),
        (float) ((view->top - view->bottom) * half));
    dio_gl_state_apply_overlay(state, FALSE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
