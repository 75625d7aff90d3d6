#include "tool/editing.h"

#include "core/error.h"
#include "edit/wrapper.h"
#include "formats/files.h"
#include "formats/formats.h"

#include <glib/gi18n-lib.h>

static char *output;
static DioDocument *document;
static gboolean is_wrapped;

void dio_tool_add_output_option(GOptionContext *context)
{
    static const GOptionEntry entries[] = {{"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
                                            N_("Write the result here, and leave FILE as it is"),
                                            "OUT"},
                                           {NULL}};
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

static gboolean is_in_place(const char *path)
{
    /* As it is written: with no “..” to go through a link. */
    g_autofree char *written = output ? g_canonicalize_filename(output, NULL) : NULL;
    g_autofree char *read = g_canonicalize_filename(path, NULL);

    return !output || dio_file_is_same(read, written);
}

DioScene *dio_tool_open_to_edit(const char *path, GError **error)
{
    if (output && !dio_format_for_path(output, error))
        return NULL;
    if (is_in_place(path))
        dio_file_lock(path);
    return dio_tool_open(path, error);
}

DioDocument *dio_tool_begin_editing(DioScene *scene)
{
    const DioNode *root = dio_scene_get_root(scene);

    document = dio_document_new_for_scene(scene);
    is_wrapped = dio_scene_get_root(scene) != root;
    dio_document_set_time(document, dio_tool_get_time());
    return document;
}

gboolean dio_tool_end_editing(const char *path, const DioProblems *losses, GError **error)
{
    DioScene *scene = dio_document_get_scene(document);

    if (losses && dio_problems_count(losses) > 0) {
        dio_tool_print_problems(losses, path);
        if (is_in_place(path))
            return dio_fail(
                error, DIO_ERROR_REFUSED,
                _("%s: not overwritten, since something would be lost; choose another name"), path);
    }
    dio_document_set_time(document, 0);
    if (is_wrapped)
        dio_scene_drop_wrapper(scene);
    return dio_tool_save(scene, output ? output : path, FALSE, error);
}
