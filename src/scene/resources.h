/* The files that a scene and its proxies refer to, each loaded once. Failures are remembered too.
 */
#pragma once

#include "core/problems.h"
#include "scene/image.h"

typedef struct DioScene DioScene;
typedef struct DioResources DioResources;

/* How files are read; the formats layer supplies it. Each returns one reference. */
typedef struct {
    DioImage *(*load_image)(const char *path, GError **error);
    DioImage *(*decode_image)(GBytes *data, GError **error);
    DioScene *(*load_scene)(const char *path, DioResources *resources, DioProblems *problems,
                            GError **error);
} DioLoader;

/* @loader is static. */
DioResources *dio_resources_new(const DioLoader *loader);
DioResources *dio_resources_ref(DioResources *self);
void dio_resources_unref(DioResources *self);

/* The results are borrowed until the path is forgotten. */
DioImage *dio_resources_get_image(DioResources *self, const char *path, GError **error);
DioImage *dio_resources_get_embedded_image(DioResources *self, GBytes *data, GError **error);
/* The read-only scene in @path, for a proxy in @user. Refuses a file that would include itself. */
DioScene *dio_resources_get_scene(DioResources *self, const char *path, const DioScene *user,
                                  GError **error);
/* Moves in what @other has loaded, on a worker thread say, and this has not. */
void dio_resources_merge(DioResources *self, DioResources *other);
/* The sum of the revisions of the scenes that were forgotten, so that totals only ever grow. */
guint64 dio_resources_get_retired_revision(const DioResources *self);
/* The scenes loaded so far, borrowed. */
const GPtrArray *dio_resources_list_scenes(const DioResources *self);

/* Drops what is known of @path, so that the next request reads it again. */
void dio_resources_forget(DioResources *self, const char *path);

/* @path with its symbolic links resolved, where it exists. The caller frees it. */
char *dio_real_path(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioResources, dio_resources_unref)
