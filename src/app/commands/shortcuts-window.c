#include "app/commands/shortcuts-window.h"

#include "app/commands/gestures.h"
#include "app/commands/menus.h"
#include "app/editor-private.h"
#include "app/widgets.h"

#include <glib/gi18n-lib.h>

#define N_COLUMNS 3

typedef struct {
    GtkBox *box;
    guint n_lines;
} Column;

static void sheet_init(Column *columns)
{
    for (Column *column = columns; column < columns + N_COLUMNS; column++)
        *column = (Column){GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3)), 0};
}

/* Returns the column that the part is in: the shortest. */
static Column *start_part(Column *columns, const char *title)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
    Column *shortest = columns;

    for (Column *column = columns; column < columns + N_COLUMNS; column++)
        shortest = column->n_lines < shortest->n_lines ? column : shortest;
    gtk_widget_add_css_class(label, "heading");
    gtk_box_append(shortest->box, label);
    shortest->n_lines++;
    return shortest;
}

static void append_line(Column *column, const char *text, GtkWidget *input)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);

    gtk_box_append(GTK_BOX(line), g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0,
                                               "hexpand", TRUE, "wrap", TRUE, NULL));
    gtk_widget_set_valign(input, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(line), input);
    gtk_box_append(column->box, line);
    column->n_lines++;
}

static GtkWidget *sheet_finish(Column *columns)
{
    GtkWidget *page = g_object_new(GTK_TYPE_BOX, "spacing", 36, "homogeneous", TRUE, NULL);
    GtkWidget *self = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "vexpand", TRUE, "child", page, NULL);

    for (Column *column = columns; column < columns + N_COLUMNS; column++)
        gtk_box_append(GTK_BOX(page), GTK_WIDGET(column->box));
    gtk_widget_add_css_class(page, "shortcut-sheet");
    return self;
}

/* GTK draws the space bar as a sign that looks like an underscore. */
static GtkWidget *keys_new(const char *accelerator)
{
    GtkWidget *keys = gtk_shortcut_label_new(accelerator);
    GtkWidget *last = gtk_widget_get_last_child(keys);
    g_autofree char *space = gtk_accelerator_get_label(GDK_KEY_space, 0);

    if (g_str_has_suffix(accelerator, "space") && GTK_IS_LABEL(last))
        gtk_label_set_text(GTK_LABEL(last), space);
    return keys;
}

static GtkWidget *command_sheet_new(const GPtrArray *bindings)
{
    Column columns[N_COLUMNS];

    sheet_init(columns);
    for (DioSection section = 0; section < DIO_N_SECTIONS; section++) {
        Column *column = NULL;
        for (guint i = 0; i < bindings->len; i++) {
            const DioCommand *command = ((const DioBoundCommand *) bindings->pdata[i])->command;
            if (command->section != section || !command->shortcut)
                continue;
            g_autofree char *accelerator = dio_command_get_accelerator(command);
            if (!column)
                column = start_part(columns, dio_section_get_title(section));
            append_line(column, _(command->label), keys_new(accelerator));
        }
    }
    return sheet_finish(columns);
}

static GtkWidget *gesture_sheet_new(const DioGestureHelp *gestures)
{
    Column columns[N_COLUMNS], *column = columns;

    sheet_init(columns);
    for (const DioGestureHelp *gesture = gestures; gesture->what; gesture++) {
        if (!gesture->how) {
            column = start_part(columns, _(gesture->what));
            continue;
        }
        GtkWidget *how = g_object_new(GTK_TYPE_LABEL, "label", _(gesture->how), "wrap", TRUE,
                                      "xalign", 1.0, "justify", GTK_JUSTIFY_RIGHT, NULL);
        gtk_widget_add_css_class(how, "gesture");
        append_line(column, _(gesture->what), how);
    }
    return sheet_finish(columns);
}

static void add_sheet(GtkStack *stack, GtkWidget *sheet, const char *title)
{
    dio_widget_set_accessible_name(sheet, title);
    gtk_stack_add_titled(stack, sheet, NULL, title);
}

/* GtkShortcutsWindow cannot scroll, and is taller than a 720-pixel screen. */
GtkWindow *dio_shortcuts_window_new(GtkWindow *parent, DioEditor *editor)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkStack *stack = GTK_STACK(gtk_stack_new());
    GtkWidget *switcher = g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", stack, NULL);
    GtkEventController *keys = gtk_shortcut_controller_new();

    add_sheet(stack, command_sheet_new(dio_editor_get_commands(editor)), _("Commands"));
    add_sheet(stack, gesture_sheet_new(dio_key_gestures), _("Keys in Panels"));
    add_sheet(stack, gesture_sheet_new(dio_pointer_gestures), _("Mouse and Touchpad"));
    gtk_box_append(GTK_BOX(content),
                   g_object_new(ADW_TYPE_HEADER_BAR, "title-widget", switcher, NULL));
    gtk_box_append(GTK_BOX(content), GTK_WIDGET(stack));

    GtkWindow *self =
        g_object_new(ADW_TYPE_WINDOW, "title", _("Keyboard Shortcuts"), "content", content,
                     "default-width", 1060, "default-height", 640, "transient-for", parent, "modal",
                     TRUE, "destroy-with-parent", TRUE, NULL);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_named_action_new("window.close")));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    return self;
}
