/* The nodes of a tree of properties in words. Each result is UTF-8, and the caller's to free. */
#pragma once

#include <glib.h>

/* What fits beside a name; NULL for a long text, an object, and what needs rows of its own. */
char *dio_property_get_brief(GVariant *node);
/* A text, or a list of texts with one a line; NULL for anything else. */
char *dio_property_get_lines(GVariant *node);
