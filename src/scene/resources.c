#include "scene/resources.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/parallel.h"
#include "scene/nodes/proxy.h"
#include "scene/resource-clips.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

/* Between a real path and a clip, in a key. No real path has it. */
#define CLIP_MARK "//"

typedef enum { IMAGE, SOUND, SCENE, EMBEDDED_IMAGE, EMBEDDED_SOUND, N_KINDS } Kind;

/* Once it is read, it has an item or an error. */
typedef struct {
    Kind kind;
    gpointer source; /* owned: a path, or GBytes */
    char *clip;      /* of a scene; NULL for the file's own */
    gpointer item;
    GError *error;
    gboolean is_shown; /* a scene that has been checked, and is among `loaded` */
} Entry;

struct DioResources {
    const DioLoader *loader;
    DioClipChooser choose_clip;
    GCancellable *cancellable;
    /* Scenes are by real path and clip, and what is embedded by its GBytes, as a pointer. */
    GHashTable *entries[N_KINDS];
    GPtrArray *loaded;    /* the scenes that have been asked for */
    GPtrArray *including; /* the real paths of the files whose proxies are being loaded */
    guint64 retired_revision;
};

static gboolean is_embedded(Kind kind)
{
    return kind >= EMBEDDED_IMAGE;
}

static void entry_free(gpointer data)
{
    Entry *self = data;
    if (self->item && self->kind == SCENE) {
        /* Its pointer back is borrowed, and a proxy may keep the scene a while longer. */
        ((DioScene *) self->item)->resources = NULL;
        dio_object_unref(self->item);
    } else if (self->item && (self->kind == IMAGE || self->kind == EMBEDDED_IMAGE)) {
        dio_image_unref(self->item);
    } else if (self->item) {
        dio_samples_unref(self->item);
    }
    if (is_embedded(self->kind))
        g_bytes_unref(self->source);
    else
        g_free(self->source);
    g_free(self->clip);
    g_clear_error(&self->error);
    g_free(self);
}

DioResources *dio_resources_new(const DioLoader *loader)
{
    DioResources *self = g_atomic_rc_box_new0(DioResources);
    self->loader = loader;
    for (Kind kind = 0; kind < N_KINDS; kind++)
        self->entries[kind] =
            is_embedded(kind) ? g_hash_table_new_full(NULL, NULL, NULL, entry_free)
                              : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
    self->loaded = g_ptr_array_new();
    self->including = g_ptr_array_new_with_free_func(g_free);
    return self;
}

DioResources *dio_resources_ref(DioResources *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void clear(gpointer data)
{
    DioResources *self = data;
    for (Kind kind = 0; kind < N_KINDS; kind++)
        g_hash_table_unref(self->entries[kind]);
    g_ptr_array_unref(self->loaded);
    g_ptr_array_unref(self->including);
}

void dio_resources_unref(DioResources *self)
{
    g_atomic_rc_box_release_full(self, clear);
}

void dio_resources_set_cancellable(DioResources *self, GCancellable *cancellable)
{
    self->cancellable = cancellable;
}

GCancellable *dio_resources_get_cancellable(const DioResources *self)
{
    return self->cancellable;
}

void dio_resources_set_clip_chooser(DioResources *self, DioClipChooser choose_clip)
{
    self->choose_clip = choose_clip;
}

char *dio_real_path(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : g_strdup(path);
}

const DioField *dio_object_find_embedding(gconstpointer object, const DioField *field)
{
    g_autofree char *name = g_strconcat(field->name, "-data", NULL);
    return dio_object_find_field(object, g_str_equal(field->name, "file") ? "data" : name);
}

/* Makes one that is not yet read where there is none, and then adds it to @fresh, if given. */
static Entry *find_entry(DioResources *self, Kind kind, gconstpointer source, const char *clip,
                         GPtrArray *fresh)
{
    clip = clip && *clip && self->choose_clip ? clip : NULL;

    g_autofree char *real_path = kind == SCENE ? dio_real_path(source) : NULL;
    g_autofree char *scene_key = real_path ? g_strjoin(CLIP_MARK, real_path, clip, NULL) : NULL;
    gconstpointer key = scene_key ? scene_key : source;
    Entry *entry = g_hash_table_lookup(self->entries[kind], key);
    if (entry)
        return entry;

    entry = g_new0(Entry, 1);
    entry->kind = kind;
    entry->clip = g_strdup(clip);
    entry->source =
        is_embedded(kind) ? (gpointer) g_bytes_ref((GBytes *) source) : g_strdup(source);
    g_hash_table_insert(self->entries[kind], is_embedded(kind) ? entry->source : g_strdup(key),
                        entry);
    if (fresh)
        g_ptr_array_add(fresh, entry);
    return entry;
}

static DioScene *read_scene(DioResources *self, const char *path, const char *clip, GError **error)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    DioScene *scene = self->loader->load_scene(path, self, problems, error);
    if (scene && clip && !self->choose_clip(scene, clip, error))
        g_clear_pointer(&scene, dio_object_unref);
    if (scene) {
        /* The cache owns the scene, so the scene must not own the cache. */
        dio_resources_unref(self);
        scene->problems = g_steal_pointer(&problems);
    }
    return scene;
}

/* It changes nothing but @entry. */
static void read_entry(DioResources *self, Entry *entry)
{
    const DioLoader *loader = self->loader;
    if (self->cancellable && loader->is_cancelled(self->cancellable))
        dio_fail(&entry->error, DIO_ERROR_REFUSED, _("Cancelled"));
    else if (entry->kind == IMAGE)
        entry->item = loader->load_image(entry->source, &entry->error);
    else if (entry->kind == EMBEDDED_IMAGE)
        entry->item = loader->decode_image(entry->source, &entry->error);
    else if (entry->kind == SOUND)
        entry->item = loader->load_sound(entry->source, &entry->error);
    else if (entry->kind == EMBEDDED_SOUND)
        entry->item = loader->decode_sound(entry->source, &entry->error);
    else
        entry->item = read_scene(self, entry->source, entry->clip, &entry->error);
}

static gpointer get_entry_item(DioResources *self, Entry *entry, GError **error)
{
    if (!entry->item && !entry->error)
        read_entry(self, entry);
    if (entry->error && error)
        g_propagate_error(error, g_error_copy(entry->error));
    if (entry->item && entry->kind == SCENE && !entry->is_shown) {
        DioScene *scene = entry->item;
        entry->is_shown = TRUE;
        dio_resources_preload_for(self, scene);
        dio_scene_check(scene, scene->problems);
        g_ptr_array_add(self->loaded, scene);
    }
    return entry->item;
}

static gpointer get_item(DioResources *self, Kind kind, gconstpointer source, GError **error)
{
    return get_entry_item(self, find_entry(self, kind, source, NULL, NULL), error);
}

DioImage *dio_resources_get_image(DioResources *self, const char *path, GError **error)
{
    return get_item(self, IMAGE, path, error);
}

DioImage *dio_resources_get_embedded_image(DioResources *self, GBytes *data, GError **error)
{
    return get_item(self, EMBEDDED_IMAGE, data, error);
}

DioSamples *dio_resources_get_sound(DioResources *self, const char *path, GError **error)
{
    return get_item(self, SOUND, path, error);
}

DioSamples *dio_resources_get_embedded_sound(DioResources *self, GBytes *data, GError **error)
{
    return get_item(self, EMBEDDED_SOUND, data, error);
}

DioScene *dio_resources_get_scene(DioResources *self, const char *path, const DioScene *user,
                                  GError **error)
{
    return dio_resources_get_scene_in_clip(self, path, NULL, user, error);
}

DioScene *dio_resources_get_scene_in_clip(DioResources *self, const char *path, const char *clip,
                                          const DioScene *user, GError **error)
{
    g_autofree char *key = dio_real_path(path);
    DioScene *scene = NULL;
    g_ptr_array_add(self->including, dio_real_path(user->file ? user->file : ""));
    if (g_ptr_array_find_with_equal_func(self->including, key, g_str_equal, NULL))
        dio_fail(error, DIO_ERROR_CYCLE, _("%s would include itself"), path);
    else if (self->including->len > DIO_MAX_PROXY_DEPTH)
        dio_fail(error, DIO_ERROR_LIMIT, _("%s: proxies are nested more than %d deep"), path,
                 DIO_MAX_PROXY_DEPTH);
    else
        scene = get_entry_item(self, find_entry(self, SCENE, path, clip, NULL), error);
    g_ptr_array_set_size(self->including, (int) self->including->len - 1);
    return scene;
}

static void want_file(DioResources *self, Kind kind, const char *path, GHashTable *seen,
                      GPtrArray *fresh)
{
    if (path && *path && g_hash_table_add(seen, (gpointer) path))
        find_entry(self, kind, path, NULL, fresh);
}

static void want_for_scene(DioResources *self, const DioScene *scene, GPtrArray *fresh)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter iter;
    DioObject *object;
    g_hash_table_iter_init(&iter, dio_scene_get_graph(scene)->filed);
    while (g_hash_table_iter_next(&iter, (gpointer *) &object, NULL)) {
        const DioTexture *texture =
            object->type == &dio_texture_type ? (DioTexture *) object : NULL;
        const DioProxy *proxy = object->type == &dio_proxy_type ? (DioProxy *) object : NULL;
        if (proxy && proxy->clip && proxy->file && *proxy->file)
            find_entry(self, SCENE, proxy->file, proxy->clip, fresh);
        else if (proxy)
            want_file(self, SCENE, proxy->file, seen, fresh);
        else if (texture && texture->data && g_bytes_get_size(texture->data) > 0)
            find_entry(self, EMBEDDED_IMAGE, texture->data, NULL, fresh);
        else if (texture)
            want_file(self, IMAGE, texture->file, seen, fresh);
    }
}

typedef struct {
    DioResources *resources;
    gpointer *entries;
} Batch;

static void read_of_batch(guint index, gpointer data)
{
    const Batch *batch = data;
    read_entry(batch->resources, batch->entries[index]);
}

/* Each round reads what the scenes of the round before refer to. */
static void read_fresh(DioResources *self, GPtrArray *fresh)
{
    for (guint round = 0, done = 0; round < DIO_MAX_PROXY_DEPTH && done < fresh->len; round++) {
        const guint end = fresh->len;
        dio_parallel_for(end - done, read_of_batch, &(Batch){self, fresh->pdata + done});
        for (; done < end; done++) {
            const Entry *entry = fresh->pdata[done];
            if (entry->kind == SCENE && entry->item)
                want_for_scene(self, entry->item, fresh);
        }
    }
}

void dio_resources_preload_for(DioResources *self, const DioScene *scene)
{
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    want_for_scene(self, scene, fresh);
    read_fresh(self, fresh);
}

void dio_resources_preload(DioResources *self, const char *const *paths, guint count,
                           gboolean are_models)
{
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        find_entry(self, are_models ? SCENE : IMAGE, paths[i], NULL, fresh);
    read_fresh(self, fresh);
}

static void adopt(DioResources *self, gpointer key, Entry *entry)
{
    g_hash_table_replace(self->entries[entry->kind], key, entry);
    if (entry->kind == SCENE && entry->item)
        ((DioScene *) entry->item)->resources = self;
    if (entry->is_shown)
        g_ptr_array_add(self->loaded, entry->item);
}

void dio_resources_merge(DioResources *self, DioResources *other)
{
    GHashTableIter iter;
    gpointer key;
    Entry *entry;
    for (Kind kind = 0; kind < N_KINDS; kind++) {
        g_hash_table_iter_init(&iter, other->entries[kind]);
        while (g_hash_table_iter_next(&iter, &key, (gpointer *) &entry)) {
            const Entry *known = g_hash_table_lookup(self->entries[kind], key);
            if (!known || !known->item) {
                g_hash_table_iter_steal(&iter);
                adopt(self, key, entry);
            } else if (entry->is_shown && DIO_OBJECT(entry->item)->refs > 1) {
                /* What both had is still shown by the proxies of what moved, and needs its
                 * textures. */
                g_hash_table_iter_steal(&iter);
                adopt(self, g_strdup_printf("%p", (void *) entry), entry);
                g_free(key);
            }
        }
    }
    g_hash_table_remove_all(other->entries[SCENE]);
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

static void forget_pictures_in(DioResources *self, const DioScene *scene)
{
    g_autoptr(GPtrArray) textures = dio_graph_list(dio_scene_get_graph(scene), &dio_texture_type);
    for (guint i = 0; i < textures->len; i++)
        g_hash_table_remove(self->entries[EMBEDDED_IMAGE],
                            ((DioTexture *) textures->pdata[i])->data);

    g_autoptr(GPtrArray) cubes = dio_graph_list(dio_scene_get_graph(scene), &dio_cube_map_type);
    for (guint i = 0; i < cubes->len * DIO_N_FACES; i++)
        g_hash_table_remove(self->entries[EMBEDDED_IMAGE],
                            ((DioCubeMap *) cubes->pdata[i / DIO_N_FACES])->data[i % DIO_N_FACES]);
}

/* In every clip. */
static void forget_scenes(DioResources *self, const char *path, gboolean with_pictures)
{
    g_autofree char *real_path = dio_real_path(path);
    g_autofree char *prefix = g_strconcat(real_path, CLIP_MARK, NULL);
    GHashTableIter iter;
    const char *key;
    const Entry *entry;

    g_hash_table_iter_init(&iter, self->entries[SCENE]);
    while (g_hash_table_iter_next(&iter, (gpointer *) &key, (gpointer *) &entry)) {
        if (entry->clip ? !g_str_has_prefix(key, prefix) : strcmp(key, real_path) != 0)
            continue;
        if (entry->item && with_pictures)
            forget_pictures_in(self, entry->item);
        if (entry->is_shown) {
            self->retired_revision += dio_scene_get_graph(entry->item)->revision;
            g_ptr_array_remove(self->loaded, entry->item);
        }
        g_hash_table_iter_remove(&iter);
    }
    self->retired_revision++;
}

void dio_resources_forget_scene(DioResources *self, const char *path)
{
    forget_scenes(self, path, FALSE);
}

void dio_resources_forget(DioResources *self, const char *path)
{
    forget_scenes(self, path, TRUE);
    g_hash_table_remove(self->entries[IMAGE], path);
    g_hash_table_remove(self->entries[SOUND], path);
}
