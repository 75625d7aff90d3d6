#include "edit/state/number-edit.h"

#include "core/error.h"
#include "engines/formula.h"

#include <glib/gi18n-lib.h>

/* A ratio, so that 12 cm is exactly the double that 0.12 is. */
typedef struct {
    DioUnit unit;
    const char *symbol;
    double times, over;
} Suffix;

static const Suffix suffixes[] = {
    {DIO_UNIT_METRES, "mm", 1, 1000},
    {DIO_UNIT_METRES, "cm", 1, 100},
    {DIO_UNIT_METRES, "km", 1000, 1},
    {DIO_UNIT_METRES, "m", 1, 1},
    {DIO_UNIT_METRES, "in", 254, 10000},
    {DIO_UNIT_METRES, "ft", 3048, 10000},
    {DIO_UNIT_DEGREES, "°", 1, 1},
    {DIO_UNIT_DEGREES, "deg", 1, 1},
    {DIO_UNIT_DEGREES, "rad", 180, G_PI},
    {DIO_UNIT_SECONDS, "ms", 1, 1000},
    {DIO_UNIT_SECONDS, "s", 1, 1},
    {DIO_UNIT_SECONDS, "min", 60, 1},
    {DIO_UNIT_SECONDS, "h", 3600, 1},
    {DIO_UNIT_PIXELS, "px", 1, 1},
    {DIO_UNIT_SPEED, "m/s", 1, 1},
    {DIO_UNIT_SPEED, "km/h", 1000, 3600},
    {DIO_UNIT_SPEED, "kn", 1852, 3600},
    {DIO_UNIT_SPEED, "kt", 1852, 3600},
    {DIO_UNIT_SPEED, "kts", 1852, 3600},
    {DIO_UNIT_SPEED, "knots", 1852, 3600},
    {DIO_UNIT_SPEED, "ft/min", 3048, 600000},
    {DIO_UNIT_SPEED, "mph", 44704, 100000},
    {DIO_UNIT_SPIN, "°/s", 1, 1},
    {DIO_UNIT_SPIN, "rpm", 6, 1},
    {DIO_UNIT_NONE, "%", 1, 100},
};

/* Cuts the unit off @text. */
static Suffix take_suffix(char *text, DioUnit unit)
{
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        if (suffixes[i].unit != unit || !g_str_has_suffix(text, suffixes[i].symbol))
            continue;

        const gsize at = strlen(text) - strlen(suffixes[i].symbol);
        if (at > 0 && !g_ascii_isalpha(text[at - 1])) {
            text[at] = '\0';
            return suffixes[i];
        }
    }
    return (Suffix){.times = 1, .over = 1};
}

gboolean dio_number_edit_parse(const char *text, DioUnit unit, DioNumberEdit *out, GError **error)
{
    static const char operators[] = "+-*/";
    g_autofree char *copy = g_strstrip(g_strdup(text));
    char *formula = copy;
    const char *sign = *copy && copy[1] == '=' ? strchr(operators, *copy) : NULL;

    out->operation = DIO_NUMBER_SET;
    if (sign) {
        out->operation = (DioNumberOperation) (DIO_NUMBER_ADD + (sign - operators));
        formula += 2;
    }

    const Suffix suffix = take_suffix(formula, unit);
    double number;
    if (!dio_formula_calculate(formula, &number, error))
        return FALSE;

    out->operand = number * suffix.times / suffix.over;
    if (!isfinite(out->operand) || (out->operation == DIO_NUMBER_DIVIDE && out->operand == 0))
        return dio_fail(error, DIO_ERROR_VALUE, _("“%s” does not give a finite number"), text);
    return TRUE;
}

static double operate(DioNumberEdit self, double old)
{
    switch (self.operation) {
    case DIO_NUMBER_ADD:
        return old + self.operand;
    case DIO_NUMBER_SUBTRACT:
        return old - self.operand;
    case DIO_NUMBER_MULTIPLY:
        return old * self.operand;
    case DIO_NUMBER_DIVIDE:
        return old / self.operand;
    default:
        return self.operand;
    }
}

double dio_number_edit_apply(DioNumberEdit self, double old, DioRange range)
{
    const double number = operate(self, old);
    return range.min < range.max ? CLAMP(number, range.min, range.max) : number;
}
