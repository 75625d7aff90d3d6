/* Play, stop, the time and auto-key, in one line that stays in view beside the bottom tabs. */
#pragma once

#include "app/editor.h"

/* Also adds the playback commands to @editor. */
GtkWidget *dio_transport_new(DioEditor *editor);
