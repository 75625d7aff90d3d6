/* Shows the scene in another `file`, read-only. */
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

/* Borrowed; NULL when the file is missing, bad or not yet loaded. */
DioScene *dio_proxy_get_scene(const DioProxy *self);
/* Lets go of the scene until its files are next loaded; see dio_resources_forget(). */
void dio_proxy_unload(DioProxy *self);
