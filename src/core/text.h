/* Names, paths and other texts from files are bytes, which need not be UTF-8. They stay as they
 * are, and no encoding is guessed: only what people see is repaired. */
#pragma once

#include <glib.h>

/* For people: @text itself if it is UTF-8 or NULL; or else a copy with U+FFFD for each byte that is
 * not, which is never freed. */
const char *dio_text_show(const char *text);
/* Takes @text, and returns it repaired likewise. The caller frees that. */
char *dio_text_take_shown(char *text);
/* For comparing names whatever their letter case; the caller frees it. Where @text is not UTF-8,
 * only what can be nothing but an ASCII letter is folded, so different names stay different. */
char *dio_text_fold(const char *text);
