/* Typing a text by the characters that a reader counts: an accent stays with its letter, and a
 * flag is one. A NULL text is empty. */
#pragma once

#include <glib.h>

/* Of gsize: the bytes in the first 0, 1, 2... characters. The caller owns the array. */
GArray *dio_text_find_characters(const char *text);
/* What has been typed after @time, with @interval for each character. The caller frees it. */
char *dio_text_get_typed(const char *text, const GArray *ends, double time, double interval);
