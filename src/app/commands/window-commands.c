#include "app/commands/commands.h"
#include "app/commands/shortcuts-window.h"
#include "app/editor-private.h"
#include "app/opening.h"
#include "app/preferences.h"
#include "app/settings.h"
#include "config.h"
#include "core/install-dirs.h"

#include <glib/gi18n-lib.h>

static DioWindow *get_window(DioEditor *editor)
{
    return DIO_WINDOW(dio_editor_get_window(editor));
}

static gboolean new_project(DioEditor *editor, const DioCommand *command, gpointer data,
                            GError **error)
{
    g_autoptr(DioDocument) document = dio_document_new();
    dio_window_present_document(get_window(editor), document);
    return TRUE;
}

static gboolean open_files(DioEditor *editor, const DioCommand *command, gpointer data,
                           GError **error)
{
    dio_window_choose_and_open(get_window(editor));
    return TRUE;
}

static gboolean open_survey(DioEditor *editor, const DioCommand *command, gpointer data,
                            GError **error)
{
    dio_window_choose_and_open_survey(get_window(editor));
    return TRUE;
}

static gboolean close_window(DioEditor *editor, const DioCommand *command, gpointer data,
                             GError **error)
{
    gtk_window_close(dio_editor_get_window(editor));
    return TRUE;
}

static gboolean quit(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    GtkApplication *application = gtk_window_get_application(dio_editor_get_window(editor));
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));

    for (GList *item = windows; item; item = item->next)
        gtk_window_close(item->data);
    return TRUE;
}

static gboolean is_dark(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return g_settings_get_enum(dio_get_settings(), "style") == DIO_STYLE_DARK;
}

static gboolean toggle_dark(DioEditor *editor, const DioCommand *command, gpointer data,
                            GError **error)
{
    g_settings_set_enum(dio_get_settings(), "style",
                        is_dark(editor, command, data) ? DIO_STYLE_SYSTEM : DIO_STYLE_DARK);
    return TRUE;
}

static gboolean show_preferences(DioEditor *editor, const DioCommand *command, gpointer data,
                                 GError **error)
{
    gtk_window_present(dio_preferences_new(dio_editor_get_window(editor)));
    return TRUE;
}

static gboolean show_shortcuts(DioEditor *editor, const DioCommand *command, gpointer data,
                               GError **error)
{
    GtkWindow *parent = dio_editor_get_window(editor);

    if (dio_editor_find_command(editor, "save")) {
        gtk_window_present(dio_shortcuts_window_new(parent, editor));
        return TRUE;
    }

    /* Commands come with the panels, which the start page lacks. A window never shown has them. */
    DioWindow *unseen = dio_window_new_like(get_window(editor));
    g_autoptr(DioDocument) document = dio_document_new();
    dio_window_set_document(unseen, document);
    gtk_window_present(dio_shortcuts_window_new(parent, dio_window_get_editor(unseen)));
    dio_window_abandon(unseen);
    return TRUE;
}

static gboolean show_tutorial(DioEditor *editor, const DioCommand *command, gpointer data,
                              GError **error)
{
    g_autofree char *manual = dio_find_install_dir(DIO_DIR_MANUAL);
    g_autoptr(GFile) page = g_file_new_build_filename(manual, "tutorial.md", NULL);
    g_autofree char *uri = g_file_get_uri(page);

    gtk_show_uri(dio_editor_get_window(editor), uri, GDK_CURRENT_TIME);
    return TRUE;
}

static gboolean show_about(DioEditor *editor, const DioCommand *command, gpointer data,
                           GError **error)
{
    adw_show_about_window(dio_editor_get_window(editor), "title", _("About Diorama"),
                          "application-name", g_get_application_name(), "application-icon",
                          DIO_APPLICATION_ID, "version", DIO_VERSION, "comments",
                          _("Build, animate and understand scene graphs."), "license-type",
                          GTK_LICENSE_MIT_X11,
                          /* Translators: shown in About; say who or what made the translation. */
                          "translator-credits", _("translator-credits"), NULL);
    return TRUE;
}

void dio_add_window_commands(DioEditor *editor)
{
    static const DioCommand commands[] = {
        {"new", N_("New Project"), DIO_SECTION_FILE, "<Control>n", new_project},
        {"open", N_("Open…"), DIO_SECTION_FILE, "<Control>o", open_files},
        {"open-survey", N_("Open Survey Folder…"), DIO_SECTION_FILE, NULL, open_survey},
        {"dark", N_("Always Dark"), DIO_SECTION_PANELS, NULL, toggle_dark, NULL, is_dark},
        {"preferences", N_("Preferences"), DIO_SECTION_HELP, "<Control>comma", show_preferences},
        {"shortcuts", N_("Keyboard Shortcuts"), DIO_SECTION_HELP, "<Control>question",
         show_shortcuts},
        {"tutorial", N_("Tutorial"), DIO_SECTION_HELP, "F1", show_tutorial},
        {"about", N_("About Diorama"), DIO_SECTION_HELP, NULL, show_about},
        {"close", N_("Close Window"), DIO_SECTION_PANELS, "<Control>w", close_window},
        {"quit", N_("Quit"), DIO_SECTION_PANELS, "<Control>q", quit},
    };

    dio_editor_add_commands(editor, commands, G_N_ELEMENTS(commands), NULL);
    g_signal_connect_object(dio_get_settings(), "changed::style",
                            G_CALLBACK(dio_editor_refresh_commands), editor, G_CONNECT_SWAPPED);
}
