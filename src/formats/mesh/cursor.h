/* Words and numbers in lines of text. The text ends with a line break and then DIO_TEXT_PADDING
 * zeros, so nothing within a line checks for its end. */
#pragma once

#include <glib.h>
#include <string.h>

#define DIO_TEXT_PADDING 8

typedef struct {
    const char *at;
    guint line;
    gboolean continues; /* a backslash at the end of a line joins the next to it */
} DioCursor;

typedef struct {
    const char *text;
    gsize length;
} DioWord;

G_ALWAYS_INLINE static inline gboolean dio_is_line_break(char c)
{
    return c == '\n' || c == '\r';
}

G_ALWAYS_INLINE static inline void dio_cursor_next_line(DioCursor *self)
{
    while (!dio_is_line_break(*self->at))
        self->at++;
    self->at += self->at[0] == '\r' && self->at[1] == '\n' ? 2 : 1;
    self->line++;
}

/* Steps over the backslash here, if that continues the line. */
G_ALWAYS_INLINE static inline gboolean dio_cursor_continue(DioCursor *self)
{
    DioCursor next = {self->at + 1, self->line, TRUE};

    while (*next.at == ' ' || *next.at == '\t')
        next.at++;
    if (!self->continues || !dio_is_line_break(*next.at))
        return FALSE;
    self->at = next.at;
    dio_cursor_next_line(&next);
    /* There may be no line after it. */
    if (*next.at)
        *self = next;
    return TRUE;
}

G_ALWAYS_INLINE static inline void dio_cursor_skip_blanks(DioCursor *self)
{
    do {
        while ((guchar) *self->at <= ' ' && !dio_is_line_break(*self->at))
            self->at++;
    } while (G_UNLIKELY(*self->at == '\\') && dio_cursor_continue(self));
}

/* Skips blanks, and says whether anything but a comment is left on the line. */
G_ALWAYS_INLINE static inline gboolean dio_cursor_has_more(DioCursor *self)
{
    /* Mostly one space leads to a number. */
    if (self->at[0] == ' ' && self->at[1] > '#' && self->at[1] != '\\') {
        self->at++;
        return TRUE;
    }
    dio_cursor_skip_blanks(self);
    return !dio_is_line_break(*self->at) && *self->at != '#';
}

/* Empty at the end of the line. */
G_ALWAYS_INLINE static inline DioWord dio_cursor_take_word(DioCursor *self)
{
    dio_cursor_skip_blanks(self);
    const char *start = self->at;
    while ((guchar) *self->at > ' ')
        self->at++;
    return (DioWord){start, self->at - start};
}

/* In any letter case. */
G_ALWAYS_INLINE static inline gboolean dio_word_is(DioWord self, const char *keyword)
{
    return strlen(keyword) == self.length &&
           (memcmp(self.text, keyword, strlen(keyword)) == 0 ||
            g_ascii_strncasecmp(self.text, keyword, self.length) == 0);
}

/* Whether it is one of @keywords, which are apart by spaces. */
gboolean dio_word_is_among(DioWord self, const char *keywords);
/* Its start, for a message. The caller frees it. */
char *dio_word_show(DioWord self);

/* The rest of the line without the blanks around it. The caller frees it. */
char *dio_cursor_take_rest(DioCursor *self);
/* Removes the quotes around all of @text, in place, and returns it. */
char *dio_unquote(char *text);

/* Takes up to @most numbers, and returns how many there were. They are correctly rounded, and may
 * be infinite or NaN. */
guint dio_cursor_take_numbers(DioCursor *self, double *out, guint most);
