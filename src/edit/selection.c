#include "edit/document-private.h"

struct _DioSelection {
    GObject parent_instance;
    GPtrArray *paths; /* replaced, never changed, so that undo steps can share it */
    GHashTable *set;  /* of the same; built when first needed */
    DioObject *inspected;
    guint frozen;
    gboolean changed;
};

G_DEFINE_FINAL_TYPE(DioSelection, dio_selection, G_TYPE_OBJECT)

static guint changed_signal;

static GPtrArray *paths_new(guint capacity)
{
    return g_ptr_array_new_full(capacity, (GDestroyNotify) dio_path_unref);
}

GPtrArray *dio_paths_new(void)
{
    return paths_new(0);
}

static GHashTable *set_new(DioPath *const *paths, guint n_paths)
{
    GHashTable *set = g_hash_table_new(dio_path_hash, dio_path_equal);
    for (guint i = 0; i < n_paths; i++)
        g_hash_table_add(set, paths[i]);
    return set;
}

static void finalize(GObject *object)
{
    DioSelection *self = DIO_SELECTION(object);
    g_clear_pointer(&self->set, g_hash_table_unref);
    g_ptr_array_unref(self->paths);
    g_clear_pointer(&self->inspected, dio_object_unref);
    G_OBJECT_CLASS(dio_selection_parent_class)->finalize(object);
}

static void dio_selection_class_init(DioSelectionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = g_signal_new("changed", DIO_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void dio_selection_init(DioSelection *self)
{
    self->paths = paths_new(0);
}

DioSelection *dio_selection_new(void)
{
    return g_object_new(DIO_TYPE_SELECTION, NULL);
}

void dio_selection_freeze(DioSelection *self)
{
    self->frozen++;
}

void dio_selection_thaw(DioSelection *self)
{
    if (--self->frozen > 0 || !self->changed)
        return;
    self->changed = FALSE;
    g_signal_emit(self, changed_signal, 0);
}

static gboolean same_paths(const GPtrArray *a, const GPtrArray *b)
{
    gboolean same = a->len == b->len;
    for (guint i = 0; same && a != b && i < a->len; i++)
        same = dio_path_equal(a->pdata[i], b->pdata[i]);
    return same;
}

/* Takes @paths. */
static void replace(DioSelection *self, GPtrArray *paths, DioObject *inspected)
{
    g_autoptr(GPtrArray) unused = paths;
    if (same_paths(self->paths, paths) && self->inspected == inspected)
        return;
    g_clear_pointer(&self->inspected, dio_object_unref);
    self->inspected = inspected ? dio_object_ref(inspected) : NULL;
    g_clear_pointer(&self->set, g_hash_table_unref);
    unused = self->paths;
    self->paths = paths;
    self->changed = TRUE;
    dio_selection_freeze(self);
    dio_selection_thaw(self);
}

/* The paths that are selected now and not among @paths, and then, if @add, those. */
static void combine(DioSelection *self, gboolean keep, DioPath *const *paths, guint n_paths,
                    gboolean add)
{
    g_autoptr(GHashTable) given = set_new(paths, n_paths);
    GPtrArray *result = paths_new(n_paths);
    for (guint i = 0; keep && i < self->paths->len; i++)
        if (!g_hash_table_contains(given, self->paths->pdata[i]))
            g_ptr_array_add(result, dio_path_ref(self->paths->pdata[i]));
    const gboolean repeats = g_hash_table_size(given) < n_paths;
    for (guint i = 0; add && i < n_paths; i++) {
        /* The set holds the last of several that are equal. */
        if (!repeats || (g_hash_table_lookup(given, paths[i]) == paths[i] &&
                         g_hash_table_remove(given, paths[i])))
            g_ptr_array_add(result, dio_path_ref(paths[i]));
    }
    replace(self, result, NULL);
}

void dio_selection_set(DioSelection *self, DioPath *const *paths, guint n_paths)
{
    combine(self, FALSE, paths, n_paths, TRUE);
}

void dio_selection_add(DioSelection *self, DioPath *const *paths, guint n_paths)
{
    combine(self, TRUE, paths, n_paths, TRUE);
}

void dio_selection_remove(DioSelection *self, DioPath *const *paths, guint n_paths)
{
    combine(self, TRUE, paths, n_paths, FALSE);
}

void dio_selection_take(DioSelection *self, GPtrArray *paths)
{
    replace(self, paths, NULL);
}

void dio_selection_set_one(DioSelection *self, DioPath *path)
{
    dio_selection_set(self, &path, path ? 1 : 0);
}

void dio_selection_prune(DioSelection *self)
{
    guint n_valid = 0;
    while (n_valid < self->paths->len && dio_path_is_valid(self->paths->pdata[n_valid]))
        n_valid++;

    const gboolean all_valid = n_valid == self->paths->len;
    GPtrArray *valid = all_valid ? g_ptr_array_ref(self->paths) : paths_new(n_valid);
    for (guint i = 0; !all_valid && i < self->paths->len; i++)
        if (dio_path_is_valid(self->paths->pdata[i]))
            g_ptr_array_add(valid, dio_path_ref(self->paths->pdata[i]));
    replace(self, valid, self->inspected && self->inspected->graph ? self->inspected : NULL);
}

gboolean dio_selection_contains(DioSelection *self, const DioPath *path)
{
    if (!self->set)
        self->set = set_new((DioPath **) self->paths->pdata, self->paths->len);
    return g_hash_table_contains(self->set, path);
}

const GPtrArray *dio_selection_get_paths(DioSelection *self)
{
    return self->paths;
}

DioPath *dio_paths_get_primary(const GPtrArray *paths)
{
    return paths->len ? paths->pdata[paths->len - 1] : NULL;
}

DioPath *dio_selection_get_primary(DioSelection *self)
{
    return dio_paths_get_primary(self->paths);
}

GPtrArray *dio_paths_filter_by_display(const GPtrArray *paths, const DioPath *display)
{
    GPtrArray *found = dio_paths_new();

    for (guint i = 0; i < paths->len; i++) {
        const DioPath *own = dio_path_find_display(paths->pdata[i]);

        if (!dio_node_is_display(dio_path_get_node(paths->pdata[i])) &&
            (own && display ? dio_path_equal(own, display) : own == display))
            g_ptr_array_add(found, dio_path_ref(paths->pdata[i]));
    }
    return found;
}

GPtrArray *dio_paths_get_tops(const GPtrArray *all)
{
    DioPath *const *paths = (DioPath *const *) all->pdata;
    const guint n_paths = all->len;
    g_autoptr(GHashTable) set = set_new(NULL, 0);
    GPtrArray *tops = paths_new(0);
    guint deepest = 0;

    /* The deepest, as a rule nearly all, are above no other. */
    for (guint i = 0; i < n_paths; i++)
        deepest = MAX(deepest, paths[i]->depth);
    for (guint i = 0; i < n_paths; i++)
        if (paths[i]->depth < deepest)
            g_hash_table_add(set, paths[i]);
    for (guint i = 0; i < n_paths; i++) {
        const DioPath *above = paths[i]->parent;
        while (above && !g_hash_table_contains(set, above))
            above = above->parent;
        if (!above)
            g_ptr_array_add(tops, dio_path_ref(paths[i]));
    }
    return tops;
}

GPtrArray *dio_selection_get_tops(DioSelection *self)
{
    return dio_paths_get_tops(self->paths);
}

/* Whether another path may lead to the same node. Long paths are not worth following. */
static gboolean may_repeat(const DioPath *path)
{
    enum { MAX_DEPTH = 16 };

    while (path && path->depth < MAX_DEPTH && path->link->target->n_users <= 1)
        path = path->parent;
    return path != NULL;
}

GPtrArray *dio_paths_get_nodes(const GPtrArray *paths)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *nodes = g_ptr_array_sized_new(paths->len);

    for (guint i = 0, count = paths->len; i < count; i++) {
        const DioPath *path = paths->pdata[i > 0 ? i - 1 : count - 1];
        if (!may_repeat(path) || g_hash_table_add(seen, path->link->target))
            g_ptr_array_add(nodes, path->link->target);
    }
    return nodes;
}

GPtrArray *dio_selection_get_nodes(DioSelection *self)
{
    return dio_paths_get_nodes(self->paths);
}

void dio_selection_inspect(DioSelection *self, gpointer object)
{
    replace(self, g_ptr_array_ref(self->paths), object);
}

gpointer dio_selection_get_inspected(DioSelection *self)
{
    return self->inspected;
}

DioSelectionState dio_selection_save(DioSelection *self)
{
    return (DioSelectionState){g_ptr_array_ref(self->paths),
                               self->inspected ? dio_object_ref(self->inspected) : NULL};
}

void dio_selection_restore(DioSelection *self, const DioSelectionState *state)
{
    replace(self, g_ptr_array_ref(state->paths), state->inspected);
}

void dio_selection_state_clear(DioSelectionState *self)
{
    g_clear_pointer(&self->paths, g_ptr_array_unref);
    g_clear_pointer(&self->inspected, dio_object_unref);
}
