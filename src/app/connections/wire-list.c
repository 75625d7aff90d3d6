#include "app/connections/wire-list.h"

#include "app/inspector/controls.h"
#include "app/timeline/tool-bar.h"
#include "edit/animation/wiring.h"
#include "engines/engines.h"

#include <glib/gi18n-lib.h>

/* An item is a GtkStringObject with the row's accessible name, which carries an Entry. */
typedef struct {
    DioPort port; /* owns its object */
    gboolean is_source;
} Entry;

#define DIO_TYPE_WIRE_LIST (dio_wire_list_get_type())
G_DECLARE_FINAL_TYPE(DioWireList, dio_wire_list, DIO, WIRE_LIST, AdwBin)

struct _DioWireList {
    AdwBin parent_instance;
    DioEditor *editor;
    GListStore *items;
    GtkSingleSelection *selection;
    GtkWidget *stack, *list;
    GHashTable *bound; /* the GtkListItems that show something */
};

G_DEFINE_FINAL_TYPE(DioWireList, dio_wire_list, ADW_TYPE_BIN)

static void free_entry(gpointer entry)
{
    dio_object_unref(((Entry *) entry)->port.object);
    g_free(entry);
}

/* NULL for no item, and for one whose object has gone. */
static const Entry *get_entry(DioWireList *self, gpointer item)
{
    const Entry *entry = item ? g_object_get_data(item, "entry") : NULL;
    return entry && dio_document_owns(dio_editor_get_document(self->editor), entry->port.object)
               ? entry
               : NULL;
}

/* With a @source, @port is one that it drives. */
static void add_item(GPtrArray *items, DioPort port, const DioPort *source)
{
    g_autofree char *title = dio_port_get_title(port),
                    *giver = source ? dio_port_get_title(*source) : NULL;
    g_autofree char *name =
        source ? g_strdup_printf(_("%s is driven by %s"), title, giver) : g_strdup(title);
    const Entry entry = {{dio_object_ref(port.object), port.field, port.component}, !source};
    GtkStringObject *item = gtk_string_object_new(name);

    g_object_set_data_full(G_OBJECT(item), "entry", g_memdup2(&entry, sizeof entry), free_entry);
    g_ptr_array_add(items, item);
}

static void add_sources(GPtrArray *items, const DioScope *scope, DioObject *object)
{
    g_autoptr(GPtrArray) wires = g_ptr_array_new();

    for (DioWire *wire = dio_object_get_wires_out(object); wire; wire = wire->next_out)
        if (g_hash_table_contains(scope->members, wire->target.object))
            g_ptr_array_insert(wires, 0, wire);

    while (wires->len > 0) {
        const DioPort source = ((DioWire *) wires->pdata[0])->source;
        add_item(items, source, NULL);
        for (guint i = 0; i < wires->len;) {
            if (dio_port_equal(((DioWire *) wires->pdata[i])->source, source))
                add_item(items, ((DioWire *) g_ptr_array_steal_index(wires, i))->target, &source);
            else
                i++;
        }
    }

    /* An engine that drives nothing is listed too, so that it can be reached and deleted. */
    for (const DioField *field = object->type->fields;
         field && field->name && !dio_object_get_wires_out(object); field++) {
        if (field->flags & DIO_FIELD_OUTPUT) {
            add_item(items, (DioPort){object, field, DIO_WHOLE}, NULL);
            break;
        }
    }
}

static gboolean is_same(DioWireList *self, guint position, gpointer item)
{
    g_autoptr(GtkStringObject) old = g_list_model_get_item(G_LIST_MODEL(self->items), position);
    const Entry *was = get_entry(self, old), *is = get_entry(self, item);
    return was && is && dio_port_equal(was->port, is->port) &&
           g_str_equal(gtk_string_object_get_string(old), gtk_string_object_get_string(item));
}

void dio_wire_list_show(GtkWidget *widget, const DioScope *scope)
{
    DioWireList *self = DIO_WIRE_LIST(widget);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
    guint first = 0, n_old = g_list_model_get_n_items(G_LIST_MODEL(self->items));

    for (guint i = 0; i < scope->objects->len; i++)
        add_sources(items, scope, scope->objects->pdata[i]);

    /* Replacing only what differs leaves the focus where it is. */
    guint n_new = items->len;
    while (first < MIN(n_old, n_new) && is_same(self, first, items->pdata[first]))
        first++;
    for (; first < MIN(n_old, n_new) && is_same(self, n_old - 1, items->pdata[n_new - 1]); n_old--)
        n_new--;
    /* GTK leaves the focus on a row that has gone, where no shortcut works. */
    const gboolean had_focus = first < n_old && gtk_widget_get_focus_child(self->list);
    if (had_focus)
        gtk_root_set_focus(gtk_widget_get_root(widget), NULL);
    if (first < MAX(n_old, n_new))
        g_list_store_splice(self->items, first, n_old - first,
                            first < n_new ? items->pdata + first : NULL, n_new - first);
    gtk_stack_set_visible_child_name(GTK_STACK(self->stack), items->len ? "list" : "empty");
    if (had_focus && items->len > 0)
        gtk_widget_child_focus(self->list, GTK_DIR_TAB_FORWARD);
}

static void update_value(gpointer list_item, gpointer unused, gpointer self)
{
    const Entry *entry = get_entry(self, gtk_list_item_get_item(list_item));
    g_autofree char *text = entry ? dio_port_get_value_text(entry->port) : NULL;
    GtkLabel *label = g_object_get_data(list_item, "value");

    if (text && !g_str_equal(gtk_label_get_text(label), text))
        gtk_label_set_text(label, text);
}

void dio_wire_list_update_values(GtkWidget *self)
{
    g_hash_table_foreach(DIO_WIRE_LIST(self)->bound, update_value, self);
}

static void remove_item(DioWireList *self, gpointer item)
{
    DioDocument *document = dio_editor_get_document(self->editor);
    const Entry *entry = get_entry(self, item);
    g_autoptr(GError) error = NULL;

    if (entry && !entry->is_source)
        dio_edit_disconnect(document, entry->port);
    else if (entry && dio_object_is_engine(entry->port.object))
        dio_edit_delete(document, entry->port.object, &error);
    dio_editor_report(self->editor, error);
}

static void on_remove_clicked(GtkListItem *list_item, GtkWidget *button)
{
    remove_item(DIO_WIRE_LIST(gtk_widget_get_ancestor(button, DIO_TYPE_WIRE_LIST)),
                gtk_list_item_get_item(list_item));
}

static void on_delete(GtkWidget *widget, const char *action, GVariant *parameter)
{
    remove_item(DIO_WIRE_LIST(widget),
                gtk_single_selection_get_selected_item(DIO_WIRE_LIST(widget)->selection));
}

static void on_activate(DioWireList *self, guint position)
{
    g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(self->items), position);
    const Entry *entry = get_entry(self, item);
    if (entry)
        dio_editor_go_to(self->editor, entry->port.object);
}

static void on_setup(DioWireList *self, GtkListItem *list_item)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);

    dio_box_add(box, gtk_image_new());
    dio_box_add(box, dio_short_label_new(NULL, NULL));
    GtkWidget *value = dio_box_add(box, dio_short_label_new(NULL, "dim-label"));
    gtk_widget_set_hexpand(value, TRUE);
    dio_box_add(box, dio_small_button_new("window-close-symbolic", _("Disconnect"),
                                          G_CALLBACK(on_remove_clicked), list_item));
    g_object_set_data(G_OBJECT(list_item), "value", value);
    gtk_list_item_set_child(list_item, box);
}

static void on_bind(DioWireList *self, GtkListItem *list_item)
{
    GtkStringObject *item = gtk_list_item_get_item(list_item);
    const Entry *entry = g_object_get_data(G_OBJECT(item), "entry");
    GtkWidget *box = gtk_list_item_get_child(list_item), *icon = gtk_widget_get_first_child(box);
    GtkWidget *label = gtk_widget_get_next_sibling(icon), *button = gtk_widget_get_last_child(box);
    g_autofree char *title = dio_port_get_title(entry->port);
    g_autofree char *removal =
        g_strdup_printf(entry->is_source ? _("Delete %s") : _("Disconnect %s"),
                        entry->is_source ? dio_object_get_label(entry->port.object) : title);

    gtk_widget_set_margin_start(box, entry->is_source ? 0 : 22);
    gtk_image_set_from_icon_name(GTK_IMAGE(icon), entry->is_source
                                                      ? dio_type_get_icon(entry->port.object->type)
                                                      : "dio-drives-symbolic");
    gtk_label_set_text(GTK_LABEL(label), title);
    gtk_button_set_icon_name(GTK_BUTTON(button),
                             entry->is_source ? "user-trash-symbolic" : "window-close-symbolic");
    gtk_widget_set_visible(button, !entry->is_source || dio_object_is_engine(entry->port.object));
    dio_control_describe(button, removal, removal);
    dio_list_item_set_name(list_item, gtk_string_object_get_string(item));

    g_hash_table_add(self->bound, list_item);
    update_value(list_item, NULL, self);
}

static void on_unbind(DioWireList *self, GtkListItem *list_item)
{
    g_hash_table_remove(self->bound, list_item);
}

static void dio_wire_list_finalize(GObject *object)
{
    g_hash_table_unref(DIO_WIRE_LIST(object)->bound);
    g_object_unref(DIO_WIRE_LIST(object)->editor);
    G_OBJECT_CLASS(dio_wire_list_parent_class)->finalize(object);
}

static void dio_wire_list_class_init(DioWireListClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_wire_list_finalize;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), "wires.delete", NULL, on_delete);
}

static void dio_wire_list_init(DioWireList *self)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    self->bound = g_hash_table_new(NULL, NULL);
    self->items = g_list_store_new(GTK_TYPE_STRING_OBJECT);
    self->selection = gtk_single_selection_new(G_LIST_MODEL(self->items));
    g_signal_connect_object(factory, "setup", G_CALLBACK(on_setup), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "bind", G_CALLBACK(on_bind), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "unbind", G_CALLBACK(on_unbind), self, G_CONNECT_SWAPPED);

    GtkWidget *list = self->list = gtk_list_view_new(GTK_SELECTION_MODEL(self->selection), factory);
    gtk_widget_add_css_class(list, "dio-wires");
    dio_control_describe(list, _("Connections list"), NULL);
    g_signal_connect_swapped(list, "activate", G_CALLBACK(on_activate), self);
    dio_widget_add_key(list, "Delete|KP_Delete", "wires.delete");

    self->stack = gtk_stack_new();
    gtk_stack_add_named(GTK_STACK(self->stack),
                        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, NULL),
                        "list");
    GtkWidget *empty =
        g_object_new(GTK_TYPE_LABEL, "label",
                     _("Nothing is wired. Select a node, and choose Connect."), "wrap", TRUE, NULL);
    gtk_widget_add_css_class(empty, "dim-label");
    gtk_stack_add_named(GTK_STACK(self->stack), empty, "empty");
    adw_bin_set_child(ADW_BIN(self), self->stack);
}

GtkWidget *dio_wire_list_new(DioEditor *editor)
{
    DioWireList *self = g_object_new(DIO_TYPE_WIRE_LIST, NULL);
    self->editor = g_object_ref(editor);
    return GTK_WIDGET(self);
}
