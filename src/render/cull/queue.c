#include "render/cull/queue.h"

#include "render/hash.h"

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
    guint bin; /* among the queue's; once those are sorted, its place */
    EntryKind kind;
    guint sequence, index;
} Entry;

typedef struct {
    DioDrawKey key;
    DioInstance instance;
} Loose;

/* What this pass has noted of a state. Of a look, only the leader and the bin count. */
typedef struct {
    guint64 round; /* the rest counts while this is the queue's */
    DioStateNode *leader;
    Batch *last_batch;
    guint rank, bin;
} Note;

typedef struct {
    Note *notes; /* by index */
    gsize length;
} Notebook;

struct DioQueue {
    const DioView *view;
    DioVec3 eye;
    guint64 round;
    Notebook states, looks;
    GHashTable *bin_table; /* from the path in a pipeline to its number */
    guint n_ranked, n_batches;
    GPtrArray *batches; /* those past n_batches wait to be used again */
    GHashTable *batch_table;
    GArray *entries, *given, *loose, *spaces;
    GArray *draws, *bins, *sorted_instances, *palettes;
    DioInstanceStore store;
};

static guint hash_key(gconstpointer data)
{
    const DioDrawKey *key = data;
    return (guint) dio_hash_mix(dio_hash_pointers(key->mesh, key->state),
                                (guintptr) key->scope ^ (guintptr) key->deformation ^
                                    (guintptr) key->cropping);
}

static inline gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    const DioDrawKey *x = a, *y = b;
    return x->mesh == y->mesh && x->state == y->state && x->scope == y->scope &&
           x->tint == y->tint && x->deformation == y->deformation && x->mirrored == y->mirrored &&
           x->cropping == y->cropping;
}

static guint hash_bin(gconstpointer key)
{
    return (guint) dio_hash_words(0, key, sizeof(DioBinPath), 1);
}

static gboolean bins_equal(gconstpointer a, gconstpointer b)
{
    return dio_same_bytes(a, b, sizeof(DioBinPath));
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
    self->bins = g_array_new(FALSE, FALSE, sizeof(DioDrawBin));
    self->bin_table = g_hash_table_new(hash_bin, bins_equal);
    dio_instance_store_init(&self->store, TRUE);
    return self;
}

void dio_queue_free(DioQueue *self)
{
    dio_instance_store_clear(&self->store);
    g_free(self->states.notes);
    g_free(self->looks.notes);
    g_hash_table_unref(self->bin_table);
    g_array_unref(self->bins);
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
    self->round++;
    g_hash_table_remove_all(self->bin_table);
    g_array_set_size(self->bins, 0);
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

static Note *open_note(Notebook *self, guint index)
{
    if (index >= self->length) {
        const gsize length = MAX(2 * self->length, (gsize) index + 16);
        self->notes = g_renew(Note, self->notes, length);
        memset(&self->notes[self->length], 0, (length - self->length) * sizeof(Note));
        self->length = length;
    }
    return &self->notes[index];
}

static guint find_bin(DioQueue *self, const DioBinPath *path)
{
    gpointer number;

    if (g_hash_table_lookup_extended(self->bin_table, path, NULL, &number))
        return GPOINTER_TO_UINT(number);
    /* Until they are sorted, `first` is its number. */
    g_hash_table_insert(self->bin_table, (gpointer) path, GUINT_TO_POINTER(self->bins->len));
    g_array_append_vals(self->bins, &(DioDrawBin){*path, self->bins->len}, 1);
    return self->bins->len - 1;
}

static DioStateNode *rank_state(DioQueue *self, DioStateNode *state)
{
    const DioPipeline *pipeline = dio_state_node_get_pipeline(state);
    Note *look = open_note(&self->looks, state->shared->index);
    const gboolean joins =
        self->n_ranked >= DISTINCT_STATES &&
        (pipeline->limits & (DIO_LOOK_ORDER_MATTERS | DIO_LOOK_SORTED)) != DIO_LOOK_ORDER_MATTERS;

    if (look->round != self->round)
        *look = (Note){self->round, state, .bin = find_bin(self, &pipeline->bin)};
    *open_note(&self->states, state->index) =
        (Note){self->round, joins ? look->leader : state, NULL, self->n_ranked++, look->bin};
    return joins ? look->leader : state;
}

/* Of a state that has been ranked. */
static inline Note *get_note(const DioQueue *self, const DioStateNode *state)
{
    return &self->states.notes[state->index];
}

static inline DioStateNode *get_leader(DioQueue *self, DioStateNode *state)
{
    if (state->index < self->states.length && get_note(self, state)->round == self->round)
        return get_note(self, state)->leader;
    return rank_state(self, state);
}

static inline DioDrawKey lead(DioQueue *self, const DioDrawKey *key)
{
    return (DioDrawKey){key->mesh,        get_leader(self, key->state),
                        key->scope,       key->tint,
                        key->deformation, key->mirrored,
                        key->cropping};
}

static void add_entry(DioQueue *self, const DioStateNode *state, EntryKind kind, guint index,
                      double order)
{
    const Entry entry = {order, get_note(self, state)->bin, kind, self->entries->len, index};

    g_array_append_val(self->entries, entry);
}

void dio_queue_add_draw(DioQueue *self, const DioDraw *draw)
{
    const DioStateNode *leader = get_leader(self, draw->key.state);

    add_entry(self, leader, ENTRY_DRAW, self->given->len, get_note(self, leader)->rank);
    g_array_append_vals(self->given, draw, 1);
}

static Batch *find_batch(DioQueue *self, const DioDrawKey *key)
{
    const gboolean in_order =
        dio_state_node_get_pipeline(key->state)->limits & DIO_LOOK_ORDER_MATTERS;
    Batch *batch = in_order ? NULL : g_hash_table_lookup(self->batch_table, key);

    if (batch)
        return batch;
    if (self->n_batches == self->batches->len)
        g_ptr_array_add(self->batches, g_new0(Batch, 1));
    add_entry(self, key->state, ENTRY_BATCH, self->n_batches, get_note(self, key->state)->rank);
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

    if (dio_state_node_get_pipeline(key->state)->bin.order == DIO_BIN_DEPTH_SORTED) {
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
    Note *note = get_note(self, key->state);
    Batch *batch = note->last_batch;

    if (!batch || !keys_equal(&batch->key, key))
        batch = note->last_batch = find_batch(self, key);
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

    if (dio_state_node_get_pipeline(led.state)->limits & DIO_LOOK_SORTED) {
        add_loose(self, &led, world);
        return;
    }
    DioInstance *instance = extend_batch(self, &led, 1);
    /* More batches grow in turns than the processor follows by itself. */
    __builtin_prefetch((const char *) instance + 2 * sizeof *instance, 1);
    dio_instance_init(instance, world, self->eye);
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

    if (x->bin != y->bin)
        return x->bin < y->bin ? -1 : 1;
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
        const DioDraw draw = {loose->key, .store = &self->store,
                              .first_instance = self->sorted_instances->len, .n_instances = 1};
        g_array_append_val(self->draws, draw);
    }
    g_array_append_val(self->sorted_instances, loose->instance);
}

static int compare_bins(gconstpointer a, gconstpointer b)
{
    return dio_bin_path_compare(&((const DioDrawBin *) a)->path, &((const DioDrawBin *) b)->path);
}

static void sort_entries(DioQueue *self)
{
    g_autofree guint *places = g_new(guint, self->bins->len);

    g_array_sort(self->bins, compare_bins);
    for (guint i = 0; i < self->bins->len; i++)
        places[g_array_index(self->bins, DioDrawBin, i).first] = i;
    for (guint i = 0; i < self->entries->len; i++) {
        Entry *entry = &g_array_index(self->entries, Entry, i);
        entry->bin = places[entry->bin];
    }
    g_array_sort(self->entries, compare_entries);
}

static void emit(DioQueue *self, const Entry *entry, gboolean follows_loose)
{
    if (entry->kind == ENTRY_DRAW) {
        g_array_append_val(self->draws, g_array_index(self->given, DioDraw, entry->index));
    } else if (entry->kind == ENTRY_LOOSE) {
        emit_loose(self, &g_array_index(self->loose, Loose, entry->index), follows_loose);
    } else {
        const Batch *batch = self->batches->pdata[entry->index];
        const DioDraw draw = {
            batch->key, .store = &self->store,
            .first_instance = dio_instance_store_add(&self->store, batch->instances, batch->length),
            .n_instances = batch->length, .instances = batch->instances};
        g_array_append_val(self->draws, draw);
    }
}

DioDrawList dio_queue_finish(DioQueue *self, const DioPolicy *policy)
{
    sort_entries(self);
    g_array_set_size(self->draws, 0);
    g_array_set_size(self->palettes, 0);
    /* The sorted instances come first, and have room enough not to move as they are added. */
    g_array_set_size(self->sorted_instances, self->loose->len);
    dio_instance_store_empty(&self->store);
    dio_instance_store_add(&self->store, (const DioInstance *) self->sorted_instances->data,
                           self->loose->len);
    g_array_set_size(self->sorted_instances, 0);

    const Entry *entries = (const Entry *) self->entries->data;
    for (guint bin = 0, i = 0; bin < self->bins->len; bin++) {
        DioDrawBin *run = &g_array_index(self->bins, DioDrawBin, bin);

        run->first = self->draws->len;
        for (const guint start = i; i < self->entries->len && entries[i].bin == bin; i++)
            emit(self, &entries[i], i > start && entries[i - 1].kind == ENTRY_LOOSE);
        dio_palette_join(self->draws, run->first, self->palettes, policy->slice / 3);
        run->end = self->draws->len;
    }
    return (DioDrawList){
        (const DioDraw *) self->draws->data,   self->draws->len,
        (const DioDrawBin *) self->bins->data, self->bins->len,
        (const DioSpace *) self->spaces->data, (const DioPaletteEntry *) self->palettes->data};
}
