/* The wires between fields. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_connections_panel_new(DioEditor *editor);
