/* Playback, and the keys over time. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_timeline_panel_new(DioEditor *editor);
