/* The render state in effect on the selection, and where it comes from. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_state_page_new(DioEditor *editor);
