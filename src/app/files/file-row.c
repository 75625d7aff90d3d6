#include "app/files/file-row.h"

#include "app/dialogs.h"
#include "app/files/compose-commands.h"
#include "app/files/report.h"
#include "app/widgets.h"
#include "edit/compose/proxies.h"
#include "formats/files.h"

#include <glib/gi18n-lib.h>

/* More would be slow to show, and no use to look at. */
#define MAX_SELECTED 2000

struct _DioFileRow {
    GtkBox parent_instance;
    GtkImage *icon;
    GtkLabel *name, *folder, *uses;
    GtkWidget *outside;
    GtkMenuButton *more;
    GMenuModel *menu;

    DioEditor *editor;
    DioFileWatch *watch;
    char *path;
    char *holder; /* the model that names it, or NULL */
    char *tooltip;
};

G_DEFINE_FINAL_TYPE(DioFileRow, dio_file_row, GTK_TYPE_BOX)

static const DioReference *find_reference(const GPtrArray *references, const char *path)
{
    for (guint i = 0; i < references->len; i++) {
        if (g_strcmp0(((DioReference *) references->pdata[i])->path, path) == 0)
            return references->pdata[i];
    }
    return NULL;
}

void dio_select_file_users(DioEditor *editor, const char *path)
{
    DioDocument *document = dio_editor_get_document(editor);
    g_autoptr(GPtrArray) references = dio_list_references(document);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref);
    const DioReference *reference = find_reference(references, path);

    for (guint depth = 0; reference && reference->uses->len == 0 && depth < references->len;
         depth++)
        reference = find_reference(references, reference->nested_in);
    for (guint i = 0; reference && i < reference->uses->len && paths->len < MAX_SELECTED; i++)
        g_ptr_array_extend_and_steal(
            paths,
            dio_path_find_all(dio_document_get_scene(document),
                              ((DioPort *) reference->uses->pdata[i])->object, MAX_SELECTED));

    if (paths->len > 0)
        dio_selection_set(dio_editor_get_selection(editor), (DioPath **) paths->pdata, paths->len);
    else if (reference && reference->uses->len > 0)
        dio_editor_go_to(editor, ((DioPort *) reference->uses->pdata[0])->object);
}

static void select_users(GtkWidget *widget, const char *action, GVariant *parameter)
{
    dio_select_file_users(DIO_FILE_ROW(widget)->editor, DIO_FILE_ROW(widget)->path);
}

static const char *get_subject(const DioFileRow *self, const char *action)
{
    return g_str_has_suffix(action, "-holder") ? self->holder : self->path;
}

static void open_file(GtkWidget *widget, const char *action, GVariant *parameter)
{
    dio_open_source(DIO_FILE_ROW(widget)->editor, get_subject(DIO_FILE_ROW(widget), action));
}

static void reload(GtkWidget *widget, const char *action, GVariant *parameter)
{
    dio_file_watch_reload(DIO_FILE_ROW(widget)->watch, DIO_FILE_ROW(widget)->path);
}

static void embed(GtkWidget *widget, const char *action, GVariant *parameter)
{
    const DioFileRow *self = DIO_FILE_ROW(widget);
    g_autoptr(GError) error = NULL;

    dio_edit_embed_file(dio_editor_get_document(self->editor), get_subject(self, action), &error);
    dio_editor_report(self->editor, error);
}

/* The row may show another file by now, so the one in question is kept on the editor. */
static void on_replacement_chosen(GListModel *files, GtkFileFilter *filter, gpointer editor)
{
    g_autoptr(GFile) file = g_list_model_get_item(files, 0);
    g_autoptr(GPtrArray) references = dio_list_references(dio_editor_get_document(editor));
    const DioReference *replaced =
        find_reference(references, g_object_get_data(editor, "dio-replaced-file"));

    if (replaced && g_file_peek_path(file))
        dio_start_chore(editor,
                        dio_relinking_new(replaced->path, g_file_peek_path(file), replaced->type),
                        _("Reading the file…"));
}

static void replace(GtkWidget *widget, const char *action, GVariant *parameter)
{
    const DioFileRow *self = DIO_FILE_ROW(widget);
    g_autofree char *title =
        g_strdup_printf(_("Use Instead of “%s”"), gtk_label_get_label(self->name));

    g_object_set_data_full(G_OBJECT(self->editor), "dio-replaced-file", g_strdup(self->path),
                           g_free);
    dio_chooser_run(dio_chooser_new(dio_editor_get_window(self->editor), title,
                                    GTK_FILE_CHOOSER_ACTION_OPEN, _("_Use"), self->path),
                    on_replacement_chosen, self->editor);
}

/* A menu for every row would make a long list slow. */
static void make_menu(GtkMenuButton *button, gpointer self)
{
    if (!gtk_menu_button_get_popover(button))
        gtk_menu_button_set_menu_model(button, DIO_FILE_ROW(self)->menu);
}

static void on_secondary_click(DioFileRow *self)
{
    gtk_menu_button_popup(self->more);
}

/* Setting a tooltip's text waits for the display, which is too slow for every row. */
static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
    const DioFileRow *self = DIO_FILE_ROW(widget);
    GtkWidget *under = by_keyboard ? NULL : gtk_widget_pick(widget, x, y, GTK_PICK_DEFAULT);

    gtk_tooltip_set_text(tooltip, under && gtk_widget_is_ancestor(under, GTK_WIDGET(self->more))
                                      ? _("Actions")
                                      : self->tooltip);
    return TRUE;
}

static void dio_file_row_finalize(GObject *object)
{
    g_free(DIO_FILE_ROW(object)->path);
    g_free(DIO_FILE_ROW(object)->holder);
    g_free(DIO_FILE_ROW(object)->tooltip);
    G_OBJECT_CLASS(dio_file_row_parent_class)->finalize(object);
}

static void dio_file_row_class_init(DioFileRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dio_file_row_finalize;
    widget_class->query_tooltip = query_tooltip;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/diorama/Diorama/ui/file-row.ui");
    gtk_widget_class_bind_template_child(widget_class, DioFileRow, icon);
    gtk_widget_class_bind_template_child(widget_class, DioFileRow, name);
    gtk_widget_class_bind_template_child(widget_class, DioFileRow, folder);
    gtk_widget_class_bind_template_child(widget_class, DioFileRow, uses);
    gtk_widget_class_bind_template_child(widget_class, DioFileRow, outside);
    gtk_widget_class_bind_template_child(widget_class, DioFileRow, more);
    gtk_widget_class_bind_template_child(widget_class, DioFileRow, menu);
    gtk_widget_class_bind_template_callback(widget_class, on_secondary_click);
    gtk_widget_class_install_action(widget_class, "file.select", NULL, select_users);
    gtk_widget_class_install_action(widget_class, "file.open", NULL, open_file);
    gtk_widget_class_install_action(widget_class, "file.reload", NULL, reload);
    gtk_widget_class_install_action(widget_class, "file.replace", NULL, replace);
    gtk_widget_class_install_action(widget_class, "file.embed", NULL, embed);
    gtk_widget_class_install_action(widget_class, "file.open-holder", NULL, open_file);
    gtk_widget_class_install_action(widget_class, "file.embed-holder", NULL, embed);
}

static void dio_file_row_init(DioFileRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->more, make_menu, self, NULL);
}

GtkWidget *dio_file_row_new(DioEditor *editor, DioFileWatch *watch)
{
    DioFileRow *self = g_object_new(DIO_TYPE_FILE_ROW, NULL);

    self->editor = editor;
    self->watch = watch;
    return GTK_WIDGET(self);
}

static char *describe(const DioReference *reference)
{
    g_autofree char *path = g_filename_display_name(reference->path);
    GString *text = g_string_new(path);

    if (reference->missing)
        g_string_append_printf(text, "\n%s", _("The file is missing."));
    if (reference->outside)
        g_string_append_printf(text, "\n%s", _("It is outside the project’s folder."));
    if (reference->nested_in) {
        g_autofree char *name = g_filename_display_basename(reference->nested_in);
        g_string_append_printf(
            g_string_append_c(text, '\n'),
            _("It is named inside “%s”. To use another file there, embed or open that model."),
            name);
    }
    return g_string_free(text, FALSE);
}

void dio_file_row_set(DioFileRow *self, const DioReference *reference)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const gboolean is_model = reference->type == &dio_proxy_type, is_own = reference->uses->len > 0;
    const guint n_uses = reference->uses->len + reference->n_nested;
    g_autofree char *name = g_filename_display_basename(reference->path);
    g_autofree char *relative = dio_file_relative(
        reference->path, dio_document_get_path(dio_editor_get_document(self->editor)));
    g_autofree char *folder = g_path_get_dirname(relative),
                    *shown_folder = g_filename_display_name(folder);
    g_autofree char *uses = g_strdup_printf("×%u", n_uses);
    g_autofree char *more = g_strdup_printf(_("Actions for %s"), name);

    g_free(self->path);
    self->path = g_strdup(reference->path);
    g_free(self->holder);
    self->holder = g_strdup(reference->nested_in);
    gtk_image_set_from_icon_name(self->icon, reference->missing ? "dialog-warning-symbolic"
                                                                : reference->type->icon);
    gtk_widget_set_css_classes(GTK_WIDGET(self->icon),
                               (const char *[]){reference->missing ? "warning"
                                                : is_own           ? "accent"
                                                                   : "dim-label",
                                                NULL});
    gtk_label_set_label(self->name, name);
    if (gtk_widget_get_parent(widget))
        dio_widget_set_accessible_name(gtk_widget_get_parent(widget), name);
    gtk_label_set_label(self->folder, strcmp(folder, ".") == 0 ? "" : shown_folder);
    gtk_label_set_label(self->uses, uses);
    gtk_widget_set_visible(GTK_WIDGET(self->uses), n_uses > 1);
    gtk_widget_set_visible(self->outside, reference->outside);
    g_free(self->tooltip);
    self->tooltip = describe(reference);
    gtk_accessible_update_property(
        GTK_ACCESSIBLE(gtk_widget_get_first_child(GTK_WIDGET(self->more))),
        GTK_ACCESSIBLE_PROPERTY_LABEL, more, -1);

    gtk_widget_action_set_enabled(widget, "file.open", is_model && !reference->missing);
    gtk_widget_action_set_enabled(widget, "file.embed", is_model && is_own && !reference->missing);
    gtk_widget_action_set_enabled(widget, "file.replace", is_own);
    gtk_widget_action_set_enabled(widget, "file.open-holder", self->holder != NULL);
    gtk_widget_action_set_enabled(widget, "file.embed-holder", self->holder != NULL);
}
