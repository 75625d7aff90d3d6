#include "app/tree/tree-row.h"

#include "app/widgets.h"
#include "edit/edit.h"
#include "edit/transform/visibility.h"
#include "scene/nodes/shape.h"
#include "scene/nodes/switch.h"

#include <glib/gi18n-lib.h>

#define INDENT 14
#define DEEPEST_INDENT 100

typedef enum { SHARED, DRIVEN, STATE, PROBLEM, N_BADGES } Badge;

/* GTK keeps 200 rows however few show, so a row has few widgets, and makes the rest on demand. */
struct _DioTreeRow {
    GtkBox parent_instance;
    DioEditor *editor;
    DioTreeModel *model;
    guint position;
    DioPath *path;
    GtkWidget *expander, *icon, *label, *lock, *eye;
    GtkWidget *badges[N_BADGES];
    GtkWidget *entry; /* while renaming */
};

G_DEFINE_FINAL_TYPE(DioTreeRow, dio_tree_row, GTK_TYPE_BOX)

static DioDocument *get_document(DioTreeRow *self)
{
    return dio_tree_model_get_document(self->model);
}

static void set_style(GtkWidget *widget, const char *style, gboolean on)
{
    if (on == gtk_widget_has_css_class(widget, style))
        return;
    if (on)
        gtk_widget_add_css_class(widget, style);
    else
        gtk_widget_remove_css_class(widget, style);
}

static void set_icon(GtkWidget *image, const char *name)
{
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(image)), name) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(image), name);
}

/* Whether the text was another. */
static gboolean set_text(GtkWidget *label, const char *text)
{
    if (g_str_equal(gtk_label_get_text(GTK_LABEL(label)), text))
        return FALSE;
    gtk_label_set_text(GTK_LABEL(label), text);
    return TRUE;
}

static const char *describe_badge(Badge badge)
{
    static const char *const texts[N_BADGES] = {
        [SHARED] = N_("Shared: an edit changes every use"),
        [DRIVEN] = N_("Driven by a connection"),
        [STATE] = N_("Sets render state"),
        [PROBLEM] = N_("Has a problem"),
    };
    return _(texts[badge]);
}

static void show_badge(DioTreeRow *self, Badge badge, gboolean shown)
{
    static const char *const icons[N_BADGES] = {
        [DRIVEN] = "dio-driven-badge-symbolic",
        [STATE] = "dio-state-set-symbolic",
        [PROBLEM] = "dialog-warning-symbolic",
    };

    if (shown && !self->badges[badge]) {
        GtkWidget *widget =
            icons[badge] ? gtk_image_new_from_icon_name(icons[badge]) : gtk_label_new(NULL);
        GtkWidget *before = self->label;
        for (Badge other = SHARED; other < badge; other++)
            before = self->badges[other] ? self->badges[other] : before;
        gtk_widget_add_css_class(widget, "badge");
        set_style(widget, "warning", badge == PROBLEM);
        dio_widget_set_accessible_name(widget, describe_badge(badge));
        gtk_box_insert_child_after(GTK_BOX(self), widget, before);
        self->badges[badge] = widget;
    }
    if (self->badges[badge])
        gtk_widget_set_visible(self->badges[badge], shown);
}

/* A Shape looks like its geometry. */
static const char *get_icon(const DioNode *node)
{
    const DioObject *object = &node->object;

    if (dio_object_is_a(node, &dio_shape_type) && ((const DioShape *) node)->geometry.length == 1)
        object = dio_links_target(&((const DioShape *) node)->geometry, 0);
    return object->type->icon ? object->type->icon : "dio-object-symbolic";
}

static gboolean is_turned_off(const DioPath *path)
{
    const DioUse *use = path->link->use;

    return dio_path_get_node(path)->mask == 0 ||
           (path->link->owner && dio_object_is_a(use, &dio_switch_use_type) &&
            !((const DioSwitchUse *) use)->on && ((const DioSwitch *) path->link->owner)->only < 0);
}

static void stop_renaming(DioTreeRow *self)
{
    GtkWidget *entry = g_steal_pointer(&self->entry);

    if (!entry)
        return;
    if (gtk_widget_is_focus(entry))
        gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(self)));
    gtk_widget_set_visible(entry, FALSE);
    gtk_widget_set_visible(self->label, TRUE);
}

static void update_expander(DioTreeRow *self, DioNode *node)
{
    gboolean expanded = dio_tree_model_is_expanded(self->model, self->position);
    gboolean expandable = dio_tree_model_is_filtered(self->model)
                              ? expanded
                              : dio_node_get_children(node)->length > 0;

    set_icon(self->expander, !expandable ? NULL
                             : expanded  ? "pan-down-symbolic"
                                         : "pan-end-symbolic");
    gtk_widget_set_margin_start(GTK_WIDGET(self), dio_tree_row_get_indent(self->path));
}

static void update(DioTreeRow *self)
{
    g_autoptr(DioPath) old = self->path;

    self->path = dio_tree_model_get_path(self->model, self->position);
    if (!self->path || !old || !dio_path_equal(old, self->path))
        stop_renaming(self);
    if (!self->path)
        return;

    DioNode *node = dio_path_get_node(self->path);
    DioObject *object = &node->object;
    gboolean hidden = (object->flags & DIO_OBJECT_HIDDEN) != 0;
    gboolean locked = (object->flags & DIO_OBJECT_LOCKED) != 0;
    GtkWidget *item = gtk_widget_get_parent(GTK_WIDGET(self));

    update_expander(self, node);
    set_icon(self->icon, get_icon(node));
    if (set_text(self->label, dio_object_get_label(node)) && item)
        dio_widget_set_accessible_name(item, dio_object_get_label(node));
    set_style(GTK_WIDGET(self), "faint",
              hidden || is_turned_off(self->path) || !dio_document_owns(get_document(self), node) ||
                  !dio_tree_model_matches(self->model, self->position));

    show_badge(self, SHARED, object->n_users > 1);
    if (object->n_users > 1) {
        g_autofree char *count = g_strdup_printf("×%u", object->n_users);
        set_text(self->badges[SHARED], count);
    }
    show_badge(self, DRIVEN, dio_object_get_wires_in(node) != NULL);
    show_badge(self, STATE, dio_node_get_state(node) != NULL);
    show_badge(self, PROBLEM, dio_document_has_problem(get_document(self), node));

    set_icon(self->eye, hidden ? "view-conceal-symbolic" : "view-reveal-symbolic");
    set_style(self->eye, "on", hidden);
    set_icon(self->lock, locked ? "changes-prevent-symbolic" : "changes-allow-symbolic");
    set_style(self->lock, "on", locked);
}

/* Several nodes are numbered in the order they were selected. */
static gboolean rename_selection(DioDocument *document, const char *name, GError **error)
{
    const GPtrArray *paths = dio_selection_get_paths(dio_document_get_selection(document));
    g_autoptr(GPtrArray) nodes = dio_selection_get_nodes(dio_document_get_selection(document));
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    gboolean ok = TRUE;

    dio_document_begin(document, _("Rename"));
    for (guint i = 0; ok && i < paths->len; i++) {
        DioNode *node = dio_path_get_node(paths->pdata[i]);
        if (!g_hash_table_add(done, node))
            continue;
        g_autofree char *text = nodes->len > 1 && *name
                                    ? g_strdup_printf("%s %u", name, g_hash_table_size(done))
                                    : g_strdup(name);
        ok = dio_edit_set_named(document, node, "name", &DIO_VALUE_STRING(text), error);
    }
    return dio_document_end(document, ok);
}

static void finish_renaming(DioTreeRow *self)
{
    if (!self->entry)
        return;

    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry))));
    g_autoptr(GError) error = NULL;
    gboolean typed = g_object_get_data(G_OBJECT(self->entry), "typed") != NULL;

    stop_renaming(self);
    if (typed && !rename_selection(get_document(self), name, &error))
        dio_editor_report(self->editor, error);
}

static void on_typed(GObject *entry)
{
    g_object_set_data(entry, "typed", entry);
}

static gboolean on_entry_key(DioTreeRow *self, guint key)
{
    if (key == GDK_KEY_Escape)
        stop_renaming(self);
    return key == GDK_KEY_Escape;
}

static GtkWidget *ensure_entry(DioTreeRow *self)
{
    GtkWidget *entry = gtk_widget_get_prev_sibling(self->label);

    if (GTK_IS_TEXT(entry))
        return entry;

    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();
    entry = g_object_new(GTK_TYPE_TEXT, "hexpand", TRUE, "width-chars", 10, "accessible-role",
                         GTK_ACCESSIBLE_ROLE_TEXT_BOX, NULL);
    dio_widget_set_accessible_name(entry, _("New name"));
    g_signal_connect(entry, "changed", G_CALLBACK(on_typed), NULL);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(finish_renaming), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(finish_renaming), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_entry_key), self);
    gtk_widget_add_controller(entry, keys);
    gtk_widget_add_controller(entry, focus);
    gtk_box_insert_child_after(GTK_BOX(self), entry, self->icon);
    return entry;
}

void dio_tree_row_start_renaming(DioTreeRow *self)
{
    GtkWidget *entry = ensure_entry(self);

    gtk_editable_set_text(GTK_EDITABLE(entry), gtk_label_get_text(GTK_LABEL(self->label)));
    g_object_set_data(G_OBJECT(entry), "typed", NULL);
    gtk_widget_set_visible(self->label, FALSE);
    gtk_widget_set_visible(entry, TRUE);
    gtk_widget_grab_focus(entry);
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, -1);
    self->entry = entry;
}

static void on_pressed(GtkGesture *gesture, int n_presses, double x, double y, DioTreeRow *self)
{
    GtkWidget *part = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    GdkModifierType state =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    g_autoptr(DioPath) path = self->path ? dio_path_ref(self->path) : NULL;

    if (!path)
        return;
    if (part == self->expander && gtk_image_get_icon_name(GTK_IMAGE(part)))
        dio_tree_model_set_expanded(self->model, path,
                                    !dio_tree_model_is_expanded(self->model, self->position),
                                    (state & GDK_SHIFT_MASK) != 0);
    else if (part == self->eye || part == self->lock)
        dio_edit_toggle_node_flag(get_document(self), dio_path_get_node(path),
                                  part == self->eye ? DIO_OBJECT_HIDDEN : DIO_OBJECT_LOCKED);
    else
        return;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static gboolean dio_tree_row_query_tooltip(GtkWidget *widget, int x, int y, gboolean from_keyboard,
                                           GtkTooltip *tooltip)
{
    DioTreeRow *self = DIO_TREE_ROW(widget);
    GtkWidget *part = gtk_widget_pick(widget, x, y, GTK_PICK_DEFAULT);
    const char *text = NULL;

    if (part == self->icon && self->path)
        text = _(dio_path_get_node(self->path)->object.type->label);
    else if (part == self->label &&
             pango_layout_is_ellipsized(gtk_label_get_layout(GTK_LABEL(part))))
        text = gtk_label_get_text(GTK_LABEL(part));
    else if (part == self->eye)
        text = _("Hide in the Editor");
    else if (part == self->lock)
        text = _("Lock Against Picking");
    for (Badge badge = SHARED; part && badge < N_BADGES; badge++)
        text = part == self->badges[badge] ? describe_badge(badge) : text;
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

static void dio_tree_row_dispose(GObject *object)
{
    DioTreeRow *self = DIO_TREE_ROW(object);

    self->entry = NULL;
    g_clear_pointer(&self->path, dio_path_unref);
    G_OBJECT_CLASS(dio_tree_row_parent_class)->dispose(object);
}

static void dio_tree_row_class_init(DioTreeRowClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dio_tree_row_dispose;
    GTK_WIDGET_CLASS(klass)->query_tooltip = dio_tree_row_query_tooltip;
}

static GtkWidget *append_toggle(DioTreeRow *self, const char *name, const char *style)
{
    GtkWidget *image =
        g_object_new(GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_BUTTON, NULL);

    dio_widget_set_accessible_name(image, name);
    gtk_widget_add_css_class(image, style);
    gtk_box_append(GTK_BOX(self), image);
    return image;
}

static void dio_tree_row_init(DioTreeRow *self)
{
    GtkGesture *click = gtk_gesture_click_new();

    self->position = GTK_INVALID_LIST_POSITION;
    self->expander = append_toggle(self, _("Expand"), "expander");
    self->icon = gtk_image_new();
    gtk_widget_add_css_class(self->icon, "type");
    gtk_box_append(GTK_BOX(self), self->icon);
    self->label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                               "single-line-mode", TRUE, NULL);
    gtk_box_append(GTK_BOX(self), self->label);
    self->lock = append_toggle(self, _("Lock"), "switch");
    gtk_widget_set_hexpand(self->lock, TRUE);
    gtk_widget_set_halign(self->lock, GTK_ALIGN_END);
    self->eye = append_toggle(self, _("Hide"), "switch");

    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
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
    on_moved(item);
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

int dio_tree_row_get_indent(const DioPath *path)
{
    return INDENT * (int) MIN(path->depth, DEEPEST_INDENT);
}
