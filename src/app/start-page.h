/* What a window shows without a project: New, Open, and the bundled examples. */
#pragma once

#include "app/window.h"

GtkWidget *dio_start_page_new(DioWindow *window);
