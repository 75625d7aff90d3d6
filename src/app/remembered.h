/* What lasts from one run to the next without being part of a project, such as the sizes of panes.
 * It is kept in the user's state folder. */
#pragma once

#include <glib.h>

int dio_recall(const char *group, const char *key, int fallback);
void dio_remember(const char *group, const char *key, int value);
void dio_remembered_write(void);
