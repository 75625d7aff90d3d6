#include "formats/osg/kept.h"

#include <stdlib.h>

static const char *const syntax_names = "osg osgt";

gboolean dio_osg_kept_get(gconstpointer object, DioOsgKept *out)
{
    const char *text = dio_osg_peek_string(object, "foreign");
    const gsize name_length = strcspn(text, " ");
    const int syntax = dio_osg_words_find(syntax_names, text, name_length);
    const char *line_end = strchr(text, '\n');

    *out = (DioOsgKept){.properties = ""};
    if (syntax < 0 || !line_end)
        return FALSE;

    char *rest;
    out->syntax = syntax;
    out->n_objects = (guint) strtoul(text + name_length, &rest, 10);
    if (rest < line_end)
        g_strlcpy(out->variant, rest + 1, MIN((gsize) (line_end - rest), sizeof out->variant));
    out->properties = line_end + 1;
    return TRUE;
}

void dio_osg_kept_store(gpointer object, DioOsgSyntax syntax, const char *variant,
                        const char *properties, gpointer const *objects, guint n_objects)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < n_objects; i++)
        dio_object_link(object, "foreign-objects", objects[i]);
    n_objects =
        dio_object_get_links(object, dio_object_find_field(object, "foreign-objects"))->length;

    dio_osg_words_append(text, syntax_names, syntax);
    if (n_objects == 0)
        g_string_append(text, " 0");
    else
        g_string_append_printf(text, " %u", n_objects);
    if (variant)
        g_string_append(g_string_append_c(text, ' '), variant);
    g_string_append(g_string_append_c(text, '\n'), properties);
    dio_object_set_named(object, "foreign", &DIO_VALUE_STRING(text->str));
}

void dio_osg_kept_next(DioOsgLexer *lexer)
{
    do
        dio_osg_lexer_skip(lexer);
    while (lexer->token != DIO_TOKEN_END && lexer->text[-1] != '\n');
}

gboolean dio_osg_kept_find(gconstpointer object, const char *osg_key, const char *osgt_key,
                           DioOsgLexer *out)
{
    DioOsgKept kept;
    dio_osg_kept_get(object, &kept);

    const char *key = kept.syntax == DIO_OSG ? osg_key : osgt_key;
    for (dio_osg_lexer_init_text(out, kept.properties); key && out->token != DIO_TOKEN_END;
         dio_osg_kept_next(out)) {
        if (dio_osg_lexer_take(out, key))
            return TRUE;
    }
    return FALSE;
}

gboolean dio_osg_kept_get_numbers(gconstpointer object, const char *osg_key, const char *osgt_key,
                                  double *out, gsize count)
{
    DioOsgLexer lexer;
    double numbers[16];

    g_assert(count <= G_N_ELEMENTS(numbers));
    if (!dio_osg_kept_find(object, osg_key, osgt_key, &lexer))
        return FALSE;
    dio_osg_lexer_take(&lexer, "{");
    if (dio_osg_lexer_take(&lexer, "DataVariance"))
        dio_osg_lexer_next(&lexer);
    if (dio_osg_lexer_take_numbers(&lexer, numbers, count) < count)
        return FALSE;
    memcpy(out, numbers, count * sizeof(double));
    return TRUE;
}

int dio_osg_kept_get_choice(gconstpointer object, const char *osg_key, const char *osgt_key,
                            const char *words, int fallback)
{
    DioOsgLexer lexer;
    const int index = dio_osg_kept_find(object, osg_key, osgt_key, &lexer)
                          ? dio_osg_words_find(words, lexer.text, lexer.length)
                          : -1;
    return index < 0 ? fallback : index;
}
