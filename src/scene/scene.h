/* A scene: the root node, the context, and the graph that holds all its objects. */
#pragma once

#include "core/graph.h"
#include "core/problems.h"
#include "scene/context.h"
#include "scene/needs.h"
#include "scene/node.h"

/* Its fields and kept keys are the top level of a project file. */
struct DioScene {
    DioObject object; /* object.graph is owned */
    DioLinks root, context;
    double speed, loop_from, loop_to, fps; /* of playback in the editor */
    DioResources *resources;               /* owned, unless they own the scene */
    GHashTable *holds;                     /* see scene/needs.h; may be NULL */
    struct DioPager *pager;                /* see scene/paging/pager.h; may be NULL */
    gboolean is_open;                      /* as a model for proxies: see scene/models.h */
    DioProblems *problems;                 /* of a scene that proxies show: what loading it found */
    gboolean incomplete;                   /* its file held something that saving would lose */
    char *file;       /* absolute; where it was read from or last saved, or NULL */
    GPtrArray *parts; /* the paths of the other files that it was read from; NULL for none */
};

extern const DioType dio_scene_type;

/* Registers every type of this layer. */
void dio_scene_register_types(void);

/* Returns one reference to a scene with no root and no context, for a reader to fill. @resources
 * may be NULL: files then fail to load. */
DioScene *dio_scene_new_bare(DioResources *resources);
/* Gives the scene an empty root Group and a default Context, where it lacks them. */
void dio_scene_complete(DioScene *self);
/* Both of the above. */
DioScene *dio_scene_new(DioResources *resources);

/* Notes that reading it took the file at the absolute @path too, such as a .bin or a .mtl. */
void dio_scene_add_part(DioScene *self, const char *path);

static inline DioGraph *dio_scene_get_graph(const DioScene *self)
{
    return self->object.graph;
}
static inline DioNode *dio_scene_get_root(const DioScene *self)
{
    return dio_links_target(&self->root, 0);
}
static inline DioContext *dio_scene_get_context(const DioScene *self)
{
    return dio_links_target(&self->context, 0);
}
/* The scene whose graph holds the object, or NULL. Borrowed. */
DioScene *dio_object_get_scene(gconstpointer self);

/* Graph 0 is the scene's own; the rest are those that proxies show. Borrowed. */
guint dio_scene_count_graphs(const DioScene *self);
DioGraph *dio_scene_get_nth_graph(const DioScene *self, guint index);

/* The evaluation phase of a frame: sets the time here and in the proxies' scenes, pulls driven
 * values, loads the files that are newly needed, evicts what is over the budget, and refreshes
 * bounds. The scene is then read-only until the next edit or update. */
void dio_scene_update(DioScene *self, double time);
/* Whether anything shown depends on the time, in proxies too. */
gboolean dio_scene_is_animated(const DioScene *self);
/* These grow when the picture, or only its look, may have changed, in proxies too. */
guint64 dio_scene_get_revision(const DioScene *self);
guint64 dio_scene_get_look_revision(const DioScene *self);
/* Whether its proxies, or theirs, name the file at @path. */
gboolean dio_scene_includes(const DioScene *self, const char *path);
/* Loads the files of one object, and says what is wrong with it. It gets a notice if it stands for
 * something not implemented. */
void dio_scene_check_object(gpointer object, DioProblems *problems);
/* The same for every object. */
void dio_scene_check(DioScene *self, DioProblems *problems);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioScene, dio_object_unref)
