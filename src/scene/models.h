/* Scenes as resources: the read-only models that proxies show. A need's variant is the clip. */
#pragma once

#include "scene/scene.h"

/* Its loader returns a scene without resources, with `problems`, and with nothing of its own
 * loaded. */
extern const DioResourceKind dio_model_kind;

/* Checks a model whose files are loaded, and has it follow the time of the scenes that show it. */
void dio_model_open(DioScene *model);
/* Those that are open, borrowed. */
const GPtrArray *dio_resources_list_scenes(DioResources *self);

/* Has the file at @path read again for whoever asks next, as dio_resource_forget() does. */
void dio_resources_forget(DioResources *self, const char *path);
/* The same, but what is embedded in a model stays decoded, for a copy of it. */
void dio_resources_forget_scene(DioResources *self, const char *path);
