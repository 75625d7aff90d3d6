/* `diorama --play` and the options that go with it. */
#pragma once

#include <gtk/gtk.h>

void dio_player_add_options(GApplication *application);
/* For "handle-local-options": an exit status, or -1 to go on. A player gets a process of its own.
 */
int dio_player_check_options(GApplication *application, GVariantDict *options);
/* Opens a player for each file. Returns the exit status. */
int dio_player_run(GApplication *application, GApplicationCommandLine *command_line);
