#include "render/offscreen.h"

#include "core/error.h"
#include "render/paint/target.h"

#include <epoxy/egl.h>
#include <glib/gi18n-lib.h>

#define MAX_DEVICES 16

struct DioOffscreen {
    EGLDisplay display;
    EGLContext context;
    DioTarget target;
};

static gboolean create_context(DioOffscreen *self, gboolean desktop)
{
    static const EGLint desktop_version[] = {EGL_CONTEXT_MAJOR_VERSION,
                                             3,
                                             EGL_CONTEXT_MINOR_VERSION,
                                             3,
                                             EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                             EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                             EGL_NONE};
    static const EGLint es_version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             desktop ? EGL_OPENGL_BIT : EGL_OPENGL_ES3_BIT, EGL_NONE};
    EGLConfig config;
    EGLint count = 0;

    if (!eglBindAPI(desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API) ||
        !eglChooseConfig(self->display, wanted, &config, 1, &count) || !count)
        return FALSE;
    self->context = eglCreateContext(self->display, config, EGL_NO_CONTEXT,
                                     desktop ? desktop_version : es_version);
    if (self->context == EGL_NO_CONTEXT)
        return FALSE;
    if (eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context))
        return TRUE;
    eglDestroyContext(self->display, self->context);
    return FALSE;
}

static gboolean try_display(DioOffscreen *self, EGLenum platform, void *native, DioGlApi api)
{
    self->display = eglGetPlatformDisplayEXT(platform, native, NULL);
    return self->display != EGL_NO_DISPLAY && eglInitialize(self->display, NULL, NULL) &&
           ((api != DIO_GL_ES && create_context(self, TRUE)) ||
            (api != DIO_GL_DESKTOP && create_context(self, FALSE)));
}

static gboolean has_extension(const char *name)
{
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, name);
}

/* Devices come first: they are the only way to NVIDIA's driver without a display. */
static gboolean open_display(DioOffscreen *self, DioGlApi api)
{
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;

    if (!epoxy_has_egl() || !has_extension("EGL_EXT_platform_base"))
        return FALSE;
    if (has_extension("EGL_EXT_platform_device") &&
        !eglQueryDevicesEXT(MAX_DEVICES, devices, &count))
        count = 0;
    for (EGLint i = 0; i < count; i++)
        if (try_display(self, EGL_PLATFORM_DEVICE_EXT, devices[i], api))
            return TRUE;
    return has_extension("EGL_MESA_platform_surfaceless") &&
           try_display(self, EGL_PLATFORM_SURFACELESS_MESA, NULL, api);
}

DioOffscreen *dio_offscreen_new(DioGlApi api, GError **error)
{
    const char *named = g_getenv("DIORAMA_GL");
    DioOffscreen self = {0};

    if (api == DIO_GL_ANY && g_strcmp0(named, "gl") == 0)
        api = DIO_GL_DESKTOP;
    else if (api == DIO_GL_ANY && g_strcmp0(named, "gles") == 0)
        api = DIO_GL_ES;

    if (open_display(&self, api))
        return g_memdup2(&self, sizeof self);
    dio_fail(error, DIO_ERROR_UNSUPPORTED,
             _("No driver offers OpenGL 3.3 or OpenGL ES 3.0 through EGL. Installing Mesa provides "
               "one that needs no graphics card."));
    return NULL;
}

/* The display stays initialised, since EGL shares it with the rest of the process. */
void dio_offscreen_free(DioOffscreen *self)
{
    dio_target_clear(&self->target);
    eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(self->display, self->context);
    g_free(self);
}

gboolean dio_offscreen_bind(DioOffscreen *self, int width, int height, GError **error)
{
    return dio_target_bind(&self->target, (DioTargetFormat){width, height, 1, DIO_DEPTH_NONE},
                           error);
}

DioImage *dio_offscreen_read(DioOffscreen *self)
{
    return dio_target_read(&self->target);
}

void dio_offscreen_finish(DioOffscreen *self)
{
    glFinish();
}

const char *dio_offscreen_get_driver(DioOffscreen *self)
{
    return (const char *) glGetString(GL_RENDERER);
}
