/* What is wrong with the document. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_problems_panel_new(DioEditor *editor);
