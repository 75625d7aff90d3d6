#include "core/limits.h"
#include "formats/osg/kept.h"
#include "formats/osg/reader.h"

#include <float.h>
#include <glib/gi18n-lib.h>

#define CHUNK 240
#define MAX_SHARED_BYTES 65536
#define MAX_SHARED_ARRAYS 4096

/* The token, short and valid, for a message. */
static char *quote_token(const DioOsgLexer *lexer)
{
    return g_utf8_make_valid(lexer->text, (gssize) MIN(lexer->length, 40));
}

gboolean dio_osg_enter(DioOsgReader *self)
{
    DioOsgLexer *lexer = &self->lexer;

    if (dio_osg_lexer_take(lexer, "FALSE"))
        return FALSE;
    dio_osg_lexer_take(lexer, "TRUE");
    for (self->declared = 0; dio_osg_lexer_is_numeric(lexer); dio_osg_lexer_next(lexer))
        if (lexer->length > 3)
            self->declared = MIN(g_ascii_strtoull(lexer->text, NULL, 10), DIO_MAX_ARRAY_BYTES);
    return dio_osg_lexer_take(lexer, "{");
}

gboolean dio_osg_more(DioOsgReader *self)
{
    if (self->lexer.token == DIO_TOKEN_CLOSE) {
        dio_osg_lexer_next(&self->lexer);
        return FALSE;
    }
    if (self->lexer.token != DIO_TOKEN_END)
        return TRUE;

    if (!self->cut_short && !self->lexer.stopped && self->frame)
        dio_osg_problem(self,
                        _("the file ends inside the %s of line %u: it is cut short, or lacks a "
                          "closing brace or quote"),
                        self->frame->name, self->frame->mark.line);
    self->cut_short = TRUE;
    return FALSE;
}

void dio_osg_leave(DioOsgReader *self)
{
    while (dio_osg_more(self))
        dio_osg_lexer_skip(&self->lexer);
}

static void report_not_a_number(DioOsgReader *self)
{
    g_autofree char *token = quote_token(&self->lexer);
    if (self->lexer.token != DIO_TOKEN_END)
        dio_osg_problem(self, _("“%s” stands where a number should be"), token);
}

/* Such as "nan", "-1.#IND" and "1,5": it takes a number's place without being one. */
static gboolean is_bad_number(const DioOsgLexer *lexer)
{
    return dio_osg_lexer_is_numeric(lexer) ||
           dio_osg_words_find("nan NaN NAN inf Inf INF", lexer->text, lexer->length) >= 0;
}

gboolean dio_osg_read_numbers(DioOsgReader *self, double *out, gsize count)
{
    if (dio_osg_lexer_take_numbers(&self->lexer, out, count) == count)
        return TRUE;

    report_not_a_number(self);
    while (is_bad_number(&self->lexer))
        dio_osg_lexer_next(&self->lexer);
    return FALSE;
}

guint32 dio_osg_read_count(DioOsgReader *self)
{
    double number;
    return dio_osg_read_numbers(self, &number, 1) ? (guint32) CLAMP(number, 0, G_MAXUINT32) : 0;
}

int dio_osg_read_choice(DioOsgReader *self, const char *words)
{
    DioOsgLexer *lexer = &self->lexer;
    if (lexer->token != DIO_TOKEN_WORD)
        return -1;

    const gsize prefix = strncmp(lexer->text, "GL_", 3) == 0 ? 3 : 0;
    const int index = dio_osg_words_find(words, lexer->text + prefix, lexer->length - prefix);
    if (index < 0) {
        g_autofree char *token = quote_token(lexer);
        dio_osg_problem(self, _("“%s” is not a value that this property of %s takes"), token,
                        self->frame->name);
    }
    dio_osg_lexer_next(lexer);
    return index;
}

char *dio_osg_make_valid(DioOsgReader *self, char *text)
{
    if (g_utf8_validate(text, -1, NULL))
        return text;

    char *valid = g_utf8_make_valid(text, -1);
    g_free(text);
    dio_osg_problem(
        self, _("“%.*s” is not UTF-8; its other characters were replaced"),
        (int) (g_utf8_offset_to_pointer(valid, MIN(g_utf8_strlen(valid, -1), 60)) - valid), valid);
    return valid;
}

char *dio_osg_read_string(DioOsgReader *self)
{
    if (self->lexer.token != DIO_TOKEN_WORD && self->lexer.token != DIO_TOKEN_STRING)
        return g_strdup("");

    char *text = dio_osg_make_valid(self, dio_osg_lexer_dup(&self->lexer));
    dio_osg_lexer_next(&self->lexer);
    return text;
}

GBytes *dio_osg_read_strings(DioOsgReader *self)
{
    g_autoptr(GStrvBuilder) strings = g_strv_builder_new();

    for (const gboolean entered = dio_osg_enter(self); entered && dio_osg_more(self);) {
        if (self->lexer.token == DIO_TOKEN_OPEN) {
            dio_osg_lexer_skip(&self->lexer);
        } else {
            g_autofree char *text = dio_osg_read_string(self);
            g_strv_builder_add(strings, text);
        }
    }
    return dio_bytes_take_strings(g_strv_builder_end(strings));
}

/* Like dio_osg_lexer_take_numbers(), but for a list, where other words may stand between them. */
static gsize read_list_numbers(DioOsgReader *self, double *out, gsize max)
{
    DioOsgLexer *lexer = &self->lexer;
    gsize count = 0;

    for (;;) {
        count += dio_osg_lexer_take_numbers(lexer, out + count, max - count);
        if (count == max || lexer->token == DIO_TOKEN_CLOSE || lexer->token == DIO_TOKEN_END)
            return count;

        if (is_bad_number(lexer)) {
            report_not_a_number(self);
            out[count++] = 0;
        } else if (dio_osg_lexer_is(lexer, "TRUE") || dio_osg_lexer_is(lexer, "FALSE")) {
            out[count++] = lexer->text[0] == 'T';
        }
        dio_osg_lexer_skip(lexer);
    }
}

static void store_numbers(const double *numbers, gsize count, DioKind kind, gpointer out)
{
    if (kind == DIO_KIND_DOUBLE)
        memcpy(out, numbers, count * sizeof(double));
    for (gsize i = 0; kind == DIO_KIND_FLOAT && i < count; i++)
        ((float *) out)[i] = (float) CLAMP(numbers[i], -FLT_MAX, FLT_MAX);
    /* A negative index is past every array, and is reported as such. */
    for (gsize i = 0; kind == DIO_KIND_INDEX && i < count; i++)
        ((guint32 *) out)[i] =
            numbers[i] >= 0 && numbers[i] < G_MAXUINT32 ? (guint32) numbers[i] : G_MAXUINT32;
}

/* Of its length and of some words from all over it. */
guint dio_osg_hash_array(gconstpointer array)
{
    gsize count;
    const guint32 *words = dio_bytes_elements((GBytes *) array, sizeof *words, &count);
    guint64 hash = count;

    for (gsize i = 0; i < count; i += 1 + 2 * (count / 24))
        hash = (hash + words[i]) * 0x9e3779b97f4a7c15 ^ hash >> 29;
    return (guint) (hash >> 32);
}

GBytes *dio_osg_share(DioOsgReader *self, GBytes *array)
{
    if (!array || !self->small || g_bytes_get_size(array) > MAX_SHARED_BYTES)
        return array;

    GBytes *known = g_hash_table_lookup(self->small, array);
    if (known) {
        g_bytes_unref(array);
        return g_bytes_ref(known);
    }
    /* Starting afresh bounds the table, and what is common is soon back in it. */
    if (g_hash_table_size(self->small) == MAX_SHARED_ARRAYS)
        g_hash_table_remove_all(self->small);
    g_hash_table_add(self->small, g_bytes_ref(array));
    return array;
}

/* Whether the file is long enough for that many numbers. */
static gboolean can_hold(const DioOsgReader *self, gsize count)
{
    return count <= DIO_MAX_ARRAY_BYTES / sizeof(double) && (gint64) count <= self->size / 2;
}

/* Room for @expected numbers is tried first, so that a large array is never copied. */
static GBytes *read_rest(DioOsgReader *self, DioKind kind, gsize expected)
{
    const gsize element = dio_kind_size(kind);
    guint8 *data = NULL;
    gsize size = 0, capacity = 0, count;

    do {
        double numbers[CHUNK];
        count = read_list_numbers(self, numbers, CHUNK);

        const gsize needed = size + count * element;
        if (needed > capacity) {
            capacity = count < CHUNK ? needed : needed + needed / 2;
            if (size == 0 && count == CHUNK && expected >= CHUNK && can_hold(self, expected))
                capacity = expected * element;
            guint8 *larger = needed <= DIO_MAX_ARRAY_BYTES ? g_try_realloc(data, capacity) : NULL;
            if (!larger) {
                dio_osg_fail(self, DIO_ERROR_LIMIT, _("an array is too large: the limit is 1 GiB"));
                break;
            }
            data = larger;
        }
        if (count > 0)
            store_numbers(numbers, count, kind, data + size);
        size = needed;
    } while (count == CHUNK);

    dio_osg_leave(self);
    return data ? g_bytes_new_take(size < capacity ? g_realloc(data, size) : data, size) : NULL;
}

GBytes *dio_osg_read_list(DioOsgReader *self, DioKind kind)
{
    return dio_osg_enter(self) ? read_rest(self, kind, self->declared) : NULL;
}

GBytes *dio_osg_read_elements(DioOsgReader *self, DioKind kind, gsize width, gsize expected)
{
    if (!dio_osg_enter(self))
        return NULL;
    return dio_osg_share(self,
                         read_rest(self, kind, self->declared ? self->declared * width : expected));
}

void dio_osg_read_matrix(DioOsgReader *self, DioMat4 *out)
{
    *out = dio_mat4_identity;
    if (!dio_osg_enter(self))
        return;

    const gsize count = read_list_numbers(self, out->m, 16);
    if (count < 16 && self->lexer.token != DIO_TOKEN_END)
        dio_osg_problem(self, _("a matrix needs 16 numbers, and this one has %u"), (guint) count);
    dio_osg_leave(self);
}

static void set_within_limits(DioOsgReader *self, gpointer object, const DioField *field,
                              DioValue *value)
{
    const DioRange hard = field->hard;

    for (guint i = 0;
         hard.min != hard.max && !value->is_array && i < dio_kind_components(value->kind); i++) {
        const double number = dio_value_get_component(value, i);
        if (number < hard.min || number > hard.max)
            dio_value_set_component(value, i, CLAMP(number, hard.min, hard.max));
    }
    if (dio_value_is_finite(value))
        dio_object_set(object, field, value);
    else
        dio_osg_problem(self, _("the %s of this %s is too large"), field->name, self->frame->name);
}

void dio_osg_set(DioOsgReader *self, gpointer object, const char *name, DioValue *value)
{
    set_within_limits(self, object, dio_object_find_field(object, name), value);
}

static gboolean read_numeric_value(DioOsgReader *self, int component, DioValue *value)
{
    const guint count = value->kind == DIO_KIND_ROTATION ? 4
                        : component                      ? 1
                                                         : dio_kind_components(value->kind);
    double numbers[4];

    if (!dio_osg_read_numbers(self, numbers, count))
        return FALSE;
    if (value->kind == DIO_KIND_ROTATION)
        memcpy(value->numbers, numbers, sizeof numbers);
    else if (value->kind == DIO_KIND_MASK)
        value->mask = (guint32) (gint64) CLAMP(numbers[0], G_MININT32, G_MAXUINT32);
    else
        for (guint i = 0; i < count; i++)
            dio_value_set_component(value, component ? (guint) component - 1 : i, numbers[i]);
    return TRUE;
}

void dio_osg_read_field(DioOsgReader *self, gpointer object, const DioField *field,
                        const DioOsgRow *row)
{
    const char *words = dio_osg_row_get_words(row, field, self->syntax);
    DioValue value = {.kind = field->kind};

    if (field->kind == DIO_KIND_STRING) {
        g_autofree char *text = dio_osg_read_string(self);
        dio_object_set(object, field, &DIO_VALUE_STRING(text));
    } else if (field->kind == DIO_KIND_MATRIX) {
        dio_osg_read_matrix(self, &value.matrix);
        dio_object_set(object, field, &value);
    } else if (words) {
        value.integer = dio_osg_read_choice(self, words);
        if (value.integer >= 0)
            dio_object_set(object, field, &value);
    } else {
        if (row->component)
            dio_object_peek_authored(object, field, &value);
        if (read_numeric_value(self, row->component, &value))
            set_within_limits(self, object, field, &value);
    }
}

void dio_osg_read_obsolete(DioOsgReader *self, DioOsgFrame *frame, const DioOsgRow *row)
{
    if (dio_osg_enter(self))
        dio_osg_leave(self);
}

void dio_osg_list_clear(gpointer self)
{
    g_bytes_unref(((DioOsgList *) self)->numbers);
    g_bytes_unref(((DioOsgList *) self)->names);
}

void dio_osg_read_number_list(DioOsgReader *self, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioOsgList *list = frame->item.draft;

    g_bytes_unref(list->numbers);
    list->numbers = dio_osg_read_list(self, DIO_KIND_DOUBLE);
}
