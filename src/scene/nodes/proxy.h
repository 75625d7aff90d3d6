/* Shows the scene in another `file`, read-only. It loads when its children are first asked for. */
#pragma once

#include "scene/scene.h"

typedef struct {
    DioNode node;
    char *file;
    DioLinks content;  /* transient: the root of that scene */
    DioScene *scene;   /* owned; NULL while unloaded or missing */
    gboolean resolved; /* loading was tried */
    char *clip;        /* NULL for the one that is active in the file */
} DioProxy;

extern const DioType dio_proxy_type;

/* Loads it if need be. Borrowed; NULL when the file is missing or bad. */
DioScene *dio_proxy_get_scene(DioProxy *self);
/* Lets go of the scene, so that it is asked for again; see dio_resources_forget(). */
void dio_proxy_unload(DioProxy *self);
