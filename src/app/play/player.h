/* The player: a window with only the scene in it. It sleeps while the scene is still. */
#pragma once

#include "edit/document.h"

#include <gtk/gtk.h>

/* Takes a reference to @document, which nothing else may show. It is seen through the camera that
 * @camera names, or with NULL through the first that no Switch leaves out. Present it next. */
GtkWindow *dio_player_new(GtkApplication *application, DioDocument *document, const char *title,
                          const char *camera, GError **error);
