#include "app/commands/commands.h"
#include "app/opening.h"
#include "app/saving.h"

#include <glib/gi18n-lib.h>

static void show_examples(DioWindow *window)
{
    g_application_activate(g_application_get_default());
}

enum { EXAMPLES, SAVE, SAVE_AS, RELOAD, EXPORT, EXPORT_SELECTION, EXPORT_TILES, EXPORT_AGAIN };

static gboolean run(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    static void (*const handlers[])(DioWindow *) = {
        [EXAMPLES] = show_examples,
        [SAVE] = dio_window_save,
        [SAVE_AS] = dio_window_save_as,
        [RELOAD] = dio_window_reload,
        [EXPORT] = dio_window_export,
        [EXPORT_SELECTION] = dio_window_export_selection,
        [EXPORT_TILES] = dio_window_export_tiles,
        [EXPORT_AGAIN] = dio_window_export_again,
    };

    handlers[command->argument](DIO_WINDOW(dio_editor_get_window(editor)));
    return TRUE;
}

static gboolean can_reload(DioEditor *editor, const DioCommand *command, gpointer data)
{
    DioDocument *document = dio_editor_get_document(editor);
    return dio_document_get_path(document) && !dio_document_is_saving(document);
}

static gboolean has_exported(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return dio_editor_has_exported(editor);
}

void dio_add_document_commands(DioEditor *editor)
{
    static const DioCommand commands[] = {
        {"examples", N_("Recent Files and Examples…"), DIO_SECTION_FILE, NULL, run,
         .argument = EXAMPLES},
        {"save", N_("Save"), DIO_SECTION_FILE, "<Control>s", run, .argument = SAVE},
        {"save-as", N_("Save As…"), DIO_SECTION_FILE, "<Control><Shift>s", run,
         .argument = SAVE_AS},
        {"reload", N_("Reload from Disk"), DIO_SECTION_FILE, NULL, run, can_reload,
         .argument = RELOAD},
        {"export", N_("Export…"), DIO_SECTION_EXPORT, "<Control>e", run, .argument = EXPORT},
        {"export-selection", N_("Export Selection…"), DIO_SECTION_EXPORT, NULL, run,
         dio_command_needs_selection, .argument = EXPORT_SELECTION},
        {"export-tiles", N_("Export 3D Tiles…"), DIO_SECTION_EXPORT, NULL, run,
         .argument = EXPORT_TILES},
        {"export-again", N_("Export Again"), DIO_SECTION_EXPORT, "<Control><Shift>e", run,
         has_exported, .argument = EXPORT_AGAIN},
    };
    dio_editor_add_commands(editor, commands, G_N_ELEMENTS(commands), NULL);
}
