#include "app/files/compose-commands.h"

#include "app/commands/commands.h"
#include "app/dialogs.h"
#include "app/files/add-dialog.h"
#include "app/files/report.h"
#include "app/opening.h"
#include "edit/compose/lod.h"
#include "edit/compose/proxies.h"
#include "edit/compose/scenes.h"
#include "formats/formats.h"

#include <glib/gi18n-lib.h>

enum { FILES, FOLDER };
enum { MISSING, OUTSIDE, ANY };

static GtkFileChooser *make_chooser(DioEditor *editor, const char *title,
                                    GtkFileChooserAction action, const char *accept)
{
    return dio_chooser_new(dio_editor_get_window(editor), title, action, accept,
                           dio_document_get_scene(dio_editor_get_document(editor))->file);
}

/* The caller frees it. */
static char *get_first_path(GListModel *files)
{
    g_autoptr(GFile) file = g_list_model_get_item(files, 0);
    return g_file_peek_path(file) ? g_file_get_path(file) : g_file_get_uri(file);
}

static void on_models_chosen(GListModel *files, GtkFileFilter *filter, gpointer editor)
{
    dio_add_dialog_present(editor, files);
}

static gboolean add_models(DioEditor *editor, const DioCommand *command, gpointer data,
                           GError **error)
{
    const gboolean by_folder = command->argument == FOLDER;
    GtkFileChooser *chooser = make_chooser(
        editor, by_folder ? _("Add a Folder of Models") : _("Add Models"),
        by_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN,
        _("_Choose"));

    if (!by_folder) {
        gtk_file_chooser_set_select_multiple(chooser, TRUE);
        dio_chooser_add_scene_filters(chooser);
    }
    dio_chooser_run(chooser, on_models_chosen, editor);
    return TRUE;
}

static gboolean add_other_scenes(DioEditor *editor, const DioCommand *command, gpointer data,
                                 GError **error)
{
    return dio_edit_add_other_scenes(dio_editor_get_document(editor), error);
}

static gboolean make_lod(DioEditor *editor, const DioCommand *command, gpointer data,
                         GError **error)
{
    return dio_edit_make_lod(dio_editor_get_document(editor), error);
}

static gboolean generate_levels(DioEditor *editor, const DioCommand *command, gpointer data,
                                GError **error)
{
    return dio_start_chore(editor, dio_generating_new(dio_editor_get_document(editor), error),
                           _("Simplifying…"));
}

static gboolean has_proxy(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return dio_edit_get_selected_proxy(dio_editor_get_document(editor)) != NULL;
}

void dio_open_source(DioEditor *editor, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    dio_window_open(DIO_WINDOW(dio_editor_get_window(editor)), file, DIO_OPEN_PLAIN);
}

static gboolean open_source(DioEditor *editor, const DioCommand *command, gpointer data,
                            GError **error)
{
    dio_open_source(editor, dio_edit_get_selected_proxy(dio_editor_get_document(editor))->file);
    return TRUE;
}

static gboolean embed(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    guint count;
    if (!dio_edit_embed_selection(dio_editor_get_document(editor), &count, error))
        return FALSE;

    g_autofree char *done = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Embedded %u proxy", "Embedded %u proxies", count), count);
    dio_editor_toast(editor, done, TRUE);
    return TRUE;
}

static void on_extract_chosen(GListModel *files, GtkFileFilter *filter, gpointer editor)
{
    g_autofree char *chosen = get_first_path(files);
    const gboolean has_extension = dio_format_for_path(chosen, NULL) != NULL;
    g_autofree char *path =
        g_strconcat(chosen, has_extension ? "" : dio_format_list()[0]->extension, NULL);
    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(GError) error = NULL;

    /* The chooser has asked only about the name as it was typed. */
    if (!has_extension && g_file_test(path, G_FILE_TEST_EXISTS))
        dio_fail(&error, DIO_ERROR_REFUSED, _("“%s” exists. Type its whole name to replace it."),
                 name);
    if (error ||
        !dio_edit_extract_selection(dio_editor_get_document(editor), path, losses, &error)) {
        dio_editor_report(editor, error);
        return;
    }

    g_autofree char *done = g_strdup_printf(_("Extracted to “%s”"), name);
    dio_report_outcome(editor, done,
                       _("The format cannot hold the following. Undo brings it back."), losses);
}

static gboolean extract(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    GtkFileChooser *chooser =
        make_chooser(editor, _("Extract to File"), GTK_FILE_CHOOSER_ACTION_SAVE, _("_Extract"));
    const DioNode *node =
        dio_path_get_node(dio_selection_get_primary(dio_editor_get_selection(editor)));
    g_autofree char *name =
        g_strconcat(dio_object_get_label(node), dio_format_list()[0]->extension, NULL);

    gtk_file_chooser_set_current_name(chooser, g_strdelimit(name, "/", '-'));
    dio_chooser_add_scene_filters(chooser);
    dio_chooser_run(chooser, on_extract_chosen, editor);
    return TRUE;
}

static gboolean has_files(DioEditor *editor, const DioCommand *command, gpointer watch)
{
    const GPtrArray *references = dio_file_watch_get_references(watch);
    const gboolean is_untitled = !dio_document_get_path(dio_editor_get_document(editor));

    for (guint i = 0; i < references->len; i++) {
        const DioReference *reference = references->pdata[i];
        const gboolean fits[] = {reference->missing,
                                 (reference->outside || is_untitled) && !reference->missing, TRUE};

        if (fits[command->argument])
            return TRUE;
    }
    return FALSE;
}

static void on_relink_chosen(GListModel *files, GtkFileFilter *filter, gpointer editor)
{
    g_autofree char *folder = get_first_path(files);
    g_autoptr(GError) error = NULL;

    dio_start_chore(editor, dio_finding_new(dio_editor_get_document(editor), folder, &error),
                    _("Looking for the missing files…"));
    dio_editor_report(editor, error);
}

static gboolean relink(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    dio_chooser_run(make_chooser(editor, _("Find Missing Files In"),
                                 GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("_Search")),
                    on_relink_chosen, editor);
    return TRUE;
}

static gboolean collect(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    return dio_start_chore(editor, dio_collecting_new(dio_editor_get_document(editor), error),
                           _("Copying files…"));
}

static gboolean reload(DioEditor *editor, const DioCommand *command, gpointer watch, GError **error)
{
    dio_file_watch_reload(watch, NULL);
    return TRUE;
}

void dio_add_compose_commands(DioEditor *editor, DioFileWatch *watch)
{
    static const DioCommand adding[] = {
        {"add-models", N_("Models…"), DIO_SECTION_ADD, "<Control>i", add_models, .argument = FILES,
         .icon = "dio-proxy-symbolic", .description = N_("Other files, as proxies or embedded")},
        {"add-model-folder", N_("Folder of Models…"), DIO_SECTION_ADD, NULL, add_models,
         .argument = FOLDER, .icon = "folder-symbolic",
         .description = N_("Every model in a folder")},
    };
    static const DioCommand levels[] = {
        {"make-lod", N_("Make LOD"), DIO_SECTION_COMPOSE, NULL, make_lod,
         .icon = "dio-lod-symbolic",
         .description = N_("Of the selection, or of nodes named _lod0, _lod1 and so on")},
        {"generate-levels", N_("Generate LOD Levels"), DIO_SECTION_COMPOSE, NULL, generate_levels,
         dio_command_needs_selection, .icon = "dio-lod-symbolic",
         .description = N_("Simplified copies for the distance")},
    };
    static const DioCommand proxies[] = {
        {"open-source", N_("Open Proxy’s Source"), DIO_SECTION_COMPOSE, NULL, open_source,
         has_proxy},
        {"embed", N_("Embed Proxies"), DIO_SECTION_COMPOSE, NULL, embed,
         dio_command_needs_selection},
        {"extract", N_("Extract to File…"), DIO_SECTION_COMPOSE, NULL, extract,
         dio_command_needs_selection},
        {"add-other-scenes", N_("Add Other Scenes"), DIO_SECTION_COMPOSE, NULL, add_other_scenes,
         .description = N_("Those that a glTF file has besides its default one")},
    };
    static const DioCommand files[] = {
        {"relink-files", N_("Find Missing Files…"), DIO_SECTION_COMPOSE, NULL, relink, has_files,
         .argument = MISSING},
        {"collect-files", N_("Collect Files Beside Project"), DIO_SECTION_COMPOSE, NULL, collect,
         has_files, .argument = OUTSIDE},
        {"reload-files", N_("Reload All Files"), DIO_SECTION_COMPOSE, NULL, reload, has_files,
         .argument = ANY},
    };

    dio_editor_add_commands(editor, adding, G_N_ELEMENTS(adding), watch);
    dio_editor_add_commands(editor, levels, G_N_ELEMENTS(levels), watch);
    dio_editor_add_commands(editor, proxies, G_N_ELEMENTS(proxies), watch);
    dio_editor_add_commands(editor, files, G_N_ELEMENTS(files), watch);
}
