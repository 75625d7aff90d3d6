#include "render/cache/crowds.h"

#include "render/hash.h"

#define KEPT_FRAMES 1024

typedef struct {
    DioMat4 matrix;
    DioInstance *instances;
    DioInstanceStore store;
    guint32 used;
} Buffer;

typedef struct {
    DioCopies *copies;  /* owned */
    GHashTable *blocks; /* from a cluster's number to an array of Buffer */
    guint32 used;
} Crowd;

struct DioCrowds {
    GHashTable *table;
    guint32 frame;
};

static void buffer_free(gpointer data)
{
    Buffer *self = data;

    dio_instance_store_clear(&self->store);
    g_free(self->instances);
    g_free(self);
}

static void block_free(gpointer buffers)
{
    g_ptr_array_unref(buffers);
}

static void crowd_free(gpointer data)
{
    Crowd *self = data;

    g_hash_table_unref(self->blocks);
    dio_copies_unref(self->copies);
    g_free(self);
}

DioCrowds *dio_crowds_new(void)
{
    DioCrowds *self = g_new0(DioCrowds, 1);

    self->table = g_hash_table_new_full(NULL, NULL, NULL, crowd_free);
    return self;
}

void dio_crowds_free(DioCrowds *self)
{
    g_hash_table_unref(self->table);
    g_free(self);
}

static gboolean is_forgotten(gpointer key, gpointer value, gpointer data)
{
    const Crowd *crowd = value;

    return crowd->copies->is_retired ||
           ((const DioCrowds *) data)->frame - crowd->used > KEPT_FRAMES;
}

void dio_crowds_advance(DioCrowds *self)
{
    self->frame++;
    g_hash_table_foreach_remove(self->table, is_forgotten, self);
}

static GPtrArray *get_block(DioCrowds *self, const DioCopies *copies, guint cluster)
{
    Crowd *crowd = g_hash_table_lookup(self->table, copies);

    if (!crowd) {
        crowd = g_new(Crowd, 1);
        *crowd =
            (Crowd){dio_copies_ref(copies), g_hash_table_new_full(NULL, NULL, NULL, block_free)};
        g_hash_table_insert(self->table, crowd->copies, crowd);
    }
    crowd->used = self->frame;

    GPtrArray *block = g_hash_table_lookup(crowd->blocks, GUINT_TO_POINTER(cluster));
    if (!block) {
        block = g_ptr_array_new_with_free_func(buffer_free);
        g_hash_table_insert(crowd->blocks, GUINT_TO_POINTER(cluster), block);
    }
    return block;
}

static void fill(Buffer *self, const DioCopy *items, const DioCopyCluster *cluster)
{
    const DioVec3 origin = dio_aabb_center(&cluster->box);

    for (guint i = 0; i < cluster->count; i++) {
        DioMat4 matrix;

        dio_copy_get_matrix(&items[cluster->first + i], &matrix);
        dio_mat4_multiply(&matrix, &self->matrix, &matrix);
        dio_instance_init(&self->instances[i], &matrix, origin);
    }
    dio_instance_store_empty(&self->store);
    dio_instance_store_add(&self->store, self->instances, cluster->count);
}

DioInstanceStore *dio_crowds_get(DioCrowds *self, const DioCopies *copies, guint cluster,
                                 const DioMat4 *matrix)
{
    GPtrArray *block = get_block(self, copies, cluster);
    Buffer *spare = NULL;

    for (guint i = 0; i < block->len; i++) {
        Buffer *buffer = block->pdata[i];

        if (dio_same_bytes(&buffer->matrix, matrix, sizeof *matrix)) {
            buffer->used = self->frame;
            return &buffer->store;
        }
        /* A shape that moves takes turns in two buffers, and so never takes that of a still one. */
        if (self->frame - buffer->used > 1)
            spare = buffer;
    }
    if (!spare) {
        spare = g_new(Buffer, 1);
        spare->instances = g_new(DioInstance, copies->clusters[cluster].count);
        dio_instance_store_init(&spare->store, FALSE);
        g_ptr_array_add(block, spare);
    }
    spare->matrix = *matrix;
    spare->used = self->frame;
    fill(spare, copies->items, &copies->clusters[cluster]);
    return &spare->store;
}
