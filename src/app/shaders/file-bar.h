/* Above a shader that names a file: whether the text is the file's, and the ways to make it so. */
#pragma once

#include "app/editor.h"

#define DIO_TYPE_FILE_BAR (dio_file_bar_get_type())
G_DECLARE_FINAL_TYPE(DioFileBar, dio_file_bar, DIO, FILE_BAR, GtkBox)

/* Takes a reference to @shader. */
GtkWidget *dio_file_bar_new(DioEditor *editor, gpointer shader);
void dio_file_bar_refresh(DioFileBar *self);
