/* Showing a camera's picture on shapes. */
#pragma once

#include "edit/edit.h"

typedef struct {
    DioObject *camera; /* a Camera or a NestedCamera; NULL makes a Camera */
    gboolean mirror;
    /* What the user sees, or NULL. A new camera takes this view; a mirror's stands on the side of
     * the shape that faces it, and looks away from the shape. */
    const DioView *view;
} DioMonitor;

gboolean dio_object_is_camera(gconstpointer object);

/* Gives each of @paths a Texture of the camera and the state that shows it as it is, overriding
 * what is set below them. One undo step, after which they are selected. */
gboolean dio_edit_show_camera(DioDocument *self, const GPtrArray *paths, const DioMonitor *monitor,
                              GError **error);
