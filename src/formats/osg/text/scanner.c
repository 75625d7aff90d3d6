#include "formats/osg/text/scanner.h"

#include "core/limits.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* How much of a token a message quotes. */
#define QUOTED(lexer) (int) MIN((lexer)->length, 40), (lexer)->text

void dio_osg_scanner_init(DioOsgScanner *self, DioOsgReading *reading, const DioOsgGrammar *grammar)
{
    DioOsgLexer *lexer = &self->lexer;

    *self = (DioOsgScanner){.reading = reading, .grammar = grammar};
    dio_osg_lexer_init(lexer, reading->source, reading->cancellable);
    if (lexer->end == lexer->start && lexer->base == 0)
        dio_osg_refuse(reading, DIO_ERROR_SYNTAX, 1, _("the file is empty"));
    else if (memchr(lexer->start, 0, MIN(lexer->end - lexer->start, 64)))
        dio_osg_refuse(reading, DIO_ERROR_SYNTAX, 1,
                       _("not an OpenSceneGraph text file: it is binary, or saved as UTF-16"));
    if (reading->error)
        dio_osg_lexer_stop(lexer);
}

void dio_osg_scanner_init_text(DioOsgScanner *self, DioOsgReading *reading,
                               const DioOsgGrammar *grammar, const char *text,
                               DioOsgResolve resolve, gpointer data)
{
    *self =
        (DioOsgScanner){.reading = reading, .grammar = grammar, .resolve = resolve, .data = data};
    dio_osg_lexer_init_text(&self->lexer, text);
}

void dio_osg_scanner_finish(DioOsgScanner *self)
{
    DioOsgReading *reading = self->reading;

    dio_osg_lexer_clear(&self->lexer);
    if (!self->lexer.failure)
        return;
    g_clear_error(&reading->error);
    if (!g_cancellable_set_error_if_cancelled(reading->cancellable, &reading->error))
        dio_osg_refuse(reading, DIO_ERROR_LIMIT, self->lexer.line, "%s",
                       g_strerror(self->lexer.failure));
}

void dio_osg_scan_roots(DioOsgScanner *self)
{
    DioOsgLexer *lexer = &self->lexer;

    while (lexer->token != DIO_TOKEN_END && !self->reading->error) {
        DioOsgValue root = dio_osg_nothing;

        if (lexer->token == DIO_TOKEN_WORD &&
            self->grammar->read_object(self, DIO_OSG_AT_TOP, &root)) {
            if (root.form != DIO_OSG_NOTHING)
                dio_osg_list_add(&self->reading->roots, root);
        } else if (lexer->token == DIO_TOKEN_CLOSE) {
            dio_osg_report(self->reading, lexer->line, _("this brace closes nothing"));
            dio_osg_lexer_next(lexer);
        } else {
            if (lexer->token == DIO_TOKEN_WORD && dio_osg_lexer_opens(lexer))
                dio_osg_report(self->reading, lexer->line,
                               _("“%.*s” is no class, and its block was left out"), QUOTED(lexer));
            dio_osg_lexer_skip(lexer);
        }
    }
}

gboolean dio_osg_scan_enter(DioOsgScanner *self)
{
    DioOsgLexer *lexer = &self->lexer;

    if (dio_osg_lexer_take(lexer, "FALSE"))
        return FALSE;
    dio_osg_lexer_take(lexer, "TRUE");
    for (self->declared = 0; dio_osg_lexer_is_numeric(lexer); dio_osg_lexer_next(lexer))
        if (lexer->length > 2)
            self->declared = MIN(g_ascii_strtoull(lexer->text, NULL, 10), DIO_MAX_ARRAY_BYTES);
    return dio_osg_lexer_take(lexer, "{");
}

const char *dio_osg_get_short_name(const DioOsgRecord *record)
{
    const char *name = dio_osg_record_get_class_name(record);
    return g_str_has_prefix(name, "osg::") ? name + strlen("osg::") : name;
}

gboolean dio_osg_scan_more(DioOsgScanner *self)
{
    DioOsgReading *reading = self->reading;

    if (G_UNLIKELY(reading->error))
        dio_osg_lexer_stop(&self->lexer);
    if (self->lexer.token == DIO_TOKEN_CLOSE) {
        dio_osg_lexer_next(&self->lexer);
        return FALSE;
    }
    if (self->lexer.token != DIO_TOKEN_END)
        return TRUE;

    if (!self->cut_short && !self->lexer.stopped && reading->depth > 0) {
        const DioOsgRecord *open = reading->open[reading->depth - 1];
        dio_osg_report(reading, self->lexer.line,
                       _("the file ends inside the %s of line %u: it is cut short, or lacks a "
                         "closing brace or quote"),
                       dio_osg_get_short_name(open), open->place);
    }
    self->cut_short = TRUE;
    return FALSE;
}

void dio_osg_scan_leave(DioOsgScanner *self)
{
    while (dio_osg_scan_more(self))
        dio_osg_lexer_skip(&self->lexer);
}

void dio_osg_report_not_a_number(DioOsgScanner *self)
{
    if (self->lexer.token != DIO_TOKEN_END)
        dio_osg_report(self->reading, self->lexer.line, _("“%.*s” stands where a number should be"),
                       QUOTED(&self->lexer));
}

void dio_osg_report_bad_word(DioOsgScanner *self)
{
    const DioOsgReading *reading = self->reading;

    dio_osg_report(self->reading, self->lexer.line,
                   _("“%.*s” is not a value that this property of %s takes"), QUOTED(&self->lexer),
                   reading->depth > 0 ? dio_osg_get_short_name(reading->open[reading->depth - 1])
                                      : reading->syntax->extension);
}

void dio_osg_report_dangling(DioOsgScanner *self, const char *id)
{
    dio_osg_report(self->reading, self->lexer.line, _("nothing before this line has the id “%s”"),
                   id);
}

gboolean dio_osg_at_bad_number(const DioOsgScanner *self)
{
    return dio_osg_lexer_is_numeric(&self->lexer) ||
           dio_osg_words_find("nan NaN NAN inf Inf INF", self->lexer.text, self->lexer.length) >= 0;
}

gboolean dio_osg_scan_numbers(DioOsgScanner *self, double *out, gsize count)
{
    if (dio_osg_lexer_take_numbers(&self->lexer, out, count) == count)
        return TRUE;

    dio_osg_report_not_a_number(self);
    while (dio_osg_at_bad_number(self))
        dio_osg_lexer_next(&self->lexer);
    return FALSE;
}

guint32 dio_osg_scan_count(DioOsgScanner *self)
{
    double number;
    return dio_osg_scan_numbers(self, &number, 1) ? (guint32) CLAMP(number, 0, G_MAXUINT32) : 0;
}

double dio_osg_narrow(DioOsgScalar scalar, double number)
{
    union {
        double widest;
        guint32 word;
        guint16 half;
    } held;

    if (scalar == DIO_OSG_DOUBLE || number == 0 || number == 1)
        return number;
    if (scalar == DIO_OSG_FLOAT && fabs(number) <= FLT_MAX)
        return number;
    dio_osg_scalar_set(scalar, &held, 0, number);
    return dio_osg_scalar_get(scalar, &held, 0);
}

DioOsgValue dio_osg_scan_reference(DioOsgScanner *self)
{
    const DioOsgValue value = self->resolve(self->lexer.text, self->lexer.length, self->data);

    dio_osg_lexer_next(&self->lexer);
    return value;
}

DioOsgValue dio_osg_scan_string(DioOsgScanner *self)
{
    DioOsgLexer *lexer = &self->lexer;

    if (lexer->token != DIO_TOKEN_WORD && lexer->token != DIO_TOKEN_STRING)
        return dio_osg_text("", 0);
    if (dio_osg_at_reference(self)) {
        g_auto(DioOsgValue) name = dio_osg_scan_reference(self);
        return dio_osg_text(dio_osg_value_text(&name), -1);
    }

    char *text = self->resolve && lexer->text[0] == '@'
                     ? g_strndup(lexer->text + 1, lexer->length - 1)
                     : dio_osg_lexer_dup(lexer);
    dio_osg_lexer_next(lexer);
    return (DioOsgValue){DIO_OSG_TEXT, .length = (guint32) strlen(text), .text = text};
}
