/* The sets of a MultiSwitch, and the children that show in the active one. */
#include "app/inspector/controls.h"
#include "app/inspector/previews.h"
#include "edit/sim/sets.h"

#include <glib/gi18n-lib.h>

#define VIEW "dio-sets"
/* Rows beyond these are reached through the fields and the tree. */
#define MAX_ROWS 200

typedef struct {
    DioEditor *editor;
    DioMultiSwitch *node; /* owned; NULL while it is hidden */
    GtkWidget *heading, *more;
    GPtrArray *sets, *children; /* of Row, which they own */
    GtkWidget *set_box, *child_box;
    gboolean is_refreshing;
} View;

typedef struct {
    View *view;
    guint index;
    GtkWidget *line, *check, *name, *remove;
} Row;

static void view_free(gpointer data)
{
    View *self = data;

    g_clear_pointer(&self->node, dio_object_unref);
    g_ptr_array_unref(self->sets);
    g_ptr_array_unref(self->children);
    g_free(self);
}

static void show(View *self);

/* The document, or NULL where a signal comes from showing it and not from the user. */
static DioDocument *get_edited(const View *self)
{
    return self->node && !self->is_refreshing ? dio_editor_get_document(self->editor) : NULL;
}

static void finish(View *self, GError *error)
{
    if (error)
        dio_editor_report(self->editor, error);
    if (self->node)
        show(self);
}

static void on_chosen(Row *row)
{
    DioDocument *document = get_edited(row->view);
    g_autoptr(GError) error = NULL;

    if (!document || !gtk_check_button_get_active(GTK_CHECK_BUTTON(row->check)))
        return;
    dio_edit_activate_set(document, row->view->node, row->index, &error);
    finish(row->view, error);
}

static void on_named(Row *row)
{
    DioDocument *document = get_edited(row->view);
    g_autofree char *name = g_strdup(gtk_editable_get_text(GTK_EDITABLE(row->name)));
    g_autoptr(GError) error = NULL;

    if (!document || row->index >= dio_multi_switch_count_sets(row->view->node))
        return;

    g_autofree char *shown =
        g_utf8_make_valid(dio_multi_switch_get_name(row->view->node, row->index), -1);
    if (g_str_equal(name, shown))
        return;
    if (!dio_edit_rename_set(document, row->view->node, row->index, name, &error))
        gtk_editable_set_text(GTK_EDITABLE(row->name), shown);
    finish(row->view, error);
}

static void on_remove(Row *row)
{
    g_autoptr(GError) error = NULL;

    if (get_edited(row->view))
        dio_edit_remove_set(get_edited(row->view), row->view->node, row->index, &error);
    finish(row->view, error);
}

static void on_add(View *self)
{
    g_autoptr(GError) error = NULL;
    const gboolean added =
        get_edited(self) && dio_edit_add_set(get_edited(self), self->node, NULL, &error);

    finish(self, error);
    if (added && self->node && dio_multi_switch_count_sets(self->node) <= self->sets->len)
        gtk_widget_grab_focus(
            ((Row *) self->sets->pdata[dio_multi_switch_count_sets(self->node) - 1])->name);
}

static void on_ticked(Row *row)
{
    DioDocument *document = get_edited(row->view);
    const DioMultiSwitch *node = row->view->node;
    g_autoptr(GError) error = NULL;

    if (!document || row->index >= node->base.group.children.length)
        return;
    dio_edit_show_in_set(document, dio_links_at(&node->base.group.children, row->index),
                         dio_multi_switch_get_active(node),
                         gtk_check_button_get_active(GTK_CHECK_BUTTON(row->check)), &error);
    finish(row->view, error);
}

static Row *add_row(View *self, GPtrArray *rows, GtkWidget *box)
{
    Row *row = g_new(Row, 1);

    *row = (Row){self, rows->len, dio_box_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6))};
    gtk_widget_add_css_class(row->line, "dio-value");
    row->check = dio_box_add(row->line, gtk_check_button_new());
    g_ptr_array_add(rows, row);
    return row;
}

static void add_set_row(View *self)
{
    Row *row = add_row(self, self->sets, self->set_box);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_autofree char *number = g_strdup_printf("%u", row->index);
    g_autofree char *show_it = g_strdup_printf(_("Show Set %u"), row->index);
    g_autofree char *name_it = g_strdup_printf(_("Name of Set %u"), row->index);
    g_autofree char *remove_it = g_strdup_printf(_("Remove Set %u"), row->index);

    if (row->index > 0)
        gtk_check_button_set_group(GTK_CHECK_BUTTON(row->check),
                                   GTK_CHECK_BUTTON(((Row *) self->sets->pdata[0])->check));
    dio_control_describe(row->check, show_it, show_it);
    dio_box_add(row->line, dio_short_label_new(number, "dio-note"));
    row->name = dio_box_add(row->line, g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars",
                                                    4, "placeholder-text", _("Unnamed"), NULL));
    dio_control_describe(row->name, name_it, NULL);
    row->remove = dio_box_add(row->line, dio_small_button_new("list-remove-symbolic", remove_it,
                                                              G_CALLBACK(on_remove), row));
    g_signal_connect_swapped(row->check, "toggled", G_CALLBACK(on_chosen), row);
    g_signal_connect_swapped(row->name, "activate", G_CALLBACK(on_named), row);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_named), row);
    gtk_widget_add_controller(row->name, focus);
}

static void add_child_row(View *self)
{
    Row *row = add_row(self, self->children, self->child_box);

    row->name = dio_box_add(row->line, dio_short_label_new("", NULL));
    g_signal_connect_swapped(row->check, "toggled", G_CALLBACK(on_ticked), row);
}

static void show_sets(View *self, guint active)
{
    const guint count = dio_multi_switch_count_sets(self->node);

    while (self->sets->len < MIN(count, MAX_ROWS))
        add_set_row(self);
    for (guint set = 0; set < self->sets->len; set++) {
        const Row *row = self->sets->pdata[set];
        g_autofree char *name = g_utf8_make_valid(dio_multi_switch_get_name(self->node, set), -1);

        gtk_widget_set_visible(row->line, set < count);
        gtk_widget_set_sensitive(row->remove, count > 1);
        gtk_check_button_set_active(GTK_CHECK_BUTTON(row->check), set == active);
        /* Playback refreshes it too, and must leave what is being typed. */
        if (g_strcmp0(name, g_object_get_data(G_OBJECT(row->name), VIEW)) == 0)
            continue;
        gtk_editable_set_text(GTK_EDITABLE(row->name), name);
        g_object_set_data_full(G_OBJECT(row->name), VIEW, g_steal_pointer(&name), g_free);
    }
}

static void show_children(View *self, guint active)
{
    const DioLinks *children = &self->node->base.group.children;
    const guint count = active < dio_multi_switch_count_sets(self->node) ? children->length : 0;
    g_autofree char *set = dio_multi_switch_dup_label(self->node, active);
    g_autofree char *heading = g_strdup_printf(_("Shown in “%s”"), set);

    gtk_label_set_label(GTK_LABEL(self->heading), heading);
    gtk_widget_set_visible(self->heading, count > 0);
    while (self->children->len < MIN(count, MAX_ROWS))
        add_child_row(self);
    for (guint i = 0; i < self->children->len; i++) {
        const Row *row = self->children->pdata[i];

        gtk_widget_set_visible(row->line, i < count);
        if (i >= count)
            continue;

        const char *label = dio_object_get_label(dio_links_target(children, i));
        if (!g_str_equal(label, gtk_label_get_label(GTK_LABEL(row->name)))) {
            gtk_label_set_label(GTK_LABEL(row->name), label);
            dio_control_describe(row->check, label, NULL);
        }
        gtk_check_button_set_active(GTK_CHECK_BUTTON(row->check),
                                    dio_multi_switch_is_on(self->node, active, i));
    }
    gtk_widget_set_visible(self->more,
                           MAX(count, dio_multi_switch_count_sets(self->node)) > MAX_ROWS);
}

static void show(View *self)
{
    self->is_refreshing = TRUE;
    show_sets(self, dio_multi_switch_get_active(self->node));
    show_children(self, dio_multi_switch_get_active(self->node));
    self->is_refreshing = FALSE;
}

/* An entry loses the focus as it is destroyed, which must be no edit. */
static void on_destroy(View *self)
{
    g_clear_pointer(&self->node, dio_object_unref);
}

static GtkWidget *create(DioEditor *editor)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    View *self = g_new0(View, 1);
    g_autofree char *more = g_strdup_printf(_("Only the first %d are listed."), MAX_ROWS);

    self->editor = editor;
    self->sets = g_ptr_array_new_with_free_func(g_free);
    self->children = g_ptr_array_new_with_free_func(g_free);
    self->set_box = dio_box_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));

    GtkWidget *add =
        dio_box_add(box, dio_small_text_button_new(_("Add Set"), G_CALLBACK(on_add), self));
    gtk_widget_add_css_class(add, "dio-link");
    gtk_widget_set_halign(add, GTK_ALIGN_START);
    self->heading = dio_box_add(box, dio_short_label_new("", "dio-note"));
    self->child_box = dio_box_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 5));
    self->more = dio_box_add(box, dio_short_label_new(more, "dio-note"));
    g_object_set_data_full(G_OBJECT(box), VIEW, self, view_free);
    g_signal_connect_swapped(box, "destroy", G_CALLBACK(on_destroy), self);
    return box;
}

static void refresh(GtkWidget *box, DioObject *object, DioPath *path)
{
    View *self = g_object_get_data(G_OBJECT(box), VIEW);

    if (object != DIO_OBJECT(self->node)) {
        for (guint set = 0; set < self->sets->len; set++)
            g_object_set_data(G_OBJECT(((Row *) self->sets->pdata[set])->name), VIEW, NULL);
        g_clear_pointer(&self->node, dio_object_unref);
        self->node = object ? dio_object_ref(object) : NULL;
    }
    gtk_widget_set_visible(box, object != NULL);
    if (object)
        show(self);
}

/* A selected child has the sets of its parent. */
static void refresh_of_use(GtkWidget *box, DioObject *use, DioPath *path)
{
    const DioLink *link = use ? ((DioUse *) use)->link : NULL;
    refresh(box, link ? link->owner : NULL, path);
}

const DioPreview dio_multi_switch_preview = {&dio_multi_switch_type, create, refresh};
const DioPreview dio_multi_switch_use_preview = {&dio_multi_switch_use_type, create,
                                                 refresh_of_use};
