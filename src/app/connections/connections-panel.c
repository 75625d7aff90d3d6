#include "app/connections/connections-panel.h"

#include "app/connections/canvas.h"
#include "app/connections/choosers.h"
#include "app/connections/wire-list.h"
#include "app/inspector/controls.h"
#include "app/timeline/tool-bar.h"
#include "edit/animation/playback.h"

#include <glib/gi18n-lib.h>

/* Selected nodes that get a box although nothing is wired to them. */
#define MAX_BARE_NODES 12
/* Values that change faster could not be read. */
#define VALUE_INTERVAL_MS 100

#define DIO_TYPE_CONNECTIONS (dio_connections_get_type())
G_DECLARE_FINAL_TYPE(DioConnections, dio_connections, DIO, CONNECTIONS, GtkBox)

struct _DioConnections {
    GtkBox parent_instance;
    DioEditor *editor;
    DioCanvas *canvas;
    GtkWidget *list, *stack, *note, *add, *connect, *whole, *listed, *unpin;
    DioRefresher *refresher;
    guint value_source;

    DioScope *scope;
    GPtrArray *dropped; /* objects that stay whatever is selected */
    GPtrArray *touched; /* and those that stay until the selection changes */
    DioPath *primary;   /* the selection that the layout was made for, with `n_selected` */
    guint n_selected;
    gboolean afresh;
};

G_DEFINE_FINAL_TYPE(DioConnections, dio_connections, GTK_TYPE_BOX)

static gboolean is_on(GtkWidget *toggle)
{
    return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(toggle));
}

static void add_kept(DioConnections *self, const GPtrArray *objects)
{
    for (guint i = 0; i < objects->len; i++)
        if (dio_document_owns(self->canvas->document, objects->pdata[i]))
            dio_scope_add(self->scope, objects->pdata[i]);
}

static void find_scope(DioConnections *self)
{
    DioDocument *document = self->canvas->document;
    const GPtrArray *paths = dio_selection_get_paths(dio_editor_get_selection(self->editor));

    g_clear_pointer(&self->scope, dio_scope_free);
    self->scope = dio_scope_new(DIO_SCOPE_LIMIT);
    for (guint i = 0; i < MIN(paths->len, MAX_BARE_NODES); i++) {
        const DioPath *path = paths->pdata[paths->len - 1 - i];

        if (!dio_document_owns(document, dio_path_get_node(path)))
            continue;
        dio_scope_add_node(self->scope, dio_path_get_node(path));
        /* What a sensor watches, and its fellows, are what it is wired to. */
        if (path->parent && path->link->target->type->flags & DIO_TYPE_COMPANION)
            dio_scope_add_node(self->scope, dio_path_get_node(path->parent));
    }
    add_kept(self, self->dropped);
    add_kept(self, self->touched);
    if (paths->len == 0 || is_on(self->whole))
        dio_scope_add_scene(self->scope, document,
                            is_on(self->whole) ? DIO_SCOPE_LIMIT : DIO_SCOPE_GLANCE);
    dio_scope_add_selection(self->scope, document);
    dio_scope_add_spare_engines(self->scope, document);
}

static void refresh(gpointer data)
{
    DioConnections *self = data;
    if (self->canvas->drag.gesture != DIO_CANVAS_IDLE)
        return;

    find_scope(self);
    if (is_on(self->listed)) {
        dio_wire_list_show(self->list, self->scope);
    } else {
        dio_canvas_show(self->canvas, self->scope, self->afresh);
        self->afresh = FALSE;
    }
    gtk_widget_set_visible(self->note, self->scope->truncated);
    gtk_widget_set_visible(self->unpin, self->dropped->len > 0);
}

static void queue_refresh(DioConnections *self)
{
    dio_refresher_queue_now(self->refresher);
}

static void start_afresh(DioConnections *self)
{
    self->afresh = TRUE;
    queue_refresh(self);
}

static void on_selection_changed(DioConnections *self, DioSelection *selection)
{
    DioPath *primary = dio_selection_get_primary(selection);
    const guint n_selected = dio_selection_get_paths(selection)->len;

    if (primary != self->primary || n_selected != self->n_selected) {
        g_clear_pointer(&self->primary, dio_path_unref);
        self->primary = primary ? dio_path_ref(primary) : NULL;
        self->n_selected = n_selected;
        g_ptr_array_set_size(self->touched, 0);
        /* Boxes that the user has brought together stay where they are. */
        self->afresh |= !is_on(self->whole) && self->dropped->len == 0;
    }
    queue_refresh(self);
}

static void on_document_changed(DioConnections *self, const DioChangeSet *set)
{
    gboolean reshaped = set->kinds != 1u << DIO_CHANGE_SET;

    for (guint i = 0; i < set->length && !reshaped; i++)
        reshaped = set->changes[i].field->flags & (DIO_FIELD_RETYPES | DIO_FIELD_HIDDEN) &&
                   !(set->changes[i].field->flags & DIO_FIELD_MULTI);
    if (reshaped || is_on(self->listed))
        queue_refresh(self);
}

static gboolean show_values(gpointer data)
{
    DioConnections *self = data;

    self->value_source = 0;
    gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
    if (is_on(self->listed))
        dio_wire_list_update_values(self->list);
    return G_SOURCE_REMOVE;
}

static void on_updated(DioConnections *self)
{
    if (!dio_playback_get(self->canvas->document)->playing)
        gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
    if (!self->value_source && gtk_widget_get_mapped(GTK_WIDGET(self)))
        self->value_source = g_timeout_add(VALUE_INTERVAL_MS, show_values, self);
}

static void on_pin(DioConnections *self, DioObject *object, gboolean for_good)
{
    GPtrArray *kept = for_good ? self->dropped : self->touched;
    if (!g_ptr_array_find(kept, object, NULL))
        g_ptr_array_add(kept, dio_object_ref(object));
}

static void on_unpin(DioConnections *self, DioObject *object)
{
    g_ptr_array_remove(self->dropped, object);
    g_ptr_array_remove(self->touched, object);
}

static void unpin_all(DioConnections *self)
{
    g_ptr_array_set_size(self->dropped, 0);
    start_afresh(self);
}

static void on_settled(DioConnections *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
    queue_refresh(self);
}

static void on_listed_toggled(DioConnections *self)
{
    gtk_stack_set_visible_child_name(GTK_STACK(self->stack),
                                     is_on(self->listed) ? "list" : "canvas");
    queue_refresh(self);
}

static gboolean choose(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioConnections *self = data;

    dio_editor_show_panel(editor, "connections");
    find_scope(self);
    if (command->argument)
        dio_choose_connection(&(DioChoosing){editor, self->connect}, self->scope);
    else
        dio_choose_engine(&(DioChoosing){editor, self->add});
    return TRUE;
}

static const DioCommand commands[] = {
    {"add-engine", N_("Add Engine…"), DIO_SECTION_ANIMATION, NULL, choose},
    {"connect", N_("Connect a Field…"), DIO_SECTION_ANIMATION, NULL, choose, .argument = TRUE},
};

static GtkWidget *make_bar(DioConnections *self)
{
    GtkWidget *bar = dio_tool_bar_new();

    self->add = dio_tool_bar_add(bar, FALSE, "editor.add-engine", NULL, _("Add Engine"),
                                 _("Add something that computes a value"));
    self->connect = dio_tool_bar_add(bar, FALSE, "editor.connect", NULL, _("Connect"),
                                     _("Choose a field, and then what drives it"));
    self->unpin = dio_tool_bar_add(bar, FALSE, NULL, NULL, _("Put Away"),
                                   _("Stop showing the objects that were dragged here"));
    self->note =
        dio_box_add(bar, dio_short_label_new(_("Part of the wiring: select a node to see its own"),
                                             "dim-label"));
    gtk_widget_set_margin_start(self->note, 8);

    dio_tool_bar_add_spring(bar);
    self->whole = dio_tool_bar_add(bar, TRUE, NULL, NULL, _("Whole Scene"),
                                   _("Show all the wiring, not only that of the selection"));
    self->listed =
        dio_tool_bar_add(bar, TRUE, NULL, "view-list-symbolic", NULL, _("Show as a List"));

    GtkWidget *view_tools = dio_box_add(bar, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
    dio_tool_bar_add(view_tools, FALSE, "canvas.arrange", "dio-arrange-symbolic", NULL,
                     _("Arrange"));
    dio_tool_bar_add(view_tools, FALSE, "canvas.fit", "zoom-fit-best-symbolic", NULL,
                     _("Fit in View"));
    g_object_bind_property(self->listed, "active", view_tools, "sensitive",
                           G_BINDING_INVERT_BOOLEAN);

    g_signal_connect_swapped(self->unpin, "clicked", G_CALLBACK(unpin_all), self);
    g_signal_connect_swapped(self->whole, "toggled", G_CALLBACK(start_afresh), self);
    g_signal_connect_swapped(self->listed, "toggled", G_CALLBACK(on_listed_toggled), self);
    return bar;
}

static void dio_connections_dispose(GObject *object)
{
    g_clear_handle_id(&DIO_CONNECTIONS(object)->value_source, g_source_remove);
    G_OBJECT_CLASS(dio_connections_parent_class)->dispose(object);
}

static void dio_connections_finalize(GObject *object)
{
    DioConnections *self = DIO_CONNECTIONS(object);

    g_clear_pointer(&self->scope, dio_scope_free);
    g_clear_pointer(&self->primary, dio_path_unref);
    g_ptr_array_unref(self->dropped);
    g_ptr_array_unref(self->touched);
    G_OBJECT_CLASS(dio_connections_parent_class)->finalize(object);
}

static void dio_connections_class_init(DioConnectionsClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dio_connections_dispose;
    G_OBJECT_CLASS(klass)->finalize = dio_connections_finalize;
}

static void dio_connections_init(DioConnections *self)
{
    self->dropped = g_ptr_array_new_with_free_func(dio_object_unref);
    self->touched = g_ptr_array_new_with_free_func(dio_object_unref);
    self->refresher = dio_refresher_new(GTK_WIDGET(self), refresh);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}

GtkWidget *dio_connections_panel_new(DioEditor *editor)
{
    DioConnections *self = g_object_new(DIO_TYPE_CONNECTIONS, NULL);
    DioDocument *document = dio_editor_get_document(editor);

    self->editor = editor;
    self->canvas = DIO_CANVAS(dio_canvas_new(editor));
    self->list = dio_wire_list_new(editor);
    self->stack = gtk_stack_new();
    gtk_stack_add_named(GTK_STACK(self->stack),
                        g_object_new(ADW_TYPE_BIN, "child", self->canvas, NULL), "canvas");
    gtk_stack_add_named(GTK_STACK(self->stack), self->list, "list");

    dio_editor_add_commands(editor, commands, G_N_ELEMENTS(commands), self);
    dio_canvas_add_actions(self->canvas, GTK_WIDGET(self));
    gtk_box_append(GTK_BOX(self), make_bar(self));
    gtk_box_append(GTK_BOX(self), self->stack);

    g_signal_connect_object(self->canvas, "pin", G_CALLBACK(on_pin), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->canvas, "unpin", G_CALLBACK(on_unpin), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->canvas, "settled", G_CALLBACK(on_settled), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "updated", G_CALLBACK(on_updated), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(dio_editor_get_selection(editor), "changed",
                            G_CALLBACK(on_selection_changed), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
