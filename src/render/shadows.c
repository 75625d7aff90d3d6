#include "render/shadows.h"

#include "core/limits.h"
#include "render/hash.h"
#include "render/programs.h"
#include "render/shader.h"
#include "render/shadow-views.h"

/* A spot light's near plane, as a share of its far one. Less would cost depth precision. */
#define LEAST_NEAR 1e-3

/* Mirrors `ShadowMap` in shaders/shadow.glsl. */
typedef struct {
    float from_eye[16];
    float texel, padding[3];
} MapUniforms;

typedef struct {
    guint64 stamp; /* of what it shows; 0 for nothing */
    DioMat4 projection;
} Map;

struct DioShadows {
    DioGlState *state;
    DioPainter *painter;
    DioQueue *queue;
    GLuint texture, framebuffer, buffer;
    guint n_layers;
    Map maps[DIO_MAX_SHADOW_MAPS];
};

DioShadows *dio_shadows_new(DioGlState *state, DioPainter *painter)
{
    DioShadows *self = g_new0(DioShadows, 1);

    self->state = state;
    self->painter = painter;
    self->queue = dio_queue_new();
    glGenFramebuffers(1, &self->framebuffer);
    glGenTextures(1, &self->texture);
    return self;
}

void dio_shadows_free(DioShadows *self)
{
    dio_queue_free(self->queue);
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteTextures(1, &self->texture);
    glDeleteBuffers(1, &self->buffer);
    g_free(self);
}

static void bind_layers(DioShadows *self, guint n_layers)
{
    static const GLint settings[][2] = {
        {GL_TEXTURE_MIN_FILTER, GL_LINEAR},
        {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
        {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE},
        {GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE},
    };

    glActiveTexture(GL_TEXTURE0 + DIO_TEXTURE_SHADOWS);
    glBindTexture(GL_TEXTURE_2D_ARRAY, self->texture);
    if (n_layers > self->n_layers) {
        self->n_layers = n_layers;
        memset(self->maps, 0, sizeof self->maps);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, DIO_SHADOW_SIZE,
                     DIO_SHADOW_SIZE, (GLsizei) n_layers, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
        for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
            glTexParameteri(GL_TEXTURE_2D_ARRAY, settings[i][0], settings[i][1]);
    }
    glActiveTexture(GL_TEXTURE0);
}

static void draw_map(DioShadows *self, guint layer, DioView view, DioWalk walk, DioNode *top,
                     const DioPlace *place, DioRenderStats *stats)
{
    DioRenderStats counted = {0};
    DioPass pass = {.view = &view,
                    .scale = 1,
                    .purpose = DIO_PASS_DEPTH,
                    .deformer = walk.deformer,
                    .stats = &counted};

    /* The walk keeps the eye's view, so that shapes cast as they are seen. */
    walk.queue = self->queue;
    walk.casting = TRUE;
    walk.budget = DIO_MAX_PATHS;
    dio_frustum_init(&walk.frustum, &view);
    dio_queue_begin(self->queue, &view);
    dio_walk_visit(&walk, top, place);
    counted.over_budget = walk.budget == 0;

    view.far_clip = 0;
    if (!view.orthographic)
        walk.frustum.nearest = MAX(walk.frustum.nearest, walk.frustum.farthest * LEAST_NEAR);
    dio_frustum_get_projection(&walk.frustum, &view, &pass.projection);
    self->maps[layer].projection = pass.projection;

    const DioDrawList list = dio_queue_finish(self->queue);
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, self->texture, 0, (GLint) layer);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
    glViewport(0, 0, DIO_SHADOW_SIZE, DIO_SHADOW_SIZE);
    dio_gl_state_clear(self->state, (DioColor){0});
    dio_painter_paint(self->painter, &pass, &list, 0, list.n_draws);
    stats->draw_calls += counted.draw_calls;
}

static guint64 stamp_view(guint64 stamp, const DioView *view)
{
    const double window[] = {view->left, view->right,    view->bottom,
                             view->top,  view->far_clip, view->height};

    stamp = dio_hash_words(stamp, &view->eye_to_world, sizeof view->eye_to_world, 1);
    return dio_hash_words(stamp, window, sizeof window, 1);
}

/* Gives each lamp its maps while they last, and returns how many there are. */
static guint share_out(const DioWalk *walk, DioBound scene, DioView *views)
{
    g_autoptr(GPtrArray) lamps = dio_lights_list_lamps(walk->lights);
    guint n_maps = 0;

    for (guint i = 0; i < lamps->len && n_maps < DIO_MAX_SHADOW_MAPS; i++) {
        DioShadowLamp *lamp = lamps->pdata[i];
        const guint count = dio_shadow_views_fit(lamp, walk->view, scene, walk->frustum.nearest,
                                                 walk->frustum.farthest, &views[n_maps]);
        lamp->first_map = n_maps;
        lamp->n_maps = MIN(count, DIO_MAX_SHADOW_MAPS - n_maps);
        n_maps += lamp->n_maps;
    }
    return n_maps;
}

void dio_shadows_cast(DioShadows *self, const DioWalk *walk, DioNode *top, const DioPlace *place,
                      guint64 stamp, DioRenderStats *stats)
{
    DioView views[DIO_MAX_SHADOW_MAPS + DIO_MAX_CASCADES];
    MapUniforms uniforms[DIO_MAX_SHADOW_MAPS] = {0};
    const guint n_maps =
        share_out(walk, place->unplaced ? (DioBound){.radius = HUGE_VAL} : top->bound, views);

    if (stamp && top->traits & DIO_TRAIT_VIEW_DEPENDENT)
        stamp = stamp_view(stamp, walk->view);
    bind_layers(self, n_maps);
    for (guint i = 0; i < n_maps; i++) {
        const guint64 wanted = stamp ? stamp_view(stamp, &views[i]) : 0;
        DioMat4 from_eye;

        if (!wanted || self->maps[i].stamp != wanted)
            draw_map(self, i, views[i], *walk, top, place, stats);
        self->maps[i].stamp = wanted;
        dio_mat4_multiply(&views[i].world_to_eye, &walk->view->eye_to_world, &from_eye);
        dio_mat4_multiply(&self->maps[i].projection, &from_eye, &from_eye);
        dio_mat4_to_floats(&from_eye, uniforms[i].from_eye);
        uniforms[i].texel = (float) ((views[i].top - views[i].bottom) / DIO_SHADOW_SIZE);
    }
    dio_shader_fill_block(&self->buffer, DIO_BLOCK_SHADOWS, uniforms, sizeof uniforms);
}
