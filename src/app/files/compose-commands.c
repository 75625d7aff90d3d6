#include "app/files/compose-commands.h"

#include "app/commands/operations.h"
#include "app/dialogs.h"
#include "app/files/add-dialog.h"
#include "app/opening.h"
#include "edit/compose/proxies.h"
#include "edit/operations/arguments.h"
#include "edit/operations/registry.h"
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

static gboolean has_proxy(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return dio_path_find_proxy(dio_document_get_primary(dio_editor_get_document(editor))) != NULL;
}

void dio_open_source(DioEditor *editor, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    dio_window_open(DIO_WINDOW(dio_editor_get_window(editor)), file, DIO_OPEN_PLAIN);
}

static gboolean open_source(DioEditor *editor, const DioCommand *command, gpointer data,
                            GError **error)
{
    dio_open_source(
        editor,
        dio_path_find_proxy(dio_document_get_primary(dio_editor_get_document(editor)))->file);
    return TRUE;
}

/* Runs the operation @name, whose first parameter is @path. */
static void operate_on_file(DioEditor *editor, const char *name, const char *path)
{
    const DioOperation *operation = dio_operation_find(name, NULL);
    g_autoptr(DioObject) arguments = dio_arguments_new(operation);

    dio_object_set(arguments, arguments->type->fields, &DIO_VALUE_FILE(path));
    /* The user has been asked already. */
    if (dio_object_find_field(arguments, "replace"))
        dio_object_set_named(arguments, "replace", &DIO_VALUE(BOOL, .boolean = TRUE));
    dio_editor_operate(editor, operation, arguments);
}

static void on_extract_chosen(GListModel *files, GtkFileFilter *filter, gpointer editor)
{
    g_autofree char *chosen = get_first_path(files);
    const gboolean has_extension = dio_format_for_path(chosen, NULL) != NULL;
    g_autofree char *path =
        g_strconcat(chosen, has_extension ? "" : dio_format_list()[0]->extension, NULL);
    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(GError) error = NULL;

    /* The chooser has asked only about the name as it was typed. */
    if (!has_extension && g_file_test(path, G_FILE_TEST_EXISTS))
        dio_fail(&error, DIO_ERROR_REFUSED, _("“%s” exists. Type its whole name to replace it."),
                 name);
    else
        operate_on_file(editor, "extract", path);
    dio_editor_report(editor, error);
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
    operate_on_file(editor, "relink-files", folder);
}

static gboolean relink(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    dio_chooser_run(make_chooser(editor, _("Find Missing Files In"),
                                 GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("_Search")),
                    on_relink_chosen, editor);
    return TRUE;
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
    static const DioCommand levels[] = {{DIO_OPERATIONS(COMPOSE, LEVELS)}};
    static const DioCommand proxies[] = {
        {"open-source", N_("Open Proxy’s Source"), DIO_SECTION_COMPOSE, NULL, open_source,
         has_proxy},
        {DIO_OPERATIONS(COMPOSE, PROXIES)},
        {"extract", .run = extract},
    };
    static const DioCommand files[] = {
        {DIO_OPERATIONS(COMPOSE, FILES)},
        {"relink-files", .run = relink, .enabled = has_files, .argument = MISSING},
        {"collect-files", .enabled = has_files, .argument = OUTSIDE},
        {"reload-files", N_("Reload All Files"), DIO_SECTION_COMPOSE, NULL, reload, has_files,
         .argument = ANY},
    };

    dio_editor_add_commands(editor, adding, G_N_ELEMENTS(adding), watch);
    dio_editor_add_operations(editor, levels, G_N_ELEMENTS(levels), watch);
    dio_editor_add_operations(editor, proxies, G_N_ELEMENTS(proxies), watch);
    dio_editor_add_operations(editor, files, G_N_ELEMENTS(files), watch);
}
