#include "core/text.h"

const char *dio_text_show(const char *text)
{
    if (!text || g_utf8_validate(text, -1, NULL))
        return text;
    g_autofree char *shown = dio_text_take_shown(g_strdup(text));
    return g_intern_string(shown);
}

char *dio_text_take_shown(char *text)
{
    if (!text || g_utf8_validate(text, -1, NULL))
        return text;
    char *shown = g_utf8_make_valid(text, -1);
    g_free(text);
    return shown;
}

char *dio_text_fold(const char *text)
{
    if (g_utf8_validate(text, -1, NULL))
        return g_utf8_casefold(text, -1);
    char *folded = g_strdup(text);
    for (gsize i = 0; text[i]; i++)
        if (i == 0 || (guint8) text[i - 1] < 128)
            folded[i] = g_ascii_tolower(text[i]);
    return folded;
}
