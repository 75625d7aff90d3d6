#include "app/tree/tree-row.h"

#include "app/tree/row-look.h"
#include "app/widgets.h"
#include "edit/operations/operation.h"
#include "edit/rename.h"
#include "edit/transform/visibility.h"

#include <glib/gi18n-lib.h>

struct _DioTreeRow {
    GtkWidget parent_instance;
    DioEditor *editor;
    DioTreeModel *model;
    guint position;
    DioPath *path;
    DioRowLook look;
    DioRowPart hovered;
    GtkWidget *entry; /* made when it is first needed */
    gboolean renaming, typed;
};

G_DEFINE_FINAL_TYPE(DioTreeRow, dio_tree_row, GTK_TYPE_WIDGET)

static DioDocument *get_document(DioTreeRow *self)
{
    return dio_tree_model_get_document(self->model);
}

static void stop_renaming(DioTreeRow *self)
{
    if (!self->renaming)
        return;
    self->renaming = FALSE;
    if (gtk_widget_is_focus(self->entry))
        gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(self)));
    gtk_widget_set_visible(self->entry, FALSE);
}

/* The list's item has the name and the states, and the row within it the marks. */
static void describe(DioTreeRow *self, const DioRowLook *old)
{
    GtkAccessible *item = GTK_ACCESSIBLE(gtk_widget_get_parent(GTK_WIDGET(self)));
    const DioRowLook *look = &self->look;

    if (g_strcmp0(look->name, old->name) != 0)
        dio_widget_set_accessible_name(GTK_WIDGET(item), look->name);
    if (look->indent != old->indent || !old->name)
        gtk_accessible_update_property(item, GTK_ACCESSIBLE_PROPERTY_LEVEL,
                                       (int) self->path->depth + 1, -1);
    if (look->marks == old->marks)
        return;

    g_autofree char *marks = dio_row_look_describe(look);
    dio_widget_set_accessible_name(GTK_WIDGET(self), marks);
    if (dio_row_look_has(look, DIO_ROW_EXPANDER))
        gtk_accessible_update_state(item, GTK_ACCESSIBLE_STATE_EXPANDED,
                                    dio_row_look_has(look, DIO_ROW_EXPANDED), -1);
    else
        gtk_accessible_reset_state(item, GTK_ACCESSIBLE_STATE_EXPANDED);
}

static void update(DioTreeRow *self)
{
    g_autoptr(DioPath) earlier = self->path;

    self->path = dio_tree_model_get_path(self->model, self->position);
    if (!self->path || !earlier || !dio_path_equal(earlier, self->path))
        stop_renaming(self);
    if (!self->path || !gtk_widget_get_parent(GTK_WIDGET(self)))
        return;

    g_auto(DioRowLook) old = self->look;
    dio_row_look_init(&self->look, self->model, self->position, self->path);
    if (dio_row_look_equal(&self->look, &old))
        return;
    describe(self, &old);
    if (self->look.indent != old.indent)
        gtk_widget_queue_resize(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void finish_renaming(DioTreeRow *self)
{
    if (!self->renaming)
        return;

    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry))));
    g_autoptr(GError) error = NULL;

    /* The name as shown need not be its own bytes. */
    const gboolean is_same =
        g_strcmp0(name, self->look.name) == 0 && self->path && self->path->link->target->name &&
        dio_selection_get_paths(dio_editor_get_selection(self->editor))->len == 1;

    stop_renaming(self);
    if (!self->typed || is_same)
        return;

    DioDocument *document = get_document(self);
    g_autoptr(GPtrArray) nodes =
        dio_targets_list_objects(&(DioTargets){document, dio_document_get_selected(document)});
    if (!dio_edit_rename(document, nodes, name,
                         nodes->len > 1 ? DIO_NAME_PATTERN : DIO_NAME_VERBATIM, &error))
        dio_editor_report(self->editor, error);
}

/* The window is inactive for a moment when the menu that began this closes, and for longer while
 * the user looks a name up elsewhere. */
static void on_entry_left(DioTreeRow *self)
{
    if (!gtk_widget_is_focus(self->entry))
        finish_renaming(self);
}

static void on_typed(DioTreeRow *self)
{
    self->typed = TRUE;
}

static gboolean on_entry_key(DioTreeRow *self, guint key)
{
    if (key == GDK_KEY_Escape)
        stop_renaming(self);
    return key == GDK_KEY_Escape;
}

static void make_entry(DioTreeRow *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();

    self->entry =
        g_object_new(GTK_TYPE_TEXT, "accessible-role", GTK_ACCESSIBLE_ROLE_TEXT_BOX, NULL);
    dio_widget_set_accessible_name(self->entry, _("New name"));
    g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(on_typed), self);
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(finish_renaming), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_entry_left), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_entry_key), self);
    gtk_widget_add_controller(self->entry, keys);
    gtk_widget_add_controller(self->entry, focus);
    gtk_widget_set_parent(self->entry, GTK_WIDGET(self));
}

void dio_tree_row_start_renaming(DioTreeRow *self)
{
    if (!self->entry)
        make_entry(self);
    gtk_editable_set_text(GTK_EDITABLE(self->entry), self->look.name);
    gtk_widget_set_visible(self->entry, TRUE);
    gtk_widget_grab_focus(self->entry);
    gtk_editable_select_region(GTK_EDITABLE(self->entry), 0, -1);
    self->typed = FALSE;
    self->renaming = TRUE;
}

static DioRowPart pick(DioTreeRow *self, double x)
{
    return self->path && !self->renaming ? dio_row_look_pick(&self->look, GTK_WIDGET(self), x)
                                         : DIO_ROW_NOTHING;
}

static void on_pressed(GtkGesture *gesture, int n_presses, double x, double y, DioTreeRow *self)
{
    const GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    const DioRowPart part = pick(self, x);

    if (part != DIO_ROW_EXPANDER && part != DIO_ROW_HIDDEN && part != DIO_ROW_LOCKED)
        return;

    g_autoptr(DioPath) path = dio_path_ref(self->path);
    if (part == DIO_ROW_EXPANDER)
        dio_tree_model_set_expanded(self->model, path,
                                    !dio_row_look_has(&self->look, DIO_ROW_EXPANDED),
                                    (keys & GDK_SHIFT_MASK) != 0);
    else
        dio_edit_toggle_node_flag(get_document(self), dio_path_get_node(path),
                                  part == DIO_ROW_HIDDEN ? DIO_OBJECT_HIDDEN : DIO_OBJECT_LOCKED);
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void hover(DioTreeRow *self, DioRowPart part)
{
    if (part != self->hovered)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->hovered = part;
}

static void on_motion(DioTreeRow *self, double x)
{
    hover(self, pick(self, x));
}

static void on_leave(DioTreeRow *self)
{
    hover(self, DIO_ROW_NOTHING);
}

static gboolean dio_tree_row_query_tooltip(GtkWidget *widget, int x, int y, gboolean from_keyboard,
                                           GtkTooltip *tooltip)
{
    DioTreeRow *self = DIO_TREE_ROW(widget);
    const char *text = dio_row_look_get_tooltip(&self->look, widget, pick(self, x));

    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

static void dio_tree_row_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                 int *minimum, int *natural, int *minimum_baseline,
                                 int *natural_baseline)
{
    /* The height comes from the style sheet. */
    *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL
                              ? DIO_TREE_ROW(widget)->look.indent + DIO_ROW_MIN_WIDTH
                              : 0;
}

static void dio_tree_row_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    const DioTreeRow *self = DIO_TREE_ROW(widget);
    int least;

    if (!self->entry || !gtk_widget_get_visible(self->entry))
        return;

    GtkAllocation place = dio_row_look_get_entry_place(&self->look, widget);
    gtk_widget_measure(self->entry, GTK_ORIENTATION_VERTICAL, -1, &least, NULL, NULL, NULL);
    place.height = MAX(height, least);
    gtk_widget_size_allocate(self->entry, &place, -1);
}

static void dio_tree_row_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const DioTreeRow *self = DIO_TREE_ROW(widget);

    if (self->path)
        dio_row_look_snapshot(&self->look, widget, self->hovered, self->renaming, snapshot);
    GTK_WIDGET_CLASS(dio_tree_row_parent_class)->snapshot(widget, snapshot);
}

static void dio_tree_row_dispose(GObject *object)
{
    DioTreeRow *self = DIO_TREE_ROW(object);

    self->renaming = FALSE;
    g_clear_pointer(&self->entry, gtk_widget_unparent);
    g_clear_pointer(&self->path, dio_path_unref);
    dio_row_look_clear(&self->look);
    G_OBJECT_CLASS(dio_tree_row_parent_class)->dispose(object);
}

static void dio_tree_row_class_init(DioTreeRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dio_tree_row_dispose;
    widget_class->measure = dio_tree_row_measure;
    widget_class->size_allocate = dio_tree_row_size_allocate;
    widget_class->snapshot = dio_tree_row_snapshot;
    widget_class->query_tooltip = dio_tree_row_query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "node");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void dio_tree_row_init(DioTreeRow *self)
{
    GtkGesture *click = gtk_gesture_click_new();
    GtkEventController *motion = gtk_event_controller_motion_new();

    self->position = GTK_INVALID_LIST_POSITION;
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
}

static void on_moved(GtkListItem *item)
{
    DioTreeRow *self = DIO_TREE_ROW(gtk_list_item_get_child(item));

    if (self && self->position != gtk_list_item_get_position(item)) {
        self->position = gtk_list_item_get_position(item);
        update(self);
    }
}

static void on_bind(GObject *factory, GtkListItem *item)
{
    DioTreeRow *self = DIO_TREE_ROW(gtk_list_item_get_child(item));

    if (self->look.name) {
        on_moved(item);
        return;
    }
    gtk_accessible_update_relation(GTK_ACCESSIBLE(gtk_widget_get_parent(GTK_WIDGET(self))),
                                   GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, self, NULL, -1);
    self->position = gtk_list_item_get_position(item);
    update(self);
}

static void on_setup(GObject *factory, GtkListItem *item, DioTreeModel *model)
{
    DioTreeRow *self = g_object_new(DIO_TYPE_TREE_ROW, NULL);

    self->editor = g_object_get_data(factory, "editor");
    self->model = model;
    gtk_list_item_set_child(item, GTK_WIDGET(self));
    g_signal_connect(item, "notify::position", G_CALLBACK(on_moved), NULL);
    g_signal_connect_object(model, "rows-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
}

GtkListItemFactory *dio_tree_row_factory_new(DioEditor *editor, DioTreeModel *model)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    g_object_set_data(G_OBJECT(factory), "editor", editor);
    g_signal_connect(factory, "setup", G_CALLBACK(on_setup), model);
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), NULL);
    return factory;
}

static DioTreeRow *get_row(GtkWidget *item)
{
    GtkWidget *child = gtk_widget_get_first_child(item);
    return DIO_IS_TREE_ROW(child) && DIO_TREE_ROW(child)->path ? DIO_TREE_ROW(child) : NULL;
}

DioTreeRow *dio_tree_row_pick(GtkWidget *list, double y)
{
    GtkWidget *item = gtk_widget_pick(list, gtk_widget_get_width(list) / 2.0, y, GTK_PICK_DEFAULT);

    while (item && gtk_widget_get_parent(item) != list)
        item = gtk_widget_get_parent(item);
    return item ? get_row(item) : NULL;
}

DioTreeRow *dio_tree_row_find(GtkWidget *list, guint position)
{
    for (GtkWidget *item = gtk_widget_get_first_child(list); item;
         item = gtk_widget_get_next_sibling(item))
        if (get_row(item) && get_row(item)->position == position)
            return get_row(item);
    return NULL;
}

DioPath *dio_tree_row_get_path(DioTreeRow *self)
{
    return self->path;
}

guint dio_tree_row_get_position(DioTreeRow *self)
{
    return self->position;
}
