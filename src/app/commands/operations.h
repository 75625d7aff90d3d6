/* The registry's operations as commands, with the selection as their targets. */
#pragma once

#include "app/editor.h"

/* In a table of commands, stands for every item that operations have in @run_of_items, a DioMenu.
 */
#define DIO_OPERATIONS(in_section, run_of_items)                                                   \
    .section = DIO_SECTION_##in_section, .menu = DIO_MENU_##run_of_items

/* As dio_editor_add_commands(), for a table with {DIO_OPERATIONS()} in it. An entry without a label
 * is no command: it gives the item of its name another `run` or `enabled`, and their `argument`. */
void dio_editor_add_operations(DioEditor *self, const DioCommand *table, gsize length,
                               gpointer data);
/* Those that add, group and share nodes, which belong to no panel. */
void dio_add_structure_commands(DioEditor *editor);

/* Runs @operation on the selection, a slow one in the background, and tells the user the outcome or
 * the error. */
void dio_editor_operate(DioEditor *self, const DioOperation *operation, const DioObject *arguments);
