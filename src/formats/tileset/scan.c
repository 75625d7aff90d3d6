#include "formats/tileset/scan.h"

#include "formats/tileset/reader.h"

gboolean dio_scan_is_key(const DioJsonMember *member, const char *key)
{
    return member->key_length == strlen(key) + 2 &&
           memcmp(member->key + 1, key, member->key_length - 2) == 0;
}

gboolean dio_scan_skip(DioJsonScanner *scanner, DioJsonMember *member)
{
    dio_json_skip_value(scanner, member);
    return TRUE;
}

gboolean dio_scan_object(DioJsonScanner *scanner, DioJsonVisit visit, gpointer data, GError **error)
{
    return dio_json_peek(scanner) == '{' ? dio_json_scan_object(scanner, visit, data, error)
                                         : dio_scan_skip(scanner, &(DioJsonMember){0});
}

gboolean dio_scan_list(DioJsonScanner *scanner, DioJsonVisit visit, gpointer data, GError **error)
{
    return dio_json_peek(scanner) == '[' ? dio_json_scan_elements(scanner, visit, data, error)
                                         : dio_scan_skip(scanner, &(DioJsonMember){0});
}

gboolean dio_scan_json(DioJsonScanner *scanner, DioJsonMember *member, json_object **out,
                       GError **error)
{
    g_autoptr(json_tokener) tokener = dio_tokener_new();

    dio_json_skip_value(scanner, member);
    return dio_json_parse(tokener, member->value, member->value_length, scanner->name, member->line,
                          out, error);
}

double dio_scan_number(DioJsonScanner *scanner)
{
    DioJsonMember member = {0};
    char text[64], *end;

    dio_json_skip_value(scanner, &member);
    const gsize length = MIN(member.value_length, sizeof text - 1);
    memcpy(text, member.value, length);
    text[length] = '\0';

    const double number = g_ascii_strtod(text, &end);
    return end > text ? number : NAN;
}

typedef struct {
    double *numbers;
    guint count, n_found;
    gboolean is_damaged;
} Numbers;

static gboolean visit_number(DioJsonScanner *scanner, DioJsonMember *member, gpointer data,
                             GError **error)
{
    Numbers *self = data;
    const double number = dio_scan_number(scanner);

    self->is_damaged |= self->n_found == self->count || !(fabs(number) <= DIO_TILE_MAX_NUMBER);
    if (!self->is_damaged)
        self->numbers[self->n_found++] = number;
    return TRUE;
}

gboolean dio_scan_numbers(DioJsonScanner *scanner, guint count, double *out, gint *n_found,
                          GError **error)
{
    Numbers numbers = {.count = count};

    numbers.numbers = out;
    if (!dio_scan_list(scanner, visit_number, &numbers, error))
        return FALSE;
    *n_found = numbers.is_damaged ? -1 : (gint) numbers.n_found;
    return TRUE;
}

char *dio_scan_string(DioJsonScanner *scanner, DioJsonMember *member, GError **error)
{
    dio_json_skip_value(scanner, member);
    if (member->value_length < 2 || member->value[0] != '"')
        return NULL;
    if (!memchr(member->value, '\\', member->value_length))
        return g_strndup(member->value + 1, member->value_length - 2);
    return dio_json_member_get_key(&(DioJsonMember){member->value,
                                                    .key_length = (guint32) member->value_length,
                                                    .line = member->line},
                                   scanner->name, error);
}
