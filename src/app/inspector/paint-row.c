#include "app/inspector/paint-row.h"

#include "app/inspector/controls.h"
#include "app/inspector/value-editor.h"
#include "app/timeline/field-animation.h"
#include "edit/state/paint.h"
#include "scene/state/physical-material.h"

#include <glib/gi18n-lib.h>

static const DioType *const kinds[] = {&dio_material_type, &dio_physical_material_type};

typedef struct {
    DioEditor *editor;
    GPtrArray *nodes;
    GPtrArray *materials; /* those that can be keyed from here; or NULL */
    DioGesture gesture;
    GtkWidget *widget, *value;
    GtkWidget *animations[2], *animation; /* for each of `kinds`, and the one that shows */
} Row;

static void show_materials(Row *self)
{
    g_autoptr(GPtrArray) materials = self->nodes ? dio_paint_list_materials(self->nodes) : NULL;
    const DioType *kind = materials ? DIO_OBJECT(materials->pdata[0])->type : kinds[0];

    dio_widget_set_class(self->widget, "driven",
                         materials &&
                             dio_object_is_driven(materials->pdata[0], dio_paint_field(kind)));
    if (dio_objects_equal(materials, self->materials))
        return;
    g_clear_pointer(&self->materials, g_ptr_array_unref);
    self->materials = g_steal_pointer(&materials);
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        dio_field_animation_set_objects(self->animations[i],
                                        kinds[i] == kind ? self->materials : NULL);
        gtk_widget_set_visible(gtk_widget_get_parent(self->animations[i]), kinds[i] == kind);
    }
    self->animation = self->animations[kind != kinds[0]];
}

static void show(Row *self)
{
    DioValue color;
    DioMixed mixed;
    const gboolean paintable = self->nodes && dio_paint_peek(self->nodes, &color, &mixed);

    gtk_widget_set_visible(self->widget, paintable);
    if (paintable)
        dio_value_editor_set_value(DIO_VALUE_EDITOR(self->value), &color, mixed);
    show_materials(self);
}

static void on_edited(Row *self, const DioValueEdit *edit, DioEditPhase input)
{
    DioDocument *document = dio_editor_get_document(self->editor);
    const gboolean was_dragging = self->gesture.dragging;
    g_autoptr(GError) error = NULL;

    dio_gesture_begin(&self->gesture, document, input, _("Set Colour"));
    dio_gesture_end(&self->gesture, document, input,
                    !edit || dio_edit_paint(document, self->nodes, edit, &error));
    if (!was_dragging)
        dio_editor_report(self->editor, error);
    if (error)
        show(self);
}

static void on_secondary_press(Row *self, int n_presses, double x, double y)
{
    g_autoptr(GMenu) menu = g_menu_new();

    if (!self->materials)
        return;
    dio_field_animation_fill_menu(self->animation, self->widget, menu);
    dio_menu_show_once(menu, self->widget, &(GdkRectangle){(int) x, (int) y, 1, 1});
}

void dio_paint_row_refresh(GtkWidget *widget, GPtrArray *nodes)
{
    Row *self = g_object_get_data(G_OBJECT(widget), "dio-paint");

    if (nodes != self->nodes) {
        dio_value_editor_finish(DIO_VALUE_EDITOR(self->value));
        g_clear_pointer(&self->nodes, g_ptr_array_unref);
        self->nodes = nodes ? g_ptr_array_ref(nodes) : NULL;
    }
    show(self);
}

static void row_free(gpointer data)
{
    Row *self = data;

    g_clear_pointer(&self->nodes, g_ptr_array_unref);
    g_clear_pointer(&self->materials, g_ptr_array_unref);
    g_free(self);
}

GtkWidget *dio_paint_row_new(DioEditor *editor)
{
    Row *self = g_new0(Row, 1);
    GtkWidget *label = dio_short_label_new(_("Colour"), "dio-label");
    GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);

    self->editor = editor;
    self->value = dio_box_add(cell, dio_value_editor_new(_("Colour"), NULL, DIO_KIND_COLOR, FALSE));
    g_signal_connect_swapped(self->value, "edited", G_CALLBACK(on_edited), self);
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        GtkWidget *tail = dio_box_add(cell, dio_tail_new());
        self->animations[i] =
            dio_box_add(tail, dio_field_animation_new(editor, dio_paint_field(kinds[i])));
        gtk_widget_set_visible(tail, i == 0);
    }
    gtk_widget_set_tooltip_text(label, _("Recolours all that the selection draws, and nothing "
                                         "else, through the colours of its materials"));

    self->widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    dio_box_add(self->widget, dio_line_new(label, cell));
    gtk_widget_add_css_class(self->widget, "dio-row");
    gtk_widget_add_css_class(self->widget, "dio-paint");
    dio_widget_on_secondary_press(self->widget, G_CALLBACK(on_secondary_press), self);
    g_object_set_data_full(G_OBJECT(self->widget), "dio-paint", self, row_free);
    return self->widget;
}
