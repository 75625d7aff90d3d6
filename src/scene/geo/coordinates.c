#include "scene/geo/coordinates.h"
#include "core/error.h"
#include "core/number.h"

#include <glib/gi18n-lib.h>

#define MAX_TEXT 2000
#define MAX_QUOTED_SYSTEM 60
/* Metres. A latitude and longitude this near to the scene are surely meant as such. */
#define NEARBY 100e3

static void append_number(GString *text, const char *format, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    g_ascii_formatd(digits, sizeof digits, format, number);
    /* Not "-0.00". */
    g_string_append(text, digits + (*digits == '-' && g_ascii_strtod(digits, NULL) == 0));
}

char *dio_place_format_system(const DioPlace *self, DioVec3 world)
{
    const char *format = dio_place_is_geographic(self) ? "%.7f" : "%.2f";
    DioVec3 at;

    if (!dio_place_to_system(self, world, &at))
        return NULL;
    GString *text = g_string_new(NULL);
    append_number(text, format, at.x);
    append_number(g_string_append(text, ", "), format, at.y);
    append_number(g_string_append(text, ", "), "%.2f", at.z);
    return g_string_free(text, FALSE);
}

char *dio_place_format_degrees(const DioPlace *self, DioVec3 world)
{
    DioGeodetic at;

    if (!dio_place_to_geodetic(self, world, &at))
        return NULL;
    GString *text = g_string_new(NULL);
    append_number(text, "%.7f", fabs(at.latitude));
    g_string_append(text, at.latitude < 0 ? "° S, " : "° N, ");
    append_number(text, "%.7f", fabs(at.longitude));
    g_string_append(text, at.longitude < 0 ? "° W" : "° E");
    return g_string_free(text, FALSE);
}

char *dio_context_describe_place(const DioContext *self)
{
    const char *crs = self->crs ? self->crs : "";
    g_autoptr(DioPlace) place =
        strlen(crs) > MAX_QUOTED_SYSTEM ? dio_place_new_for_context(self, NULL) : NULL;
    g_autoptr(GString) origin = g_string_new(NULL);

    dio_append_double(origin, self->crs_origin.x);
    dio_append_double(g_string_append(origin, ", "), self->crs_origin.y);
    dio_append_double(g_string_append(origin, ", "), self->crs_origin.z);
    /* Translators: a coordinate system, and three numbers. */
    return g_strdup_printf(_("%s, origin %s"), place ? dio_place_get_name(place) : crs,
                           origin->str);
}

/* One coordinate: a number, or degrees with their minutes and seconds. */
typedef struct {
    double value;
    char side;     /* N, S, E or W; or 0 */
    guint n_marks; /* of degree, minute and second, that it has passed */
} Figure;

typedef struct {
    Figure figures[3];
    guint count;
    char next_side;      /* read before its number */
    gboolean sides_lead; /* as in "N 48 E 11" */
    gboolean says_degrees;
} Reading;

static char *replace(char *text, const char *pattern, const char *replacement)
{
    g_autofree char *old = text;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);

    return g_regex_replace(regex, old, -1, 0, replacement, 0, NULL);
}

/* Leaves numbers, the marks d, ' and ", the four sides, and what is not understood. */
static char *simplify(const char *given, Reading *reading)
{
    char *text = g_utf8_make_valid(given, -1);

    /* The address of a place on a map. */
    if (g_regex_match_simple("^\\s*(geo|https?):", text, G_REGEX_CASELESS, 0)) {
        reading->says_degrees = TRUE;
        text = replace(text, "^.*?(?:geo:|@|[?&](?:q|ll)=|map=\\d+/)([-\\d.]+)[,/]([-\\d.]+).*$",
                       "\\1 \\2");
    }
    /* Commas are decimal where something else parts the numbers. */
    if (!strchr(text, '.') && g_regex_match_simple("\\d,\\d.*[\\s;].*\\d,\\d", text, 0, 0))
        text = replace(text, "(?<=\\d),(?=\\d)", ".");
    text = replace(text, "−", "-");
    text = replace(text, "[°º˚]", "d");
    text = replace(text, "[″”]|['′’]{2}", "\"");
    text = replace(text, "[′’]", "'");
    return replace(text, "(?<=[\\d\\s])(m|ft)\\b|[\\s\\xa0,;:=()\\[\\]]", " ");
}

static gboolean add_side(Reading *self, char side)
{
    self->sides_lead |= self->count == 0;

    char *place = self->sides_lead ? &self->next_side : &self->figures[self->count - 1].side;
    const gboolean is_free = *place == 0;
    *place = side;
    return is_free;
}

/* @mark is 0 for none, 1 for degrees, 2 for minutes and 3 for seconds. */
static gboolean add_number(Reading *self, double number, guint mark)
{
    if (mark > 1) {
        Figure *last = self->count ? &self->figures[self->count - 1] : NULL;
        if (!last || last->n_marks == 0 || last->n_marks >= mark || number < 0 || number > 60)
            return FALSE;
        last->value += copysign(number / (mark == 2 ? 60 : 3600), last->value);
        last->n_marks = mark;
        return TRUE;
    }
    if (self->count == G_N_ELEMENTS(self->figures))
        return FALSE;
    self->figures[self->count++] = (Figure){number, self->next_side, mark};
    self->next_side = 0;
    self->says_degrees |= mark == 1;
    return TRUE;
}

static gboolean read_figures(Reading *self, const char *given)
{
    static const char marks[] = "d'\"";
    g_autofree char *text = simplify(given, self);

    for (const char *at = text; *(at += strspn(at, " "));) {
        if (strchr("NSEWnsew", *at)) {
            if (!add_side(self, g_ascii_toupper(*at++)))
                return FALSE;
            continue;
        }

        /* No exponent: the E of "48N11E5" is a side. */
        g_autofree char *digits = g_strndup(at, 1 + strspn(at + 1, "0123456789."));
        char *end;
        const double number = g_ascii_strtod(digits, &end);
        if (*end || !isfinite(number))
            return FALSE;
        at += strlen(digits);
        at += strspn(at, " ");

        const char *mark = *at ? strchr(marks, *at) : NULL;
        at += mark != NULL;
        if (!add_number(self, number, mark ? (guint) (mark - marks) + 1 : 0))
            return FALSE;
    }
    return self->count >= 2 && !self->next_side && !self->figures[2].side &&
           !self->figures[2].n_marks;
}

static gboolean is_northing(const Figure *figure)
{
    return figure->side == 'N' || figure->side == 'S';
}

static double get_signed(const Figure *figure)
{
    return figure->side == 'S' || figure->side == 'W' ? -fabs(figure->value) : figure->value;
}

/* East and north. Where no side says, the first figure is north if @north_first. */
static DioVec2 get_pair(const Reading *self, gboolean north_first)
{
    const Figure *first = &self->figures[0], *second = &self->figures[1];

    if (first->side || second->side)
        north_first = first->side ? is_northing(first) : !is_northing(second);
    return north_first ? (DioVec2){get_signed(second), get_signed(first)}
                       : (DioVec2){get_signed(first), get_signed(second)};
}

static gboolean locate_in_system(const DioPlace *place, const Reading *reading, DioVec3 *world)
{
    const DioVec2 pair = get_pair(reading, FALSE);
    DioVec3 at;

    if (reading->count == 3)
        at.z = reading->figures[2].value;
    else if (!dio_place_has_heights(place) || !dio_place_to_system(place, *world, &at))
        return FALSE;
    return dio_place_from_system(place, dio_vec3(pair.x, pair.y, at.z), world);
}

static gboolean locate_by_degrees(const DioPlace *place, const Reading *reading, DioVec3 *world)
{
    const DioVec2 pair = get_pair(reading, TRUE);
    const gboolean has_heights = dio_place_has_heights(place);
    DioGeodetic at;
    DioVec3 before, found;

    if (fabs(pair.y) > 90 || fabs(pair.x) > 360 || !dio_place_to_geodetic(place, *world, &at) ||
        !dio_place_to_system(place, *world, &before))
        return FALSE;

    const double given = reading->figures[2].value;
    const double height = reading->count == 3 ? given : before.z;
    at = (DioGeodetic){pair.x, pair.y, reading->count == 3 && !has_heights ? given : at.height};
    if (!dio_place_from_geodetic(place, at, world))
        return FALSE;
    return !has_heights ||
           (dio_place_to_system(place, *world, &found) &&
            dio_place_from_system(place, dio_vec3(found.x, found.y, height), world));
}

gboolean dio_place_parse(const DioPlace *self, const char *text, DioCoordinatesKind kind,
                         DioVec3 *world, gboolean *has_height, GError **error)
{
    Reading reading = {0};
    const Figure *figures = reading.figures;

    if (!text || strlen(text) > MAX_TEXT || !read_figures(&reading, text) ||
        (figures[0].side && figures[1].side &&
         is_northing(&figures[0]) == is_northing(&figures[1])))
        return dio_fail(error, DIO_ERROR_VALUE,
                        _("Give two coordinates and perhaps a height, such as “691050, 5334120, "
                          "523” or “48.1372° N, 11.5761° E”"));
    if (reading.says_degrees)
        kind = DIO_COORDINATES_DEGREES;
    if (kind == DIO_COORDINATES_DEGREES && !dio_place_is_on_earth(self))
        return dio_fail(error, DIO_ERROR_VALUE,
                        _("The scene’s coordinates are local, and have no latitude or longitude"));

    DioVec3 in_system = *world, by_degrees = *world;
    const gboolean is_system =
        kind != DIO_COORDINATES_DEGREES && locate_in_system(self, &reading, &in_system);
    const gboolean is_degrees =
        kind != DIO_COORDINATES_SYSTEM && locate_by_degrees(self, &reading, &by_degrees);
    if (!is_system && !is_degrees)
        return dio_fail(error, DIO_ERROR_VALUE, _("Those coordinates are outside %s"),
                        dio_place_get_name(self));

    const double reach = is_system ? MAX(dio_vec3_length(in_system), NEARBY) : HUGE_VAL;
    *world = is_degrees && dio_vec3_length(by_degrees) < reach ? by_degrees : in_system;
    *has_height = reading.count == 3;
    return TRUE;
}
