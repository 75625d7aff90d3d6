#include "app/shaders/shader-commands.h"

#include "app/commands/operations.h"
#include "app/dialogs.h"
#include "app/inspector/pick-list.h"
#include "edit/operations/arguments.h"
#include "edit/operations/registry.h"
#include "edit/shading/programs.h"

#include <glib/gi18n-lib.h>

#define EXTRACTED "dio-extracted-shader"

static gboolean add_program(DioEditor *editor, const DioCommand *command, gpointer data,
                            GError **error)
{
    g_autoptr(DioObject) arguments =
        dio_arguments_for_item(command->operation, command->item, error);
    DioDocument *document = dio_editor_get_document(editor);
    const guint position = dio_document_get_position(document);

    dio_editor_operate(editor, command->operation, arguments);
    if (dio_document_get_position(document) != position)
        dio_editor_show_source(editor, NULL, 0);
    return TRUE;
}

static void show_camera(DioEditor *editor, const DioObject *camera, gboolean mirror)
{
    const DioOperation *operation = dio_operation_find("show-camera", NULL);
    g_autoptr(DioObject) arguments = dio_arguments_new(operation);

    dio_object_set_named(arguments, "camera", &DIO_VALUE_STRING(camera ? camera->id : NULL));
    dio_object_set_named(arguments, "new-camera", &DIO_VALUE(BOOL, .boolean = !camera));
    dio_object_set_named(arguments, "mirror", &DIO_VALUE(BOOL, .boolean = mirror));
    dio_editor_operate(editor, operation, arguments);
}

static void on_monitor_picked(gpointer editor, const DioPicked *picked)
{
    show_camera(editor, picked->object, FALSE);
}

static void on_mirror_picked(gpointer editor, const DioPicked *picked)
{
    show_camera(editor, picked->object, TRUE);
}

/* The argument says whether it is a mirror. */
static gboolean choose_camera(DioEditor *editor, const DioCommand *command, gpointer data,
                              GError **error)
{
    DioPickList *picks =
        dio_pick_list_new(command->argument ? on_mirror_picked : on_monitor_picked, editor);

    dio_pick_list_add(picks, "list-add-symbolic", _("New Camera"),
                      command->argument ? _("On the mirror, looking out") : _("With this view"),
                      (DioPicked){0});
    dio_pick_list_add_cameras(picks, dio_editor_get_document(editor), NULL);
    dio_pick_list_popup_in_window(picks, editor);
    return TRUE;
}

static gboolean has_program(DioEditor *editor, const DioCommand *command, gpointer data)
{
    const DioShaderFocus *focus = data;

    return focus->is_shown && focus->program &&
           dio_document_owns(dio_editor_get_document(editor), focus->program);
}

static gboolean has_shader(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return has_program(editor, command, data) && ((const DioShaderFocus *) data)->shader;
}

static gboolean has_file(DioEditor *editor, const DioCommand *command, gpointer data)
{
    const DioShader *shader = (const DioShader *) ((const DioShaderFocus *) data)->shader;

    return has_shader(editor, command, data) && shader->file && *shader->file;
}

static gboolean add_shader(DioEditor *editor, const DioCommand *command, gpointer data,
                           GError **error)
{
    DioObject *shader =
        dio_edit_add_shader(dio_editor_get_document(editor),
                            ((const DioShaderFocus *) data)->program, command->argument, error);

    if (shader)
        dio_editor_show_source(editor, shader, 0);
    return shader != NULL;
}

static gboolean remove_shader(DioEditor *editor, const DioCommand *command, gpointer data,
                              GError **error)
{
    const DioShaderFocus *focus = data;

    if (!dio_edit_remove_shader(dio_editor_get_document(editor), focus->program, focus->shader,
                                error))
        return FALSE;
    dio_editor_show_source(editor, focus->program, 0);
    dio_editor_toast(editor, _("Removed the shader"), TRUE);
    return TRUE;
}

static void on_file_chosen(GListModel *files, GtkFileFilter *filter, gpointer editor)
{
    g_autoptr(GFile) file = g_list_model_get_item(files, 0);
    g_autoptr(DioObject) shader = g_object_steal_data(editor, EXTRACTED);
    g_autoptr(GError) error = NULL;

    if (!g_file_peek_path(file))
        dio_fail(&error, DIO_ERROR_REFUSED, _("A shader’s file must be on this computer"));
    else if (shader)
        dio_edit_extract_shader(dio_editor_get_document(editor), shader, g_file_peek_path(file),
                                &error);
    dio_editor_report(editor, error);
}

static gboolean extract_shader(DioEditor *editor, const DioCommand *command, gpointer data,
                               GError **error)
{
    /* By DioShaderStage. */
    static const char *const extensions[] = {".vert", ".frag", ".geom", ".tesc", ".tese", ".comp"};
    const DioShaderFocus *focus = data;
    GtkFileChooser *chooser = dio_chooser_new(
        dio_editor_get_window(editor), _("Move Shader to File"), GTK_FILE_CHOOSER_ACTION_SAVE,
        _("_Save"), dio_document_get_scene(dio_editor_get_document(editor))->file);
    g_autofree char *name =
        g_strconcat(dio_object_get_label(focus->program),
                    extensions[((const DioShader *) focus->shader)->stage], NULL);

    g_object_set_data_full(G_OBJECT(editor), EXTRACTED, dio_object_ref(focus->shader),
                           dio_object_unref);
    gtk_file_chooser_set_current_name(chooser, g_strdelimit(name, "/", '-'));
    dio_chooser_run(chooser, on_file_chosen, editor);
    return TRUE;
}

static gboolean embed_shader(DioEditor *editor, const DioCommand *command, gpointer data,
                             GError **error)
{
    return dio_edit_embed_shader(dio_editor_get_document(editor),
                                 ((const DioShaderFocus *) data)->shader, error);
}

void dio_add_shader_commands(DioEditor *editor, DioShaderFocus *focus)
{
    static const DioCommand programs[] = {
        {DIO_OPERATIONS(ADD, ADD_PROGRAMS)},       {"add-program-lit", .run = add_program},
        {"add-program-plain", .run = add_program}, {"add-program-wave", .run = add_program},
        {"add-program-rim", .run = add_program},   {"add-program-toon", .run = add_program},
        {DIO_OPERATIONS(ADD, ADD_VARIABLES)},
    };
    static const DioCommand monitors[] = {
        {DIO_OPERATIONS(ADD, ADD_MONITORS)},
        {"add-monitor", .run = choose_camera},
        {"add-mirror", .run = choose_camera, .argument = TRUE},
    };
    static const DioCommand stages[] = {
        {"add-vertex-shader", N_("Add Vertex Shader"), DIO_SECTION_SHADERS, NULL, add_shader,
         has_program, .argument = DIO_STAGE_VERTEX},
        {"add-geometry-shader", N_("Add Geometry Shader"), DIO_SECTION_SHADERS, NULL, add_shader,
         has_program, .argument = DIO_STAGE_GEOMETRY},
        {"add-fragment-shader", N_("Add Fragment Shader"), DIO_SECTION_SHADERS, NULL, add_shader,
         has_program, .argument = DIO_STAGE_FRAGMENT},
    };
    static const DioCommand shaders[] = {
        {"extract-shader", N_("Move Shader to File…"), DIO_SECTION_SHADERS, NULL, extract_shader,
         has_shader},
        {"embed-shader", N_("Embed Shader"), DIO_SECTION_SHADERS, NULL, embed_shader, has_file},
        {"remove-shader", N_("Remove Shader"), DIO_SECTION_SHADERS, NULL, remove_shader,
         has_shader},
    };

    dio_editor_add_operations(editor, programs, G_N_ELEMENTS(programs), focus);
    dio_editor_add_operations(editor, monitors, G_N_ELEMENTS(monitors), focus);
    dio_editor_add_commands(editor, stages, G_N_ELEMENTS(stages), focus);
    dio_editor_add_commands(editor, shaders, G_N_ELEMENTS(shaders), focus);
}
