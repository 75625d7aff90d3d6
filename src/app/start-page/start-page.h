/* What a DioWindow shows before it has a project: New, Open, the recent files and the examples. */
#pragma once

#include <adwaita.h>

GtkWidget *dio_start_page_new(void);
