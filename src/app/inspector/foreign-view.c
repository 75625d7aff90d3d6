#include "app/inspector/foreign-view.h"

#include "app/inspector/controls.h"
#include "app/inspector/fold.h"
#include "app/inspector/property-rows.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioEditor *editor;
    DioObject *object; /* owned */
    GVariant *tree;    /* owned; what the rows show */
    DioFold fold;
    GtkWidget *rows; /* NULL until it is unfolded */
} View;

gboolean dio_foreign_view_is_needed(gconstpointer object)
{
    return object && (dio_object_get_foreign_class(object) || dio_property_rows_count(object) > 0);
}

static void make_rows(gpointer data)
{
    View *self = data;

    if (self->object && self->fold.open && !self->rows)
        self->rows =
            dio_box_add(self->fold.body, dio_property_rows_new(self->editor, self->object));
}

static void let_go(View *self)
{
    g_clear_pointer(&self->object, dio_object_unref);
    g_clear_pointer(&self->tree, g_variant_unref);
}

void dio_foreign_view_show(GtkWidget *widget, gpointer object)
{
    View *self = g_object_get_data(G_OBJECT(widget), "dio-foreign");
    GVariant *tree = object ? dio_object_get_foreign_properties(object) : NULL;

    if (object == self->object && tree == self->tree)
        return;
    if (self->rows)
        gtk_box_remove(GTK_BOX(self->fold.body), g_steal_pointer(&self->rows));
    let_go(self);
    gtk_widget_set_visible(widget, dio_foreign_view_is_needed(object));
    if (!gtk_widget_get_visible(widget))
        return;

    self->object = dio_object_ref(object);
    self->tree = tree ? g_variant_ref(tree) : NULL;
    dio_fold_suggest(&self->fold, dio_object_get_foreign_class(object) != NULL);
    make_rows(self);
}

static void view_free(gpointer self)
{
    let_go(self);
    g_free(self);
}

GtkWidget *dio_foreign_view_new(DioEditor *editor)
{
    View *self = g_new0(View, 1);

    self->editor = editor;
    dio_fold_init(&self->fold, NULL, make_rows, self);
    dio_fold_set_title(&self->fold, _("Original Properties"), "");
    gtk_widget_set_visible(self->fold.icon, FALSE);
    gtk_widget_set_tooltip_text(
        self->fold.button, _("What the file that it came from said, and Diorama does not use"));
    gtk_widget_add_css_class(self->fold.widget, "dio-foreign");
    g_object_set_data_full(G_OBJECT(self->fold.widget), "dio-foreign", self, view_free);
    return self->fold.widget;
}
