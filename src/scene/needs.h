/* The handles that a scene holds for its objects.
 *
 * A type describes what an object needs, and the scene holds a handle for each need for as long as
 * the object is in it. Getters only peek. Files are read by the calls below, which opening, edits,
 * dio_scene_update(), the checks and exports make. */
#pragma once

#include "core/object.h"
#include "scene/resources.h"

typedef struct DioScene DioScene;

/* A DioType's `needs`. */
typedef struct DioNeeds {
    guint count;
    /* It borrows from the fields, and may name nothing. */
    DioNeed (*describe)(const DioObject *object, guint index);
    /* Each but the first stands in for the one before, and is loaded only if that one fails. */
    gboolean are_alternatives;
    /* What getting another handle invalidates. */
    DioEffect effect;
    /* Optional: runs when its needs have been looked up, or let go because it has left the scene.
     */
    void (*settled)(DioObject *object);
    /* Optional: whether it needs nothing for now. It refiles the object when that ends. */
    gboolean (*defers)(const DioObject *object);
} DioNeeds;

/* The item for need @index of @object, as of when its files were last loaded; borrowed until they
 * next are. NULL if there is none, with @error set if it failed to load. */
gpointer dio_object_peek_need(gconstpointer object, guint index, GError **error);

/* Loads, on every core, what the new and changed objects of @self need, and what the models among
 * that do; and releases what is no longer needed. It fails only if it is cancelled, and the next
 * call goes on from there. */
gboolean dio_scene_load_files(DioScene *self, GCancellable *cancellable, GError **error);
/* The same for one object of any type. */
void dio_object_load_files(gpointer object);
/* Loads the @count @needs and all that they lead to, for objects that are about to have them.
 * Nothing holds them. FALSE if @cancellable stopped it. */
gboolean dio_resources_read_ahead(DioResources *self, const DioNeed *needs, guint count,
                                  GCancellable *cancellable);
/* Adds to @handles, which releases them, a hold on each thing that @model, just read, needs. */
void dio_resources_hold_needs(DioResources *self, const DioScene *model, GPtrArray *handles);
/* The model at @path as a proxy in @user would show it, borrowed until the next collection. */
DioScene *dio_resources_load_model(DioResources *self, const char *path, const DioScene *user,
                                   GCancellable *cancellable, GError **error);

/* Says that the file at @path would include itself, or else lie too deep. Returns FALSE. */
gboolean dio_refuse_nesting(const char *path, gboolean is_cycle, GError **error);

/* Forgets the handles of what is embedded in @self; see dio_resource_forget(). */
void dio_scene_forget_embedded(const DioScene *self);
/* Releases all its handles, before it is freed or leaves its cache. */
void dio_scene_release_files(DioScene *self);

/* The field of @object whose bytes, if it has any, go before the file that @field names; or NULL.
 */
const DioField *dio_object_find_embedding(gconstpointer object, const DioField *field);
