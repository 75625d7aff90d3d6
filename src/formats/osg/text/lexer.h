/* The tokens that both text syntaxes share. A file is read through a small window, so memory does
 * not grow with it, and another program may rewrite it meanwhile without harm. */
#pragma once

#include "core/source.h"

#include <gio/gio.h>
#include <string.h>

typedef enum {
    DIO_TOKEN_END,
    DIO_TOKEN_WORD,
    DIO_TOKEN_STRING,
    DIO_TOKEN_OPEN,
    DIO_TOKEN_CLOSE,
} DioOsgToken;

/* Where a token is, so that it can be read again. */
typedef struct {
    gint64 offset;
    guint line;
} DioOsgMark;

typedef struct {
    /* The next token to be taken. Its text, quotes and all, is valid until the lexer is used. */
    DioOsgToken token;
    const char *text;
    gsize length;
    guint line;
    gboolean starts_line;

    int failure; /* an errno; the tokens then end */
    gboolean stopped, exhausted;
    const DioSource *source;
    GCancellable *cancellable;
    char *window; /* owned; NULL for text in memory */
    gsize capacity;
    gint64 base; /* the offset of `start` */
    const char *start, *at, *end;
    guint line_at;
} DioOsgLexer;

/* Borrows @source and @cancellable. */
void dio_osg_lexer_init(DioOsgLexer *self, const DioSource *source, GCancellable *cancellable);
/* Borrows @text. Such a lexer needs no clearing. */
void dio_osg_lexer_init_text(DioOsgLexer *self, const char *text);
void dio_osg_lexer_clear(DioOsgLexer *self);

void dio_osg_lexer_next(DioOsgLexer *self);
/* From now on there are no more tokens. */
void dio_osg_lexer_stop(DioOsgLexer *self);
DioOsgMark dio_osg_lexer_mark(const DioOsgLexer *self);
void dio_osg_lexer_seek(DioOsgLexer *self, DioOsgMark mark);
/* Whether an opening brace follows the token. */
gboolean dio_osg_lexer_opens(DioOsgLexer *self);
/* Takes a token, or a whole block. */
void dio_osg_lexer_skip(DioOsgLexer *self);

static inline gboolean dio_osg_lexer_is(const DioOsgLexer *self, const char *word)
{
    return self->length == strlen(word) && memcmp(self->text, word, self->length) == 0;
}

static inline gboolean dio_osg_lexer_take(DioOsgLexer *self, const char *word)
{
    if (!dio_osg_lexer_is(self, word))
        return FALSE;
    dio_osg_lexer_next(self);
    return TRUE;
}

/* Whether the token starts as a number does. */
static inline gboolean dio_osg_lexer_is_numeric(const DioOsgLexer *self)
{
    const char first = self->text[0];
    return self->token == DIO_TOKEN_WORD &&
           (g_ascii_isdigit(first) || first == '-' || first == '+' || first == '.');
}

/* Takes up to @max finite numbers, decimal or hexadecimal, and returns how many there were. */
gsize dio_osg_lexer_take_numbers(DioOsgLexer *self, double *out, gsize max);
/* The word, or the string without its quotes and escapes, as it is encoded. The caller frees it. */
char *dio_osg_lexer_dup(const DioOsgLexer *self);

/* @words is like "OFF ON,TRUE": choices apart by spaces, and their spellings by commas. Returns
 * the index of the choice spelled @word, or -1. */
int dio_osg_words_find(const char *words, const char *word, gsize length);
/* Appends the first spelling of choice @index. */
void dio_osg_words_append(GString *out, const char *words, int index);
