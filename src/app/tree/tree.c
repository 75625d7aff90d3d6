#include "app/tree/tree.h"

#include "app/commands/menus.h"
#include "app/commands/operations.h"
#include "app/tree/row-look.h"
#include "app/tree/tree-drag.h"
#include "app/tree/tree-row.h"
#include "app/widgets.h"

#include <glib/gi18n-lib.h>

/* Pixels kept in sight before and after the start of the selected row. */
#define CONTEXT_WIDTH 70
#define NAME_WIDTH 130

#define DIO_TYPE_TREE (dio_tree_get_type())
G_DECLARE_FINAL_TYPE(DioTree, dio_tree, DIO, TREE, GtkWidget)

struct _DioTree {
    GtkWidget parent_instance;
    DioEditor *editor;
    DioTreeModel *model;
    GtkEditable *filter;
    GtkWidget *list, *no_nodes, *no_matches;
    GtkWidget *menu; /* made when it is first wanted */
    guint revealed, ticks_to_scroll;
    DioPath *primary; /* of the selection, as last seen */
};

G_DEFINE_FINAL_TYPE(DioTree, dio_tree, GTK_TYPE_WIDGET)

static DioSelection *get_selection(DioTree *self)
{
    return dio_editor_get_selection(self->editor);
}

static guint count_rows(DioTree *self)
{
    return g_list_model_get_n_items(G_LIST_MODEL(self->model));
}

static gboolean list_has_focus(DioTree *self)
{
    GtkRoot *root = gtk_widget_get_root(self->list);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    return focus && (focus == self->list || gtk_widget_is_ancestor(focus, self->list));
}

static void scroll_to(DioTree *self, guint position)
{
    if (position < count_rows(self))
        gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", position);
}

/* Brings the name of a deeply indented row into sight. */
static void scroll_sideways(DioTree *self)
{
    GtkAdjustment *adjustment = gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self->list));
    int indent = self->primary ? dio_row_get_indent(self->primary) : 0;

    gtk_adjustment_clamp_page(adjustment, MAX(0, indent - CONTEXT_WIDTH), indent + NAME_WIDTH);
}

/* The list knows where its new rows are only after a layout, which follows the first tick. */
static gboolean scroll_again(GtkWidget *list, GdkFrameClock *clock, gpointer data)
{
    DioTree *self = data;

    if (--self->ticks_to_scroll > 0)
        return G_SOURCE_CONTINUE;
    scroll_to(self, self->revealed);
    scroll_sideways(self);
    return G_SOURCE_REMOVE;
}

/* Scrolls to the primary selection, and returns its row if it has one. */
static DioTreeRow *reveal(DioTree *self, gboolean take_focus)
{
    DioPath *path = dio_selection_get_primary(get_selection(self));
    guint position = path ? dio_tree_model_reveal(self->model, path) : DIO_NO_ROW;

    if (position >= count_rows(self))
        return NULL;
    scroll_to(self, position);
    if (self->ticks_to_scroll == 0)
        gtk_widget_add_tick_callback(self->list, scroll_again, self, NULL);
    self->ticks_to_scroll = 2;
    self->revealed = position;

    DioTreeRow *row = dio_tree_row_find(self->list, position);
    if (row && take_focus)
        gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(row)));
    return row;
}

static gboolean has_child(DioNode *node, gconstpointer child)
{
    const DioLinks *children = dio_node_get_children(node);

    for (guint i = 0; i < children->length; i++)
        if (dio_links_target(children, i) == child)
            return TRUE;
    return FALSE;
}

static void on_selection_changed(DioTree *self)
{
    DioPath *path = dio_selection_get_primary(get_selection(self));
    g_autoptr(DioPath) earlier = self->primary;

    self->primary = path ? dio_path_ref(path) : NULL;
    if (path)
        scroll_sideways(self);
    if (!path || dio_tree_model_is_selecting(self->model))
        return;
    /* What has just been grouped stays in sight. */
    if (earlier && !dio_path_is_valid(earlier) &&
        has_child(dio_path_get_node(path), dio_path_get_node(earlier)))
        dio_tree_model_set_expanded(self->model, path, TRUE, FALSE);
    reveal(self, list_has_focus(self));
}

static void on_rows_changed(DioTree *self)
{
    DioNode *root =
        dio_scene_get_root(dio_document_get_scene(dio_editor_get_document(self->editor)));

    gtk_widget_set_visible(self->no_matches, count_rows(self) == 0);
    gtk_widget_set_visible(self->no_nodes, !dio_tree_model_is_filtered(self->model) &&
                                               dio_node_get_children(root)->length == 0);
}

static void on_filter_changed(DioTree *self)
{
    dio_tree_model_set_filter(self->model, gtk_editable_get_text(self->filter));
    if (!dio_tree_model_is_filtered(self->model))
        reveal(self, list_has_focus(self));
    else
        scroll_to(self, 0);
}

static void select_first_match(DioTree *self)
{
    guint position = 0;

    while (position < count_rows(self) && !dio_tree_model_matches(self->model, position))
        position++;
    if (position == count_rows(self))
        return;
    gtk_widget_activate_action(self->list, "list.select-item", "(ubb)", position, FALSE, FALSE);
    reveal(self, TRUE);
}

static void stop_filtering(DioTree *self)
{
    gtk_editable_set_text(self->filter, "");
    if (!reveal(self, TRUE))
        gtk_widget_grab_focus(self->list);
}

static void show_menu(DioTree *self, double x, double y)
{
    graphene_point_t point;

    if (!self->menu) {
        g_autoptr(GMenuModel) model = dio_menu_new_context(self->editor);
        self->menu = gtk_popover_menu_new_from_model(model);
        gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
        gtk_widget_set_halign(self->menu, GTK_ALIGN_START);
        gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
    }
    if (gtk_widget_compute_point(self->list, GTK_WIDGET(self), &GRAPHENE_POINT_INIT(x, y), &point))
        gtk_popover_set_pointing_to(GTK_POPOVER(self->menu),
                                    &(GdkRectangle){(int) point.x, (int) point.y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void on_pressed(GtkGestureSingle *gesture, int n_presses, double x, double y, DioTree *self)
{
    DioTreeRow *row = dio_tree_row_pick(self->list, y);
    gboolean for_menu =
        gdk_event_triggers_context_menu(gtk_event_controller_get_current_event((gpointer) gesture));

    if (!row)
        dio_selection_set_one(get_selection(self), NULL);
    if (!for_menu)
        return;
    if (row && !dio_selection_contains(get_selection(self), dio_tree_row_get_path(row)))
        gtk_selection_model_select_item(GTK_SELECTION_MODEL(self->model),
                                        dio_tree_row_get_position(row), TRUE);
    if (row)
        gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(row)));
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    show_menu(self, x, y);
}

static void show_menu_at_selection(DioTree *self)
{
    DioTreeRow *row = reveal(self, FALSE);
    graphene_rect_t bounds = GRAPHENE_RECT_INIT_ZERO;

    if (!row || gtk_widget_compute_bounds(GTK_WIDGET(row), self->list, &bounds))
        show_menu(self, bounds.origin.x, bounds.origin.y + bounds.size.height);
}

/* Towards the leaves opens a row; towards the root shuts it, or goes to its parent. */
static void fold(DioTree *self, gboolean opening, gboolean deep)
{
    DioTreeRow *row = reveal(self, FALSE);

    if (!row)
        return;
    g_autoptr(DioPath) path = dio_path_ref(dio_tree_row_get_path(row));
    if (opening || dio_tree_model_is_expanded(self->model, dio_tree_row_get_position(row)))
        dio_tree_model_set_expanded(self->model, path, opening, deep);
    else if (path->parent)
        dio_selection_set_one(get_selection(self), path->parent);
}

static gboolean on_key_pressed(GtkEventController *keys, guint key, guint code,
                               GdkModifierType state, DioTree *self)
{
    gboolean shift = (state & GDK_SHIFT_MASK) != 0;
    gboolean mirrored = gtk_widget_get_direction(self->list) == GTK_TEXT_DIR_RTL;

    if (GTK_IS_TEXT(gtk_root_get_focus(gtk_widget_get_root(self->list))))
        return GDK_EVENT_PROPAGATE;
    if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        fold(self, (key == GDK_KEY_Right) != mirrored, shift);
    else if (key == GDK_KEY_Escape && dio_tree_model_is_filtered(self->model))
        stop_filtering(self);
    else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && shift))
        show_menu_at_selection(self);
    else if (key == GDK_KEY_End)
        return GDK_EVENT_PROPAGATE;
    else /* The list would take Space, Home and Ctrl+A for itself. */
        return dio_editor_handle_key(self->editor, gtk_event_controller_get_current_event(keys));
    return GDK_EVENT_STOP;
}

static gboolean run_find(DioEditor *editor, const DioCommand *command, gpointer data,
                         GError **error)
{
    DioTree *self = data;

    dio_editor_show_panel(editor, "scene");
    gtk_widget_grab_focus(GTK_WIDGET(self->filter));
    gtk_editable_select_region(self->filter, 0, -1);
    return TRUE;
}

static gboolean run_rename(DioEditor *editor, const DioCommand *command, gpointer data,
                           GError **error)
{
    DioTree *self = data;

    dio_editor_show_panel(editor, "scene");
    if (!reveal(self, FALSE))
        gtk_editable_set_text(self->filter, "");

    DioTreeRow *row = reveal(self, FALSE);
    if (row)
        dio_tree_row_start_renaming(row);
    return row != NULL;
}

static void on_row_activated(DioTree *self)
{
    dio_editor_run(self->editor, "rename");
}

static gboolean run_select_all(DioEditor *editor, const DioCommand *command, gpointer data,
                               GError **error)
{
    DioTree *self = data;
    g_autoptr(DioPath) root =
        dio_path_new_root(dio_document_get_scene(dio_editor_get_document(editor)));
    dio_tree_model_set_expanded(self->model, root, TRUE, FALSE);
    dio_tree_model_select_all(self->model, list_has_focus(self));
    return TRUE;
}

static gboolean run_fold_all(DioEditor *editor, const DioCommand *command, gpointer data,
                             GError **error)
{
    DioTree *self = data;
    g_autoptr(DioPath) root =
        dio_path_new_root(dio_document_get_scene(dio_editor_get_document(editor)));

    dio_tree_model_set_expanded(self->model, root, command->argument, TRUE);
    dio_tree_model_set_expanded(self->model, root, TRUE, FALSE);
    return TRUE;
}

static const DioCommand commands[] = {
    {DIO_OPERATIONS(EDIT, NAMING)},
    {"rename", .run = run_rename},
    {"find", N_("Find Node"), DIO_SECTION_SELECT, "<Control>f", run_find},
    {"select-all", N_("Select All"), DIO_SECTION_SELECT, "<Control>a", run_select_all},
    {"expand-all", N_("Expand All"), DIO_SECTION_SELECT, NULL, run_fold_all, .argument = TRUE},
    {"collapse-all", N_("Collapse All"), DIO_SECTION_SELECT, NULL, run_fold_all, .argument = FALSE},
};

static void set_filter(GtkWidget *widget, const char *action, GVariant *query)
{
    DioTree *self = DIO_TREE(widget);

    gtk_editable_set_text(self->filter, g_variant_get_string(query, NULL));
    gtk_widget_grab_focus(GTK_WIDGET(self->filter));
    gtk_editable_set_position(self->filter, -1);
}

static void make_filter_menu(GtkMenuButton *button, gpointer data)
{
    static const char *const presets[][2] = {
        {N_("By Type…"), "type:"},           {N_("By State…"), "state:"},
        {N_("Shared"), "is:shared"},         {N_("Driven"), "is:driven"},
        {N_("Hidden"), "is:hidden"},         {N_("Locked"), "is:locked"},
        {N_("With Problems"), "is:problem"},
    };

    if (gtk_menu_button_get_menu_model(button))
        return;

    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) folding = g_menu_new();
    for (gsize i = 0; i < G_N_ELEMENTS(presets); i++) {
        g_autofree char *action = g_strdup_printf("tree.filter('%s')", presets[i][1]);
        g_menu_append(menu, _(presets[i][0]), action);
    }
    dio_menu_append_commands(folding, DIO_TREE(data)->editor, "expand-all collapse-all");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(folding));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static GtkWidget *filter_bar_new(DioTree *self)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "dio-filter-symbolic",
                                     "has-frame", FALSE, "focus-on-click", FALSE, NULL);

    self->filter = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Filter nodes"),
                                "hexpand", TRUE, NULL);
    dio_widget_set_accessible_name(GTK_WIDGET(self->filter), _("Filter nodes"));
    g_signal_connect_swapped(self->filter, "changed", G_CALLBACK(on_filter_changed), self);
    g_signal_connect_swapped(self->filter, "activate", G_CALLBACK(select_first_match), self);
    g_signal_connect_swapped(self->filter, "stop-search", G_CALLBACK(stop_filtering), self);
    dio_widget_describe(button, _("Filters"));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_filter_menu, self, NULL);

    gtk_widget_add_css_class(bar, "filter-bar");
    gtk_box_append(GTK_BOX(bar), GTK_WIDGET(self->filter));
    gtk_box_append(GTK_BOX(bar), button);
    return bar;
}

static GtkWidget *list_new(DioTree *self)
{
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "vexpand", TRUE, NULL);
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkGesture *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);

    self->list = gtk_list_view_new(GTK_SELECTION_MODEL(g_object_ref(self->model)),
                                   dio_tree_row_factory_new(self->editor, self->model));
    gtk_widget_add_css_class(self->list, "tree");
    dio_widget_set_accessible_name(self->list, _("Scene tree"));
    dio_tree_drag_attach(GTK_LIST_VIEW(self->list), self->editor, self->model);
    g_signal_connect_swapped(self->list, "activate", G_CALLBACK(on_row_activated), self);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    gtk_widget_add_controller(self->list, keys);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(self->list, GTK_EVENT_CONTROLLER(click));

    self->no_nodes = dio_empty_state_new("dio-box-symbolic", _("No Nodes"),
                                         _("Add one with Shift+A, or drop model files here."));
    self->no_matches = dio_empty_state_new("edit-find-symbolic", _("No Matches"),
                                           _("Try a name, type:light, state:fog or is:shared."));
    gtk_overlay_set_child(GTK_OVERLAY(overlay),
                          g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, NULL));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->no_nodes);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->no_matches);
    return overlay;
}

static void dio_tree_dispose(GObject *object)
{
    GtkWidget *child;

    if (DIO_TREE(object)->model)
        g_signal_handlers_disconnect_by_data(DIO_TREE(object)->model, object);
    while ((child = gtk_widget_get_first_child(GTK_WIDGET(object))))
        gtk_widget_unparent(child);
    g_clear_object(&DIO_TREE(object)->model);
    g_clear_pointer(&DIO_TREE(object)->primary, dio_path_unref);
    G_OBJECT_CLASS(dio_tree_parent_class)->dispose(object);
}

static void dio_tree_class_init(DioTreeClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dio_tree_dispose;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BOX_LAYOUT);
    gtk_widget_class_install_action(widget_class, "tree.filter", "s", set_filter);
}

static void dio_tree_init(DioTree *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(gtk_widget_get_layout_manager(GTK_WIDGET(self))),
                                   GTK_ORIENTATION_VERTICAL);
}

GtkWidget *dio_tree_new(DioEditor *editor)
{
    DioTree *self = g_object_new(DIO_TYPE_TREE, NULL);
    DioDocument *document = dio_editor_get_document(editor);

    self->editor = editor;
    self->model = dio_tree_model_new(document);
    gtk_widget_set_parent(filter_bar_new(self), GTK_WIDGET(self));
    gtk_widget_set_parent(list_new(self), GTK_WIDGET(self));

    dio_editor_add_operations(editor, commands, G_N_ELEMENTS(commands), self);
    g_signal_connect_swapped(self->model, "rows-changed", G_CALLBACK(on_rows_changed), self);
    g_signal_connect_object(get_selection(self), "changed", G_CALLBACK(on_selection_changed), self,
                            G_CONNECT_SWAPPED);
    on_rows_changed(self);
    return GTK_WIDGET(self);
}
