#include "formats/survey/metadata.h"
#include "core/error.h"
#include "formats/files.h"

#include <glib/gi18n-lib.h>

#define MAX_SIZE (1 << 20)

typedef struct {
    GString *system, *origin;
} Texts;

static void on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                    GError **error)
{
    const Texts *texts = data;
    const GSList *stack = g_markup_parse_context_get_element_stack(context);

    /* Only the children of the top element. */
    if (!stack || !stack->next || stack->next->next)
        return;
    if (g_ascii_strcasecmp(stack->data, "SRS") == 0)
        g_string_append_len(texts->system, text, (gssize) length);
    else if (g_ascii_strcasecmp(stack->data, "SRSOrigin") == 0)
        g_string_append_len(texts->origin, text, (gssize) length);
}

/* What matters in it is ASCII, so only UTF-16 needs converting. */
static char *decode(GBytes *bytes)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    char *text = NULL;

    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0))
        text = g_convert(data, (gssize) size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    if (text)
        return text;

    const gsize mark = size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return g_utf8_make_valid(size ? data + mark : "", (gssize) (size - mark));
}

static gboolean parse_origin(const char *text, DioVec3 *out)
{
    double numbers[3] = {0};
    guint count = 0;

    for (const char *at = text; *(at += strspn(at, ", \t\r\n")); count++) {
        char *end;
        const double number = g_ascii_strtod(at, &end);
        if (count == 3 || end == at || !isfinite(number))
            return FALSE;
        numbers[count] = number;
        at = end;
    }
    *out = dio_vec3(numbers[0], numbers[1], numbers[2]);
    return count != 1;
}

gboolean dio_survey_metadata_read(DioSurveyMetadata *self, const DioSource *source, guint *line,
                                  GError **error)
{
    static const GMarkupParser parser = {.text = on_text};

    if (source->size > MAX_SIZE)
        return dio_fail(error, DIO_ERROR_LIMIT, _("it is larger than 1 MB"));
    g_autoptr(GBytes) bytes = dio_source_read_all(source, NULL, error);
    if (!bytes)
        return FALSE;

    g_autofree char *text = decode(bytes);
    g_autoptr(GString) system = g_string_new(NULL), origin = g_string_new(NULL);
    Texts texts = {system, origin};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &texts, NULL);

    if (!g_markup_parse_context_parse(context, text, -1, NULL) ||
        !g_markup_parse_context_end_parse(context, NULL)) {
        int number;
        g_markup_parse_context_get_position(context, &number, NULL);
        *line = (guint) number;
        return dio_fail(error, DIO_ERROR_SYNTAX, _("it is not well-formed XML"));
    }
    if (!parse_origin(origin->str, &self->origin))
        return dio_fail(error, DIO_ERROR_SYNTAX, _("SRSOrigin is not three numbers"));
    if (*g_strstrip(system->str))
        self->system = g_strdup(system->str);
    else if (dio_vec3_length(self->origin) > 0)
        self->system = g_strdup("LOCAL");
    return TRUE;
}

void dio_survey_metadata_clear(DioSurveyMetadata *self)
{
    g_clear_pointer(&self->system, g_free);
}
