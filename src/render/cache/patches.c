#include "render/cache/patches.h"

#include <string.h>

/* The points of neighbouring cells may be further apart than a cell is wide. */
#define CELL_WIDTHS 1.5
/* Beyond what the last frame drew, so many times that is kept for a view that turns back. */
#define SPARE_SHARE 1
#define LOOKAHEAD 16

typedef struct {
    DioDrawMesh *mesh;
    guint32 used;
} Patch;

struct DioPatches {
    GHashTable *table; /* by the address of the node plus the level */
    guint32 frame;
    gsize n_kept, n_drawn; /* points */
};

G_STATIC_ASSERT(sizeof(DioCloudNode) > DIO_CLOUD_ALL);

static void patch_free(gpointer data)
{
    dio_draw_mesh_unref(((Patch *) data)->mesh);
    g_free(data);
}

void dio_patches_free(DioPatches *self)
{
    g_hash_table_unref(self->table);
    g_free(self);
}

void dio_draw_mesh_shed_patches(DioDrawMesh *whole, guint32 frame)
{
    if (whole->patches && frame - whole->patches->frame > DIO_PATCHES_KEPT_FRAMES)
        g_clear_pointer(&whole->patches, dio_patches_free);
}

static int compare_ages(gconstpointer a, gconstpointer b, gpointer data)
{
    const DioPatches *self = data;
    const Patch *x = g_hash_table_lookup(self->table, a), *y = g_hash_table_lookup(self->table, b);
    const guint32 first = self->frame - x->used, second = self->frame - y->used;

    return (first < second) - (first > second);
}

/* Lets the oldest go. Nothing of the new frame is queued yet. */
static void advance(DioPatches *self, guint32 frame)
{
    const gsize most = (1 + SPARE_SHARE) * self->n_drawn;

    if (self->n_kept > most) {
        g_autoptr(GList) keys =
            g_list_sort_with_data(g_hash_table_get_keys(self->table), compare_ages, self);

        for (const GList *key = keys; key && self->n_kept > most; key = key->next) {
            const Patch *patch = g_hash_table_lookup(self->table, key->data);

            self->n_kept -= patch->mesh->surface.n_vertices;
            g_hash_table_remove(self->table, key->data);
        }
    }
    self->frame = frame;
    self->n_drawn = 0;
}

static DioVertexArray gather(DioVertexArray array, const guint32 *vertices, gsize count)
{
    const gsize width = array.components;
    const float *from = g_bytes_get_data(array.bytes, NULL);
    float *to = g_new(float, count *width);

    for (gsize i = 0; i < count; i++) {
        __builtin_prefetch(from + width * vertices[MIN(i + LOOKAHEAD, count - 1)]);
        for (gsize k = 0; k < width; k++)
            to[width * i + k] = from[width * vertices[i] + k];
    }
    return (DioVertexArray){g_bytes_new_take(to, count * width * sizeof *to), array.components};
}

static DioDrawMesh *make_mesh(const DioSurface *whole, const DioCloudNode *node, guint level)
{
    const guint32 count = dio_cloud_count(whole->cloud, node, level);
    g_autofree guint32 *vertices = dio_cloud_list(whole->cloud, node, level);
    DioSurface surface = {count, .points = dio_indices_new_in_order(count), .origin = whole->origin,
                          .box = dio_cloud_node_get_box(node)};

    for (guint i = 0; i < DIO_N_ATTRIBUTES; i++) {
        const DioVertexArray array = dio_surface_get_array(whole, i);

        if (array.bytes)
            dio_surface_take_array(&surface, i, gather(array, vertices, count));
    }

    DioDrawMesh *mesh = dio_draw_mesh_new(&surface, NULL);
    mesh->thinned_width = (float) (CELL_WIDTHS * dio_cloud_get_cell(whole->cloud, level));
    mesh->cover = whole->closes_gaps ? (float) dio_cloud_get_cover(whole->cloud, node) : 0;
    dio_surface_release(&surface);
    return mesh;
}

DioDrawMesh *dio_draw_mesh_get_patch(DioDrawMesh *whole, const DioCloudNode *node, guint level,
                                     guint32 frame)
{
    gpointer key = (char *) node + level;

    if (!whole->patches) {
        whole->patches = g_new0(DioPatches, 1);
        whole->patches->table = g_hash_table_new_full(NULL, NULL, NULL, patch_free);
    }

    DioPatches *self = whole->patches;
    if (frame != self->frame)
        advance(self, frame);

    Patch *patch = g_hash_table_lookup(self->table, key);
    if (!patch) {
        patch = g_new(Patch, 1);
        *patch = (Patch){make_mesh(&whole->surface, node, level), frame - 1};
        self->n_kept += patch->mesh->surface.n_vertices;
        g_hash_table_insert(self->table, key, patch);
    }
    if (patch->used != frame)
        self->n_drawn += patch->mesh->surface.n_vertices;
    patch->used = frame;
    return patch->mesh;
}
