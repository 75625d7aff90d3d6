/* The Preferences window. */
#pragma once

#include <adwaita.h>

GtkWindow *dio_preferences_new(GtkWindow *parent);
