#include "app/files/add-dialog.h"

#include "app/files/report.h"
#include "app/inspector/controls.h"
#include "app/opening.h"
#include "edit/compose/import.h"
#include "edit/compose/lod.h"
#include "edit/compose/references.h"
#include "edit/task.h"

#include <glib/gi18n-lib.h>

#define PROGRESS_MS 50

static const struct {
    const char *label;
    double metres;
} units[] = {
    {N_("Metres"), 1},        {N_("Centimetres"), 0.01}, {N_("Millimetres"), 0.001},
    {N_("Kilometres"), 1000}, {N_("Inches"), 0.0254},    {N_("Feet"), 0.3048},
};

/* The two settings of each file. */
enum { UNIT, UP, N_SETTINGS };

#define DIO_TYPE_ADD_DIALOG (dio_add_dialog_get_type())
G_DECLARE_FINAL_TYPE(DioAddDialog, dio_add_dialog, DIO, ADD_DIALOG, AdwWindow)

struct _DioAddDialog {
    AdwWindow parent_instance;
    GtkWidget *form, *add, *open, *levels, *all_row, *all_label;
    GtkDropDown *mode, *arrangement;
    AdwWindowTitle *heading;
    GtkListView *list;
    GtkProgressBar *progress;

    DioEditor *editor; /* weak */
    GPtrArray *paths;
    guint8 *settings[N_SETTINGS]; /* for each path */
    GPtrArray *bound;             /* of GtkListItem */
    DioImport *import;
    GCancellable *cancellable;
    guint ticker;
    gboolean is_laid_out;
};

G_DEFINE_FINAL_TYPE(DioAddDialog, dio_add_dialog, ADW_TYPE_WINDOW)

static GtkDropDown *add_chooser(GtkWidget *row, int setting)
{
    const char *const axes[] = {_("Automatic"), _("Z Up"), _("Y Up"), _("X Up"), NULL};
    const char *labels[G_N_ELEMENTS(units) + 1] = {NULL};

    for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
        labels[i] = _(units[i].label);

    GtkWidget *chooser =
        dio_box_add(row, gtk_drop_down_new_from_strings(setting == UNIT ? labels : axes));
    gtk_widget_set_size_request(chooser, setting == UNIT ? 130 : 112, -1);
    gtk_widget_set_tooltip_text(
        chooser, setting == UNIT
                     ? _("The length of one unit in the file")
                     : _("The axis that points up in the file. Automatic is Y for glTF and OBJ, "
                         "what an FBX or COLLADA file says, and otherwise Z."));
    g_object_set_data(G_OBJECT(chooser), "setting", GINT_TO_POINTER(setting));
    return GTK_DROP_DOWN(chooser);
}

static int get_setting(gpointer chooser)
{
    return GPOINTER_TO_INT(g_object_get_data(chooser, "setting"));
}

static void show_settings(gpointer item, gpointer data)
{
    const DioAddDialog *self = data;
    GtkWidget *chooser = gtk_widget_get_first_child(gtk_list_item_get_child(item));

    while ((chooser = gtk_widget_get_next_sibling(chooser)))
        gtk_drop_down_set_selected(
            GTK_DROP_DOWN(chooser),
            self->settings[get_setting(chooser)][gtk_list_item_get_position(item)]);
}

static void on_one_chosen(GtkDropDown *chooser, GParamSpec *spec, GtkListItem *item)
{
    DioAddDialog *self = g_object_get_data(G_OBJECT(item), "dialog");

    if (gtk_list_item_get_position(item) < self->paths->len)
        self->settings[get_setting(chooser)][gtk_list_item_get_position(item)] =
            gtk_drop_down_get_selected(chooser);
}

static void on_all_chosen(GtkDropDown *chooser, GParamSpec *spec, DioAddDialog *self)
{
    memset(self->settings[get_setting(chooser)], (int) gtk_drop_down_get_selected(chooser),
           self->paths->len);
    g_ptr_array_foreach(self->bound, show_settings, self);
}

static void on_setup(DioAddDialog *self, GtkListItem *item)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

    gtk_widget_set_hexpand(dio_box_add(row, dio_short_label_new("", NULL)), TRUE);
    for (int setting = 0; setting < N_SETTINGS; setting++)
        g_signal_connect_object(add_chooser(row, setting), "notify::selected",
                                G_CALLBACK(on_one_chosen), item, 0);
    g_object_set_data(G_OBJECT(item), "dialog", self);
    gtk_list_item_set_activatable(item, FALSE);
    gtk_list_item_set_child(item, row);
}

static void on_bind(DioAddDialog *self, GtkListItem *item)
{
    GtkWidget *label = gtk_widget_get_first_child(gtk_list_item_get_child(item));
    const char *name = gtk_string_object_get_string(gtk_list_item_get_item(item));
    g_autofree char *unit = g_strdup_printf(_("Unit of %s"), name),
                    *up = g_strdup_printf(_("Up axis of %s"), name);

    gtk_label_set_label(GTK_LABEL(label), name);
    dio_control_describe(gtk_widget_get_next_sibling(label), unit, NULL);
    dio_control_describe(gtk_widget_get_last_child(gtk_list_item_get_child(item)), up, NULL);
    gtk_widget_set_sensitive(
        gtk_widget_get_last_child(gtk_list_item_get_child(item)),
        dio_import_get_assumed_axis(self->paths->pdata[gtk_list_item_get_position(item)]) !=
            DIO_UP_OWN);
    g_ptr_array_add(self->bound, item);
    show_settings(item, self);
}

static void on_unbind(DioAddDialog *self, GtkListItem *item)
{
    g_ptr_array_remove_fast(self->bound, item);
}

static gboolean show_progress(gpointer data)
{
    DioAddDialog *self = data;
    const guint done = dio_import_get_progress(self->import),
                current = MIN(done, self->paths->len - 1);
    g_autofree char *name = dio_file_get_title(self->paths->pdata[current]);
    g_autofree char *text =
        g_strdup_printf(_("Reading %s (%u of %u)"), name, current + 1, self->paths->len);

    gtk_progress_bar_set_text(self->progress, text);
    if (self->paths->len == 1)
        gtk_progress_bar_pulse(self->progress);
    else
        gtk_progress_bar_set_fraction(self->progress, (double) done / self->paths->len);
    return G_SOURCE_CONTINUE;
}

static gboolean load_in_thread(gpointer import, GCancellable *cancellable, GError **error)
{
    return dio_import_load(import, cancellable, error);
}

static void finish(DioEditor *editor, DioImport *import, gboolean is_laid_out)
{
    DioDocument *document = dio_editor_get_document(editor);
    const gboolean was_empty =
        dio_node_get_bound(dio_scene_get_root(dio_document_get_scene(document))).radius <= 0;
    g_autoptr(GError) error = NULL;

    if (!dio_import_apply(import, document, dio_document_get_primary(document), &error)) {
        dio_report_outcome(editor, error->message, _("Nothing was added."),
                           dio_import_get_problems(import));
        return;
    }

    const guint count = dio_selection_get_paths(dio_editor_get_selection(editor))->len;
    g_autofree char *done = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Added %u model", "Added %u models", count), count);

    /* What is at its own origin is among the rest, where the user is looking. */
    if (was_empty || is_laid_out || dio_import_has_placed(import))
        dio_editor_run(editor, "frame-selection");
    dio_report_outcome(editor, done, _("These could not be read, or not in full."),
                       dio_import_get_problems(import));
}

static void on_loaded(GObject *source, GAsyncResult *result, gpointer data)
{
    DioAddDialog *self = DIO_ADD_DIALOG(source);
    g_autoptr(DioImport) import = dio_import_ref(self->import);
    g_autoptr(DioEditor) editor = self->editor ? g_object_ref(self->editor) : NULL;

    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return;
    gtk_window_destroy(GTK_WINDOW(self));
    if (editor)
        finish(editor, import, self->is_laid_out);
}

static void on_add(DioAddDialog *self)
{
    const DioImportOptions options = {
        .embed = gtk_drop_down_get_selected(self->mode) == 1,
        .lay_out = gtk_drop_down_get_selected(self->arrangement) == 0,
        .levels = gtk_check_button_get_active(GTK_CHECK_BUTTON(self->levels)),
    };
    if (self->import || !self->editor)
        return;

    self->is_laid_out = options.lay_out;
    self->import = dio_import_new(dio_editor_get_document(self->editor), options);
    for (guint i = 0; i < self->paths->len; i++)
        dio_import_add(self->import, self->paths->pdata[i], units[self->settings[UNIT][i]].metres,
                       self->settings[UP][i]);

    gtk_widget_set_sensitive(self->form, FALSE);
    gtk_widget_set_sensitive(self->add, FALSE);
    gtk_widget_set_sensitive(self->open, FALSE);
    gtk_widget_set_visible(GTK_WIDGET(self->progress), TRUE);
    self->ticker = g_timeout_add(PROGRESS_MS, show_progress, self);
    show_progress(self);

    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_loaded, NULL);
    g_task_set_task_data(task, self->import, NULL);
    dio_task_act(task, load_in_thread);
}

static void on_open(DioAddDialog *self)
{
    g_autoptr(GFile) file = g_file_new_for_path(self->paths->pdata[0]);
    GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(self));

    gtk_window_destroy(GTK_WINDOW(self));
    dio_window_open(DIO_WINDOW(parent), file, DIO_OPEN_PLAIN);
}

/* A worker keeps the dialog alive, but not on the screen. */
static void on_unrealize(DioAddDialog *self)
{
    g_cancellable_cancel(self->cancellable);
    g_clear_handle_id(&self->ticker, g_source_remove);
}

static void dio_add_dialog_finalize(GObject *object)
{
    DioAddDialog *self = DIO_ADD_DIALOG(object);

    g_clear_weak_pointer(&self->editor);
    g_clear_pointer(&self->import, dio_import_unref);
    g_object_unref(self->cancellable);
    g_ptr_array_unref(self->paths);
    g_ptr_array_unref(self->bound);
    for (int setting = 0; setting < N_SETTINGS; setting++)
        g_free(self->settings[setting]);
    G_OBJECT_CLASS(dio_add_dialog_parent_class)->finalize(object);
}

static void dio_add_dialog_class_init(DioAddDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dio_add_dialog_finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/diorama/Diorama/ui/add-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, DioAddDialog, heading);
    gtk_widget_class_bind_template_child(widget_class, DioAddDialog, form);
    gtk_widget_class_bind_template_child(widget_class, DioAddDialog, add);
    gtk_widget_class_bind_template_child(widget_class, DioAddDialog, open);
    gtk_widget_class_bind_template_child(widget_class, DioAddDialog, levels);
    gtk_widget_class_bind_template_child(widget_class, DioAddDialog, all_row);
    gtk_widget_class_bind_template_child(widget_class, DioAddDialog, all_label);
    gtk_widget_class_bind_template_child(widget_class, DioAddDialog, mode);
    gtk_widget_class_bind_template_child(widget_class, DioAddDialog, arrangement);
    gtk_widget_class_bind_template_child(widget_class, DioAddDialog, list);
    gtk_widget_class_bind_template_child(widget_class, DioAddDialog, progress);
    gtk_widget_class_bind_template_callback(widget_class, on_add);
    gtk_widget_class_bind_template_callback(widget_class, on_open);
    gtk_widget_class_bind_template_callback(widget_class, on_unrealize);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void dio_add_dialog_init(DioAddDialog *self)
{
    self->bound = g_ptr_array_new();
    self->cancellable = g_cancellable_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    /* In current GTK, a drop-down's own label relation hides a name given in the template. */
    dio_control_describe(GTK_WIDGET(self->mode), _("Add as"), NULL);
    dio_control_describe(GTK_WIDGET(self->arrangement), _("Place"),
                         _("A model that knows its place on Earth goes there instead"));

    for (int setting = 0; setting < N_SETTINGS; setting++) {
        GtkDropDown *chooser = add_chooser(self->all_row, setting);
        dio_control_describe(GTK_WIDGET(chooser),
                             setting == UNIT ? _("Unit of all") : _("Up axis of all"), NULL);
        g_signal_connect(chooser, "notify::selected", G_CALLBACK(on_all_chosen), self);
    }
}

static void word_for_one(DioAddDialog *self)
{
    gtk_string_list_splice(GTK_STRING_LIST(gtk_drop_down_get_model(self->mode)), 0, 2,
                           (const char *[]){_("Proxy of the File"), _("Embedded Copy"), NULL});
    gtk_string_list_splice(
        GTK_STRING_LIST(gtk_drop_down_get_model(self->arrangement)), 0, 2,
        (const char *[]){_("Behind What Is There"), _("At Its Own Origin"), NULL});
    /* A scrollbar is taller than one row. */
    g_object_set(gtk_widget_get_parent(GTK_WIDGET(self->list)), "vscrollbar-policy",
                 GTK_POLICY_NEVER, NULL);
}

static void show_files(DioAddDialog *self)
{
    const guint count = self->paths->len;
    GtkStringList *names = gtk_string_list_new(NULL);
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_autofree char *all =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u file", "All %u files", count), count);
    g_autoptr(DioPath) parent =
        dio_import_find_parent(dio_editor_get_document(self->editor),
                               dio_document_get_primary(dio_editor_get_document(self->editor)));
    g_autofree char *into =
        g_strdup_printf(_("Into “%s”"), dio_object_get_label(dio_path_get_node(parent)));
    guint n_levels = 0;

    for (guint i = 0; i < count; i++) {
        g_autofree char *name = dio_file_get_stem(self->paths->pdata[i]),
                        *stem = dio_lod_split_name(name, &(int){0});

        n_levels += stem != NULL;
        gtk_string_list_take(names, dio_file_get_title(self->paths->pdata[i]));
    }
    for (int setting = 0; setting < N_SETTINGS; setting++)
        self->settings[setting] = g_malloc0(count);

    adw_window_title_set_subtitle(self->heading, into);
    gtk_label_set_label(GTK_LABEL(self->all_label), all);
    gtk_widget_set_visible(self->all_row, count > 1);
    gtk_widget_set_visible(self->open, count == 1);
    gtk_widget_set_visible(self->levels, n_levels > 1);
    if (count == 1)
        word_for_one(self);
    gtk_drop_down_set_selected(self->arrangement, count == 1);

    g_signal_connect_swapped(factory, "setup", G_CALLBACK(on_setup), self);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), self);
    g_signal_connect_swapped(factory, "unbind", G_CALLBACK(on_unbind), self);
    g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(names));
    gtk_list_view_set_factory(self->list, factory);
    gtk_list_view_set_model(self->list, GTK_SELECTION_MODEL(model));
}

void dio_add_dialog_present(DioEditor *editor, GListModel *files)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (g_file_peek_path(file))
            dio_import_list_models(g_file_peek_path(file), paths);
    }
    dio_import_sort_models(paths);
    if (paths->len == 0) {
        dio_editor_toast(editor, _("There are no models there"), FALSE);
        return;
    }

    DioAddDialog *self =
        g_object_new(DIO_TYPE_ADD_DIALOG, "transient-for", dio_editor_get_window(editor), NULL);
    g_set_weak_pointer(&self->editor, editor);
    self->paths = g_steal_pointer(&paths);
    show_files(self);
    gtk_window_present(GTK_WINDOW(self));
    gtk_widget_grab_focus(self->add);
}
