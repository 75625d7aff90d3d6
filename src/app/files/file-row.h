/* One file on the Files page, with a menu of what can be done to it. */
#pragma once

#include "app/editor.h"
#include "edit/compose/file-watch.h"

#define DIO_TYPE_FILE_ROW (dio_file_row_get_type())
G_DECLARE_FINAL_TYPE(DioFileRow, dio_file_row, DIO, FILE_ROW, GtkBox)

/* Borrows both. */
GtkWidget *dio_file_row_new(DioEditor *editor, DioFileWatch *watch);
void dio_file_row_set(DioFileRow *self, const DioReference *reference);
/* Selects what uses the file at @path, or the proxies that lead to it. */
void dio_select_file_users(DioEditor *editor, const char *path);
