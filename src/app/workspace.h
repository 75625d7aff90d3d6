/* The viewport and the three panes of panels around it, which resize, hide and are remembered. */
#pragma once

#include "app/editor.h"

/* Focusing it focuses the viewport. */
GtkWidget *dio_workspace_new(DioEditor *editor);
