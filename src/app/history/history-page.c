#include "app/history/history-page.h"

#include "app/inspector/controls.h"
#include "scene/explain/describe.h"

#include <glib/gi18n-lib.h>

#define DIO_TYPE_HISTORY_PAGE (dio_history_page_get_type())
G_DECLARE_FINAL_TYPE(DioHistoryPage, dio_history_page, DIO, HISTORY_PAGE, AdwBin)

/* Row 0 is the document as it was opened, and row n the document after n steps. */
struct _DioHistoryPage {
    AdwBin parent_instance;
    DioDocument *document;
    GtkStringList *labels;
    GtkSingleSelection *selection;
    GtkWidget *list;
    GPtrArray *bound;    /* of GtkListItem */
    GPtrArray *subjects; /* by step: what it was done to, or NULL */
    char *subject;       /* of the latest change */
    guint position;
    guint n_current; /* the steps that are listed as they are */
    DioRefresher *refresher;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(DioHistoryPage, dio_history_page, ADW_TYPE_BIN)

static void style_item(gpointer item, gpointer data)
{
    const DioHistoryPage *self = data;

    dio_widget_set_class(gtk_list_item_get_child(item), "dim-label",
                         gtk_list_item_get_position(item) >
                             dio_document_get_position(self->document));
}

static void on_setup(DioHistoryPage *self, GtkListItem *item)
{
    gtk_list_item_set_child(item, dio_short_label_new("", NULL));
}

static void on_bind(DioHistoryPage *self, GtkListItem *item)
{
    const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));

    gtk_label_set_label(GTK_LABEL(gtk_list_item_get_child(item)), text);
    dio_list_item_set_name(item, text);
    g_ptr_array_add(self->bound, item);
    style_item(item, self);
}

static void on_unbind(DioHistoryPage *self, GtkListItem *item)
{
    g_ptr_array_remove_fast(self->bound, item);
}

static char *describe_step(const DioHistoryPage *self, guint step)
{
    const char *subject = step < self->subjects->len ? self->subjects->pdata[step] : NULL;
    return g_strjoin(" · ", dio_document_get_step_label(self->document, step), subject, NULL);
}

static void refresh(gpointer data)
{
    DioHistoryPage *self = data;
    const guint n_steps = dio_document_get_n_steps(self->document);
    const guint n_listed = g_list_model_get_n_items(G_LIST_MODEL(self->labels)) - 1;
    const guint position = dio_document_get_position(self->document);
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_free);
    const guint same = MIN(self->n_current, n_steps);

    self->n_current = n_steps;
    for (guint step = same; step < n_steps; step++)
        g_ptr_array_add(added, describe_step(self, step));
    g_ptr_array_add(added, NULL);

    self->refreshing = TRUE;
    gtk_string_list_splice(self->labels, same + 1, n_listed - same,
                           (const char *const *) added->pdata);
    gtk_single_selection_set_selected(self->selection, position);
    self->refreshing = FALSE;
    g_ptr_array_foreach(self->bound, style_item, self);
    gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", position);
}

/* The one object whose values were set, or else the selection. */
static char *describe_subject(DioDocument *document, const DioChangeSet *set)
{
    const GPtrArray *paths = dio_selection_get_paths(dio_document_get_selection(document));
    const DioObject *object = set->kinds == 1u << DIO_CHANGE_SET ? set->changes[0].object : NULL;

    for (guint i = 1; object && i < set->length; i++)
        if (set->changes[i].object != object)
            object = NULL;
    if (object && object->id)
        return object->type == &dio_context_type ? NULL : dio_describe_identity(object);
    if (paths->len > 1)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u node", "%'u nodes", paths->len),
                               paths->len);
    return paths->len ? dio_describe_instance(paths->pdata[0]) : NULL;
}

static void on_changed(DioHistoryPage *self, const DioChangeSet *set)
{
    if (set->length == 0)
        return;
    g_free(self->subject);
    self->subject = describe_subject(self->document, set);
}

static void on_history_changed(DioHistoryPage *self)
{
    const guint position = dio_document_get_position(self->document);

    /* The newest step has been done, or done again. */
    if (position == self->position + 1 && position == dio_document_get_n_steps(self->document)) {
        g_ptr_array_set_size(self->subjects, (int) position - 1);
        g_ptr_array_add(self->subjects, g_strdup(self->subject));
        self->n_current = MIN(self->n_current, position - 1);
    }
    self->position = position;
    dio_refresher_queue(self->refresher);
}

static void on_selected(DioHistoryPage *self)
{
    const guint position = gtk_single_selection_get_selected(self->selection);

    if (!self->refreshing && position <= dio_document_get_n_steps(self->document))
        dio_document_go_to(self->document, position);
}

static void dio_history_page_finalize(GObject *object)
{
    DioHistoryPage *self = DIO_HISTORY_PAGE(object);

    g_ptr_array_unref(self->bound);
    g_ptr_array_unref(self->subjects);
    g_free(self->subject);
    G_OBJECT_CLASS(dio_history_page_parent_class)->finalize(object);
}

static void dio_history_page_class_init(DioHistoryPageClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_history_page_finalize;
}

static void dio_history_page_init(DioHistoryPage *self)
{
    self->bound = g_ptr_array_new();
    self->subjects = g_ptr_array_new_with_free_func(g_free);
    self->refresher = dio_refresher_new(GTK_WIDGET(self), refresh);
}

GtkWidget *dio_history_page_new(DioEditor *editor)
{
    DioHistoryPage *self = g_object_new(DIO_TYPE_HISTORY_PAGE, NULL);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    self->document = dio_editor_get_document(editor);
    self->labels = gtk_string_list_new((const char *[]){_("Before any edit"), NULL});
    self->selection = gtk_single_selection_new(G_LIST_MODEL(self->labels));
    g_signal_connect_object(factory, "setup", G_CALLBACK(on_setup), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "bind", G_CALLBACK(on_bind), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "unbind", G_CALLBACK(on_unbind), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->selection, "notify::selected", G_CALLBACK(on_selected), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->document, "changed", G_CALLBACK(on_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->document, "history-changed", G_CALLBACK(on_history_changed), self,
                            G_CONNECT_SWAPPED);

    self->list = gtk_list_view_new(GTK_SELECTION_MODEL(self->selection), factory);
    dio_control_describe(self->list, _("Undo history"),
                         _("Click a step to go back or forward to it"));
    gtk_widget_add_css_class(self->list, "navigation-sidebar");
    gtk_widget_add_css_class(self->list, "dio-history");
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                                  "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
    return GTK_WIDGET(self);
}
