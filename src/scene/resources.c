#include "scene/resources.h"
#include "core/error.h"
#include "core/limits.h"
#include "scene/scene.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

/* One of the three is set. */
typedef struct {
    DioImage *image;
    DioScene *scene;
    GError *error;
} Entry;

struct DioResources {
    const DioLoader *loader;
    GHashTable *images;   /* by path */
    GHashTable *embedded; /* by GBytes, as a pointer */
    GHashTable *scenes;   /* by real path */
    GPtrArray *loaded;    /* the scenes among those */
    GPtrArray *including; /* the real paths of the files whose proxies are being loaded */
    guint64 retired_revision;
};

static void entry_free(gpointer data)
{
    Entry *self = data;
    g_clear_pointer(&self->image, dio_image_unref);
    g_clear_error(&self->error);
    if (self->scene) {
        /* Its pointer back is borrowed, and a proxy may keep the scene a while longer. */
        self->scene->resources = NULL;
        dio_object_unref(self->scene);
    }
    g_free(self);
}

DioResources *dio_resources_new(const DioLoader *loader)
{
    DioResources *self = g_rc_box_new0(DioResources);
    self->loader = loader;
    self->images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
    self->embedded = g_hash_table_new_full(NULL, NULL, (GDestroyNotify) g_bytes_unref, entry_free);
    self->scenes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
    self->loaded = g_ptr_array_new();
    self->including = g_ptr_array_new_with_free_func(g_free);
    return self;
}

DioResources *dio_resources_ref(DioResources *self)
{
    return g_rc_box_acquire(self);
}

static void clear(gpointer data)
{
    DioResources *self = data;
    g_hash_table_unref(self->images);
    g_hash_table_unref(self->embedded);
    g_hash_table_unref(self->scenes);
    g_ptr_array_unref(self->loaded);
    g_ptr_array_unref(self->including);
}

void dio_resources_unref(DioResources *self)
{
    g_rc_box_release_full(self, clear);
}

static const Entry *open_entry(const Entry *entry, GError **error)
{
    if (entry->error && error)
        g_propagate_error(error, g_error_copy(entry->error));
    return entry;
}

DioImage *dio_resources_get_image(DioResources *self, const char *path, GError **error)
{
    Entry *entry = g_hash_table_lookup(self->images, path);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->image = self->loader->load_image(path, &entry->error);
        g_hash_table_insert(self->images, g_strdup(path), entry);
    }
    return open_entry(entry, error)->image;
}

DioImage *dio_resources_get_embedded_image(DioResources *self, GBytes *data, GError **error)
{
    Entry *entry = g_hash_table_lookup(self->embedded, data);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->image = self->loader->decode_image(data, &entry->error);
        g_hash_table_insert(self->embedded, g_bytes_ref(data), entry);
    }
    return open_entry(entry, error)->image;
}

char *dio_real_path(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : g_strdup(path);
}

static Entry *load_scene(DioResources *self, const char *path)
{
    Entry *entry = g_new0(Entry, 1);
    g_autoptr(DioProblems) problems = dio_problems_new();
    entry->scene = self->loader->load_scene(path, self, problems, &entry->error);
    if (entry->scene) {
        /* The cache owns the scene, so the scene must not own the cache. */
        dio_resources_unref(self);
        entry->scene->problems = g_steal_pointer(&problems);
        g_ptr_array_add(self->loaded, entry->scene);
    }
    return entry;
}

DioScene *dio_resources_get_scene(DioResources *self, const char *path, const DioScene *user,
                                  GError **error)
{
    g_autofree char *key = dio_real_path(path);
    g_ptr_array_add(self->including, dio_real_path(user->file ? user->file : ""));
    Entry *entry = g_hash_table_lookup(self->scenes, key);
    DioScene *scene = NULL;
    if (g_ptr_array_find_with_equal_func(self->including, key, g_str_equal, NULL)) {
        dio_fail(error, DIO_ERROR_CYCLE, _("%s would include itself"), path);
    } else if (self->including->len > DIO_MAX_PROXY_DEPTH) {
        dio_fail(error, DIO_ERROR_LIMIT, _("%s: proxies are nested more than %d deep"), path,
                 DIO_MAX_PROXY_DEPTH);
    } else {
        if (!entry) {
            entry = load_scene(self, path);
            g_hash_table_insert(self->scenes, g_steal_pointer(&key), entry);
        }
        scene = open_entry(entry, error)->scene;
    }
    g_ptr_array_set_size(self->including, (int) self->including->len - 1);
    return scene;
}

static void move_entries(DioResources *self, GHashTable *to, GHashTable *from)
{
    GHashTableIter iter;
    gpointer key;
    Entry *entry;
    g_hash_table_iter_init(&iter, from);
    while (g_hash_table_iter_next(&iter, &key, (gpointer *) &entry)) {
        const Entry *known = g_hash_table_lookup(to, key);
        if (known && !known->error)
            continue;
        g_hash_table_iter_steal(&iter);
        g_hash_table_replace(to, key, entry);
        if (entry->scene) {
            entry->scene->resources = self;
            g_ptr_array_add(self->loaded, entry->scene);
        }
    }
}

void dio_resources_merge(DioResources *self, DioResources *other)
{
    move_entries(self, self->images, other->images);
    move_entries(self, self->embedded, other->embedded);
    move_entries(self, self->scenes, other->scenes);

    /* What both had is still shown by the proxies of what moved, and needs its textures. */
    GHashTableIter iter;
    char *key;
    Entry *entry;
    g_hash_table_iter_init(&iter, other->scenes);
    while (g_hash_table_iter_next(&iter, (gpointer *) &key, (gpointer *) &entry)) {
        if (!entry->scene || entry->scene->object.refs == 1)
            continue;
        g_hash_table_iter_steal(&iter);
        g_hash_table_insert(self->scenes, g_strdup_printf("%p", (void *) entry), entry);
        g_free(key);
        entry->scene->resources = self;
        g_ptr_array_add(self->loaded, entry->scene);
    }
    g_hash_table_remove_all(other->scenes);
    g_ptr_array_set_size(other->loaded, 0);
}

const GPtrArray *dio_resources_list_scenes(const DioResources *self)
{
    return self->loaded;
}

guint64 dio_resources_get_retired_revision(const DioResources *self)
{
    return self->retired_revision;
}

void dio_resources_forget(DioResources *self, const char *path)
{
    g_autofree char *key = dio_real_path(path);
    const Entry *entry = g_hash_table_lookup(self->scenes, key);
    if (entry && entry->scene) {
        self->retired_revision += dio_scene_get_graph(entry->scene)->revision;
        g_ptr_array_remove(self->loaded, entry->scene);
    }
    self->retired_revision++;
    g_hash_table_remove(self->scenes, key);
    g_hash_table_remove(self->images, path);
}
