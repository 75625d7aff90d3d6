#include "app/inspector/pager.h"

#include "app/inspector/controls.h"
#include "app/inspector/number-entry.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GtkWidget *previous, *entry, *total, *next;
    gsize first, size;
    gsize base; /* the number of the first item of all */
    void (*turned)(gpointer data);
    gpointer data;
} Pager;

static Pager *get_pager(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "dio-pager");
}

static void turn_to(Pager *self, gsize first)
{
    self->first = first;
    self->turned(self->data);
}

static void on_previous(Pager *self)
{
    turn_to(self, self->first - MIN(self->first, self->size));
}

static void on_next(Pager *self)
{
    turn_to(self, self->first + self->size);
}

static void on_edited(Pager *self)
{
    const gsize number = (gsize) dio_number_entry_get_value(DIO_NUMBER_ENTRY(self->entry));

    turn_to(self, number - MIN(number, self->base));
}

GtkWidget *dio_pager_new(void (*turned)(gpointer data), gpointer data)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    Pager *self = g_new0(Pager, 1);
    const DioNumberStyle style = {.hard = {0, G_MAXUINT}, .integer = TRUE};

    self->size = DIO_PAGE_SIZE;
    self->turned = turned;
    self->data = data;
    self->previous = dio_box_add(box, dio_small_button_new("pan-start-symbolic", _("Previous Page"),
                                                           G_CALLBACK(on_previous), self));
    self->entry = dio_box_add(box, dio_number_entry_new(_("First item of the page"), style));
    gtk_widget_set_tooltip_text(self->entry, _("Type an index to go to it"));
    g_signal_connect_swapped(self->entry, "edited", G_CALLBACK(on_edited), self);
    self->total = dio_box_add(box, dio_short_label_new("", "dio-note"));
    gtk_widget_set_hexpand(self->total, TRUE);
    gtk_widget_set_hexpand(self->entry, FALSE);
    self->next = dio_box_add(
        box, dio_small_button_new("pan-end-symbolic", _("Next Page"), G_CALLBACK(on_next), self));
    g_object_set_data_full(G_OBJECT(box), "dio-pager", self, g_free);
    return box;
}

GtkWidget *dio_pager_new_counting(gsize size, void (*turned)(gpointer data), gpointer data)
{
    GtkWidget *widget = dio_pager_new(turned, data);

    get_pager(widget)->size = size;
    get_pager(widget)->base = 1;
    return widget;
}

gsize dio_pager_set_length(GtkWidget *widget, gsize length)
{
    Pager *self = get_pager(widget);

    if (length <= self->size)
        self->first = 0;
    else if (self->first >= length)
        self->first = length - self->size;

    const gsize end = MIN(self->first + self->size, length);
    g_autofree char *total = g_strdup_printf(
        /* Translators: the first and last index on a page, and the length of the list. */ _(
            "%'lu to %'lu of %'lu"),
        (gulong) (self->base + self->first), (gulong) (self->base + MAX(end, 1) - 1),
        (gulong) length);

    gtk_widget_set_visible(widget, length > self->size);
    gtk_widget_set_sensitive(self->previous, self->first > 0);
    gtk_widget_set_sensitive(self->next, end < length);
    dio_number_entry_set_value(DIO_NUMBER_ENTRY(self->entry), (double) (self->base + self->first),
                               FALSE);
    gtk_label_set_label(GTK_LABEL(self->total), total);
    return self->first;
}

void dio_pager_show(GtkWidget *self, gsize index)
{
    get_pager(self)->first = index - index % get_pager(self)->size;
}
