#include "render/paint/shadow-maps.h"

#include "render/cull/shadow-views.h"
#include "render/paint/programs.h"
#include "render/paint/shader.h"

static void bind_layers(DioShadowMaps *self, guint n_layers)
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
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, DIO_SHADOW_SIZE,
                     DIO_SHADOW_SIZE, (GLsizei) n_layers, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
        for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
            glTexParameteri(GL_TEXTURE_2D_ARRAY, settings[i][0], settings[i][1]);
    }
    glActiveTexture(GL_TEXTURE0);
}

void dio_shadow_maps_prepare(DioShadowMaps *self, const DioFrame *frame)
{
    if (frame->n_shadow_maps == 0)
        return;
    if (!self->texture) {
        glGenFramebuffers(1, &self->framebuffer);
        glGenTextures(1, &self->texture);
    }
    bind_layers(self, frame->n_shadow_layers);
    dio_shader_fill_block(&self->buffer, DIO_BLOCK_SHADOWS, frame->shadow_maps,
                          sizeof frame->shadow_maps);
}

void dio_shadow_maps_bind(DioShadowMaps *self, guint layer)
{
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, self->texture, 0, (GLint) layer);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
}

void dio_shadow_maps_clear(DioShadowMaps *self)
{
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteTextures(1, &self->texture);
    glDeleteBuffers(1, &self->buffer);
}
