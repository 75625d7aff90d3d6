#include "engines/engine-fields.h"

#include <float.h>
#include <string.h>

typedef struct {
    DioObject object;
    gint32 value_type, decimals, digits;
    char *pattern, *value;
    DioValue input;
} DioFormatText;

#define MAX_DIGITS 20
/* With more, a chain of these would multiply the length of its text. */
#define MAX_PLACES 1

/* Always with a point, so that a picture is the same on every machine. */
static void append_number(const DioFormatText *self, double number, GString *text)
{
    const int decimals =
        self->input.kind == DIO_KIND_INT ? 0 : CLAMP(self->decimals, 0, MAX_DIGITS);
    char format[16], digits[DBL_MAX_10_EXP + 2 * MAX_DIGITS + 4];

    g_snprintf(format, sizeof format, "%%0%d.%df",
               CLAMP(self->digits, 1, MAX_DIGITS) + (decimals ? decimals + 1 : 0), decimals);
    g_ascii_formatd(digits, sizeof digits, format, fabs(number));
    if (number < 0 && digits[strspn(digits, "0.")])
        g_string_append_c(text, '-');
    g_string_append(text, digits);
}

static void evaluate(DioObject *object)
{
    DioFormatText *self = (DioFormatText *) object;
    g_autoptr(GString) shown = g_string_new(NULL);

    if (dio_kind_blends(self->input.kind)) {
        for (guint i = 0; i < dio_kind_components(self->input.kind); i++) {
            g_string_append(shown, i ? ", " : "");
            append_number(self, dio_value_get_component(&self->input, i), shown);
        }
    } else {
        g_auto(DioValue) text = {0};
        dio_value_convert(&self->input, DIO_KIND_STRING, &text);
        g_string_append(shown, dio_value_get_string(&text));
    }

    g_auto(GStrv) pieces = g_strsplit(self->pattern ? self->pattern : "", "{}", MAX_PLACES + 1);
    g_free(self->value);
    self->value = g_strjoinv(shown->str, pieces);
}

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioFormatText, DOUBLE)},
    {DIO_FIELD("input", VARIANT, DioFormatText, input), .label = N_("Input"),
     .tooltip = N_("The value to write")},
    {DIO_FIELD("pattern", STRING, DioFormatText, pattern), .label = N_("Pattern"),
     .tooltip = N_("The text, with {} where the value goes"), .flags = DIO_FIELD_MULTILINE,
     .initial_text = "{}"},
    {DIO_FIELD("decimals", INT, DioFormatText, decimals), .label = N_("Decimals"),
     .tooltip = N_("Digits after the point"), .initial = {2}, .hard = {0, MAX_DIGITS},
     .soft = {0, 6}},
    {DIO_FIELD("digits", INT, DioFormatText, digits), .label = N_("Digits"),
     .tooltip = N_("Digits before the point, made up with zeros"), .initial = {1},
     .hard = {1, MAX_DIGITS}, .soft = {1, 6}},
    {DIO_FIELD_RESULT(STRING, DioFormatText)},
    {0},
};

const DioType dio_format_text_type = {
    DIO_TYPE("Format", DioFormatText, &dio_engine_type),
    .label = N_("Format"),
    .description = N_("Writes a number or other value into text"),
    .icon = "dio-format-symbolic",
    .fields = fields,
    .evaluate = evaluate,
};
