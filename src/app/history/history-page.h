/* The undo steps. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_history_page_new(DioEditor *editor);
