#include "render/cache/chunk.h"

#include "render/cache/merge.h"
#include "render/hash.h"

#include <float.h>

/* Unseen triangles between two seen shapes are drawn too, unless there are more than this. */
#define BRIDGED_TRIANGLES 512
/* Floats place a shape to a tenth of a pixel from this share of the chunk's radius away. */
#define PRECISE_DISTANCE 1e-3
/* Fewer meshes than this with one look are better instanced than merged. */
#define MIN_MERGED_MESHES 3
/* Fewer instances than this are copied into the frame's own draws, which costs less than a call. */
#define MIN_OWN_INSTANCES 64

typedef struct {
    DioStateNode *state;
    DioDrawMesh *mesh; /* NULL in a key for merging */
    guint layout;
    gboolean mirrored;
} BatchKey;

typedef struct {
    BatchKey key;
    DioDrawMesh *mesh; /* owned */
    gboolean merged;
    guint n_meshes, first_shape, n_shapes, first_instance;
    DioInstance *few; /* owned; in place of a part of the chunk's store */
} Batch;

typedef struct {
    float center[3], radius;
    guint32 first_triangle; /* among those of its batch */
} Shape;

/* What baking has found of one mesh. */
typedef struct {
    const DioDrawMesh *mesh;
    const Batch *batch; /* that it was last put in */
    guint uses;
} Tally;

/* What the grouping assumed of a state. */
typedef struct {
    const DioStateNode *state, *leader;
    DioLookLimits limits;
} Assumption;

struct DioChunk {
    DioBound bound; /* its centre is the origin of the shapes and instances */
    GPtrArray *batches;
    GArray *assumptions;
    Shape *shapes;
    guint n_shapes;
    GArray *instances; /* what the store holds */
    DioInstanceStore store;
};

/* One use of a chunk in a frame. */
typedef struct {
    DioChunk *chunk;
    DioQueue *queue;
    DioMat4 space;
    DioDraw draw; /* what its draws have in common */
} Showing;

static guint hash_key(gconstpointer data)
{
    const BatchKey *key = data;
    return (guint) dio_hash_pointers(key->state, key->mesh) + key->layout;
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    const BatchKey *x = a, *y = b;
    return x->state == y->state && x->mesh == y->mesh && x->layout == y->layout &&
           x->mirrored == y->mirrored;
}

static void batch_free(gpointer data)
{
    Batch *batch = data;

    g_clear_pointer(&batch->mesh, dio_draw_mesh_unref);
    g_free(batch->few);
    g_free(batch);
}

/* The state whose batches draw the shapes of @state. */
static DioStateNode *find_leader(DioChunk *self, GHashTable *leaders, DioStateNode *state)
{
    DioStateNode *leader = g_hash_table_lookup(leaders, state);
    const DioLookLimits limits = dio_state_node_get_pipeline(state)->limits;

    if (leader)
        return leader;
    if (!(limits & DIO_LOOK_ORDER_MATTERS))
        leader = g_hash_table_lookup(leaders, state->shared);
    if (!leader) {
        leader = state;
        g_hash_table_insert(leaders, state->shared, leader);
    }
    g_hash_table_insert(leaders, state, leader);
    g_array_append_vals(self->assumptions, &(Assumption){state, leader, limits}, 1);
    return leader;
}

static guint choose_layout(const DioChunkItem *item, guint uses)
{
    const DioLookLimits limits = dio_state_node_get_pipeline(item->state)->limits;
    const DioSurface *surface = &item->mesh->surface;

    if ((gsize) uses * surface->n_vertices > DIO_MERGE_MAX_VERTICES || surface->n_repeats > 0 ||
        surface->reach > 0 || limits & DIO_LOOK_OBJECT_SPACE ||
        (limits & DIO_LOOK_NEEDS_NORMALS && !surface->normals))
        return 0;
    return dio_merge_get_layout(item->mesh);
}

/* Points each item's place in @out at its mesh's tally in @room, an open hash table. */
static void count_uses(const DioChunkItem *items, guint n_items, Tally *room, gsize mask,
                       Tally **out)
{
    for (guint i = 0; i < n_items; i++) {
        gsize at = dio_hash_mix(0, (guintptr) items[i].mesh) & mask;

        while (room[at].mesh && room[at].mesh != items[i].mesh)
            at = (at + 1) & mask;
        room[at].mesh = items[i].mesh;
        room[at].uses++;
        out[i] = &room[at];
    }
}

static Batch *ensure_batch(GHashTable *table, const BatchKey *key)
{
    Batch *batch = g_hash_table_lookup(table, key);

    if (!batch) {
        batch = g_new0(Batch, 1);
        batch->key = *key;
        g_hash_table_add(table, batch);
    }
    return batch;
}

/* Makes the batches, in the order of their first items, and sets each item's in @homes. */
static void assign(DioChunk *self, const DioChunkItem *items, guint n_items, Batch **homes)
{
    g_autoptr(GHashTable) leaders = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) table = g_hash_table_new_full(hash_key, keys_equal, batch_free, NULL);
    const gsize mask = ((gsize) 1 << g_bit_storage(n_items + n_items / 2)) - 1;
    g_autofree Tally *room = g_new0(Tally, mask + 1);
    g_autofree Tally **tallies = g_new(Tally *, n_items);

    count_uses(items, n_items, room, mask, tallies);
    for (guint i = 0; i < n_items; i++) {
        DioDrawMesh *mesh = items[i].mesh;
        const guint layout = choose_layout(&items[i], tallies[i]->uses);
        const BatchKey key = {find_leader(self, leaders, items[i].state), layout ? NULL : mesh,
                              layout,
                              dio_pipeline_is_mirrored(dio_state_node_get_pipeline(items[i].state),
                                                       &items[i].matrix)};
        homes[i] = ensure_batch(table, &key);
        homes[i]->n_meshes += tallies[i]->batch != homes[i];
        tallies[i]->batch = homes[i];
    }
    for (guint i = 0; i < n_items; i++) {
        const BatchKey *key = &homes[i]->key;
        if (!key->mesh && homes[i]->n_meshes < MIN_MERGED_MESHES)
            homes[i] =
                ensure_batch(table, &(BatchKey){key->state, items[i].mesh, 0, key->mirrored});
        if (homes[i]->n_shapes++ == 0)
            g_ptr_array_add(self->batches, homes[i]);
    }
    for (guint i = 0; i < self->batches->len; i++)
        g_hash_table_steal(table, self->batches->pdata[i]);
}

/* Returns the items batch by batch. The caller frees the array. */
static DioMergePart *group(DioChunk *self, const DioChunkItem *items, guint n_items)
{
    g_autofree Batch **homes = g_new(Batch *, n_items);
    DioMergePart *parts = g_new(DioMergePart, n_items);
    guint first = 0;

    assign(self, items, n_items, homes);
    for (guint i = 0; i < self->batches->len; i++) {
        Batch *batch = self->batches->pdata[i];
        batch->first_shape = first;
        first += batch->n_shapes;
        batch->n_shapes = 0;
    }
    for (guint i = 0; i < n_items; i++)
        parts[homes[i]->first_shape + homes[i]->n_shapes++] =
            (DioMergePart){items[i].mesh, &items[i].matrix};
    return parts;
}

static void measure(DioChunk *self, const DioMergePart *parts)
{
    g_autofree DioBound *bounds = g_new(DioBound, self->n_shapes);
    DioAabb box = DIO_AABB_EMPTY;

    for (guint i = 0; i < self->n_shapes; i++) {
        bounds[i] =
            dio_bound_transform(dio_aabb_to_bound(&parts[i].mesh->surface.box), parts[i].matrix);
        dio_aabb_add_point(&box, bounds[i].center);
    }
    self->bound.center = dio_aabb_center(&box);
    for (guint i = 0; i < self->n_shapes; i++) {
        const DioVec3 center = dio_vec3_sub(bounds[i].center, self->bound.center);
        const double distance = dio_vec3_length(center);
        const double radius = bounds[i].radius + distance * FLT_EPSILON;
        self->shapes[i] =
            (Shape){{(float) center.x, (float) center.y, (float) center.z}, (float) radius, 0};
        self->bound.radius = MAX(self->bound.radius, distance + radius);
    }
}

static DioAabb find_merged_box(const DioMergePart *parts, guint count, DioVec3 origin)
{
    DioAabb all = DIO_AABB_EMPTY;

    for (guint i = 0; i < count; i++) {
        const DioAabb box = dio_aabb_transform(&parts[i].mesh->surface.box, parts[i].matrix);
        dio_aabb_add(&all, &box);
    }
    return (DioAabb){dio_vec3_sub(all.min, origin), dio_vec3_sub(all.max, origin)};
}

static void fill_batch(DioChunk *self, Batch *batch, const DioMergePart *parts, GArray *instances)
{
    guint32 triangles = 0;

    for (guint i = 0; i < batch->n_shapes; i++) {
        self->shapes[batch->first_shape + i].first_triangle = triangles;
        triangles += batch->key.mesh ? 0 : parts[i].mesh->n_triangles;
    }
    batch->merged = !batch->key.mesh;
    batch->first_instance = instances->len;
    if (!batch->merged && batch->n_shapes < MIN_OWN_INSTANCES)
        batch->few = g_new(DioInstance, batch->n_shapes);
    else
        g_array_set_size(instances, instances->len + (batch->merged ? 1 : batch->n_shapes));
    DioInstance *first =
        batch->few ? batch->few : &g_array_index(instances, DioInstance, batch->first_instance);

    if (batch->merged) {
        batch->mesh = dio_merge(parts, batch->n_shapes, self->bound.center);
        batch->mesh->surface.box = find_merged_box(parts, batch->n_shapes, self->bound.center);
        dio_instance_init(first, &dio_mat4_identity, dio_vec3(0, 0, 0));
        return;
    }
    batch->mesh = dio_draw_mesh_ref(batch->key.mesh);
    for (guint i = 0; i < batch->n_shapes; i++)
        dio_instance_init(&first[i], parts[i].matrix, self->bound.center);
}

DioChunk *dio_chunk_new(const DioChunkItem *items, guint n_items)
{
    DioChunk *self = g_new0(DioChunk, 1);

    self->batches = g_ptr_array_new_with_free_func(batch_free);
    self->assumptions = g_array_new(FALSE, FALSE, sizeof(Assumption));
    self->instances = g_array_new(FALSE, FALSE, sizeof(DioInstance));
    self->shapes = g_new(Shape, n_items);
    self->n_shapes = n_items;
    dio_instance_store_init(&self->store, FALSE);
    if (!n_items)
        return self;

    GArray *instances = self->instances;
    g_autofree DioMergePart *parts = group(self, items, n_items);
    measure(self, parts);
    for (guint i = 0; i < self->batches->len; i++) {
        Batch *batch = self->batches->pdata[i];
        fill_batch(self, batch, &parts[batch->first_shape], instances);
    }
    dio_instance_store_add(&self->store, (const DioInstance *) instances->data, instances->len);
    return self;
}

void dio_chunk_free(DioChunk *self)
{
    dio_instance_store_clear(&self->store);
    g_ptr_array_unref(self->batches);
    g_array_unref(self->assumptions);
    g_array_unref(self->instances);
    g_free(self->shapes);
    g_free(self);
}

gboolean dio_chunk_suits_looks(const DioChunk *self)
{
    for (guint i = 0; i < self->assumptions->len; i++) {
        const Assumption *assumed = &g_array_index(self->assumptions, Assumption, i);
        if (assumed->state->shared != assumed->leader->shared ||
            dio_state_node_get_pipeline(assumed->state)->limits != assumed->limits)
            return FALSE;
    }
    return TRUE;
}

/* Sets a flag for each shape in view, and notes their depths. FALSE where floats will not do. */
static gboolean find_seen(const DioChunk *self, DioFrustum *frustum, const DioMat4 *space,
                          guint8 *seen)
{
    const double scale = dio_mat4_max_scale(space);
    const double precise = self->bound.radius * scale * PRECISE_DISTANCE;
    DioFrustum local;

    dio_frustum_localize(frustum, space, &local);
    for (guint i = 0; i < self->n_shapes; i++) {
        const DioVec3 center = dio_vec3_from_floats(self->shapes[i].center);
        const double radius = self->shapes[i].radius * scale;
        guint side = 0;

        while (side < local.n_sides &&
               dio_half_space_distance(&local.sides[side], center) > -radius)
            side++;
        seen[i] = side == local.n_sides;
        if (!seen[i])
            continue;
        const double depth = dio_half_space_distance(&local.depth, center);
        const double span =
            local.orthographic ? local.sides[2].offset + local.sides[3].offset : depth;
        if (MAX(span, radius) < precise)
            return FALSE;
        if (depth - radius < frustum->nearest || depth + radius > frustum->farthest)
            dio_frustum_note_sphere(frustum, depth, radius);
    }
    return TRUE;
}

static guint32 get_first_triangle(const DioChunk *self, const Batch *batch, guint shape)
{
    if (!batch->merged)
        return shape * MIN(MAX(batch->mesh->n_triangles, 1), BRIDGED_TRIANGLES + 1);
    return shape < batch->n_shapes ? self->shapes[batch->first_shape + shape].first_triangle
                                   : batch->mesh->n_triangles;
}

static void queue_run(const Showing *showing, const Batch *batch, guint first, guint end)
{
    const DioChunk *self = showing->chunk;
    DioDraw draw = showing->draw;

    draw.key.mesh = batch->mesh;
    draw.key.state = batch->key.state;
    draw.key.mirrored = dio_state_node_get_pipeline(batch->key.state)->limits & DIO_LOOK_FLIPS &&
                        draw.key.mirrored != batch->key.mirrored;
    if (batch->few) {
        dio_queue_add_instances(showing->queue, &draw.key, &showing->space, &batch->few[first],
                                end - first);
        return;
    }
    draw.first_instance = batch->first_instance + (batch->merged ? 0 : first);
    draw.n_instances = batch->merged ? 1 : end - first;
    if (batch->merged) {
        draw.first_triangle = get_first_triangle(self, batch, first);
        draw.n_triangles = get_first_triangle(self, batch, end) - draw.first_triangle;
        draw.n_shapes = end - first;
    } else {
        draw.instances = &g_array_index(self->instances, DioInstance, draw.first_instance);
    }
    dio_queue_add_draw(showing->queue, &draw);
}

static void queue_seen(const Showing *showing, const Batch *batch, const guint8 *seen)
{
    const DioChunk *self = showing->chunk;
    guint first = 0, end = 0;

    for (guint i = 0; i < batch->n_shapes; i++) {
        if (!seen[i])
            continue;
        if (end == 0) {
            first = i;
        } else if (i > end &&
                   get_first_triangle(self, batch, i) - get_first_triangle(self, batch, end) >
                       BRIDGED_TRIANGLES) {
            queue_run(showing, batch, first, end);
            first = i;
        }
        end = i + 1;
    }
    if (end)
        queue_run(showing, batch, first, end);
}

gboolean dio_chunk_queue(DioChunk *self, DioQueue *queue, DioFrustum *frustum, const DioMat4 *world,
                         const DioDrawKey *base)
{
    g_autofree guint8 *seen = NULL;
    DioMat4 space;

    if (!self->n_shapes)
        return TRUE;
    const DioSight sight =
        frustum ? dio_frustum_classify(frustum, dio_bound_transform(self->bound, world))
                : DIO_SIGHT_SETTLED;
    if (sight == DIO_SIGHT_NONE)
        return TRUE;

    dio_mat4_from_translation(self->bound.center, &space);
    dio_mat4_multiply(world, &space, &space);
    if (sight == DIO_SIGHT_PART) {
        seen = g_malloc(self->n_shapes);
        if (!find_seen(self, frustum, &space, seen))
            return FALSE;
    }

    Showing showing = {
        self, queue, space, {*base, dio_queue_add_space(queue, &space), &self->store}};
    showing.draw.key.mirrored = dio_mat4_determinant(world) < 0;
    for (guint i = 0; i < self->batches->len; i++) {
        const Batch *batch = self->batches->pdata[i];
        if (seen)
            queue_seen(&showing, batch, &seen[batch->first_shape]);
        else
            queue_run(&showing, batch, 0, batch->n_shapes);
    }
    return TRUE;
}
