#include "formats/json-text.h"
#include "core/error.h"
#include "core/limits.h"

#include <glib/gi18n-lib.h>

#define MAX_JSON_DEPTH 256
#define DIGITS_OF_64_BITS 19

char dio_json_peek(DioJsonScanner *self)
{
    for (; self->at < self->end && g_ascii_isspace(*self->at); self->at++)
        self->line += *self->at == '\n';
    return self->at < self->end ? *self->at : '\0';
}

static guint count_lines(const char *from, const char *to)
{
    guint count = 0;
    for (; from < to; from++)
        count += *from == '\n';
    return count;
}

static gboolean check_utf8(const char *text, gsize length, const char *name, guint line,
                           GError **error)
{
    const char *invalid;
    if (g_utf8_validate_len(text, length, &invalid))
        return TRUE;
    dio_fail(error, DIO_ERROR_SYNTAX, _("the text is not UTF-8; save it in that encoding"));
    if (name)
        g_prefix_error(error, "%s:%u: ", name, line + count_lines(text, invalid));
    return FALSE;
}

static gboolean fail_expecting(DioJsonScanner *self, const char *what, GError **error)
{
    if (!check_utf8(self->start, self->end - self->start, self->name, 1, error))
        return FALSE;
    if (self->at >= self->end)
        return dio_fail(error, DIO_ERROR_SYNTAX, _("%s:%u: the file ends too soon"), self->name,
                        self->line);
    if (self->end - self->at > 7 && strncmp(self->at, "<<<<<<<", 7) == 0)
        return dio_fail(error, DIO_ERROR_SYNTAX, _("%s:%u: a merge conflict is still marked here"),
                        self->name, self->line);
    const int length = (int) (g_utf8_next_char(self->at) - self->at);
    return dio_fail(error, DIO_ERROR_SYNTAX, _("%s:%u: expected %s, but found “%.*s”"), self->name,
                    self->line, what, length, self->at);
}

static void skip_string(DioJsonScanner *self)
{
    for (const char *quote = self->at; (quote = memchr(quote + 1, '"', self->end - quote - 1));) {
        const char *before = quote - 1;
        while (*before == '\\')
            before--;
        if ((quote - before) % 2 == 1) {
            self->at = quote + 1;
            return;
        }
    }
    self->at = self->end;
}

/* To the comma or brace after the value. Whether it is well formed is for json-c to say. */
static void skip_value(DioJsonScanner *self)
{
    static const guint8 matters[256] = {
        ['"'] = 1, ['{'] = 1, ['}'] = 1, ['['] = 1, [']'] = 1, ['\n'] = 1};

    for (gsize depth = 0; self->at < self->end;) {
        const char *at = self->at;
        while (depth > 0 && at + 1 < self->end && !matters[(guint8) *at])
            at++;
        self->at = at;
        if (*at == '"') {
            skip_string(self);
            if (depth == 0)
                return;
            continue;
        }
        const gboolean closes = *at == '}' || *at == ']';
        if (depth == 0 && (closes || *at == ',' || *at == '\n'))
            return;
        self->at++;
        self->line += *at == '\n';
        depth += *at == '{' || *at == '[';
        if (closes && --depth == 0)
            return;
    }
}

gboolean dio_json_scan_start(DioJsonScanner *self, const char *text, gsize length, const char *name,
                             GError **error)
{
    *self = (DioJsonScanner){text, text, text + length, name, 1};
    if (length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0)
        self->at += 3;
    return dio_json_peek(self) ||
           dio_fail(error, DIO_ERROR_SYNTAX, _("%s: the file is empty"), name);
}

gboolean dio_json_scan_end(DioJsonScanner *self, GError **error)
{
    return !dio_json_peek(self) || fail_expecting(self, _("the end of the file"), error);
}

void dio_json_skip_value(DioJsonScanner *self, DioJsonMember *member)
{
    dio_json_peek(self);
    member->value = self->at;
    member->line = self->line;
    skip_value(self);
    member->value_length = self->at - member->value;
}

gboolean dio_json_scan_into(DioJsonScanner *self, DioJsonMember *member, gpointer members,
                            GError **error)
{
    dio_json_skip_value(self, member);
    g_array_append_vals(members, member, 1);
    return ((GArray *) members)->len <= DIO_MAX_OBJECTS ||
           dio_fail(error, DIO_ERROR_LIMIT, _("%s:%u: there are more than %d objects"), self->name,
                    self->line, DIO_MAX_OBJECTS);
}

gboolean dio_json_scan_object(DioJsonScanner *self, DioJsonVisit visit, gpointer data,
                              GError **error)
{
    if (dio_json_peek(self) != '{')
        return fail_expecting(self, "“{”", error);
    self->at++;
    for (gboolean more = dio_json_peek(self) != '}'; more;) {
        if (dio_json_peek(self) != '"')
            return fail_expecting(self, _("a key in double quotes"), error);
        DioJsonMember member = {.key = self->at};
        skip_string(self);
        member.key_length = (guint32) (self->at - member.key);
        if (dio_json_peek(self) != ':')
            return fail_expecting(self, "“:”", error);
        self->at++;
        if (!visit(self, &member, data, error))
            return FALSE;
        more = dio_json_peek(self) == ',';
        if (!more && dio_json_peek(self) != '}')
            return fail_expecting(self, _("“,” or “}”"), error);
        self->at += more;
    }
    self->at++;
    return TRUE;
}

gboolean dio_json_scan_elements(DioJsonScanner *self, DioJsonVisit visit, gpointer data,
                                GError **error)
{
    if (dio_json_peek(self) != '[')
        return fail_expecting(self, "“[”", error);
    self->at++;
    for (gboolean more = dio_json_peek(self) != ']'; more;) {
        if (dio_json_peek(self) == ']' || dio_json_peek(self) == ',')
            return fail_expecting(self, _("a value"), error);
        if (!visit(self, &(DioJsonMember){0}, data, error))
            return FALSE;
        more = dio_json_peek(self) == ',';
        if (!more && dio_json_peek(self) != ']')
            return fail_expecting(self, _("“,” or “]”"), error);
        self->at += more;
    }
    self->at++;
    return TRUE;
}

gboolean dio_json_scan_array(DioJsonScanner *self, GArray *elements, GError **error)
{
    return dio_json_scan_elements(self, dio_json_scan_into, elements, error);
}

gboolean dio_json_blame(const GArray *members, const char *name, GError **error)
{
    g_autoptr(json_tokener) tokener = dio_tokener_new();
    for (guint i = 0; error && (*error)->code == DIO_ERROR_SYNTAX && i < members->len; i++) {
        const DioJsonMember *member = &g_array_index(members, DioJsonMember, i);
        g_autoptr(json_object) json = NULL;
        GError *cause = NULL;
        if (!dio_json_parse(tokener, member->value, member->value_length, name, member->line, &json,
                            &cause)) {
            g_clear_error(error);
            g_propagate_error(error, cause);
            return TRUE;
        }
    }
    return FALSE;
}

json_tokener *dio_tokener_new(void)
{
    json_tokener *tokener = json_tokener_new_ex(MAX_JSON_DEPTH);
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    return tokener;
}

static json_object *parse_whole(json_tokener *tokener, const char *text, gsize length, gsize *stop)
{
    json_tokener_reset(tokener);
    json_object *json = json_tokener_parse_ex(tokener, text, (int) length);
    *stop = json_tokener_get_parse_end(tokener);
    /* Only the end of the text ends a bare number. */
    return json_tokener_get_error(tokener) == json_tokener_continue
               ? json_tokener_parse_ex(tokener, "", 1)
               : json;
}

static gboolean ends_with_long_number(const char *text, gsize length)
{
    gsize digits = 0;
    while (digits < length && g_ascii_isdigit(text[length - digits - 1]))
        digits++;
    return digits >= DIGITS_OF_64_BITS;
}

gboolean dio_json_parse(json_tokener *tokener, const char *text, gsize length, const char *name,
                        guint line, json_object **out, GError **error)
{
    gsize stop = 0;
    const char *cause = _("the value is longer than 2 GiB");
    if (!check_utf8(text, length, name, line, error))
        return FALSE;
    if (length < G_MAXINT) {
        *out = parse_whole(tokener, text, length, &stop);
        /* From 0.17 on, a strict json-c refuses whole numbers of over 64 bits, which JSON allows.
         */
        if (json_tokener_get_error(tokener) == json_tokener_error_parse_number &&
            ends_with_long_number(text, stop)) {
            json_tokener_set_flags(tokener, 0);
            *out = parse_whole(tokener, text, length, &stop);
            json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
        }
        if (json_tokener_get_error(tokener) == json_tokener_success)
            return TRUE;
        cause = json_tokener_error_desc(json_tokener_get_error(tokener));
        if (length - stop > 7 && strncmp(text + stop, "<<<<<<<", 7) == 0)
            cause = _("a merge conflict is still marked here");
    }
    if (!name)
        return dio_fail(error, DIO_ERROR_SYNTAX, _("not valid JSON: %s"), cause);
    return dio_fail(error, DIO_ERROR_SYNTAX, _("%s:%u: not valid JSON: %s"), name,
                    line + count_lines(text, text + stop), cause);
}

char *dio_json_member_get_key(const DioJsonMember *self, const char *name, GError **error)
{
    if (!check_utf8(self->key, self->key_length, name, self->line, error))
        return NULL;
    if (!memchr(self->key, '\\', self->key_length))
        return g_strndup(self->key + 1, self->key_length - 2);
    g_autoptr(json_tokener) tokener = dio_tokener_new();
    g_autoptr(json_object) key = NULL;
    if (!dio_json_parse(tokener, self->key, self->key_length, name, self->line, &key, error))
        return NULL;
    return g_utf8_make_valid(json_object_get_string(key), -1);
}
