/* Saving and exporting, and the questions that guard them. */
#pragma once

#include "app/window.h"

/* A save goes on in the background, and the window waits for it before it closes. */
void dio_window_save(DioWindow *self);
void dio_window_save_as(DioWindow *self);
/* An export is made in the background, and can be cancelled. */
void dio_window_export(DioWindow *self);
void dio_window_export_tiles(DioWindow *self);
void dio_window_export_selection(DioWindow *self);
/* To the file of the last Export, of which there must be one. It lists only losses that differ. */
void dio_window_export_again(DioWindow *self);
gboolean dio_editor_has_exported(DioEditor *self);
/* Offers to save or discard the changes, and closes the window once either is done. */
void dio_window_ask_to_close(DioWindow *self);
