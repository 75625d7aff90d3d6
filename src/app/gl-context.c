#include "app/gl-context.h"

/* With @major 0, whatever GTK prefers. Returns one reference, or NULL. */
static GdkGLContext *new_context(GtkWidget *area, GdkGLAPI apis, int major, int minor)
{
    g_autoptr(GdkGLContext) context =
        gdk_surface_create_gl_context(gtk_native_get_surface(gtk_widget_get_native(area)), NULL);

    if (context && major > 0) {
        gdk_gl_context_set_allowed_apis(context, apis);
        gdk_gl_context_set_required_version(context, major, minor);
    }
    return context && gdk_gl_context_realize(context, NULL) ? g_steal_pointer(&context) : NULL;
}

/* Older GTK asks for OpenGL 3.2 or ES 2.0, and a driver need give no more than that. */
GdkGLContext *dio_gl_area_create_context(GtkWidget *area)
{
    g_autoptr(GdkGLContext) context = new_context(area, 0, 0, 0);
    int major, minor;

    if (!context)
        return NULL;

    const GdkGLAPI api = gdk_gl_context_get_api(context);
    const int needed_minor = api == GDK_GL_API_GLES ? 0 : 3;
    gdk_gl_context_make_current(context);
    gdk_gl_context_get_version(context, &major, &minor);
    if (major > 3 || (major == 3 && minor >= needed_minor))
        return g_steal_pointer(&context);
    return new_context(area, api, 3, needed_minor);
}
