/* The pictures, models and sounds that a scene and its proxies use, as handles in one cache.
 *
 * Nothing here reads a file but dio_resource_request() and dio_resources_wait(). A cache and its
 * handles belong to one thread at a time; only the reading goes to the pool. Objects get their
 * handles through scene/needs.h. */
#pragma once

#include <gio/gio.h>

typedef struct DioResources DioResources;
typedef struct DioResource DioResource;

typedef struct DioResourceKind {
    void (*free)(gpointer item);
    /* About how many bytes it takes. It runs on the thread that read it. */
    gsize (*measure)(gconstpointer item);
    /* Whether all the paths that lead to one file share an item. */
    gboolean follows_links;
    /* Optional: hears that @item now belongs to the cache @to. */
    void (*move)(gpointer item, DioResources *to);
    /* Optional: about how many more bytes it takes once it is drawn in full. */
    gsize (*measure_drawn)(gconstpointer item);
    /* Optional: starts in the background what drawing it at once would wait for, and never waits.
     * TRUE when that is done. */
    gboolean (*warm)(gpointer item, double priority);
} DioResourceKind;

/* What is to be loaded. Equal needs share a handle. */
typedef struct {
    const DioResourceKind *kind;
    const char *path;
    GBytes *data; /* the bytes of such a file, which go before `path` unless they are empty */
    const char *variant; /* for the loader, such as the clip that a model plays; may be NULL */
    const char *part;    /* of the file, as in DioSource; may be NULL */
} DioNeed;

/* How a kind is read; the formats layer supplies these. */
typedef struct {
    const DioResourceKind *kind;
    /* Returns the item. @need has either a path or data. It runs on several threads at once. */
    gpointer (*read)(const DioNeed *need, GCancellable *cancellable, GError **error);
} DioLoader;

typedef enum {
    DIO_RESOURCE_UNLOADED,
    DIO_RESOURCE_LOADING,
    DIO_RESOURCE_READY,
    DIO_RESOURCE_FAILED,
} DioResourceState;

/* Returns one reference. @loaders is static, and ends with {0}. */
DioResources *dio_resources_new(const DioLoader *loaders);
/* Returns one reference to an empty cache with the loaders and budget of @other. Any thread may
 * call it. */
DioResources *dio_resources_new_like(const DioResources *other);
/* Reads what @need names on this thread, whichever it is, and keeps nothing. The caller frees the
 * item as its kind says. */
gpointer dio_resources_read(const DioResources *self, const DioNeed *need,
                            GCancellable *cancellable, GError **error);
/* Any thread may call these two. Every handle must be released before the last reference is. */
DioResources *dio_resources_ref(DioResources *self);
void dio_resources_unref(DioResources *self);

/* The handle for @need, which lasts until it is released, and is not evicted meanwhile. NULL if
 * @need names nothing. */
DioResource *dio_resources_hold(DioResources *self, const DioNeed *need);
/* Holds a handle of its own that has failed with @error, which it takes. */
DioResource *dio_resources_hold_failure(DioResources *self, GError *error);
/* Does nothing for NULL. The item stays until dio_resources_collect() evicts it. */
void dio_resource_release(DioResource *self);

/* Only the calls here change it, never a load that ends behind their back. */
DioResourceState dio_resource_get_state(const DioResource *self);
/* Borrowed; the path is as it was first asked for. */
const DioNeed *dio_resource_get_need(const DioResource *self);
/* The item, borrowed, if it is ready. @error is set only if it has failed. */
gpointer dio_resource_peek(const DioResource *self, GError **error);
/* What its kind measured; 0 unless it is ready. */
gsize dio_resource_get_size(const DioResource *self);

/* Starts to load it in the background, the highest finite @priority first. Asking again changes
 * the priority. */
void dio_resource_request(DioResource *self, double priority);
/* Stops a load without waiting. It is unloaded at once if reading had not begun, or else when that
 * has ended. */
void dio_resource_cancel(DioResource *self);
/* Loads the @count @handles on every core, and returns when each is ready or has failed. FALSE if
 * @cancellable stopped that; the rest are then unloaded. */
gboolean dio_resources_wait(DioResource *const *handles, guint count, GCancellable *cancellable);

/* Takes in the loads that have ended. Then, of what nothing holds, it cancels what is loading,
 * drops what failed or was forgotten, and evicts what was released longest ago until the cache is
 * within its budget. */
void dio_resources_collect(DioResources *self);
/* In bytes; it starts at DIO_RESOURCE_BUDGET. What is held counts, and may exceed it. */
void dio_resources_set_budget(DioResources *self, gsize budget);
gsize dio_resources_get_budget(const DioResources *self);
gsize dio_resources_get_size(const DioResources *self);

/* Whoever asks for it next gets a new handle. Those who hold this one keep it. */
void dio_resource_forget(DioResource *self);
/* The handles for the file at @path, of any kind and variant, borrowed until the next collection,
 * in an array that the caller owns. */
GPtrArray *dio_resources_find(const DioResources *self, const char *path);
/* Moves in every handle of @other, which a worker has filled, say. Where both have one, this
 * cache's stays the one that is asked for if it is ready. */
void dio_resources_merge(DioResources *self, DioResources *other);

/* The models that have been opened for proxies; scene/models.h keeps it. */
typedef struct {
    GPtrArray *scenes; /* borrowed */
    /* The sum of the revisions of those that have gone, so that totals only ever grow. */
    guint64 retired_revision;
    guint64 paging_revision; /* see scene/paging/pager.h */
} DioOpenModels;

DioOpenModels *dio_resources_get_models(DioResources *self);

/* @path with its symbolic links resolved, where it exists. The caller frees it. */
char *dio_real_path(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioResources, dio_resources_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioResource, dio_resource_release)
