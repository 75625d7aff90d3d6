#include "app/commands/shortcuts-window.h"

#include "app/commands/menus.h"
#include "app/editor-private.h"

#include <glib/gi18n-lib.h>

static void append_property(GString *xml, const char *name, const char *value)
{
    g_autofree char *text =
        g_markup_printf_escaped("<property name='%s'>%s</property>", name, value);
    g_string_append(xml, text);
}

static void append_group(GString *xml, const GPtrArray *bindings, DioSection section)
{
    gboolean started = FALSE;

    for (guint i = 0; i < bindings->len; i++) {
        const DioCommand *command = ((const DioBinding *) bindings->pdata[i])->command;
        if (command->section != section || !command->shortcut)
            continue;
        if (!started) {
            g_string_append(xml, "<child><object class='GtkShortcutsGroup'>");
            append_property(xml, "title", dio_section_get_title(section));
            started = TRUE;
        }
        g_autofree char *accelerator = dio_command_get_accelerator(command);
        g_string_append(xml, "<child><object class='GtkShortcutsShortcut'>");
        append_property(xml, "title", _(command->label));
        append_property(xml, "accelerator", accelerator);
        g_string_append(xml, "</object></child>");
    }
    if (started)
        g_string_append(xml, "</object></child>");
}

GtkWindow *dio_shortcuts_window_new(DioEditor *editor)
{
    /* Before GTK 4.14 only GtkBuilder can fill a GtkShortcutsWindow. */
    g_autoptr(GString) xml = g_string_new("<interface><object class='GtkShortcutsWindow' id='self'>"
                                          "<child><object class='GtkShortcutsSection'>");

    append_property(xml, "section-name", "shortcuts");
    append_property(xml, "max-height", "12");
    for (DioSection section = 0; section < DIO_N_SECTIONS; section++)
        append_group(xml, dio_editor_get_bindings(editor), section);
    g_string_append(xml, "</object></child></object></interface>");

    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(xml->str, (gssize) xml->len);
    GtkWindow *self = GTK_WINDOW(gtk_builder_get_object(builder, "self"));
    g_object_set(self, "transient-for", dio_editor_get_window(editor), "modal", TRUE,
                 "destroy-with-parent", TRUE, NULL);
    return self;
}
