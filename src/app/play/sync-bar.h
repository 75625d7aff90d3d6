/* Says whether sync is on, and lets the user turn it on after seeing the addresses. */
#pragma once

#include "edit/play/live.h"

#include <adwaita.h>

/* It shows while the scene has a Sync. In a player it shows only while sync is off, and can be
 * dismissed. Takes a reference to @document. */
GtkWidget *dio_sync_bar_new(DioDocument *document, gboolean in_player);
/* Turns sync off, or asks whether to turn it on. */
void dio_sync_toggle(DioDocument *document, GtkWindow *parent);
gboolean dio_document_has_sync(DioDocument *document);
/* A row of controls to lie over the scene, starting with @icon and the label that is returned in
 * @label. */
GtkWidget *dio_play_plate_new(const char *icon, GtkWidget **label);
