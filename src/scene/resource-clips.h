/* Scenes that play a clip other than their file's own. Each file and clip is loaded once. */
#pragma once

#include "scene/resources.h"

/* Makes @clip active in a scene that has just been read. Clips belong to a higher layer, which
 * supplies this; it may run on several threads at once. */
typedef gboolean (*DioClipChooser)(DioScene *scene, const char *clip, GError **error);

void dio_resources_set_clip_chooser(DioResources *self, DioClipChooser choose_clip);
/* As dio_resources_get_scene(), which is what a NULL or empty @clip gives. Forgetting @path
 * forgets it for every clip. */
DioScene *dio_resources_get_scene_in_clip(DioResources *self, const char *path, const char *clip,
                                          const DioScene *user, GError **error);
