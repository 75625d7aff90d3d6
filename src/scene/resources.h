/* The files that a scene and its proxies refer to, each loaded once. Failures are remembered too.
 */
#pragma once

#include "core/problems.h"
#include "scene/image.h"
#include "scene/samples.h"

typedef struct DioScene DioScene;
typedef struct DioResources DioResources;
typedef struct _GCancellable GCancellable;

/* How files are read; the formats layer supplies it. Each returns one reference, and may run on
 * several threads at once. */
typedef struct {
    DioImage *(*load_image)(const char *path, GError **error);
    DioImage *(*decode_image)(GBytes *data, GError **error);
    /* Without what the scene refers to. */
    DioScene *(*load_scene)(const char *path, DioResources *resources, DioProblems *problems,
                            GError **error);
    DioSamples *(*load_sound)(const char *path, GError **error);
    DioSamples *(*decode_sound)(GBytes *data, GError **error);
    gboolean (*is_cancelled)(GCancellable *cancellable);
} DioLoader;

/* @loader is static. */
DioResources *dio_resources_new(const DioLoader *loader);
DioResources *dio_resources_ref(DioResources *self);
void dio_resources_unref(DioResources *self);
/* Borrows @cancellable until it is set to NULL. Once that is cancelled, whatever is not yet loaded
 * fails at once, so the cache is then good only for freeing. */
void dio_resources_set_cancellable(DioResources *self, GCancellable *cancellable);
GCancellable *dio_resources_get_cancellable(const DioResources *self);

/* The results are borrowed until the path is forgotten. */
DioImage *dio_resources_get_image(DioResources *self, const char *path, GError **error);
DioImage *dio_resources_get_embedded_image(DioResources *self, GBytes *data, GError **error);
DioSamples *dio_resources_get_sound(DioResources *self, const char *path, GError **error);
DioSamples *dio_resources_get_embedded_sound(DioResources *self, GBytes *data, GError **error);
/* The read-only scene in @path, for a proxy in @user. Refuses a file that would include itself. */
DioScene *dio_resources_get_scene(DioResources *self, const char *path, const DioScene *user,
                                  GError **error);
/* Reads on every core, ahead of the requests, the pictures and models that @scene refers to, and
 * those that they do. */
void dio_resources_preload_for(DioResources *self, const DioScene *scene);
/* The same for the @count files at @paths, which are all models or else all pictures. */
void dio_resources_preload(DioResources *self, const char *const *paths, guint count,
                           gboolean are_models);
/* Moves in what @other has loaded, on a worker thread say, and this has not. */
void dio_resources_merge(DioResources *self, DioResources *other);
/* The sum of the revisions of the scenes that were forgotten, so that totals only ever grow. */
guint64 dio_resources_get_retired_revision(const DioResources *self);
/* The scenes loaded so far, borrowed. */
const GPtrArray *dio_resources_list_scenes(const DioResources *self);

/* Drops what is known of @path, so that the next request reads it again. */
void dio_resources_forget(DioResources *self, const char *path);
/* The same for a model, but its embedded pictures stay decoded, for a copy of it. */
void dio_resources_forget_scene(DioResources *self, const char *path);

/* The field of @object whose bytes, if it has any, go before the file that @field names; or NULL.
 */
const DioField *dio_object_find_embedding(gconstpointer object, const DioField *field);

/* @path with its symbolic links resolved, where it exists. The caller frees it. */
char *dio_real_path(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioResources, dio_resources_unref)
