#include "app/tree/tree-model.h"

#include "app/tree/filter.h"

/* A newly opened scene is expanded as far as fills the pane. */
#define FIRST_ROWS 20
#define MOST_ROWS_AT_ONCE 500000

struct _DioTreeModel {
    GObject parent_instance;
    DioDocument *document;
    DioTreeRows *outline;
    char *query;
    GArray *found; /* of DioFound, in place of the outline; or NULL */
    guint n_rows;  /* as last announced */
    double time;
    guint64 revision; /* of the scene, when the outline was last known to fit it */
    gboolean edited, spliced, selecting;
    gboolean keeps_matches; /* the edit that is being announced cannot change them */
};

static void list_model_init(GListModelInterface *iface);
static void selection_model_init(GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE(DioTreeModel, dio_tree_model, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL,
                                                        selection_model_init))

static guint rows_changed_signal;

static DioSelection *get_selection(DioTreeModel *self)
{
    return dio_document_get_selection(self->document);
}

static guint64 get_revision(DioTreeModel *self)
{
    return dio_scene_get_revision(dio_document_get_scene(self->document));
}

static const DioFound *get_found(DioTreeModel *self, guint row)
{
    return row < self->found->len ? &g_array_index(self->found, DioFound, row) : NULL;
}

DioPath *dio_tree_model_get_path(DioTreeModel *self, guint row)
{
    if (!self->found)
        return dio_tree_rows_get(self->outline, row);
    return get_found(self, row) ? dio_path_ref(get_found(self, row)->path) : NULL;
}

static void announce_selection(DioTreeModel *self)
{
    if (self->n_rows > 0)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, self->n_rows);
}

static void announce_rows(DioTreeModel *self)
{
    guint before = self->n_rows;

    self->n_rows = self->found ? self->found->len : dio_tree_rows_count(self->outline);
    guint kept = MIN(before, self->n_rows);
    if (self->n_rows != before)
        g_list_model_items_changed(G_LIST_MODEL(self), kept, before - kept, self->n_rows - kept);
    g_signal_emit(self, rows_changed_signal, 0);
    announce_selection(self);
}

static void refresh(DioTreeModel *self)
{
    if (self->spliced)
        dio_tree_rows_refresh(self->outline);
    self->spliced = FALSE;
    /* A drag's previews change values, which the filter can wait for. */
    if (self->query && !self->keeps_matches && !dio_document_in_transaction(self->document)) {
        g_clear_pointer(&self->found, g_array_unref);
        self->found = dio_filter_nodes(self->document, self->query);
    }
    announce_rows(self);
}

static void on_changed(DioTreeModel *self, const DioChangeSet *changes)
{
    self->spliced |= (changes->kinds & 1 << DIO_CHANGE_SPLICE) != 0;
    self->edited = TRUE;

    /* No word of a filter asks about numbers. */
    self->keeps_matches = changes->kinds == 1u << DIO_CHANGE_SET;
    for (guint i = 0; self->keeps_matches && i < changes->length; i++)
        self->keeps_matches = dio_kind_components(changes->changes[i].field->kind) > 0 &&
                              !changes->changes[i].object->type->check;
}

/* A filter finds nothing inside proxies. */
static void on_paged(DioTreeModel *self)
{
    dio_tree_rows_refresh(self->outline);
    self->revision = get_revision(self);
    announce_rows(self);
}

static void on_updated(DioTreeModel *self)
{
    double time = dio_document_get_time(self->document);

    /* Playing changes nothing that the tree shows. */
    if (self->edited || time == self->time)
        refresh(self);
    self->edited = self->keeps_matches = FALSE;
    self->time = time;
    self->revision = get_revision(self);
}

void dio_tree_model_set_filter(DioTreeModel *self, const char *query)
{
    g_free(self->query);
    self->query = g_strdup(query);
    refresh(self);
}

gboolean dio_tree_model_is_filtered(DioTreeModel *self)
{
    return self->found != NULL;
}

gboolean dio_tree_model_matches(DioTreeModel *self, guint row)
{
    return !self->found || (get_found(self, row) && get_found(self, row)->matches);
}

guint dio_tree_model_reveal(DioTreeModel *self, DioPath *path)
{
    if (self->found) {
        for (guint row = 0; row < self->found->len; row++)
            if (dio_path_equal(get_found(self, row)->path, path))
                return row;
        return DIO_NO_ROW;
    }
    /* The selection may tell of an edit before the document does. */
    if (self->revision != get_revision(self)) {
        self->spliced = TRUE;
        refresh(self);
    }
    if (path->parent && dio_tree_rows_find(self->outline, path) == DIO_NO_ROW)
        dio_tree_model_set_expanded(self, path->parent, TRUE, FALSE);
    return dio_tree_rows_find(self->outline, path);
}

gboolean dio_tree_model_is_expanded(DioTreeModel *self, guint row)
{
    g_autoptr(DioPath) path = dio_tree_model_get_path(self, row);
    g_autoptr(DioPath) next = dio_tree_model_get_path(self, row + 1);
    return path && next && next->depth > path->depth;
}

void dio_tree_model_set_expanded(DioTreeModel *self, DioPath *path, gboolean expanded,
                                 gboolean deep)
{
    if (self->found)
        return;
    if (deep && expanded)
        dio_tree_rows_expand_below(self->outline, path, MOST_ROWS_AT_ONCE);
    else if (deep)
        dio_tree_rows_collapse_below(self->outline, path);
    dio_tree_rows_set_expanded(self->outline, path, expanded);
    announce_rows(self);
}

void dio_tree_model_select_all(DioTreeModel *self, gboolean every_row)
{
    GPtrArray *paths = dio_paths_new();

    for (guint row = 1; self->found && row < self->found->len; row++)
        if (get_found(self, row)->matches)
            g_ptr_array_add(paths, dio_path_ref(get_found(self, row)->path));
    if (!self->found)
        dio_tree_rows_list(self->outline, every_row, paths);

    self->selecting = TRUE;
    dio_selection_take(get_selection(self), paths);
    self->selecting = FALSE;
}

gboolean dio_tree_model_is_selecting(DioTreeModel *self)
{
    return self->selecting;
}

DioDocument *dio_tree_model_get_document(DioTreeModel *self)
{
    return self->document;
}

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return DIO_TREE_MODEL(model)->n_rows;
}

static gpointer get_item(GListModel *model, guint row)
{
    return row < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *iface)
{
    iface->get_item_type = get_item_type;
    iface->get_n_items = get_n_items;
    iface->get_item = get_item;
}

static gboolean is_selected(GtkSelectionModel *model, guint row)
{
    DioTreeModel *self = DIO_TREE_MODEL(model);
    g_autoptr(DioPath) path = dio_tree_model_get_path(self, row);
    return path && dio_selection_contains(get_selection(self), path);
}

static GPtrArray *list_paths(DioTreeModel *self, const GtkBitset *rows)
{
    GPtrArray *paths = dio_paths_new();
    GtkBitsetIter iter;
    guint row;

    for (gboolean more = gtk_bitset_iter_init_first(&iter, rows, &row); more;
         more = gtk_bitset_iter_next(&iter, &row)) {
        DioPath *path = dio_tree_model_get_path(self, row);
        if (path)
            g_ptr_array_add(paths, path);
    }
    return paths;
}

static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    DioTreeModel *self = DIO_TREE_MODEL(model);
    g_autoptr(GtkBitset) rows = gtk_bitset_copy(selected);

    gtk_bitset_intersect(rows, mask);
    /* GTK either adds or removes, unless it replaces the whole selection. */
    gboolean replacing = gtk_bitset_get_size(mask) >= self->n_rows;
    gboolean removing = !replacing && gtk_bitset_is_empty(rows);
    g_autoptr(GPtrArray) paths = list_paths(self, removing ? mask : rows);
    void (*change)(DioSelection *, DioPath *const *, guint) = replacing  ? dio_selection_set
                                                              : removing ? dio_selection_remove
                                                                         : dio_selection_add;
    self->selecting = TRUE;
    change(get_selection(self), (DioPath *const *) paths->pdata, paths->len);
    self->selecting = FALSE;
    return TRUE;
}

static void selection_model_init(GtkSelectionModelInterface *iface)
{
    iface->is_selected = is_selected;
    iface->set_selection = set_selection;
}

static void dio_tree_model_finalize(GObject *object)
{
    DioTreeModel *self = DIO_TREE_MODEL(object);

    g_clear_pointer(&self->found, g_array_unref);
    dio_tree_rows_free(self->outline);
    g_free(self->query);
    g_object_unref(self->document);
    G_OBJECT_CLASS(dio_tree_model_parent_class)->finalize(object);
}

static void dio_tree_model_class_init(DioTreeModelClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_tree_model_finalize;
    rows_changed_signal = g_signal_new("rows-changed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST,
                                       0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void dio_tree_model_init(DioTreeModel *self)
{
}

DioTreeModel *dio_tree_model_new(DioDocument *document)
{
    DioTreeModel *self = g_object_new(DIO_TYPE_TREE_MODEL, NULL);
    g_autoptr(DioPath) root = dio_path_new_root(dio_document_get_scene(document));

    self->document = g_object_ref(document);
    self->outline = dio_tree_rows_new(dio_document_get_scene(document));
    dio_tree_rows_expand_below(self->outline, root, FIRST_ROWS);
    self->n_rows = dio_tree_rows_count(self->outline);
    self->revision = get_revision(self);

    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "paged", G_CALLBACK(on_paged), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "updated", G_CALLBACK(on_updated), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "problems-changed", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(get_selection(self), "changed", G_CALLBACK(announce_selection), self,
                            G_CONNECT_SWAPPED);
    return self;
}
