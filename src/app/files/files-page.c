#include "app/files/files-page.h"

#include "app/files/add-dialog.h"
#include "app/files/compose-commands.h"
#include "app/files/file-row.h"
#include "app/inspector/controls.h"
#include "app/progress.h"
#include "app/widgets.h"

#include <glib/gi18n-lib.h>

#define DIO_TYPE_FILES_PAGE (dio_files_page_get_type())
G_DECLARE_FINAL_TYPE(DioFilesPage, dio_files_page, DIO, FILES_PAGE, GtkBox)

struct _DioFilesPage {
    GtkBox parent_instance;
    GtkLabel *summary;
    GtkStack *stack;
    GtkListView *list;

    DioEditor *editor;
    DioFileWatch *watch;
    GtkStringList *rows; /* one item a row, with nothing in it */
    GPtrArray *shown;    /* the watch's references, with the missing first */
    GPtrArray *bound;    /* of GtkListItem */
    DioRefresher *refresher;
    DioProgress *progress;    /* of reloading */
    GtkEventController *drop; /* on the window; weak */
};

G_DEFINE_FINAL_TYPE(DioFilesPage, dio_files_page, GTK_TYPE_BOX)

static const DioReference *get_shown(const DioFilesPage *self, guint position)
{
    return position < self->shown->len ? self->shown->pdata[position] : NULL;
}

static void show_item(gpointer item, gpointer self)
{
    const DioReference *reference = get_shown(self, gtk_list_item_get_position(item));
    if (reference)
        dio_file_row_set(DIO_FILE_ROW(gtk_list_item_get_child(item)), reference);
}

static void on_setup(DioFilesPage *self, GtkListItem *item)
{
    gtk_list_item_set_child(item, dio_file_row_new(self->editor, self->watch));
}

static void on_bind(DioFilesPage *self, GtkListItem *item)
{
    g_ptr_array_add(self->bound, item);
    show_item(item, self);
}

static void on_unbind(DioFilesPage *self, GtkListItem *item)
{
    g_ptr_array_remove_fast(self->bound, item);
}

static void on_activate(DioFilesPage *self, guint position)
{
    if (get_shown(self, position))
        dio_select_file_users(self->editor, get_shown(self, position)->path);
}

static void show_summary(DioFilesPage *self)
{
    const guint count = self->shown->len;
    g_autoptr(GString) text = g_string_new(NULL);
    guint n_missing = 0, n_outside = 0;

    for (guint i = 0; i < count; i++) {
        n_missing += get_shown(self, i)->missing;
        n_outside += get_shown(self, i)->outside && !get_shown(self, i)->missing;
    }
    g_string_printf(text, g_dngettext(GETTEXT_PACKAGE, "%u file", "%u files", count), count);
    if (n_missing > 0)
        g_string_append_printf(g_string_append(text, " · "),
                               g_dngettext(GETTEXT_PACKAGE, "%u missing", "%u missing", n_missing),
                               n_missing);
    if (n_outside > 0)
        g_string_append_printf(g_string_append(text, " · "),
                               g_dngettext(GETTEXT_PACKAGE, "%u outside", "%u outside", n_outside),
                               n_outside);
    gtk_label_set_label(self->summary, text->str);
    gtk_widget_set_visible(GTK_WIDGET(self->summary), count > 0);
}

static void refresh(gpointer data)
{
    DioFilesPage *self = data;
    const guint count = self->shown->len,
                n_rows = g_list_model_get_n_items(G_LIST_MODEL(self->rows));
    g_autoptr(GPtrArray) added = g_ptr_array_new();

    for (guint i = n_rows; i < count; i++)
        g_ptr_array_add(added, (gpointer) "");
    g_ptr_array_add(added, NULL);
    gtk_string_list_splice(self->rows, MIN(count, n_rows), n_rows - MIN(count, n_rows),
                           (const char *const *) added->pdata);
    g_ptr_array_foreach(self->bound, show_item, self);
    gtk_stack_set_visible_child_name(self->stack, count > 0 ? "list" : "empty");
    show_summary(self);
}

static void on_files_changed(DioFilesPage *self)
{
    const GPtrArray *references = dio_file_watch_get_references(self->watch);

    g_ptr_array_set_size(self->shown, 0);
    for (guint i = 0; i < 2 * references->len; i++) {
        DioReference *reference = references->pdata[i % references->len];
        if (reference->missing == (i < references->len))
            g_ptr_array_add(self->shown, reference);
    }
    dio_refresher_queue_now(self->refresher);
    dio_editor_refresh_commands(self->editor);
}

static void on_reloading(DioFilesPage *self, GCancellable *cancellable)
{
    self->progress = dio_progress_new(DIO_WINDOW(dio_editor_get_window(self->editor)),
                                      _("Reading files again…"), cancellable);
}

static void on_reloaded(DioFilesPage *self, const GPtrArray *paths)
{
    g_clear_pointer(&self->progress, dio_progress_free);
    if (!paths)
        return;

    g_autofree char *name = paths->len == 1 ? g_filename_display_basename(paths->pdata[0]) : NULL;
    g_autofree char *message =
        !name ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Reloaded %u file",
                                            "Reloaded %u files", paths->len),
                                paths->len)
        : g_file_test(paths->pdata[0], G_FILE_TEST_EXISTS)
            ? g_strdup_printf(_("Reloaded “%s”"), name)
            : g_strdup_printf(_("“%s” is missing"), name);

    dio_editor_toast(self->editor, message, FALSE);
}

static gboolean on_drop(DioFilesPage *self, const GValue *value)
{
    g_autoptr(GListStore) files = g_list_store_new(G_TYPE_FILE);

    for (const GSList *file = g_value_get_boxed(value); file; file = file->next)
        g_list_store_append(files, file->data);
    dio_add_dialog_present(self->editor, G_LIST_MODEL(files));
    return TRUE;
}

static void dio_files_page_dispose(GObject *object)
{
    DioFilesPage *self = DIO_FILES_PAGE(object);
    GtkEventController *drop = self->drop;

    g_clear_pointer(&self->progress, dio_progress_free);
    /* The window outlives an editor. */
    g_clear_weak_pointer(&self->drop);
    if (drop && gtk_event_controller_get_widget(drop))
        gtk_widget_remove_controller(gtk_event_controller_get_widget(drop), drop);
    G_OBJECT_CLASS(dio_files_page_parent_class)->dispose(object);
}

static void dio_files_page_finalize(GObject *object)
{
    DioFilesPage *self = DIO_FILES_PAGE(object);

    g_ptr_array_unref(self->shown);
    g_ptr_array_unref(self->bound);
    g_object_unref(self->watch);
    G_OBJECT_CLASS(dio_files_page_parent_class)->finalize(object);
}

static void dio_files_page_class_init(DioFilesPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dio_files_page_dispose;
    G_OBJECT_CLASS(klass)->finalize = dio_files_page_finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/diorama/Diorama/ui/files-page.ui");
    gtk_widget_class_bind_template_child(widget_class, DioFilesPage, summary);
    gtk_widget_class_bind_template_child(widget_class, DioFilesPage, stack);
    gtk_widget_class_bind_template_child(widget_class, DioFilesPage, list);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
}

static void dio_files_page_init(DioFilesPage *self)
{
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();

    self->shown = g_ptr_array_new();
    self->bound = g_ptr_array_new();
    self->rows = gtk_string_list_new(NULL);
    self->refresher = dio_refresher_new(GTK_WIDGET(self), refresh);
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_stack_add_named(
        self->stack,
        dio_empty_state_new("folder-symbolic", _("No Files"),
                            _("Drop models on the window to add them. The models, textures and "
                              "shaders that the project uses are listed here.")),
        "empty");

    g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(self->rows));
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(on_setup), self);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), self);
    g_signal_connect_swapped(factory, "unbind", G_CALLBACK(on_unbind), self);
    g_object_set(self->list, "factory", factory, "model", model, NULL);
}

GtkWidget *dio_files_page_new(DioEditor *editor)
{
    DioFilesPage *self = g_object_new(DIO_TYPE_FILES_PAGE, NULL);
    GtkEventController *drop =
        GTK_EVENT_CONTROLLER(gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY));

    self->editor = editor;
    self->watch = dio_file_watch_new(dio_editor_get_document(editor));
    g_signal_connect_object(self->watch, "changed", G_CALLBACK(on_files_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->watch, "reloading", G_CALLBACK(on_reloading), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->watch, "reloaded", G_CALLBACK(on_reloaded), self,
                            G_CONNECT_SWAPPED);
    dio_add_compose_commands(editor, self->watch);
    on_files_changed(self);

    g_signal_connect_object(drop, "drop", G_CALLBACK(on_drop), self, G_CONNECT_SWAPPED);
    g_set_weak_pointer(&self->drop, drop);
    gtk_widget_add_controller(GTK_WIDGET(dio_editor_get_window(editor)), drop);
    return GTK_WIDGET(self);
}
