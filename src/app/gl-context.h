/* The OpenGL context of the viewport and of the player. */
#pragma once

#include <gtk/gtk.h>

/* For a GtkGLArea's "create-context": one reference to a context that the renderer can use. After a
 * NULL the area tries for itself, and keeps the reason if it fails. */
GdkGLContext *dio_gl_area_create_context(GtkWidget *area);
