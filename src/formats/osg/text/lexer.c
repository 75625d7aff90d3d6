#include "formats/osg/text/lexer.h"

#include "core/limits.h"

#include <errno.h>
#include <math.h>

#define WINDOW_SIZE ((gsize) 128 * 1024)

static inline gboolean is_space(char c)
{
    return (guchar) (c - 1) < ' ';
}

/* The NUL after the window's last byte ends a word too. */
static inline gboolean ends_word(char c)
{
    static const guint8 marks[256] = {['{'] = TRUE, ['}'] = TRUE, ['"'] = TRUE};

    return (guchar) c <= ' ' || marks[(guchar) c];
}

static void give_up(DioOsgLexer *self, int failure)
{
    self->failure = failure;
    self->stopped = self->exhausted = TRUE;
}

/* Reads on, keeping the window from the token's start. */
static void refill(DioOsgLexer *self)
{
    const gsize kept = self->end - self->text, taken = self->at - self->text;

    self->base += self->text - self->start;
    memmove(self->window, self->text, kept);
    if (kept > self->capacity / 2) {
        char *larger =
            kept < DIO_MAX_ARRAY_BYTES ? g_try_realloc(self->window, 2 * self->capacity + 1) : NULL;
        if (larger) {
            self->window = larger;
            self->capacity *= 2;
        } else {
            give_up(self, EFBIG);
        }
    }
    if (g_cancellable_is_cancelled(self->cancellable))
        give_up(self, ECANCELED);

    gssize got = 0;
    if (!self->stopped)
        got = dio_source_read(self->source, self->window + kept, self->capacity - kept,
                              self->base + (gint64) kept);
    if (got < 0)
        give_up(self, errno);

    const gsize filled = kept + MAX(got, 0);
    self->exhausted = got <= 0;
    self->window[filled] = '\0';
    self->start = self->text = self->window;
    self->at = self->window + taken;
    self->end = self->window + filled;
}

static const char *scan_string(const char *at, const char *end, guint *line)
{
    const char quote = *at++;

    for (; at < end && *at != quote; at++) {
        if (*at == '\\' && at + 1 < end)
            at++;
        *line += *at == '\n';
    }
    return MIN(at + 1, end);
}

/* FALSE if the token may go on past the window. */
static inline gboolean scan(DioOsgLexer *self)
{
    const char *at = self->at;
    guint line = self->line_at;

    while (is_space(*at))
        line += *at++ == '\n';

    const char *text = at;
    guint last_line = line;
    if (at == self->end) {
        self->token = DIO_TOKEN_END;
    } else if (*at == '{' || *at == '}') {
        self->token = *at++ == '{' ? DIO_TOKEN_OPEN : DIO_TOKEN_CLOSE;
    } else if (*at == '"' || *at == '\'') {
        self->token = DIO_TOKEN_STRING;
        at = scan_string(at, self->end, &last_line);
    } else {
        self->token = DIO_TOKEN_WORD;
        do
            at++;
        while (!ends_word(*at));
    }
    if (at == self->end && !self->exhausted)
        return FALSE;

    self->text = text;
    self->length = at - text;
    self->starts_line = line != self->line_at;
    self->line = line;
    self->line_at = last_line;
    self->at = at;
    return TRUE;
}

void dio_osg_lexer_next(DioOsgLexer *self)
{
    while (!scan(self)) {
        self->text = self->at;
        refill(self);
    }
    if (self->stopped)
        dio_osg_lexer_stop(self);
}

void dio_osg_lexer_stop(DioOsgLexer *self)
{
    self->stopped = self->exhausted = TRUE;
    self->token = DIO_TOKEN_END;
    self->text = self->at = self->end;
    self->length = 0;
}

static void start_at(DioOsgLexer *self, const char *at, guint line)
{
    self->at = at;
    self->line_at = line;
    dio_osg_lexer_next(self);
    self->starts_line = TRUE;
}

void dio_osg_lexer_init(DioOsgLexer *self, const DioSource *source, GCancellable *cancellable)
{
    *self = (DioOsgLexer){.source = source, .cancellable = cancellable, .capacity = WINDOW_SIZE};
    self->window = g_malloc(WINDOW_SIZE + 1);
    self->start = self->text = self->at = self->end = self->window;
    refill(self);
    start_at(self, self->start + (strncmp(self->start, "\xef\xbb\xbf", 3) == 0 ? 3 : 0), 1);
}

void dio_osg_lexer_init_text(DioOsgLexer *self, const char *text)
{
    *self = (DioOsgLexer){.exhausted = TRUE, .start = text, .end = text + strlen(text)};
    start_at(self, text, 1);
}

void dio_osg_lexer_clear(DioOsgLexer *self)
{
    g_clear_pointer(&self->window, g_free);
}

DioOsgMark dio_osg_lexer_mark(const DioOsgLexer *self)
{
    return (DioOsgMark){self->base + (self->text - self->start), self->line};
}

void dio_osg_lexer_seek(DioOsgLexer *self, DioOsgMark mark)
{
    if (self->stopped)
        return;
    if (mark.offset < self->base || mark.offset > self->base + (self->end - self->start)) {
        self->base = mark.offset;
        self->text = self->at = self->end = self->start;
        refill(self);
    }
    start_at(self, self->start + (mark.offset - self->base), mark.line);
}

gboolean dio_osg_lexer_opens(DioOsgLexer *self)
{
    for (;;) {
        const char *at = self->at;
        while (is_space(*at))
            at++;
        if (at < self->end || self->exhausted)
            return *at == '{';
        refill(self);
    }
}

void dio_osg_lexer_skip(DioOsgLexer *self)
{
    gint64 depth = 0;
    do {
        depth += (self->token == DIO_TOKEN_OPEN) - (self->token == DIO_TOKEN_CLOSE);
        dio_osg_lexer_next(self);
    } while (depth > 0 && self->token != DIO_TOKEN_END);
}

static inline const char *scan_digits(const char *at, guint64 *value)
{
    for (guint digit; (digit = (guchar) *at - '0') < 10; at++)
        *value = *value * 10 + digit;
    return at;
}

/* Returns the end of the number at @text, or NULL. Up to 15 digits, and a power of ten up to 22,
 * are exact doubles, so one division rounds correctly; the rest is GLib's. */
G_ALWAYS_INLINE static inline const char *parse_number(const char *text, double *out)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const char *first = text + (*text == '-' || *text == '+');
    guint64 digits = 0, power = 0;
    const char *at = scan_digits(first, &digits);
    gssize n_digits = at - first;

    if (*at == '.') {
        const char *point = at++;
        at = scan_digits(at, &digits);
        power = at - point - 1;
        n_digits += (gssize) power;
    }
    if (n_digits == 0)
        return NULL;
    if (at[0] == 'e' && at[1] == '-' && g_ascii_isdigit(at[2]) && g_ascii_isdigit(at[3])) {
        power += (guint64) (at[2] - '0') * 10 + (at[3] - '0');
        at += 4;
    }
    if (n_digits <= 15 && power < G_N_ELEMENTS(powers) && ends_word(*at)) {
        const double value = (double) (gint64) digits / powers[power];
        *out = *text == '-' ? -value : value;
        return at;
    }

    char *end;
    *out = g_ascii_strtod(text, &end);
    return ends_word(*end) && isfinite(*out) ? end : NULL;
}

gsize dio_osg_lexer_take_numbers(DioOsgLexer *self, double *out, gsize max)
{
    gsize count = 0;

    while (count < max && self->token == DIO_TOKEN_WORD && parse_number(self->text, &out[count])) {
        const char *done = self->at;
        guint line_done = self->line_at;

        /* Those that follow are parsed in place, without being made tokens. */
        for (count++; count < max; count++) {
            const char *at = done;
            guint line = line_done;
            double number;

            /* Nearly always, one space stands between two. */
            at += *at == ' ';
            while (is_space(*at))
                line += *at++ == '\n';
            /* Half the numbers of a matrix or a normal are a lone digit. */
            if ((guchar) (at[0] - '0') < 10 && ends_word(at[1]))
                number = *at++ - '0';
            else
                at = parse_number(at, &number);
            if (!at || at == self->end)
                break;
            out[count] = number;
            done = at;
            line_done = line;
        }
        self->at = done;
        self->line_at = line_done;
        dio_osg_lexer_next(self);
    }
    return count;
}

char *dio_osg_lexer_dup(const DioOsgLexer *self)
{
    if (self->token != DIO_TOKEN_STRING)
        return g_strndup(self->text, self->length);

    const char quote = self->text[0], *end = self->text + self->length;
    char *text = g_malloc(self->length), *out = text;

    /* Any other backslash is itself, as in a Windows path. */
    for (const char *at = self->text + 1; at < end && *at != quote; at++) {
        if (*at == '\\' && at + 1 < end && (at[1] == '\\' || at[1] == quote))
            at++;
        *out++ = *at;
    }
    *out = '\0';
    return text;
}

int dio_osg_words_find(const char *words, const char *word, gsize length)
{
    for (int index = 0; *words;) {
        gsize size = 0;

        /* The words are too short for strcspn() to pay. */
        while ((guchar) words[size] > ' ' && words[size] != ',')
            size++;
        if (size == length && memcmp(words, word, length) == 0)
            return index;
        words += size;
        index += *words == ' ';
        words += *words != '\0';
    }
    return -1;
}

void dio_osg_words_append(GString *out, const char *words, int index)
{
    for (const char *space; index > 0 && (space = strchr(words, ' ')); index--)
        words = space + 1;
    g_string_append_len(out, words, (gssize) strcspn(words, " ,"));
}
