#include "formats/osg/schema/notation.h"

#include <stdlib.h>
#include <string.h>

#define CONTINUATION "\n        "

typedef struct {
    guint first, count;
} Definition;

gpointer dio_osg_notation_keep(DioOsgNotation *self, gpointer memory)
{
    g_ptr_array_add(self->memory, memory);
    return memory;
}

gpointer dio_osg_notation_new(DioOsgNotation *self, gsize size)
{
    return dio_osg_notation_keep(self, g_malloc0(size));
}

static gsize measure_token(const char *start)
{
    if (*start == '\'')
        return (gsize) (strchr(start + 1, '\'') + 1 - start);

    const gsize length = strcspn(start, " \n([{}])");
    return length == 0 || strchr("([{", start[length]) ? length + 1 : length;
}

void dio_osg_notation_split(DioOsgNotation *self, const char *source)
{
    g_autoptr(GHashTable) definitions = g_hash_table_new(g_str_hash, g_str_equal);
    char *out = dio_osg_notation_keep(self, g_malloc(2 * strlen(source) + 1));
    GPtrArray *tokens = self->tokens;
    guint statement = 0;

    while (*source) {
        if (*source == ' ' || (*source == '\n' && g_str_has_prefix(source, CONTINUATION))) {
            source++;
            continue;
        }
        if (*source == '#') {
            source += strcspn(source, "\n");
            continue;
        }

        const gsize length = measure_token(source);
        char *token = memcpy(out, source, length);
        token[length] = '\0';
        out += length + 1;
        source += length;

        const Definition *known =
            g_ascii_islower(*token) ? g_hash_table_lookup(definitions, token) : NULL;
        for (guint i = 0; known && i < known->count; i++)
            g_ptr_array_add(tokens, tokens->pdata[known->first + i]);
        if (known || (*token == '\n' && tokens->len == statement))
            continue;

        if (*token == '\n' && g_str_equal(tokens->pdata[statement], "define")) {
            Definition *definition = dio_osg_notation_new(self, sizeof *definition);
            *definition = (Definition){statement + 2, tokens->len - statement - 2};
            g_hash_table_insert(definitions, tokens->pdata[statement + 1], definition);
        }
        g_ptr_array_add(tokens, token);
        if (*token == '\n')
            statement = tokens->len;
    }
}

const char *dio_osg_notation_take(DioOsgNotation *self)
{
    g_assert(self->at < self->tokens->len);
    return self->tokens->pdata[self->at++];
}

gboolean dio_osg_notation_accept(DioOsgNotation *self, const char *token)
{
    const char *next = self->at < self->tokens->len ? self->tokens->pdata[self->at] : "";
    const gboolean is_next = *next == *token && strcmp(next, token) == 0;

    self->at += is_next;
    return is_next;
}

guint dio_osg_notation_take_version(DioOsgNotation *self)
{
    return (guint) strtoul(dio_osg_notation_take(self), NULL, 10);
}

DioOsgClass *dio_osg_notation_get_class(DioOsgNotation *self, const char *name)
{
    char qualified[80] = "";

    if (!strchr(name, ':')) {
        g_strlcpy(qualified, self->library, sizeof qualified);
        g_strlcat(qualified, "::", sizeof qualified);
    }
    g_strlcat(qualified, name, sizeof qualified);

    DioOsgClass *klass = g_hash_table_lookup(self->classes, qualified);
    if (!klass) {
        char *own = g_strdup(qualified);

        klass = g_new0(DioOsgClass, 1);
        klass->name = own;
        g_hash_table_insert(self->classes, own, klass);
    }
    return klass;
}
