#include "app/state-page/presence.h"

#include "app/inspector/controls.h"
#include "scene/explain/absence.h"

#include <glib/gi18n-lib.h>

#define MAX_REASONS 6

typedef struct {
    DioEditor *editor;
    GArray *reasons;
    GtkWidget *icon, *title;
    GtkWidget *lines[MAX_REASONS]; /* each a label and a button */
} Presence;

static void on_go(Presence *self, GtkWidget *button)
{
    for (guint i = 0; i < MIN(self->reasons->len, MAX_REASONS); i++)
        if (self->lines[i] == gtk_widget_get_parent(button))
            dio_selection_set_one(dio_editor_get_selection(self->editor),
                                  g_array_index(self->reasons, DioReason, i).path);
}

static void presence_free(gpointer data)
{
    Presence *self = data;

    g_clear_pointer(&self->reasons, g_array_unref);
    g_free(self);
}

GtkWidget *dio_presence_new(DioEditor *editor)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    GtkWidget *heading = dio_box_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    Presence *self = g_new0(Presence, 1);

    self->editor = editor;
    self->icon = dio_box_add(heading, gtk_image_new());
    self->title = dio_box_add(heading, dio_short_label_new("", NULL));
    for (guint i = 0; i < MAX_REASONS; i++) {
        self->lines[i] = dio_box_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
        dio_box_add(self->lines[i], dio_long_label_new(NULL));
        dio_box_add(self->lines[i], dio_small_button_new("go-next-symbolic", _("Go to the Cause"),
                                                         G_CALLBACK(on_go), self));
    }
    gtk_widget_add_css_class(box, "dio-presence");
    g_object_set_data_full(G_OBJECT(box), "dio-presence", self, presence_free);
    return box;
}

void dio_presence_refresh(GtkWidget *widget, DioPath *path)
{
    Presence *self = g_object_get_data(G_OBJECT(widget), "dio-presence");
    const DioStage stage = dio_editor_get_stage(self->editor);

    g_clear_pointer(&self->reasons, g_array_unref);
    self->reasons = dio_explain_presence(&stage, path);

    const guint n = self->reasons->len;
    const gboolean absent = dio_reasons_mean_absence(self->reasons);
    const char *title = absent                                   ? _("Not on screen")
                        : dio_reasons_leave_doubt(self->reasons) ? _("In view, but may not show")
                                                                 : _("Drawn in this view");
    if (!g_str_equal(title, gtk_label_get_label(GTK_LABEL(self->title)))) {
        gtk_label_set_label(GTK_LABEL(self->title), title);
        gtk_image_set_from_icon_name(GTK_IMAGE(self->icon),
                                     absent ? "view-conceal-symbolic" : "view-reveal-symbolic");
        dio_widget_set_class(widget, "absent", absent);
    }
    for (guint i = 0; i < MAX_REASONS; i++) {
        gtk_widget_set_visible(self->lines[i], i < n);
        if (i >= n)
            continue;

        const DioReason *reason = &g_array_index(self->reasons, DioReason, i);
        gtk_label_set_label(GTK_LABEL(gtk_widget_get_first_child(self->lines[i])), reason->message);
        gtk_widget_set_visible(gtk_widget_get_last_child(self->lines[i]),
                               !dio_path_equal(reason->path, path));
    }
}
