#include "app/inspector/field-row.h"

#include "app/inspector/controls.h"
#include "app/inspector/value-editor.h"
#include "app/timeline/field-animation.h"
#include "formats/project/json-value.h"

#include <glib/gi18n-lib.h>

struct _DioFieldRow {
    GtkBox parent_instance;
    DioEditor *editor;
    const DioField *field;
    GPtrArray *objects;
    DioGesture gesture;
    GtkWidget *head, *cell, *drawer;
    GtkWidget *reset, *animation; /* NULL in a bare row */
    GtkWidget *value;             /* a DioValueEditor, made for the kind that the objects have */
    GtkWidget *reference;
    char *label; /* in place of the field's; or NULL */
};

G_DEFINE_FINAL_TYPE(DioFieldRow, dio_field_row, GTK_TYPE_BOX)

static DioDocument *get_document(const DioFieldRow *self)
{
    return dio_editor_get_document(self->editor);
}

static gboolean is_editable(const DioFieldRow *self)
{
    return self->objects && dio_field_is_authored(self->field) &&
           dio_document_owns(get_document(self), self->objects->pdata[0]);
}

static void on_edited(DioFieldRow *self, const DioValueEdit *edit, DioEditPhase input)
{
    DioDocument *document = get_document(self);
    g_autofree char *label =
        g_strdup_printf(edit && edit->kind == DIO_VALUE_EDIT_RESET ? _("Reset %s") : _("Set %s"),
                        _(self->field->label));
    const gboolean was_dragging = self->gesture.dragging;
    g_autoptr(GError) error = NULL;

    if (edit && !is_editable(self))
        return;
    dio_gesture_begin(&self->gesture, document, input, label);
    dio_gesture_end(&self->gesture, document, input,
                    !edit || dio_edit_values(document, self->objects, self->field, edit, &error));
    if (!was_dragging)
        dio_editor_report(self->editor, error);
    if (error || self->field->flags & DIO_FIELD_MULTI)
        dio_field_row_refresh(self);
}

static void reset_field(DioFieldRow *self)
{
    dio_value_editor_finish(DIO_VALUE_EDITOR(self->value));
    on_edited(self, &(DioValueEdit){DIO_VALUE_EDIT_RESET}, DIO_PHASE_ONCE);
}

static void reset_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    if (DIO_FIELD_ROW(widget)->value)
        reset_field(DIO_FIELD_ROW(widget));
}

static void copy_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    const DioFieldRow *self = DIO_FIELD_ROW(widget);
    g_autoptr(GString) json = g_string_new(NULL);

    if (!self->value)
        return;
    dio_value_editor_finish(DIO_VALUE_EDITOR(self->value));
    dio_value_append_json(json, self->field,
                          dio_value_editor_get_value(DIO_VALUE_EDITOR(self->value)), NULL);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), json->str);
}

static void copy_id_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    const DioFieldRow *self = DIO_FIELD_ROW(widget);
    g_autofree char *id =
        dio_port_to_id((DioPort){self->objects->pdata[0], self->field, DIO_WHOLE});

    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), id);
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(DioFieldRow) self = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *json =
        gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, &error);
    g_auto(DioValue) value = {0};

    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !self->value || !is_editable(self))
        return;
    dio_value_editor_finish(DIO_VALUE_EDITOR(self->value));
    if (json &&
        dio_value_parse_json(self->objects->pdata[0], self->field, json, NULL, &value, &error))
        on_edited(self, &(DioValueEdit){DIO_VALUE_EDIT_REPLACE, &value}, DIO_PHASE_ONCE);
    dio_editor_report(self->editor, error);
}

static void paste_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(widget), NULL, on_pasted,
                                  g_object_ref(widget));
}

static void show_menu(DioFieldRow *self, const GdkRectangle *at)
{
    GtkWidget *widget = GTK_WIDGET(self);

    if (!self->objects || !self->value || !self->animation)
        return;

    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) own = g_menu_new();
    dio_field_animation_fill_menu(self->animation, widget, menu);
    g_menu_append(own, _("_Copy Value"), "field.copy");
    if (is_editable(self)) {
        g_menu_append(own, _("_Paste Value"), "field.paste");
        g_menu_append(own, _("_Reset to Default"), "field.reset");
    }
    g_menu_append(own, _("Copy Field _Id"), "field.copy-id");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(own));

    gtk_widget_action_set_enabled(widget, "field.copy-id",
                                  DIO_OBJECT(self->objects->pdata[0])->id != NULL);
    dio_menu_show_once(menu, widget, at);
}

static void menu_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    show_menu(DIO_FIELD_ROW(widget), NULL);
}

static void on_secondary_press(DioFieldRow *self, int n_presses, double x, double y,
                               GtkGesture *gesture)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));

    /* Text that is being edited keeps its own menu. */
    if (!self->value || ((GTK_IS_TEXT(focus) || GTK_IS_TEXT_VIEW(focus)) &&
                         gtk_widget_is_ancestor(focus, GTK_WIDGET(self))))
        return;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    show_menu(self, &(GdkRectangle){(int) x, (int) y, 1, 1});
}

static GdkContentProvider *on_drag_prepare(DioFieldRow *self, double x, double y,
                                           GtkDragSource *source)
{
    if (!self->objects)
        return NULL;

    const DioDrag drag = {NULL, self->objects->pdata[0], self->field};
    g_autoptr(GdkPaintable) icon = gtk_widget_paintable_new(gtk_widget_get_first_child(self->head));
    gtk_drag_source_set_icon(source, icon, (int) x, (int) y);
    return gdk_content_provider_new_typed(DIO_TYPE_DRAG, &drag);
}

static void remove_value_editor(DioFieldRow *self)
{
    if (self->value && gtk_widget_get_parent(self->value) == self->cell)
        gtk_box_remove(GTK_BOX(self->cell), self->value);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(self->drawer));)
        gtk_box_remove(GTK_BOX(self->drawer), child);
    self->value = NULL;
}

static void make_value_editor(DioFieldRow *self, const DioValue *value)
{
    remove_value_editor(self);
    self->value = dio_value_editor_new(self->label ? self->label : _(self->field->label),
                                       self->field, value->kind, value->is_array);
    dio_value_editor_set_drawer(DIO_VALUE_EDITOR(self->value), self->drawer);
    g_signal_connect_swapped(self->value, "edited", G_CALLBACK(on_edited), self);

    const gboolean wide = dio_value_editor_is_wide(DIO_VALUE_EDITOR(self->value));
    gtk_box_prepend(GTK_BOX(wide ? self->drawer : self->cell), self->value);
    gtk_widget_set_halign(self->cell, wide ? GTK_ALIGN_END : GTK_ALIGN_FILL);
    if (self->head)
        dio_line_widen_label(gtk_widget_get_parent(self->head), wide);
}

static gboolean any_is_driven(const DioFieldRow *self)
{
    for (guint i = 0; i < self->objects->len; i++)
        if (dio_object_is_driven(self->objects->pdata[i], self->field))
            return TRUE;
    return FALSE;
}

void dio_field_row_refresh(DioFieldRow *self)
{
    if (!self->objects)
        return;
    if (self->reference) {
        dio_reference_editor_refresh(DIO_REFERENCE_EDITOR(self->reference));
        return;
    }

    DioValue value;
    const DioMixed mixed = dio_objects_peek(self->objects, self->field, &value);
    const gboolean editable = is_editable(self);

    if (!self->value ||
        dio_value_editor_get_value(DIO_VALUE_EDITOR(self->value))->kind != value.kind)
        make_value_editor(self, &value);
    dio_value_editor_set_value(DIO_VALUE_EDITOR(self->value), &value, mixed);
    dio_value_editor_set_read_only(DIO_VALUE_EDITOR(self->value), !editable);
    const gboolean driven = any_is_driven(self);
    dio_widget_set_class(GTK_WIDGET(self), "driven", driven);
    /* One stray click should not empty a mesh: arrays are reset from the menu. */
    if (self->reset)
        gtk_widget_set_visible(
            self->reset,
            editable && !value.is_array &&
                !(driven ? dio_objects_are_default(self->objects, self->field)
                         : !mixed && dio_object_is_default(self->objects->pdata[0], self->field)));
}

void dio_field_row_set_objects(DioFieldRow *self, GPtrArray *objects)
{
    if (self->objects == objects || dio_objects_equal(self->objects, objects))
        return;
    if (self->value)
        dio_value_editor_finish(DIO_VALUE_EDITOR(self->value));
    g_clear_pointer(&self->objects, g_ptr_array_unref);
    self->objects = objects ? g_ptr_array_ref(objects) : NULL;
    self->gesture.serial = 0;
    if (self->reference)
        dio_reference_editor_set_owners(DIO_REFERENCE_EDITOR(self->reference), objects);
    if (self->animation)
        dio_field_animation_set_objects(self->animation, objects);
}

static void dio_field_row_dispose(GObject *object)
{
    DioFieldRow *self = DIO_FIELD_ROW(object);

    g_clear_pointer(&self->objects, g_ptr_array_unref);
    g_clear_pointer(&self->label, g_free);
    G_OBJECT_CLASS(dio_field_row_parent_class)->dispose(object);
}

static void dio_field_row_class_init(DioFieldRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dio_field_row_dispose;
    gtk_widget_class_install_action(widget_class, "field.reset", NULL, reset_action);
    gtk_widget_class_install_action(widget_class, "field.copy", NULL, copy_action);
    gtk_widget_class_install_action(widget_class, "field.copy-id", NULL, copy_id_action);
    gtk_widget_class_install_action(widget_class, "field.paste", NULL, paste_action);
    gtk_widget_class_install_action(widget_class, "field.menu", NULL, menu_action);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, "field.menu",
                                        NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Menu, 0, "field.menu", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_r, GDK_CONTROL_MASK | GDK_ALT_MASK,
                                        "field.reset", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK | GDK_ALT_MASK,
                                        "field.copy", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_v, GDK_CONTROL_MASK | GDK_ALT_MASK,
                                        "field.paste", NULL);
}

static void dio_field_row_init(DioFieldRow *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "dio-row");
    self->cell = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    self->drawer = dio_box_add(GTK_WIDGET(self), gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    gtk_widget_add_css_class(self->drawer, "dio-drawer");
}

static DioFieldRow *make_row(DioEditor *editor, const DioField *field)
{
    DioFieldRow *self = g_object_new(DIO_TYPE_FIELD_ROW, NULL);

    self->editor = editor;
    self->field = field;
    if (dio_field_is_reference(field))
        self->reference =
            dio_box_add(self->cell, dio_reference_editor_new(editor, field, self->drawer));
    return self;
}

const DioField *dio_field_row_get_field(DioFieldRow *self)
{
    return self->field;
}

void dio_field_row_show_link_data(DioFieldRow *self, DioLinkDataFunc show)
{
    if (self->reference)
        dio_reference_editor_show_link_data(DIO_REFERENCE_EDITOR(self->reference), show);
}

GtkWidget *dio_field_row_new_bare(DioEditor *editor, const DioField *field)
{
    DioFieldRow *self = make_row(editor, field);

    gtk_box_prepend(GTK_BOX(self), self->cell);
    gtk_widget_set_tooltip_text(self->cell, _(field->tooltip));
    return GTK_WIDGET(self);
}

static void add_value_controls(DioFieldRow *self, GtkWidget *label, GtkWidget *tail)
{
    g_autofree char *reset = g_strdup_printf(_("Reset %s"), _(self->field->label));
    GtkDragSource *source = gtk_drag_source_new();

    self->reset = dio_box_add(self->head, dio_small_button_new("edit-undo-symbolic", reset,
                                                               G_CALLBACK(reset_field), self));
    gtk_widget_add_css_class(self->reset, "dio-reset");
    gtk_widget_set_can_focus(self->reset, FALSE);
    self->animation = dio_box_add(tail, dio_field_animation_new(self->editor, self->field));

    dio_widget_on_secondary_press(GTK_WIDGET(self), G_CALLBACK(on_secondary_press), self);
    gtk_drag_source_set_actions(source, GDK_ACTION_COPY | GDK_ACTION_LINK | GDK_ACTION_MOVE);
    g_signal_connect_swapped(source, "prepare", G_CALLBACK(on_drag_prepare), self);
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(source));
}

GtkWidget *dio_field_row_new(DioEditor *editor, const DioField *field)
{
    DioFieldRow *self = make_row(editor, field);
    g_autofree char *tooltip =
        g_markup_printf_escaped("<b>%s</b>\n%s\n<small><tt>%s</tt></small>", _(field->label),
                                _(field->tooltip), field->name);

    self->head = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *label = dio_box_add(self->head, dio_line_label_new(_(field->label)));
    GtkWidget *tail = dio_box_add(self->cell, dio_tail_new());

    gtk_widget_set_hexpand(label, TRUE);
    gtk_widget_set_tooltip_markup(label, tooltip);
    gtk_box_prepend(GTK_BOX(self), dio_line_new(self->head, self->cell));
    /* A list has its own button there. */
    gtk_widget_set_visible(tail, !self->reference && !(field->flags & DIO_FIELD_MULTI &&
                                                       !dio_field_can_be_driven(field)));
    if (!self->reference)
        add_value_controls(self, label, tail);
    return GTK_WIDGET(self);
}

void dio_field_row_set_label(DioFieldRow *self, const char *label)
{
    if (g_strcmp0(label, self->label) == 0)
        return;
    g_free(self->label);
    self->label = g_strdup(label);
    gtk_label_set_label(GTK_LABEL(gtk_widget_get_first_child(self->head)), label);

    /* Its controls are named after it. */
    if (self->animation) {
        g_autofree char *reset = g_strdup_printf(_("Reset %s"), label);

        dio_control_describe(self->reset, reset, reset);
        dio_field_animation_set_label(self->animation, label);
    }
    if (self->value) {
        remove_value_editor(self);
        dio_field_row_refresh(self);
    }
}
