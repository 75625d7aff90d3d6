#include "app/commands/commands.h"
#include "app/commands/operations.h"
#include "app/progress.h"
#include "core/limits.h"
#include "edit/clipboard.h"
#include "edit/cut.h"
#include "edit/structure.h"

#include <glib/gi18n-lib.h>

gboolean dio_command_needs_selection(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return dio_selection_get_primary(dio_editor_get_selection(editor)) != NULL;
}

/* The argument is the direction in the history. */
static gboolean can_step(DioEditor *editor, const DioCommand *command, gpointer data)
{
    DioDocument *document = dio_editor_get_document(editor);
    guint position = dio_document_get_position(document);
    return command->argument < 0 ? position > 0 : position < dio_document_get_n_steps(document);
}

static gboolean step(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioDocument *document = dio_editor_get_document(editor);
    return command->argument < 0 ? dio_document_undo(document) : dio_document_redo(document);
}

/* A copy or a paste, whose text a worker writes or reads. */
typedef struct {
    DioEditor *editor;
    GdkClipboard *clipboard;
    GCancellable *cancellable;
    DioProgress *progress;
} Transfer;

/* The copy whose text is still being written, and a paste that waits for it. */
static Transfer *copying, *waiting;

static Transfer *transfer_new(DioEditor *editor, const char *activity)
{
    GtkWindow *window = dio_editor_get_window(editor);
    Transfer *self = g_new(Transfer, 1);

    *self = (Transfer){g_object_ref(editor), gtk_widget_get_clipboard(GTK_WIDGET(window)),
                       g_cancellable_new()};
    self->progress = dio_progress_new(DIO_WINDOW(window), activity, self->cancellable);
    return self;
}

static void transfer_free(Transfer *self)
{
    dio_progress_free(self->progress);
    g_object_unref(self->cancellable);
    g_object_unref(self->editor);
    g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transfer, transfer_free)

static void on_parsed(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(Transfer) self = data;
    DioDocument *document = dio_editor_get_document(self->editor);
    g_autoptr(GError) error = NULL;
    g_autoptr(DioScene) scene = dio_clipboard_parse_finish(result, &error);

    if (scene && !dio_document_in_transaction(document))
        dio_edit_paste_scene(document, dio_document_get_primary(document), scene, &error);
    dio_editor_report(self->editor, error);
}

static void on_read(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    Transfer *self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(self->clipboard, result, NULL);

    dio_clipboard_parse_async(dio_editor_get_document(self->editor), text ? text : "",
                              self->cancellable, on_parsed, self);
}

static void start_reading(Transfer *self)
{
    gdk_clipboard_read_text_async(self->clipboard, self->cancellable, on_read, self);
}

static gboolean paste(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    if (!copying)
        start_reading(transfer_new(editor, _("Pasting…")));
    else if (!waiting)
        waiting = transfer_new(editor, _("Pasting…"));
    return TRUE;
}

static void on_copied(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(Transfer) self = data;
    g_autofree char *text = dio_edit_copy_finish(result, NULL);

    if (self != copying)
        return;
    copying = NULL;
    if (text)
        gdk_clipboard_set_text(self->clipboard, text);
    if (text && waiting)
        start_reading(g_steal_pointer(&waiting));
    g_clear_pointer(&waiting, transfer_free);
}

static gboolean copy(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    if (copying)
        g_cancellable_cancel(copying->cancellable);
    dio_document_forget_cut(dio_editor_get_document(editor));
    copying = transfer_new(editor, _("Copying…"));
    dio_edit_copy_async(dio_editor_get_document(editor),
                        dio_document_get_selected(dio_editor_get_document(editor)),
                        copying->cancellable, on_copied, copying);
    return TRUE;
}

static gboolean cut(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioDocument *document = dio_editor_get_document(editor);

    copy(editor, command, data, error);
    return dio_edit_cut(document, dio_document_get_selected(document), error);
}

static gboolean select_none(DioEditor *editor, const DioCommand *command, gpointer data,
                            GError **error)
{
    dio_selection_set_one(dio_editor_get_selection(editor), NULL);
    return TRUE;
}

/* Selects the parents of the selection if the argument is negative, and otherwise its children. */
static gboolean select_relatives(DioEditor *editor, const DioCommand *command, gpointer data,
                                 GError **error)
{
    DioSelection *selection = dio_editor_get_selection(editor);
    const GPtrArray *paths = dio_selection_get_paths(selection);
    g_autoptr(GPtrArray) found = dio_paths_new();

    for (guint i = 0; i < paths->len && found->len < DIO_MAX_PATHS; i++) {
        DioPath *path = paths->pdata[i];
        const DioLinks *children = dio_node_get_children(dio_path_get_node(path));

        if (command->argument < 0)
            g_ptr_array_add(found, dio_path_ref(path->parent ? path->parent : path));
        for (guint k = 0; command->argument > 0 && k < children->length; k++)
            g_ptr_array_add(found, dio_path_new_child(path, dio_links_at(children, k)));
    }
    if (found->len > 0 && command->argument > 0)
        dio_selection_take(selection, g_steal_pointer(&found));
    else if (found->len > 0)
        dio_selection_set(selection, (DioPath *const *) found->pdata, found->len);
    return TRUE;
}

static gboolean inspect_context(DioEditor *editor, const DioCommand *command, gpointer data,
                                GError **error)
{
    DioScene *scene = dio_document_get_scene(dio_editor_get_document(editor));

    dio_selection_inspect(dio_editor_get_selection(editor), dio_scene_get_context(scene));
    dio_editor_show_panel(editor, "fields");
    return TRUE;
}

void dio_add_edit_commands(DioEditor *editor)
{
    static const DioCommand history[] = {
        {"undo", N_("Undo"), DIO_SECTION_EDIT, "<Control>z", step, can_step, .argument = -1},
        {"redo", N_("Redo"), DIO_SECTION_EDIT, "<Control><Shift>z|<Control>y", step, can_step,
         .argument = 1},
    };
    static const DioCommand commands[] = {
        {"cut", N_("Cut"), DIO_SECTION_EDIT, "<Control>x", cut, dio_command_needs_selection},
        {"copy", N_("Copy"), DIO_SECTION_EDIT, "<Control>c", copy, dio_command_needs_selection},
        {"paste", N_("Paste"), DIO_SECTION_EDIT, "<Control>v", paste},
        {DIO_OPERATIONS(EDIT, DELETING)},
        {"select-none", N_("Select None"), DIO_SECTION_SELECT, "<Control><Shift>a", select_none,
         dio_command_needs_selection},
        {"select-parent", N_("Select Parent"), DIO_SECTION_SELECT, "bracketleft", select_relatives,
         dio_command_needs_selection, .argument = -1},
        {"select-children", N_("Select Children"), DIO_SECTION_SELECT, "bracketright",
         select_relatives, dio_command_needs_selection, .argument = 1},
        {"scene-settings", N_("Scene Settings"), DIO_SECTION_EDIT, NULL, inspect_context},
    };

    dio_editor_add_commands(editor, history, G_N_ELEMENTS(history), NULL);
    dio_editor_add_operations(editor, commands, G_N_ELEMENTS(commands), NULL);
}
