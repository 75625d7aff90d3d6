/* The window that lists every command's shortcut. */
#pragma once

#include "app/editor.h"

GtkWindow *dio_shortcuts_window_new(GtkWindow *parent, DioEditor *editor);
