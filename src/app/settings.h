/* Preferences, and the sizes of the window and its panes. The keys are in
 * data/diorama.gschema.xml.in. */
#pragma once

#include <gio/gio.h>

/* The values of "style". */
typedef enum { DIO_STYLE_SYSTEM, DIO_STYLE_LIGHT, DIO_STYLE_DARK } DioStyle;

/* Borrowed. */
GSettings *dio_get_settings(void);
/* Sets a key that holds pixels, if that changes it and it allows as many. */
void dio_settings_set_size(const char *key, int pixels);
