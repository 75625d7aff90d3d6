#include "render/queue.h"

#include "render/hash.h"

#include <stdatomic.h>
#include <stdlib.h>

/* So many states keep their own place in the order, as in OpenSceneGraph. Later ones join the
 * first that looks the same, where that cannot change the picture. */
#define DISTINCT_STATES 128

typedef struct {
    DioDrawKey key;
    DioInstance *instances;
    guint length, capacity;
} Batch;

/* One draw, or one batch, or one instance in a sorted bin, with its place in the order. */
typedef enum { ENTRY_DRAW, ENTRY_BATCH, ENTRY_LOOSE } EntryKind;
typedef struct {
    double order;
    int bin_number;
    guint8 bin, kind;
    guint sequence, index;
} Entry;

typedef struct {
    DioDrawKey key;
    DioInstance instance;
} Loose;

struct DioQueue {
    const DioView *view;
    DioVec3 eye;
    guint64 stamp;
    guint n_ranked, n_batches;
    GPtrArray *batches; /* those past n_batches wait to be used again */
    GHashTable *batch_table;
    GArray *entries, *given, *loose, *spaces;
    GArray *draws, *sorted_instances, *palettes;
    GLuint buffer;
};

guint64 dio_queue_new_stamp(void)
{
    static atomic_uint_fast64_t last;
    return ++last;
}

static guint hash_key(gconstpointer data)
{
    const DioDrawKey *key = data;
    return (guint) dio_hash_mix(dio_hash_pointers(key->mesh, key->state),
                                (guintptr) key->scope ^ (guintptr) key->deformation);
}

static inline gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    const DioDrawKey *x = a, *y = b;
    return x->mesh == y->mesh && x->state == y->state && x->scope == y->scope &&
           x->tint == y->tint && x->deformation == y->deformation && x->mirrored == y->mirrored;
}

static void batch_free(gpointer data)
{
    g_free(((Batch *) data)->instances);
    g_free(data);
}

DioQueue *dio_queue_new(void)
{
    DioQueue *self = g_new0(DioQueue, 1);

    self->batches = g_ptr_array_new_with_free_func(batch_free);
    self->batch_table = g_hash_table_new(hash_key, keys_equal);
    self->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    self->given = g_array_new(FALSE, FALSE, sizeof(DioDraw));
    self->loose = g_array_new(FALSE, FALSE, sizeof(Loose));
    self->spaces = g_array_new(FALSE, FALSE, sizeof(DioSpace));
    self->draws = g_array_new(FALSE, FALSE, sizeof(DioDraw));
    self->sorted_instances = g_array_new(FALSE, FALSE, sizeof(DioInstance));
    self->palettes = g_array_new(FALSE, FALSE, sizeof(DioPaletteEntry));
    glGenBuffers(1, &self->buffer);
    return self;
}

void dio_queue_free(DioQueue *self)
{
    glDeleteBuffers(1, &self->buffer);
    g_ptr_array_unref(self->batches);
    g_hash_table_unref(self->batch_table);
    g_array_unref(self->entries);
    g_array_unref(self->given);
    g_array_unref(self->loose);
    g_array_unref(self->spaces);
    g_array_unref(self->draws);
    g_array_unref(self->palettes);
    g_array_unref(self->sorted_instances);
    g_free(self);
}

void dio_queue_begin(DioQueue *self, const DioView *view)
{
    DioMat4 at_eye;

    self->view = view;
    self->eye = dio_view_get_eye(view);
    self->stamp = dio_queue_new_stamp();
    g_ptr_array_set_size(self->batches, (int) self->n_batches);
    self->n_ranked = self->n_batches = 0;
    g_hash_table_remove_all(self->batch_table);
    g_array_set_size(self->entries, 0);
    g_array_set_size(self->given, 0);
    g_array_set_size(self->loose, 0);
    g_array_set_size(self->spaces, 0);

    /* Space 0, for the instances gathered here: floats are precise enough only near the eye. */
    dio_mat4_from_translation(self->eye, &at_eye);
    dio_queue_add_space(self, &at_eye);
}

void dio_mat4_get_normal_axes(const DioMat4 *self, DioVec3 out[3])
{
    const double determinant = dio_mat4_determinant(self);

    for (guint i = 0; i < 3; i++)
        out[i] = dio_vec3_scale(
            dio_vec3_cross(dio_mat4_column(self, (i + 1) % 3), dio_mat4_column(self, (i + 2) % 3)),
            determinant != 0 ? 1 / determinant : 1);
}

guint dio_queue_add_space(DioQueue *self, const DioMat4 *world)
{
    DioMat4 model_view;
    DioVec3 axes[3];
    DioSpace space;

    dio_mat4_multiply(&self->view->world_to_eye, world, &model_view);
    dio_mat4_to_floats(&model_view, space.model_view);
    dio_mat4_get_normal_axes(&model_view, axes);
    for (gsize i = 0; i < 3; i++) {
        space.normal[i * 3] = (float) axes[i].x;
        space.normal[i * 3 + 1] = (float) axes[i].y;
        space.normal[i * 3 + 2] = (float) axes[i].z;
    }
    const DioVec3 shift =
        dio_vec3_scale(dio_mat4_column(&model_view, 3), dio_mat4_determinant(world) > 0 ? -1 : NAN);
    space.eye = dio_vec3(dio_vec3_dot(axes[0], shift), dio_vec3_dot(axes[1], shift),
                         dio_vec3_dot(axes[2], shift));
    g_array_append_val(self->spaces, space);
    return self->spaces->len - 1;
}

static void rank_state(DioQueue *self, DioStateNode *state)
{
    DioSharedLook *shared = state->shared;

    if (shared->queue_stamp != self->stamp) {
        shared->queue_stamp = self->stamp;
        shared->leader = state;
    }
    const gboolean joins = self->n_ranked >= DISTINCT_STATES &&
                           (shared->look.limits & (DIO_LOOK_ORDER_MATTERS | DIO_LOOK_SORTED)) !=
                               DIO_LOOK_ORDER_MATTERS;
    state->queue_stamp = self->stamp;
    state->leader = joins ? shared->leader : state;
    state->rank = self->n_ranked++;
    state->last_batch = NULL;
}

static inline DioStateNode *get_leader(DioQueue *self, DioStateNode *state)
{
    if (state->queue_stamp != self->stamp)
        rank_state(self, state);
    return state->leader;
}

static inline DioDrawKey lead(DioQueue *self, const DioDrawKey *key)
{
    return (DioDrawKey){key->mesh,        get_leader(self, key->state),
                        key->scope,       key->tint,
                        key->deformation, key->mirrored};
}

static void add_entry(DioQueue *self, const DioStateNode *state, EntryKind kind, guint index,
                      double order)
{
    const DioLook *look = dio_state_node_get_look(state);
    const Entry entry = {order, look->bin_number, look->bin, kind, self->entries->len, index};

    g_array_append_val(self->entries, entry);
}

void dio_queue_add_draw(DioQueue *self, const DioDraw *draw)
{
    const DioStateNode *leader = get_leader(self, draw->key.state);

    add_entry(self, leader, ENTRY_DRAW, self->given->len, leader->rank);
    g_array_append_vals(self->given, draw, 1);
}

static Batch *find_batch(DioQueue *self, const DioDrawKey *key)
{
    const gboolean in_order = dio_state_node_get_look(key->state)->limits & DIO_LOOK_ORDER_MATTERS;
    Batch *batch = in_order ? NULL : g_hash_table_lookup(self->batch_table, key);

    if (batch)
        return batch;
    if (self->n_batches == self->batches->len)
        g_ptr_array_add(self->batches, g_new0(Batch, 1));
    add_entry(self, key->state, ENTRY_BATCH, self->n_batches, key->state->rank);
    batch = self->batches->pdata[self->n_batches++];
    batch->key = *key;
    batch->length = 0;
    if (!in_order)
        g_hash_table_add(self->batch_table, batch);
    return batch;
}

static void add_loose(DioQueue *self, const DioDrawKey *key, const DioMat4 *world)
{
    Loose loose = {.key = *key};
    double order = 0;

    if (dio_state_node_get_look(key->state)->bin == DIO_BIN_DEPTH_SORTED) {
        const DioVec3 center = dio_mat4_transform_point(
            world, key->deformation ? key->deformation->center : key->mesh->center);
        order = dio_mat4_transform_point(&self->view->world_to_eye, center).z;
    }
    dio_instance_init(&loose.instance, world, self->eye);
    add_entry(self, key->state, ENTRY_LOOSE, self->loose->len, isnan(order) ? 0 : order);
    g_array_append_val(self->loose, loose);
}

/* Room for @count more instances of @key, whose state is a leader in a state-sorted bin. */
static inline DioInstance *extend_batch(DioQueue *self, const DioDrawKey *key, guint count)
{
    Batch *batch = key->state->last_batch;

    if (!batch || !keys_equal(&batch->key, key))
        batch = key->state->last_batch = find_batch(self, key);
    batch->length += count;
    if (batch->length > batch->capacity) {
        batch->capacity = MAX(batch->capacity * 2, batch->length);
        batch->instances = g_renew(DioInstance, batch->instances, batch->capacity);
    }
    return &batch->instances[batch->length - count];
}

void dio_queue_add_instance(DioQueue *self, const DioDrawKey *key, const DioMat4 *world)
{
    const DioDrawKey led = lead(self, key);

    if (dio_state_node_get_look(led.state)->limits & DIO_LOOK_SORTED)
        add_loose(self, &led, world);
    else
        dio_instance_init(extend_batch(self, &led, 1), world, self->eye);
}

void dio_queue_add_instances(DioQueue *self, const DioDrawKey *key, const DioMat4 *world,
                             const DioInstance *instances, guint count)
{
    const DioDrawKey led = lead(self, key);
    DioInstance outer;

    dio_instance_init(&outer, world, self->eye);
    DioInstance *placed = extend_batch(self, &led, count);
    for (guint i = 0; i < count; i++) {
        const DioInstance inner = instances[i];
        for (guint row = 0; row < 3; row++) {
            const float *by = outer.rows[row], shift[] = {0, 0, 0, by[3]};
            for (guint k = 0; k < 4; k++)
                placed[i].rows[row][k] = by[0] * inner.rows[0][k] + by[1] * inner.rows[1][k] +
                                         by[2] * inner.rows[2][k] + shift[k];
        }
    }
}

static int compare_entries(gconstpointer a, gconstpointer b)
{
    const Entry *x = a, *y = b;

    if (x->bin_number != y->bin_number)
        return x->bin_number < y->bin_number ? -1 : 1;
    if (x->bin != y->bin)
        return x->bin - y->bin;
    if (x->order != y->order)
        return x->order < y->order ? -1 : 1;
    return x->sequence < y->sequence ? -1 : 1;
}

/* Neighbours in a sorted bin can still be one draw, since instances are drawn in order. */
static void emit_loose(DioQueue *self, const Loose *loose, gboolean follows_loose)
{
    DioDraw *last =
        follows_loose ? &g_array_index(self->draws, DioDraw, self->draws->len - 1) : NULL;

    if (last && keys_equal(&last->key, &loose->key)) {
        last->n_instances++;
    } else {
        const DioDraw draw = {loose->key, .buffer = self->buffer,
                              .first_instance = self->sorted_instances->len, .n_instances = 1};
        g_array_append_val(self->draws, draw);
    }
    g_array_append_val(self->sorted_instances, loose->instance);
}

static void upload(guint first, gconstpointer instances, guint length)
{
    if (length)
        glBufferSubData(GL_ARRAY_BUFFER, first * sizeof(DioInstance), length * sizeof(DioInstance),
                        instances);
}

DioDrawList dio_queue_finish(DioQueue *self)
{
    const Entry *entries = (const Entry *) self->entries->data;
    guint next = self->loose->len, total = next;

    for (guint i = 0; i < self->n_batches; i++)
        total += ((const Batch *) self->batches->pdata[i])->length;
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    if (total)
        glBufferData(GL_ARRAY_BUFFER, total * sizeof(DioInstance), NULL, GL_STREAM_DRAW);

    g_array_set_size(self->draws, 0);
    g_array_set_size(self->sorted_instances, 0);
    g_array_sort(self->entries, compare_entries);
    for (guint i = 0; i < self->entries->len; i++) {
        const guint index = entries[i].index;
        if (entries[i].kind == ENTRY_DRAW) {
            g_array_append_val(self->draws, g_array_index(self->given, DioDraw, index));
        } else if (entries[i].kind == ENTRY_LOOSE) {
            emit_loose(self, &g_array_index(self->loose, Loose, index),
                       i > 0 && entries[i - 1].kind == ENTRY_LOOSE);
        } else {
            const Batch *batch = self->batches->pdata[index];
            const DioDraw draw = {batch->key, .buffer = self->buffer, .first_instance = next,
                                  .n_instances = batch->length, .instances = batch->instances};
            g_array_append_val(self->draws, draw);
            upload(next, batch->instances, batch->length);
            next += batch->length;
        }
    }
    upload(0, self->sorted_instances->data, self->sorted_instances->len);
    dio_palette_join(self->draws, self->palettes);

    return (DioDrawList){(const DioDraw *) self->draws->data, self->draws->len,
                         (const DioSpace *) self->spaces->data,
                         (const DioPaletteEntry *) self->palettes->data};
}
