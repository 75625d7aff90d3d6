/* A bar that shows while programs are off because they may have stopped the graphics driver. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_programs_notice_new(DioEditor *editor);
