/* The commands that belong to no panel. */
#pragma once

#include "app/editor.h"

/* New, Open, Close, About and the like, which need no document. */
void dio_add_window_commands(DioEditor *editor);
/* Save and Export. */
void dio_add_document_commands(DioEditor *editor);
/* Undo, the clipboard, and selecting. */
void dio_add_edit_commands(DioEditor *editor);

/* The `enabled` of a command that works on the selected nodes. */
gboolean dio_command_needs_selection(DioEditor *editor, const DioCommand *command, gpointer data);
