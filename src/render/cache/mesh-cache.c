#include "render/cache/mesh-cache.h"

#include "render/cache/patches.h"
#include "render/hash.h"

#define MEMO_SIZE 256
#define SWEEP_FRAMES 256
#define KEPT_FRAMES 4096

typedef struct {
    DioObject *object; /* owned */
    DioDrawMesh *mesh; /* owned; may be NULL */
    guint32 revision, used;
} Entry;

struct DioMeshCache {
    GHashTable *entries, *shelf;
    GPtrArray *fleeting; /* the meshes that serve this frame alone */
    GArray *residents;   /* of those of the frame before, last first, for these to take over */
    Entry *memo[MEMO_SIZE];
    guint32 frame;
    gboolean has_clouds; /* or has had */
};

static void entry_free(gpointer data)
{
    Entry *entry = data;

    g_clear_pointer(&entry->mesh, dio_draw_mesh_unref);
    dio_object_unref(entry->object);
    g_free(entry);
}

DioMeshCache *dio_mesh_cache_new(void)
{
    DioMeshCache *self = g_new0(DioMeshCache, 1);

    self->entries = g_hash_table_new_full(NULL, NULL, NULL, entry_free);
    self->fleeting = g_ptr_array_new_with_free_func((GDestroyNotify) dio_draw_mesh_unref);
    self->residents = g_array_new(FALSE, FALSE, sizeof(DioResident));
    g_array_set_clear_func(self->residents, (GDestroyNotify) dio_resident_clear);
    self->shelf = dio_draw_mesh_shelf_new();
    return self;
}

void dio_mesh_cache_free(DioMeshCache *self)
{
    g_ptr_array_unref(self->fleeting);
    g_array_unref(self->residents);
    g_hash_table_unref(self->entries);
    g_hash_table_unref(self->shelf);
    g_free(self);
}

static gboolean is_forgotten(gpointer key, gpointer value, gpointer data)
{
    const DioMeshCache *self = data;
    const Entry *entry = value;
    const guint32 idle = self->frame - entry->used;

    return idle > KEPT_FRAMES || (idle > SWEEP_FRAMES && entry->object->n_users == 0);
}

static gboolean is_outside(gpointer key, gpointer value, gpointer data)
{
    return !((const DioObject *) key)->graph;
}

void dio_mesh_cache_sweep(DioMeshCache *self)
{
    memset(self->memo, 0, sizeof self->memo);
    g_hash_table_foreach_remove(self->entries, is_outside, NULL);
}

static void shed_patches(gpointer mesh, gpointer value, gpointer self)
{
    dio_draw_mesh_shed_patches(mesh, ((const DioMeshCache *) self)->frame);
}

void dio_mesh_cache_advance(DioMeshCache *self)
{
    g_array_set_size(self->residents, 0);
    for (guint i = self->fleeting->len; i-- > 0;) {
        DioDrawMesh *mesh = self->fleeting->pdata[i];

        g_array_append_val(self->residents, mesh->resident);
        mesh->resident.data = NULL;
    }
    g_ptr_array_set_size(self->fleeting, 0);
    if (self->has_clouds && self->frame % DIO_PATCHES_KEPT_FRAMES == 0)
        g_hash_table_foreach(self->shelf, shed_patches, self);
    if (++self->frame % SWEEP_FRAMES)
        return;
    memset(self->memo, 0, sizeof self->memo);
    g_hash_table_foreach_remove(self->entries, is_forgotten, self);
}

guint32 dio_mesh_cache_get_frame(const DioMeshCache *self)
{
    return self->frame;
}

static void refresh(DioMeshCache *self, Entry *entry, const DioSurface *surface)
{
    DioDrawMesh *before = entry->mesh;

    /* Before the old one goes, since it may be the same. */
    entry->mesh = dio_aabb_is_empty(&surface->box) ? NULL : dio_draw_mesh_new(surface, self->shelf);
    entry->revision = entry->object->revision;
    self->has_clouds |= surface->cloud != NULL;
    if (before)
        dio_draw_mesh_unref(before);
}

static DioDrawMesh *get_fleeting(DioMeshCache *self, const DioSurface *surface)
{
    if (dio_aabb_is_empty(&surface->box))
        return NULL;

    DioDrawMesh *mesh = dio_draw_mesh_new(surface, NULL);
    mesh->is_fleeting = TRUE;
    if (self->residents->len > 0) {
        DioResident *spare = &g_array_index(self->residents, DioResident, self->residents->len - 1);

        mesh->resident = (DioResident){g_steal_pointer(&spare->data), spare->free};
        g_array_set_size(self->residents, self->residents->len - 1);
    }
    g_ptr_array_add(self->fleeting, mesh);
    return mesh;
}

DioDrawMesh *dio_mesh_cache_get(DioMeshCache *self, const DioPart *part)
{
    if (G_UNLIKELY(part->is_fleeting))
        return get_fleeting(self, part->surface);

    DioObject *object = part->source;
    Entry **memo = &self->memo[dio_hash_mix(0, (guintptr) object) % MEMO_SIZE];
    Entry *entry = *memo;

    if (!entry || entry->object != object)
        entry = g_hash_table_lookup(self->entries, object);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->object = dio_object_ref(object);
        g_hash_table_insert(self->entries, object, entry);
        refresh(self, entry, part->surface);
    } else if (entry->revision != entry->object->revision) {
        refresh(self, entry, part->surface);
    }
    entry->used = self->frame;
    *memo = entry;
    return entry->mesh;
}
