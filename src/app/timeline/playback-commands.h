/* The commands that play and key, and what runs on their behalf: the clock and the motion path. */
#pragma once

#include "app/editor.h"

/* All of it ends when @owner is destroyed. */
void dio_playback_commands_add(DioEditor *editor, GtkWidget *owner);
