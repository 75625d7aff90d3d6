#include "formats/gltf/text.h"

#include "core/text.h"

#include <string.h>

#define DIGITS "0123456789"

GArray *dio_gltf_split(const char *text, gsize length)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(DioJsonMember));
    DioJsonScanner scanner;

    if (!text || !dio_json_scan_start(&scanner, text, length, "", NULL))
        return members;
    if (dio_json_peek(&scanner) == '{')
        dio_json_scan_object(&scanner, dio_json_scan_into, members, NULL);
    else if (dio_json_peek(&scanner) == '[')
        dio_json_scan_array(&scanner, members, NULL);
    return members;
}

char *dio_gltf_get_key(const DioJsonMember *member)
{
    char *key = member->key_length >= 2 ? dio_json_member_get_key(member, "", NULL) : NULL;
    return key ? key : g_strdup("");
}

DioJsonMember dio_gltf_pick(const DioJsonMember *object, const char *key)
{
    g_autoptr(GArray) members = dio_gltf_split_member(object);

    /* Of two, json-c takes the last as well. */
    for (guint i = members->len; i-- > 0;) {
        g_autofree char *own = dio_gltf_get_key(dio_gltf_nth(members, i));
        if (g_str_equal(own, key))
            return *dio_gltf_nth(members, i);
    }
    return (DioJsonMember){0};
}

guint32 dio_gltf_parse_size(const DioJsonMember *member)
{
    char text[32] = "", *end;

    if (!member->value || !g_ascii_isdigit(*member->value) || member->value_length >= sizeof text)
        return G_MAXUINT32;
    memcpy(text, member->value, member->value_length);
    const double number = g_ascii_strtod(text, &end);
    return number < G_MAXUINT32 && number == (guint32) number ? (guint32) number : G_MAXUINT32;
}

static char *remove_spaces(const DioJsonMember *member)
{
    GString *out = g_string_sized_new(member->value_length);
    const char *end = member->value + member->value_length;
    gboolean is_quoted = FALSE;

    for (const char *at = member->value; at < end; at++) {
        is_quoted ^= *at == '"';
        if (is_quoted || !g_ascii_isspace(*at))
            g_string_append_c(out, *at);
        if (*at == '\\' && at + 1 < end)
            g_string_append_c(out, *++at);
    }
    return g_string_free(out, FALSE);
}

static json_object *parse(const char *text)
{
    g_autoptr(json_tokener) tokener = dio_tokener_new();
    json_object *json = NULL;

    return dio_json_parse(tokener, text, strlen(text), NULL, 0, &json, NULL) ? json : NULL;
}

char *dio_gltf_to_text(const DioJsonMember *string)
{
    if (string->value_length < 2 || *string->value != '"')
        return NULL;
    if (!memchr(string->value, '\\', string->value_length))
        return g_strndup(string->value + 1, string->value_length - 2);

    g_autofree char *json = g_strndup(string->value, string->value_length);
    g_autoptr(json_object) parsed = parse(json);
    const char *text = json_object_get_string(parsed);
    return text && g_utf8_validate_len(text, json_object_get_string_len(parsed), NULL)
               ? g_strdup(text)
               : NULL;
}

char *dio_gltf_to_extra(const DioJsonMember *member)
{
    g_autofree char *text = dio_gltf_to_text(member);
    return text && !dio_gltf_extra_is_json(text) ? g_steal_pointer(&text) : remove_spaces(member);
}

/* json-c would take NaN, Infinity and 007 as well. */
static gboolean is_number(const char *text)
{
    gsize length = strspn(text += *text == '-', DIGITS);

    if (length == 0 || (length > 1 && *text == '0'))
        return FALSE;
    text += length;
    if (*text == '.' && (length = strspn(text + 1, DIGITS)) > 0)
        text += 1 + length;
    if (*text != 'e' && *text != 'E')
        return *text == '\0';
    text += text[1] == '-' || text[1] == '+' ? 2 : 1;
    return *text && text[strspn(text, DIGITS)] == '\0';
}

gboolean dio_gltf_extra_is_json(const char *text)
{
    if (!*text || !strchr("{[\"", *text))
        return is_number(text) || g_str_equal(text, "true") || g_str_equal(text, "false") ||
               g_str_equal(text, "null");

    /* The writer repairs the whole file likewise. */
    g_autofree char *repaired = dio_text_take_shown(g_strdup(text));
    g_autoptr(json_object) json = parse(repaired);
    return json != NULL;
}
