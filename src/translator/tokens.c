#include "translator/tokens.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static gboolean is_in_word(char c)
{
    /* OpenSceneGraph's placeholders start with a dollar sign. */
    return g_ascii_isalnum(c) || c == '_' || c == '$';
}

static gboolean ends_line(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

/* Returns where the space or comment at @at ends; @at itself if there is none. */
static const char *skip_blank(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\r\n");
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    return at + (g_ascii_isspace(*at) ? 1 : 0);
}

static void clear_token(gpointer token)
{
    g_free(((DioToken *) token)->replacement);
}

GArray *dio_tokens_new(const char *text)
{
    GArray *self = g_array_new(FALSE, FALSE, sizeof(DioToken));
    const char *at = text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    DioToken token = {.line = 1, .starts_line = TRUE};

    g_array_set_clear_func(self, clear_token);
    for (;;) {
        const char *end = skip_blank(at);
        if (end > at) {
            for (token.follows_space = TRUE; at < end; at++) {
                token.line += ends_line(at);
                token.starts_line |= ends_line(at);
            }
            continue;
        }
        while (is_in_word(*end))
            end++;
        token.start = at;
        token.length = end > at ? (guint) (end - at) : *at != '\0';
        g_array_append_val(self, token);
        if (!token.length)
            break;
        at += token.length;
        token.follows_space = token.starts_line = FALSE;
    }
    for (guint i = 1; i < DIO_TOKEN_LOOKAHEAD; i++)
        g_array_append_val(self, token);
    return self;
}

void dio_tokens_print(const GArray *self, GString *out)
{
    guint line = 1;

    for (const DioToken *token = dio_tokens_first(self); token->length; token++) {
        for (; line < token->line; line++)
            g_string_append_c(out, '\n');
        if (token->follows_space)
            g_string_append_c(out, ' ');
        if (token->replacement)
            g_string_append(out, token->replacement);
        else
            g_string_append_len(out, token->start, token->length);
    }
    g_string_append_c(out, '\n');
}

gboolean dio_token_is(const DioToken *self, const char *text)
{
    return strncmp(self->start, text, self->length) == 0 && text[self->length] == '\0';
}

gboolean dio_token_is_among(const DioToken *self, const char *words)
{
    for (const char *word = words; *word; word += strspn(word, " ")) {
        const gsize length = strcspn(word, " ");
        if (length == self->length && strncmp(word, self->start, length) == 0)
            return TRUE;
        word += length;
    }
    return FALSE;
}

gboolean dio_token_is_word(const DioToken *self)
{
    return self->length && is_in_word(*self->start);
}

void dio_token_replace(DioToken *self, const char *text)
{
    g_free(self->replacement);
    self->replacement = g_strdup(text);
}

void dio_token_erase(DioToken *self, const DioToken *end)
{
    for (; self < end; self++)
        dio_token_replace(self, "");
}

DioToken *dio_token_skip_line(DioToken *self)
{
    while (self->length && !(++self)->starts_line)
        continue;
    return self;
}
