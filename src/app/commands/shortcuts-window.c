#include "app/commands/shortcuts-window.h"

#include "app/commands/menus.h"
#include "app/editor-private.h"

#include <glib/gi18n-lib.h>

#define N_COLUMNS 3

typedef struct {
    GtkBox *box;
    guint n_lines;
} Column;

static GtkWidget *line_new(const DioCommand *command)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    g_autofree char *accelerator = dio_command_get_accelerator(command);

    gtk_box_append(GTK_BOX(line), g_object_new(GTK_TYPE_LABEL, "label", _(command->label), "xalign",
                                               0.0, "hexpand", TRUE, "wrap", TRUE, NULL));
    gtk_box_append(GTK_BOX(line), gtk_shortcut_label_new(accelerator));
    return line;
}

static void append_section(Column *column, const GPtrArray *bindings, DioSection section)
{
    gboolean started = FALSE;

    for (guint i = 0; i < bindings->len; i++) {
        const DioCommand *command = ((const DioBinding *) bindings->pdata[i])->command;
        if (command->section != section || !command->shortcut)
            continue;
        if (!started) {
            GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", dio_section_get_title(section),
                                            "xalign", 0.0, NULL);
            gtk_widget_add_css_class(title, "heading");
            gtk_box_append(column->box, title);
            column->n_lines++;
            started = TRUE;
        }
        gtk_box_append(column->box, line_new(command));
        column->n_lines++;
    }
}

/* GtkShortcutsWindow cannot scroll, and is taller than a 720-pixel screen. */
GtkWindow *dio_shortcuts_window_new(DioEditor *editor)
{
    GtkWidget *page = g_object_new(GTK_TYPE_BOX, "spacing", 36, "homogeneous", TRUE, NULL);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkEventController *keys = gtk_shortcut_controller_new();
    Column columns[N_COLUMNS];

    for (Column *column = columns; column < columns + N_COLUMNS; column++) {
        *column = (Column){GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3)), 0};
        gtk_box_append(GTK_BOX(page), GTK_WIDGET(column->box));
    }
    for (DioSection section = 0; section < DIO_N_SECTIONS; section++) {
        Column *shortest = columns;
        for (Column *column = columns; column < columns + N_COLUMNS; column++)
            shortest = column->n_lines < shortest->n_lines ? column : shortest;
        append_section(shortest, dio_editor_get_bindings(editor), section);
    }
    gtk_widget_add_css_class(page, "shortcut-sheet");
    gtk_box_append(GTK_BOX(content), adw_header_bar_new());
    gtk_box_append(GTK_BOX(content),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                "vexpand", TRUE, "child", page, NULL));

    GtkWindow *self = g_object_new(ADW_TYPE_WINDOW, "title", _("Keyboard Shortcuts"), "content",
                                   content, "default-width", 1060, "default-height", 640,
                                   "transient-for", dio_editor_get_window(editor), "modal", TRUE,
                                   "destroy-with-parent", TRUE, NULL);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_named_action_new("window.close")));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    return self;
}
