/* The projects and models that were opened or saved lately, kept in the desktop's list. */
#pragma once

#include <glib.h>

/* Does nothing if @path is NULL, or the user wants no history here or on the desktop. */
void dio_recent_add(const char *path);
/* The paths of at most @limit files that are still there, newest first. The caller frees them. */
GStrv dio_recent_list(guint limit);
/* Forgets them, and their previews. */
void dio_recent_clear(void);
