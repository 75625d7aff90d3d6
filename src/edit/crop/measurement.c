#include "edit/crop/measurement.h"

#include <glib/gi18n-lib.h>

/* From this on, whole square metres will do. */
#define LARGE_AREA 1000
/* Past this, a slope in per cent says nothing. */
#define STEEPEST_GRADE 80

static double measure_horizontal(DioVec3 a, DioVec3 b)
{
    return hypot(b.x - a.x, b.y - a.y);
}

/* Whether @c and @d are on either side of the line through @a and @b, seen along @normal. */
static gboolean parts(DioVec3 a, DioVec3 b, DioVec3 c, DioVec3 d, DioVec3 normal)
{
    const DioVec3 across = dio_vec3_cross(normal, dio_vec3_sub(b, a));

    return dio_vec3_dot(across, dio_vec3_sub(c, a)) * dio_vec3_dot(across, dio_vec3_sub(d, a)) < 0;
}

static gboolean sides_cross(const DioVec3 *points, guint count, DioVec3 normal)
{
    for (guint i = 0; i + 2 < count; i++) {
        for (guint k = i + 2; k < count; k++) {
            const DioVec3 a = points[i], b = points[i + 1], c = points[k],
                          d = points[(k + 1) % count];

            if ((k + 1) % count != i && parts(a, b, c, d, normal) && parts(c, d, a, b, normal))
                return TRUE;
        }
    }
    return FALSE;
}

/* From the first point, so that a place far from the origin costs no digits. */
static void measure_polygon(DioMeasurement *self, const DioVec3 *points)
{
    DioVec3 sum = {0, 0, 0}, facing = {0, 0, 0};

    for (guint i = 2; i < self->n_points; i++) {
        const DioVec3 twice = dio_vec3_cross(dio_vec3_sub(points[i - 1], points[0]),
                                             dio_vec3_sub(points[i], points[0]));

        sum = dio_vec3_add(sum, twice);
        /* The halves of a bow tie cancel in the sum, but not in this. */
        facing =
            dio_vec3_add(facing, dio_vec3_scale(twice, dio_vec3_dot(facing, twice) < 0 ? -1 : 1));
    }
    self->perimeter = self->length + dio_vec3_distance(points[self->n_points - 1], points[0]);
    self->area = dio_vec3_length(sum) / 2;
    self->plan_area = fabs(sum.z) / 2;
    self->is_crossed = sides_cross(points, self->n_points, dio_vec3_normalize(facing));
}

DioMeasurement dio_measure(const DioVec3 *points, guint n_points)
{
    DioMeasurement self = {n_points};

    if (n_points < 2)
        return self;
    for (guint i = 1; i < n_points; i++) {
        self.length += dio_vec3_distance(points[i - 1], points[i]);
        self.horizontal += measure_horizontal(points[i - 1], points[i]);
    }
    self.rise = points[n_points - 1].z - points[0].z;
    self.slope = DIO_DEGREES(atan2(self.rise, self.horizontal));
    if (n_points > 2)
        measure_polygon(&self, points);
    return self;
}

const char *dio_figure_get_label(DioFigure self)
{
    static const char *const labels[DIO_N_FIGURES] = {
        [DIO_FIGURE_LENGTH] = N_("Distance"),
        [DIO_FIGURE_HORIZONTAL] = N_("Horizontal"),

        [DIO_FIGURE_RISE] = N_("Height difference"),
        [DIO_FIGURE_SLOPE] = N_("Slope"),
        [DIO_FIGURE_AREA] = N_("Area"),
        [DIO_FIGURE_PLAN_AREA] = N_("Area in plan"),
        [DIO_FIGURE_PERIMETER] = N_("Perimeter"),
    };
    return _(labels[self]);
}

/* Four digits of @size, but never less than centimetres. */
static int count_decimals(double size)
{
    return size > 0 ? (int) CLAMP(3 - floor(log10(size)), 2, 9) : 2;
}

/* Without the sign of what rounds to zero. */
static double round_to_decimals(double value, int decimals)
{
    return round(value * pow(10, decimals)) / pow(10, decimals) + 0.0;
}

/* As finely as a length of @size is given. */
static char *describe_metres(double metres, double size)
{
    const int decimals = count_decimals(size);

    return g_strdup_printf(_("%'.*f m"), decimals, round_to_decimals(metres, decimals));
}

char *dio_describe_length(double metres)
{
    return describe_metres(metres, fabs(metres));
}

static char *describe_area(const DioMeasurement *self, double area)
{
    if (self->is_crossed)
        return g_strdup(_("Sides cross"));
    return g_strdup_printf(_("%'.*f m²"), self->area < LARGE_AREA ? count_decimals(self->area) : 0,
                           area);
}

static char *describe_slope(double degrees)
{
    if (fabs(degrees) > STEEPEST_GRADE)
        return g_strdup_printf("%.1f°", degrees);
    return g_strdup_printf(_("%.1f° (%.1f%%)"), round_to_decimals(degrees, 1),
                           round_to_decimals(100 * tan(DIO_RADIANS(degrees)), 1));
}

char *dio_measurement_describe(const DioMeasurement *self, DioFigure figure)
{
    const double lengths[DIO_N_FIGURES] = {[DIO_FIGURE_LENGTH] = self->length,
                                           [DIO_FIGURE_HORIZONTAL] = self->horizontal,

                                           [DIO_FIGURE_RISE] = self->rise,
                                           [DIO_FIGURE_PERIMETER] = self->perimeter};

    if (self->n_points < (figure >= DIO_FIGURE_AREA ? 3 : 2))
        return NULL;
    if (figure == DIO_FIGURE_SLOPE)
        return describe_slope(self->slope);
    if (figure == DIO_FIGURE_AREA || figure == DIO_FIGURE_PLAN_AREA)
        return describe_area(self, figure == DIO_FIGURE_AREA ? self->area : self->plan_area);
    return describe_metres(lengths[figure], self->length);
}

static void append_point(GString *text, DioVec3 point, const DioPlace *place, int decimals)
{
    const int across = place && dio_place_is_geographic(place) ? 8 : decimals;

    if (place && !dio_place_to_system(place, point, &point))
        g_string_append(text, "\t\t\t");
    else
        g_string_append_printf(
            text, "\t%.*f\t%.*f\t%.*f", across, round_to_decimals(point.x, across), across,
            round_to_decimals(point.y, across), decimals, round_to_decimals(point.z, decimals));
}

char *dio_measure_to_text(const DioVec3 *points, guint n_points, const DioPlace *place)
{
    const DioMeasurement whole = dio_measure(points, n_points);
    const int decimals = MAX(count_decimals(whole.length), 3);
    GString *text = g_string_new(NULL);

    for (DioFigure figure = 0; figure < DIO_N_FIGURES; figure++) {
        g_autofree char *value = dio_measurement_describe(&whole, figure);
        if (value)
            g_string_append_printf(text, "%s\t%s\n", dio_figure_get_label(figure), value);
    }
    if (place)
        g_string_append_printf(text, "%s\t%s\n", _("Coordinate system"), dio_place_get_name(place));
    g_string_append_printf(text, "%s%s\tX\tY\tZ\t%s\t%s\t%s\n", text->len ? "\n" : "", _("Point"),
                           dio_figure_get_label(DIO_FIGURE_LENGTH),
                           dio_figure_get_label(DIO_FIGURE_HORIZONTAL),
                           dio_figure_get_label(DIO_FIGURE_RISE));
    for (guint i = 0; i < n_points; i++) {
        g_string_append_printf(text, "%u", i + 1);
        append_point(text, points[i], place, decimals);
        if (i > 0) {
            const DioMeasurement segment = dio_measure(&points[i - 1], 2);
            g_string_append_printf(text, "\t%.*f\t%.*f\t%.*f", decimals, segment.length, decimals,
                                   segment.horizontal, decimals,
                                   round_to_decimals(segment.rise, decimals));
        }
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}
