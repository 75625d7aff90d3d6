/* Menus made from an editor's commands. Each function that makes one returns a reference. */
#pragma once

#include "app/editor.h"

/* Translated. */
const char *dio_section_get_title(DioSection section);
/* The first of its shortcuts, for gtk_accelerator_parse(), or NULL. The caller frees it. */
char *dio_command_get_accelerator(const DioCommand *command);

/* Appends the commands with the space-separated @names, but for those that do not exist. */
void dio_menu_append_commands(GMenu *menu, DioEditor *editor, const char *names);
/* The same for the items that operations have in @run. */
void dio_menu_append_operations(GMenu *menu, DioEditor *editor, DioMenu run);

GMenuModel *dio_menu_new_main(DioEditor *editor);
/* What a right click on the selected nodes offers. */
GMenuModel *dio_menu_new_context(DioEditor *editor);
