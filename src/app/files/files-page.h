/* The files that the project refers to. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_files_page_new(DioEditor *editor);
