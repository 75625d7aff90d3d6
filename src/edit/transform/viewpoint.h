/* Between the scene's cameras and the editor's view. */
#pragma once

#include "edit/document.h"

/* The camera at @path, or the one child of the node there. Returns one reference, or NULL. */
DioPath *dio_path_find_camera(DioPath *path);
/* The scene's cameras, each at its first path, up to @limit. The caller owns the array, which owns
 * the paths. */
GPtrArray *dio_scene_list_cameras(DioScene *scene, guint limit);
/* Its name, or else that of the Transform that places it. Borrowed. */
const char *dio_camera_path_get_label(const DioPath *camera);
void dio_camera_path_get_view(const DioPath *camera, int width, int height, DioView *out);
/* Widens @view to a shape of @width by @height, keeping all that it showed in the middle. Returns
 * the part of the new width and height which that takes. */
DioVec2 dio_view_widen(DioView *view, int width, int height);

/* Gives @camera the place and lens of @view, or with NULL adds a camera there. One undo step. */
gboolean dio_edit_set_camera(DioDocument *self, DioPath *camera, const DioView *view,
                             GError **error);
