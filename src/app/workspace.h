/* The viewport and the three panes of panels around it, which resize, hide and are remembered. */
#pragma once

#include "app/editor.h"

#define DIO_TYPE_WORKSPACE (dio_workspace_get_type())
G_DECLARE_FINAL_TYPE(DioWorkspace, dio_workspace, DIO, WORKSPACE, AdwBin)

/* Focusing it focuses the viewport. */
GtkWidget *dio_workspace_new(DioEditor *editor);
/* Over the viewport, where toasts cover no panel. Borrowed. */
AdwToastOverlay *dio_workspace_get_toasts(DioWorkspace *self);
