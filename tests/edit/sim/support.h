/* Operations by name, for the tests of this folder. */
#pragma once

#include "tests/common.h"

/* Runs @name with the @words on what @query finds, off the window. @error may be NULL. */
gboolean try_operation(DioDocument *document, const char *name, const char *query,
                       const char *words, GError **error);
/* The same where it must succeed. Afterwards the scene is up to date. */
void run_operation(DioDocument *document, const char *name, const char *query, const char *words);
/* How many objects have @type. */
guint count_of(DioDocument *document, const DioType *type);
