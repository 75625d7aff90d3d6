/* GLSL text as words and marks, which can be replaced without moving anything to another line. */
#pragma once

#include <glib.h>

/* So many empty tokens follow the last, so that looking ahead needs no test. */
#define DIO_TOKEN_LOOKAHEAD 4

typedef struct {
    const char *start; /* in the text */
    guint length;      /* 0 only after the last */
    guint line;        /* from 1 */
    gboolean follows_space, starts_line;
    char *replacement; /* owned; NULL if it stays */
} DioToken;

/* Of DioToken. It borrows @text. Comments count as space. */
GArray *dio_tokens_new(const char *text);
/* Appends them to @out, each on its own line. */
void dio_tokens_print(const GArray *self, GString *out);

static inline DioToken *dio_tokens_first(const GArray *self)
{
    return &g_array_index(self, DioToken, 0);
}

gboolean dio_token_is(const DioToken *self, const char *text);
/* Whether it is one of @words, which spaces divide. */
gboolean dio_token_is_among(const DioToken *self, const char *words);
gboolean dio_token_is_word(const DioToken *self);
void dio_token_replace(DioToken *self, const char *text);
/* Removes those from @self to before @end. */
void dio_token_erase(DioToken *self, const DioToken *end);
/* The first token of a later line, or else the end. */
DioToken *dio_token_skip_line(DioToken *self);
