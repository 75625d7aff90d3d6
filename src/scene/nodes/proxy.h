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
    char *part;        /* of the file, as in DioSource */
    DioVec3 center;
    double radius; /* above 0, where it is without its file, which is then paged */

    /* A paged file waits until it is called for: by the pager, or for good where it has no page. */
    gboolean waits, is_called;
    struct DioPage *page; /* the pager's */
    gsize weight;         /* the pager's: what the file cost when it last went; or 0 */
} DioProxy;

extern const DioType dio_proxy_type;

/* Borrowed; NULL when the file is missing, bad or not yet loaded. */
DioScene *dio_proxy_get_scene(const DioProxy *self);
/* What it shows, borrowing from the fields. */
DioNeed dio_proxy_get_need(const DioProxy *self);
/* Has a paged file loaded, and waits for it; or lets it go. */
void dio_proxy_call(DioProxy *self, gboolean is_called);
/* Lets go of the scene until its files are next loaded; see dio_resources_forget(). */
void dio_proxy_unload(DioProxy *self);
