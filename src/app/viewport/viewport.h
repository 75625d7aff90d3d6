/* The live view of the scene, with its tools. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_viewport_new(DioEditor *editor);

/* For a GtkGLArea's "create-context": one reference to a context that the renderer can use. After a
 * NULL the area tries for itself, and keeps the reason if it fails. */
GdkGLContext *dio_gl_area_create_context(GtkWidget *area);
