#include "app/commands/commands.h"
#include "app/commands/shortcuts-window.h"
#include "app/opening.h"
#include "app/remembered.h"
#include "app/saving.h"
#include "config.h"

#include <glib/gi18n-lib.h>

static GtkApplication *get_application(DioWindow *window)
{
    return gtk_window_get_application(GTK_WINDOW(window));
}

static void new_project(DioWindow *window)
{
    g_autoptr(DioDocument) document = dio_document_new();
    dio_window_present_document(window, document);
}

static void show_examples(DioWindow *window)
{
    g_application_activate(G_APPLICATION(get_application(window)));
}

static void close_window(DioWindow *window)
{
    gtk_window_close(GTK_WINDOW(window));
}

static void quit(DioWindow *window)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(get_application(window)));

    for (GList *item = windows; item; item = item->next)
        close_window(item->data);
}

static void show_shortcuts(DioWindow *window)
{
    gtk_window_present(dio_shortcuts_window_new(dio_window_get_editor(window)));
}

static void show_about(DioWindow *window)
{
    adw_show_about_window(GTK_WINDOW(window), "application-name", g_get_application_name(),
                          "application-icon", DIO_APPLICATION_ID, "version", DIO_VERSION,
                          "comments", _("Build, animate and understand scene graphs."),
                          "license-type", GTK_LICENSE_MIT_X11, NULL);
}

static gboolean is_dark(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return dio_recall("window", "dark", FALSE);
}

static void toggle_dark(DioWindow *window)
{
    gboolean dark = !dio_recall("window", "dark", FALSE);

    dio_remember("window", "dark", dark);
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       dark ? ADW_COLOR_SCHEME_FORCE_DARK
                                            : ADW_COLOR_SCHEME_DEFAULT);
}

enum { NEW, OPEN, EXAMPLES, CLOSE, QUIT, DARK, SHORTCUTS, ABOUT, SAVE, SAVE_AS, RELOAD, EXPORT };

static gboolean run(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    static void (*const handlers[])(DioWindow *) = {
        [NEW] = new_project,
        [OPEN] = dio_window_choose_and_open,
        [EXAMPLES] = show_examples,
        [CLOSE] = close_window,
        [QUIT] = quit,
        [DARK] = toggle_dark,
        [SHORTCUTS] = show_shortcuts,
        [ABOUT] = show_about,
        [SAVE] = dio_window_save,
        [SAVE_AS] = dio_window_save_as,
        [RELOAD] = dio_window_reload,
        [EXPORT] = dio_window_export,
    };

    handlers[command->argument](DIO_WINDOW(dio_editor_get_window(editor)));
    return TRUE;
}

static gboolean can_reload(DioEditor *editor, const DioCommand *command, gpointer data)
{
    DioDocument *document = dio_editor_get_document(editor);
    return dio_document_get_path(document) && !dio_document_is_saving(document);
}

void dio_add_window_commands(DioEditor *editor)
{
    static const DioCommand commands[] = {
        {"new", N_("New Project"), DIO_SECTION_FILE, "<Control>n", run, .argument = NEW},
        {"open", N_("Open…"), DIO_SECTION_FILE, "<Control>o", run, .argument = OPEN},
        {"dark", N_("Always Dark"), DIO_SECTION_PANELS, NULL, run, NULL, is_dark, DARK},
        {"shortcuts", N_("Keyboard Shortcuts"), DIO_SECTION_HELP, "<Control>question", run,
         .argument = SHORTCUTS},
        {"about", N_("About Diorama"), DIO_SECTION_HELP, NULL, run, .argument = ABOUT},
        {"close", N_("Close Window"), DIO_SECTION_PANELS, "<Control>w", run, .argument = CLOSE},
        {"quit", N_("Quit"), DIO_SECTION_PANELS, "<Control>q", run, .argument = QUIT},
    };
    dio_editor_add_commands(editor, commands, G_N_ELEMENTS(commands), NULL);
}

void dio_add_document_commands(DioEditor *editor)
{
    static const DioCommand commands[] = {
        {"examples", N_("Examples…"), DIO_SECTION_FILE, NULL, run, .argument = EXAMPLES},
        {"save", N_("Save"), DIO_SECTION_FILE, "<Control>s", run, .argument = SAVE},
        {"save-as", N_("Save As…"), DIO_SECTION_FILE, "<Control><Shift>s", run,
         .argument = SAVE_AS},
        {"reload", N_("Reload from Disk"), DIO_SECTION_FILE, NULL, run, can_reload,
         .argument = RELOAD},
        {"export", N_("Export…"), DIO_SECTION_EXPORT, "<Control>e", run, .argument = EXPORT},
    };
    dio_editor_add_commands(editor, commands, G_N_ELEMENTS(commands), NULL);
}
