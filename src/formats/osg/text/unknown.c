#include "formats/osg/text/unknown.h"

#include <glib/gi18n-lib.h>

typedef enum { EXPECT_ANYTHING, EXPECT_FILE, EXPECT_ARRAY } Expectation;

/* One property, until it is known to be whole. */
typedef struct {
    DioOsgValue items;
    GString *text;
} Capture;

static void add_item(DioOsgScanner *self, DioOsgRecord *record, DioOsgValue item)
{
    if (!dio_osg_record_find(record, "Unknown"))
        dio_osg_record_append(record, "Unknown",
                              dio_osg_text(self->reading->syntax->extension, -1));
    if (item.form != DIO_OSG_NOTHING)
        dio_osg_record_append(record, "Unknown", item);
}

void dio_osg_keep_class(DioOsgScanner *self, DioOsgRecord *record)
{
    dio_osg_record_set(record, "Class",
                       dio_osg_text(self->lexer.text, (gssize) self->lexer.length));
    add_item(self, record, dio_osg_nothing);
}

void dio_osg_keep_text(DioOsgScanner *self, DioOsgRecord *record, const char *text)
{
    add_item(self, record, dio_osg_text(text, -1));
}

void dio_osg_keep_unknown(DioOsgScanner *self, DioOsgRecord *record, const char *key,
                          gboolean in_block, DioOsgValue object)
{
    g_autofree char *before = g_strconcat("\n", key, in_block ? " {" : "", NULL);

    if (object.form == DIO_OSG_NOTHING)
        return;
    if (*key)
        add_item(self, record, dio_osg_text(before, -1));
    add_item(self, record, object);
    if (in_block)
        add_item(self, record, dio_osg_text("\n }", -1));
}

static void flush(Capture *capture)
{
    if (capture->text->len > 0)
        dio_osg_list_add(&capture->items,
                         dio_osg_text(capture->text->str, (gssize) capture->text->len));
    g_string_truncate(capture->text, 0);
}

static gboolean token_ends_with(const DioOsgLexer *lexer, const char *suffix)
{
    const gsize length = strlen(suffix);
    return lexer->length >= length &&
           g_ascii_strncasecmp(lexer->text + lexer->length - length, suffix, length) == 0;
}

/* What may follow the token, which follows one that led to @before. */
static Expectation expect_after(const DioOsgLexer *lexer, Expectation before)
{
    if (dio_osg_lexer_is_numeric(lexer))
        return before;
    if (token_ends_with(lexer, "file") || token_ends_with(lexer, "fileName"))
        return EXPECT_FILE;
    if (token_ends_with(lexer, "Array") || token_ends_with(lexer, "Indices"))
        return EXPECT_ARRAY;
    return EXPECT_ANYTHING;
}

/* Takes @name. */
static DioOsgValue hold_file(DioOsgScanner *self, DioOsgValue name)
{
    DioOsgRecord *record =
        dio_osg_begin(self->reading, dio_osg_class_find("osg::Image"), self->lexer.line);

    dio_osg_record_set(record, "Class", dio_osg_text(DIO_OSG_FILE_CLASS, -1));
    dio_osg_record_set(record, "FileName", name);
    dio_osg_end(self->reading);
    return dio_osg_object(record);
}

/* The key alone does not tell: it may be "profile". */
static gboolean at_file(const DioOsgScanner *self)
{
    if (self->lexer.token != DIO_TOKEN_STRING || !self->reading->source)
        return FALSE;

    g_autofree char *name = g_strdelimit(dio_osg_lexer_dup(&self->lexer), "\\", '/');
    g_autofree char *folder = g_path_get_dirname(self->reading->source->path);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    return dio_source_has(self->reading->source, g_path_is_absolute(name) ? name : beside);
}

static DioOsgSpot get_spot(Expectation expected)
{
    return expected == EXPECT_ARRAY ? DIO_OSG_AFTER_ARRAY_KEY : DIO_OSG_IN_UNKNOWN;
}

/* Reads what starts at the token, if it is something that has an identity. */
static gboolean read_special(DioOsgScanner *self, Expectation expected, DioOsgValue *out)
{
    if (dio_osg_at_reference(self))
        *out = dio_osg_scan_reference(self);
    else if (expected == EXPECT_FILE && at_file(self))
        *out = dio_osg_scan_string(self);
    else if (self->lexer.token != DIO_TOKEN_WORD || dio_osg_lexer_is_numeric(&self->lexer) ||
             !self->grammar->read_object(self, get_spot(expected), out))
        return FALSE;

    if (out->form == DIO_OSG_TEXT)
        *out = hold_file(self, *out);
    return TRUE;
}

static void keep_token(DioOsgScanner *self, GString *text, const char *separator)
{
    DioOsgLexer *lexer = &self->lexer;
    const gsize escape = self->resolve && lexer->text[0] == '@';

    g_string_append(text, separator);
    for (gsize i = escape; i < lexer->length; i++)
        g_string_append_c(text, lexer->text[i] ? lexer->text[i] : ' ');
    dio_osg_lexer_next(lexer);
}

static gboolean at_next_property(DioOsgScanner *self, Expectation expected)
{
    return self->lexer.token == DIO_TOKEN_CLOSE ||
           (self->lexer.token == DIO_TOKEN_WORD &&
            self->grammar->starts_property(self, get_spot(expected)));
}

void dio_osg_scan_unknown(DioOsgScanner *self, DioOsgRecord *record)
{
    DioOsgLexer *lexer = &self->lexer;
    g_autoptr(GString) text = g_string_new(NULL);
    Capture capture = {.text = text};
    Expectation expected = EXPECT_ANYTHING;
    guint depth = 0;

    /* Text that is pasted from a web page has them, and they hide the word that they touch. */
    if (lexer->token == DIO_TOKEN_WORD &&
        g_strstr_len(lexer->text, (gssize) lexer->length, "\u00a0"))
        dio_osg_report(self->reading, lexer->line,
                       _("there is a no-break space here, so what follows is not understood"));
    for (gboolean first = TRUE; lexer->token != DIO_TOKEN_END; first = FALSE) {
        DioOsgValue object = dio_osg_nothing;

        if (!first && depth == 0 && at_next_property(self, expected))
            break;
        depth += (lexer->token == DIO_TOKEN_OPEN) - (lexer->token == DIO_TOKEN_CLOSE);
        if ((!first || dio_osg_at_reference(self)) && read_special(self, expected, &object)) {
            flush(&capture);
            dio_osg_list_add(&capture.items, object);
            expected = EXPECT_ANYTHING;
        } else {
            expected = expect_after(lexer, expected);
            keep_token(self, text, first ? "\n" : lexer->starts_line ? "\n " : " ");
        }
        if (self->reading->error)
            dio_osg_lexer_stop(lexer);
    }
    flush(&capture);

    /* Half a property would spoil the file that it was written to. */
    const gboolean is_whole = lexer->token != DIO_TOKEN_END || (!lexer->window && depth == 0);
    for (guint i = 0; is_whole && i < capture.items.length; i++) {
        add_item(self, record, dio_osg_nothing);
        dio_osg_record_append(record, "Unknown", dio_osg_value_copy(&capture.items.items[i]));
    }
    dio_osg_value_clear(&capture.items);
}

gboolean dio_osg_is_native(const DioOsgPrinter *self, const DioOsgRecord *record)
{
    const DioOsgValue *unknown = dio_osg_record_find(record, "Unknown");
    const char *own = self->writing->syntax->extension;
    const char *origin = unknown ? dio_osg_value_text(dio_osg_value_item(unknown, 0)) : own;

    return g_str_has_prefix(origin, own) && !g_ascii_isalnum(origin[strlen(own)]);
}

static void print_text(DioOsgPrinter *self, const char *text)
{
    DioOsgLexer lexer;

    dio_osg_lexer_init_text(&lexer, text);
    for (lexer.starts_line = text[0] == '\n'; lexer.token != DIO_TOKEN_END;
         dio_osg_lexer_next(&lexer)) {
        if (lexer.token == DIO_TOKEN_CLOSE && self->indent > 0)
            self->indent--;
        if (lexer.starts_line)
            dio_osg_print_line(self, "");
        else
            dio_osg_print_word(self, "");
        g_string_append_len(self->writing->out, lexer.text, (gssize) lexer.length);
        self->indent += lexer.token == DIO_TOKEN_OPEN;
    }
}

static void lose_unknown(DioOsgPrinter *self, const DioOsgRecord *record,
                         const DioOsgValue *unknown)
{
    gboolean is_named = FALSE;

    if (dio_osg_record_find(record, "Class")) {
        dio_osg_lose_property(self->writing, record, NULL);
        return;
    }
    for (guint i = 1; i < unknown->length; i++) {
        const char *text = dio_osg_value_text(&unknown->items[i]);
        if (text[0] != '\n' || text[1] == ' ')
            continue;

        g_autofree char *key = g_utf8_make_valid(text + 1, (gssize) strcspn(text + 1, " \n"));
        dio_osg_lose_property(self->writing, record, key);
        is_named = TRUE;
    }
    if (!is_named && unknown->length > 1)
        dio_osg_lose_property(self->writing, record, "Unknown");
}

void dio_osg_print_unknown(DioOsgPrinter *self, const DioOsgRecord *record)
{
    const DioOsgValue *unknown = dio_osg_record_find(record, "Unknown");

    if (!unknown)
        return;
    if (!dio_osg_is_native(self, record)) {
        lose_unknown(self, record, unknown);
        return;
    }
    for (guint i = 1; i < unknown->length; i++) {
        const DioOsgValue *item = &unknown->items[i];
        const DioOsgRecord *object = dio_osg_value_record(item);

        if (item->form == DIO_OSG_TEXT)
            print_text(self, item->text);
        else if (object && g_str_equal(dio_osg_record_get_class_name(object), DIO_OSG_FILE_CLASS))
            dio_osg_print_string(self, dio_osg_record_get_text(object, "FileName"));
        else if (object || item->form == DIO_OSG_OUTER || item->form == DIO_OSG_NOTHING)
            self->write_object(self, item);
    }
}
