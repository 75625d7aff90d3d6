#include "app/contents.h"

#include "app/commands/commands.h"
#include "app/commands/operations.h"
#include "app/saving.h"
#include "app/start-page/start-page.h"
#include "app/workspace.h"

/* Menus and the palette list commands in the order in which they are added. */
static GtkWidget *make_workspace(DioEditor *editor)
{
    dio_add_document_commands(editor);
    dio_window_add_popup_commands(DIO_WINDOW(dio_editor_get_window(editor)));
    dio_add_edit_commands(editor);
    dio_add_structure_commands(editor);
    return dio_workspace_new(editor);
}

static AdwToastOverlay *get_toasts(GtkWidget *content)
{
    return DIO_IS_WORKSPACE(content) ? dio_workspace_get_toasts(DIO_WORKSPACE(content)) : NULL;
}

const DioWindowContents dio_window_contents = {
    .add_commands = dio_add_window_commands,
    .make_start_page = dio_start_page_new,
    .make_workspace = make_workspace,
    .get_toasts = get_toasts,
    .ask_to_close = dio_window_ask_to_close,
};
