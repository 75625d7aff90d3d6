#include "app/inspector/list-form.h"

#include "app/inspector/controls.h"
#include "app/inspector/field-row.h"
#include "app/inspector/pager.h"
#include "edit/state/parts.h"
#include "edit/state/value-edit.h"

#include <glib/gi18n-lib.h>

/* Most programs' uniforms fit on one page. */
#define MAX_ROWS 32

typedef struct {
    DioEditor *editor;
    GPtrArray *objects;
    GtkWidget *page, *pager;
    GtkWidget *rows[MAX_ROWS];
} ListForm;

static void show_row(ListForm *self, GtkWidget **row, gsize index)
{
    DioObject *object =
        self->objects && index < self->objects->len ? self->objects->pdata[index] : NULL;
    g_autoptr(GPtrArray) one = object ? dio_objects_new_one(object) : NULL;
    const DioField *field = object ? dio_object_get_listed_field(object) : NULL;

    if (object && (!*row || dio_field_row_get_field(DIO_FIELD_ROW(*row)) != field)) {
        GtkWidget *old = *row;

        *row = dio_box_add(self->page, dio_field_row_new(self->editor, field));
        if (old) {
            dio_field_row_set_objects(DIO_FIELD_ROW(old), NULL);
            gtk_box_reorder_child_after(GTK_BOX(self->page), *row, old);
            gtk_box_remove(GTK_BOX(self->page), old);
        }
    }
    if (!*row)
        return;

    dio_field_row_set_objects(DIO_FIELD_ROW(*row), one);
    gtk_widget_set_visible(*row, object != NULL);
    if (!object)
        return;

    g_autofree char *numbered = g_strdup_printf("%s %zu", _(field->label), index + 1);
    dio_field_row_set_label(DIO_FIELD_ROW(*row), object->name && *object->name
                                                     ? dio_object_get_label(object)
                                                     : numbered);
    dio_field_row_refresh(DIO_FIELD_ROW(*row));
}

static void show_page(gpointer data)
{
    ListForm *self = data;
    const gsize first = dio_pager_set_length(self->pager, self->objects ? self->objects->len : 0);

    for (guint i = 0; i < MAX_ROWS; i++)
        show_row(self, &self->rows[i], first + i);
}

void dio_list_form_show(GtkWidget *widget, const GPtrArray *objects)
{
    ListForm *self = g_object_get_data(G_OBJECT(widget), "dio-list-form");

    g_clear_pointer(&self->objects, g_ptr_array_unref);
    self->objects = objects ? dio_objects_new_from(objects) : NULL;
    show_page(self);
}

static void list_form_free(gpointer data)
{
    ListForm *self = data;

    g_clear_pointer(&self->objects, g_ptr_array_unref);
    g_free(self);
}

GtkWidget *dio_list_form_new(DioEditor *editor)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    ListForm *self = g_new0(ListForm, 1);

    self->editor = editor;
    self->page = dio_box_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    self->pager = dio_box_add(box, dio_pager_new_counting(MAX_ROWS, show_page, self));
    g_object_set_data_full(G_OBJECT(box), "dio-list-form", self, list_form_free);
    return box;
}
