#include "render/paint/target.h"

#include "core/error.h"
#include "render/hash.h"

#include <glib/gi18n-lib.h>

void dio_target_clear(DioTarget *self)
{
    glDeleteFramebuffers(1, &self->framebuffer);
    if (self->format.depth == DIO_DEPTH_TEXTURE)
        glDeleteTextures(1, &self->depth);
    else
        glDeleteRenderbuffers(1, &self->depth);
    if (self->format.samples > 1)
        glDeleteRenderbuffers(1, self->colors);
    else
        glDeleteTextures(G_N_ELEMENTS(self->colors), self->colors);
    *self = (DioTarget){0};
}

static GLuint attach_renderbuffer(const DioTarget *self, GLenum attachment, GLenum format)
{
    GLuint name;

    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER,
                                     self->format.samples > 1 ? self->format.samples : 0, format,
                                     self->format.width, self->format.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
    return name;
}

/* OpenGL ES draws on floats only by an extension, and filters only the short ones. */
static GLint choose_format(const DioTargetFormat *format)
{
    if (format->high_range && epoxy_is_desktop_gl())
        return GL_RGBA32F;
    return format->high_range && epoxy_has_gl_extension("GL_EXT_color_buffer_float") ? GL_RGBA16F
                                                                                     : GL_RGBA8;
}

static GLuint attach_texture(const DioTarget *self, GLenum attachment)
{
    const GLint format = choose_format(&self->format);
    GLuint name;

    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, format, self->format.width, self->format.height, 0, GL_RGBA,
                 format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name, 0);
    return name;
}

/* It reads as grey, as in OpenGL's fixed pipeline. */
static GLuint attach_depth_texture(const DioTarget *self)
{
    GLuint name;

    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, self->format.width, self->format.height, 0,
                 GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_G, GL_RED);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_B, GL_RED);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, name, 0);
    return name;
}

static gboolean allocate(DioTarget *self, GError **error)
{
    static const GLenum outputs[DIO_MAX_COLOR_BUFFERS] = {
        GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2, GL_COLOR_ATTACHMENT3};
    GLint largest = 0;

    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    if (MAX(self->format.width, self->format.height) > largest)
        return dio_fail(error, DIO_ERROR_LIMIT,
                        _("The graphics driver draws at most %d pixels a side"), largest);

    glGenFramebuffers(1, &self->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    for (guint i = 0; i <= self->format.more_colors; i++)
        self->colors[i] = self->format.samples > 1 ? attach_renderbuffer(self, outputs[i], GL_RGBA8)
                                                   : attach_texture(self, outputs[i]);
    glDrawBuffers((GLsizei) self->format.more_colors + 1, outputs);
    if (self->format.depth == DIO_DEPTH_BUFFER)
        self->depth = attach_renderbuffer(self, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    else if (self->format.depth == DIO_DEPTH_TEXTURE)
        self->depth = attach_depth_texture(self);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           dio_fail(error, DIO_ERROR_LIMIT,
                    _("The graphics driver has no room for a picture of %d × %d pixels"),
                    self->format.width, self->format.height);
}

gboolean dio_target_bind(DioTarget *self, DioTargetFormat format, GError **error)
{
    if (!self->framebuffer || !dio_same_bytes(&self->format, &format, sizeof format)) {
        dio_target_clear(self);
        self->format = format;
        if (!allocate(self, error)) {
            dio_target_clear(self);
            return FALSE;
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glViewport(0, 0, format.width, format.height);
    return TRUE;
}

void dio_target_copy_to(const DioTarget *self, GLuint framebuffer)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, self->format.width, self->format.height, 0, 0, self->format.width,
                      self->format.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

DioImage *dio_target_read(const DioTarget *self)
{
    guint8 *pixels = g_malloc0_n((gsize) self->format.width * self->format.height, 4);

    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glReadPixels(0, 0, self->format.width, self->format.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return dio_image_new_take(self->format.width, self->format.height, 3, pixels);
}
