/* Play mode in the editor, with its sound, and the commands for sync and the player. */
#pragma once

#include "app/editor.h"
#include "app/play/audience.h"

/* @area shows the stage, and its parent is a GtkOverlay. All of it lasts until @area is destroyed.
 */
void dio_play_mode_attach(DioEditor *editor, GtkWidget *area, DioStageFunc get_stage,
                          gpointer data);
