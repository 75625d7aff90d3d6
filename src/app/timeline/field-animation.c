#include "app/timeline/field-animation.h"

#include "app/connections/choosers.h"
#include "app/inspector/controls.h"
#include "app/timeline/tool-bar.h"
#include "edit/animation/keying.h"
#include "edit/animation/wiring.h"

#include <glib/gi18n-lib.h>

#define DIO_TYPE_FIELD_ANIMATION (dio_field_animation_get_type())
G_DECLARE_FINAL_TYPE(DioFieldAnimation, dio_field_animation, DIO, FIELD_ANIMATION, GtkBox)

struct _DioFieldAnimation {
    GtkBox parent_instance;
    DioEditor *editor;
    const DioField *field;
    char *label; /* in place of the field's; or NULL */
    GPtrArray *objects;
    GtkWidget *key, *source; /* made when first needed */
    int keyed;               /* the DioKeyed that is shown, or -1 */
};

G_DEFINE_FINAL_TYPE(DioFieldAnimation, dio_field_animation, GTK_TYPE_BOX)

static DioDocument *get_document(DioFieldAnimation *self)
{
    return dio_editor_get_document(self->editor);
}

/* The primary object's field; its object is NULL where there is nothing to wire. */
static DioPort get_port(DioFieldAnimation *self)
{
    DioPort port = {self->objects && self->objects->len ? self->objects->pdata[0] : NULL,
                    self->field, DIO_WHOLE};
    if (port.object && (!port.object->id || !dio_document_owns(get_document(self), port.object)))
        port.object = NULL;
    return port;
}

static DioWire *find_wire(DioPort port)
{
    DioWire *wire = port.object ? dio_object_get_wires_in(port.object) : NULL;
    while (wire && wire->target.field != port.field)
        wire = wire->next_in;
    return wire;
}

/* The inspector keeps Tab out of these buttons, which would keep it out of their popovers too. */
static GtkWidget *get_anchor(DioFieldAnimation *self)
{
    GtkWidget *anchor = GTK_WIDGET(self);
    for (GtkWidget *widget = anchor; widget; widget = gtk_widget_get_parent(widget))
        if (!gtk_widget_get_can_focus(widget))
            anchor = gtk_widget_get_parent(widget);
    /* Other layouts may take a popover for one of their children. */
    while (!GTK_IS_BOX_LAYOUT(gtk_widget_get_layout_manager(anchor)))
        anchor = gtk_widget_get_parent(anchor);
    return anchor;
}

static void toggle_key(DioFieldAnimation *self)
{
    g_autoptr(GPtrArray) objects = g_ptr_array_ref(self->objects);
    g_autoptr(GError) error = NULL;
    DioKeyToggle result;

    if (!dio_edit_toggle_key(get_document(self), (DioObject **) objects->pdata, objects->len,
                             self->field, &result, &error))
        dio_editor_report(self->editor, error);
    else if (result == DIO_KEY_KEPT)
        dio_editor_toast(self->editor, _("Keyed: changing a keyed field sets its key by itself"),
                         FALSE);
    else if (result == DIO_KEY_REMOVED)
        dio_editor_toast(self->editor, _("Removed the key"), TRUE);
}

static void on_key(GSimpleAction *action, GVariant *adds, gpointer data)
{
    DioFieldAnimation *self = data;
    g_autoptr(GPtrArray) objects = g_ptr_array_ref(self->objects);
    g_autoptr(GError) error = NULL;

    (g_variant_get_boolean(adds) ? dio_edit_key : dio_edit_unkey)(
        get_document(self), (DioObject **) objects->pdata, objects->len, self->field, &error);
    dio_editor_report(self->editor, error);
}

static void on_drive(GSimpleAction *action, GVariant *type, gpointer data)
{
    DioFieldAnimation *self = data;
    g_autoptr(GPtrArray) objects = g_ptr_array_ref(self->objects);
    dio_editor_drive(self->editor, (DioObject **) objects->pdata, objects->len, self->field,
                     dio_type_find(g_variant_get_string(type, NULL)));
}

static void choose(DioFieldAnimation *self, int component,
                   void (*offer)(const DioChoosing *choosing))
{
    DioPort port = get_port(self);

    port.component = component;
    if (port.object)
        offer(&(DioChoosing){self->editor, get_anchor(self), .port = port});
}

static void on_choose(GSimpleAction *action, GVariant *component, gpointer self)
{
    choose(self, g_variant_get_int32(component), dio_choose_engine);
}

static void on_connect(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    choose(self, DIO_WHOLE, dio_choose_other_object);
}

static void on_go_to_source(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioFieldAnimation *self = data;
    g_autoptr(DioEditor) editor = g_object_ref(self->editor);
    const DioWire *wire = find_wire(get_port(self));

    if (wire) {
        dio_editor_show_panel(
            editor, wire->source.object->type == &dio_keyframes_type ? "timeline" : "connections");
        dio_editor_go_to(editor, wire->source.object);
    }
}

static void on_disconnect(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioFieldAnimation *self = data;

    dio_document_begin(get_document(self), _("Disconnect"));
    for (guint i = 0; i < self->objects->len; i++)
        dio_edit_disconnect_field(get_document(self), self->objects->pdata[i], self->field);
    dio_document_commit(get_document(self));
}

static void add_drive_menus(GMenu *section, DioPort port)
{
    const DioKind kind = dio_port_get_kind(port);
    g_autoptr(GArray) fits = dio_engines_that_fit(&port, FALSE);
    g_autoptr(GMenu) whole = g_menu_new();
    g_autoptr(GMenu) effects = g_menu_new();
    g_autoptr(GMenu) parts = g_menu_new();

    if (dio_field_takes_event(port.field))
        g_menu_append(whole, _("An Event…"), "animation.choose(-1)");
    for (guint i = 0; i < fits->len && !g_array_index(fits, DioEngineFit, i).converts; i++) {
        const DioType *type = g_array_index(fits, DioEngineFit, i).type;
        g_autofree char *action = g_strconcat("animation.drive::", type->name, NULL);
        g_menu_append(dio_type_find_field(type, "trigger") ? effects : whole, _(type->label),
                      action);
    }
    g_menu_append_section(whole, _("On an Event"), G_MENU_MODEL(effects));

    GMenu *rest = dio_menu_add_section(whole);
    if (fits->len > 0)
        g_menu_append(rest, _("All Engines That Fit…"), "animation.choose(-1)");
    g_menu_append(rest, _("Another Object’s Field…"), "animation.connect");
    g_menu_append_submenu(section, _("Drive With"), G_MENU_MODEL(whole));

    while (!(port.field->flags & DIO_FIELD_MULTI) &&
           dio_kind_component_name(kind, ++port.component)) {
        g_autofree char *name = dio_port_get_label(port), *label = g_strconcat(name, "…", NULL);
        g_autofree char *action = g_strdup_printf("animation.choose(%d)", port.component);
        g_menu_append(parts, label, action);
    }
    if (port.component > 0)
        g_menu_append_submenu(section, _("Drive One Component"), G_MENU_MODEL(parts));
}

void dio_field_animation_fill_menu(GtkWidget *widget, GtkWidget *row, GMenu *menu)
{
    static const GActionEntry actions[] = {
        {"key", on_key, "b"},    {"drive", on_drive, "s"},          {"choose", on_choose, "i"},
        {"connect", on_connect}, {"go-to-source", on_go_to_source}, {"disconnect", on_disconnect},
    };
    DioFieldAnimation *self = DIO_FIELD_ANIMATION(widget);
    const DioPort port = get_port(self);

    if (!port.object || !dio_port_can_be_driven(port))
        return;
    dio_widget_add_actions(row, "animation", actions, G_N_ELEMENTS(actions), self);

    const DioWire *wire = find_wire(port);
    if (wire) {
        g_autofree char *source = dio_port_get_title(wire->source);
        g_autofree char *heading = g_strdup_printf(_("Driven by %s"), source);
        g_autoptr(GMenu) driven = g_menu_new();
        g_menu_append(driven, _("Go to Source"), "animation.go-to-source");
        g_menu_append(driven, _("Disconnect"), "animation.disconnect");
        g_menu_append_section(menu, heading, G_MENU_MODEL(driven));
    }

    GMenu *section = dio_menu_add_section(menu);
    const DioKeyed keyed = dio_field_get_keyed(port.object, port.field);
    if (keyed != DIO_KEYED_NEVER)
        g_menu_append(section, keyed == DIO_KEYED_NOW ? _("Remove Key") : _("Add Key"),
                      keyed == DIO_KEYED_NOW ? "animation.key(false)" : "animation.key(true)");
    add_drive_menus(section, port);
}

static void show_source_menu(DioFieldAnimation *self)
{
    g_autoptr(GMenu) menu = g_menu_new();
    GtkWidget *anchor = get_anchor(self);
    double x, y;

    dio_field_animation_fill_menu(GTK_WIDGET(self), anchor, menu);
    gtk_widget_translate_coordinates(GTK_WIDGET(self), anchor, 0,
                                     gtk_widget_get_height(GTK_WIDGET(self)), &x, &y);
    dio_menu_popup_at(menu, anchor, x, y);
}

static void name_buttons(DioFieldAnimation *self)
{
    const char *label = self->label ? self->label : _(self->field->label);
    g_autofree char *key = g_strdup_printf(C_("set a key on a field", "Key %s"), label);
    g_autofree char *source = g_strdup_printf(_("Source of %s"), label);

    if (self->key)
        dio_control_describe(self->key, key, NULL);
    if (self->source)
        dio_control_describe(self->source, source, NULL);
}

void dio_field_animation_set_label(GtkWidget *widget, const char *label)
{
    DioFieldAnimation *self = DIO_FIELD_ANIMATION(widget);

    g_free(self->label);
    self->label = g_strdup(label);
    name_buttons(self);
}

static void show_keyed(DioFieldAnimation *self, DioKeyed keyed)
{
    if (self->keyed == (int) keyed || (!self->key && keyed == DIO_KEYED_NEVER))
        return;
    if (!self->key) {
        self->key =
            dio_box_add(GTK_WIDGET(self), dio_small_button_new("dio-key-empty-symbolic", "",
                                                               G_CALLBACK(toggle_key), self));
        name_buttons(self);
        gtk_widget_add_css_class(self->key, "dio-key");
        /* Space should play the new key, not remove it. */
        gtk_widget_set_focus_on_click(self->key, FALSE);
    }

    self->keyed = (int) keyed;
    gtk_widget_set_visible(self->key, keyed != DIO_KEYED_NEVER);
    gtk_button_set_icon_name(GTK_BUTTON(self->key), keyed == DIO_KEYED_NOW
                                                        ? "dio-key-full-symbolic"
                                                        : "dio-key-empty-symbolic");
    dio_widget_set_tooltip(self->key, keyed == DIO_KEYED_NOW
                                          ? _("There is a key at this time: click to remove it")
                                          : _("Add a key at this time"));
    dio_widget_set_class(self->key, "keyed", keyed >= DIO_KEYED_ELSEWHERE);
}

static void show_source(DioFieldAnimation *self, const DioWire *wire)
{
    if (!self->source && wire) {
        self->source =
            dio_small_button_new("dio-engine-symbolic", "", G_CALLBACK(show_source_menu), self);
        name_buttons(self);
        gtk_widget_add_css_class(self->source, "dio-source");
        gtk_box_prepend(GTK_BOX(self), self->source);
    }
    if (self->source)
        gtk_widget_set_visible(self->source, wire != NULL);
    if (!wire)
        return;

    g_autofree char *source = dio_port_get_title(wire->source);
    g_autofree char *tooltip = g_strdup_printf(_("Driven by %s"), source);
    gtk_button_set_icon_name(GTK_BUTTON(self->source),
                             dio_type_get_icon(wire->source.object->type));
    dio_widget_set_tooltip(self->source, tooltip);
}

/* A row that waits for other objects keeps its buttons, and so its layout. */
static gboolean is_idle(DioFieldAnimation *self)
{
    return !self->objects && !gtk_widget_get_mapped(GTK_WIDGET(self));
}

static void on_updated(DioFieldAnimation *self)
{
    const DioPort port = get_port(self);

    if (!is_idle(self))
        show_keyed(self,
                   port.object ? dio_field_get_keyed(port.object, port.field) : DIO_KEYED_NEVER);
}

static void on_changed(DioFieldAnimation *self)
{
    if (!is_idle(self))
        show_source(self, find_wire(get_port(self)));
}

void dio_field_animation_set_objects(GtkWidget *widget, GPtrArray *objects)
{
    DioFieldAnimation *self = DIO_FIELD_ANIMATION(widget);
    GPtrArray *old = self->objects;

    self->objects = objects ? g_ptr_array_ref(objects) : NULL;
    g_clear_pointer(&old, g_ptr_array_unref);
    on_changed(self);
    on_updated(self);
}

static void dio_field_animation_finalize(GObject *object)
{
    DioFieldAnimation *self = DIO_FIELD_ANIMATION(object);

    g_clear_pointer(&self->objects, g_ptr_array_unref);
    g_free(self->label);
    g_object_unref(self->editor);
    G_OBJECT_CLASS(dio_field_animation_parent_class)->finalize(object);
}

static void dio_field_animation_class_init(DioFieldAnimationClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_field_animation_finalize;
}

static void dio_field_animation_init(DioFieldAnimation *self)
{
    self->keyed = -1;
}

GtkWidget *dio_field_animation_new(DioEditor *editor, const DioField *field)
{
    DioFieldAnimation *self = g_object_new(DIO_TYPE_FIELD_ANIMATION, NULL);

    self->editor = g_object_ref(editor);
    self->field = field;
    if (dio_field_can_be_driven(field)) {
        g_signal_connect_object(get_document(self), "changed", G_CALLBACK(on_changed), self,
                                G_CONNECT_SWAPPED);
        g_signal_connect_object(get_document(self), "updated", G_CALLBACK(on_updated), self,
                                G_CONNECT_SWAPPED);
    }
    return GTK_WIDGET(self);
}
