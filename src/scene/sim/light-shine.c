/* How bright a light is from a direction, and at a time. Fades are even in the cosine of the angle,
 * as OpenSceneGraph's are. */
#include "scene/sim/light-private.h"

static DioVec2 make_edge(double degrees, double fade)
{
    return (DioVec2){cos(DIO_RADIANS(degrees)), cos(DIO_RADIANS(MIN(degrees + fade, 180)))};
}

static double pass_edge(DioVec2 edge, double cosine)
{
    return cosine >= edge.x ? 1 : cosine <= edge.y ? 0 : (cosine - edge.y) / (edge.x - edge.y);
}

static void aim_azimuth(DioBeam *self, DioVec3 span)
{
    const double width = span.y - span.x;
    const double half = (width < 0 ? width + 360 * ceil(-width / 360) : width) / 2;
    const double middle = DIO_RADIANS(span.y - half);

    self->axes[0] = dio_vec3(sin(middle), cos(middle), 0);
    self->edges[0] = make_edge(half, MAX(span.z, 0));
}

/* The lower edge is measured from the zenith, and the upper from the nadir. */
static void aim_elevation(DioBeam *self, DioVec3 span)
{
    const double fade = CLAMP(span.z, 0, 90), low = MIN(span.x, span.y), high = MAX(span.x, span.y);

    self->edges[1] = make_edge(90 - CLAMP(low, -90, 90), fade);
    self->edges[2] = make_edge(90 + CLAMP(high, -90, 90), fade);
}

static void aim_lobe(DioBeam *self, DioVec3 way, DioVec4 lobe)
{
    const DioQuat heading =
        dio_quat_from_axis(dio_vec3(0, 0, -1), DIO_DEGREES(atan2(way.x, way.y)));
    const DioQuat pitch =
        dio_quat_from_axis(dio_vec3(1, 0, 0), DIO_DEGREES(atan2(way.z, hypot(way.x, way.y))));
    const DioQuat turn = dio_quat_multiply(dio_quat_multiply(heading, pitch),
                                           dio_quat_from_axis(dio_vec3(0, 1, 0), lobe.z));

    for (guint i = 0; i < 3; i++)
        self->axes[i] = dio_quat_rotate(turn, dio_vec3(i == 0, i == 1, i == 2));
    self->edges[0] = make_edge(fabs(remainder(lobe.x / 2, 360)), lobe.w);
    self->edges[1] = make_edge(fabs(remainder(lobe.y / 2, 360)), lobe.w);
}

static gboolean vectors_equal(DioVec3 a, DioVec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static gboolean sectors_equal(const DioSector *a, const DioSector *b)
{
    return a->shape == b->shape && vectors_equal(a->azimuth, b->azimuth) &&
           vectors_equal(a->elevation, b->elevation) && vectors_equal(a->direction, b->direction) &&
           a->cone.x == b->cone.x && a->cone.y == b->cone.y && a->lobe.x == b->lobe.x &&
           a->lobe.y == b->lobe.y && a->lobe.z == b->lobe.z && a->lobe.w == b->lobe.w;
}

static void aim(DioBeam *self, const DioSector *sector)
{
    self->sector = *sector;
    if (sector->shape == DIO_SECTOR_DIRECTIONAL) {
        aim_lobe(self, sector->direction, sector->lobe);
    } else if (sector->shape == DIO_SECTOR_CONE) {
        self->axes[0] = dio_vec3_normalize(sector->direction);
        self->edges[0] = make_edge(sector->cone.x, sector->cone.y);
    } else {
        aim_azimuth(self, sector->azimuth);
        aim_elevation(self, sector->elevation);
    }
}

/* Of the angle between a way and the axis that it goes @along; 1 where it has no length. */
static double get_cosine(double along, double squared_length)
{
    return squared_length > 0 ? CLAMP(along / sqrt(squared_length), -1, 1) : 1;
}

static double measure_lobe(const DioBeam *self, DioVec3 eye)
{
    const double x = dio_vec3_dot(eye, self->axes[0]), y = dio_vec3_dot(eye, self->axes[1]),
                 z = dio_vec3_dot(eye, self->axes[2]);

    /* From behind, the lobe is reached over the top. */
    return pass_edge(self->edges[0], get_cosine(fabs(y), x * x + y * y)) *
           pass_edge(self->edges[1], get_cosine(y, y * y + z * z));
}

double dio_beam_measure(DioBeam *self, const DioSector *sector, DioVec3 eye)
{
    if (sector->shape == DIO_SECTOR_NONE)
        return 1;
    if (!sectors_equal(&self->sector, sector))
        aim(self, sector);
    if (sector->shape == DIO_SECTOR_DIRECTIONAL)
        return measure_lobe(self, eye);

    const double along = dio_vec3_dot(eye, self->axes[0]), level = eye.x * eye.x + eye.y * eye.y;
    if (sector->shape == DIO_SECTOR_CONE)
        return pass_edge(self->edges[0], get_cosine(along, level + eye.z * eye.z));

    const double around = sector->shape == DIO_SECTOR_ELEVATION
                              ? 1
                              : pass_edge(self->edges[0], get_cosine(along, level));
    if (sector->shape == DIO_SECTOR_AZIMUTH)
        return around;

    const double rise = get_cosine(eye.z, level + eye.z * eye.z);
    return fmin(around, fmin(pass_edge(self->edges[1], rise), pass_edge(self->edges[2], -rise)));
}

gsize dio_light_points_find_pulses(const DioLightPoints *self, const DioLightPoint *point,
                                   gsize *first)
{
    gsize count;

    dio_bytes_elements(self->pulse_times, sizeof(double), &count);
    *first = (gsize) CLAMP(point->pulses.x, 0, (double) count);
    count -= *first;
    return point->pulses.y < 0 ? count : (gsize) MIN(point->pulses.y, (double) count);
}

double dio_light_points_get_pulse(const DioLightPoints *self, gsize index, DioColor *color)
{
    gsize n_colors;
    const DioColor *colors = dio_bytes_elements(self->pulse_colors, sizeof *colors, &n_colors);
    const double *times = dio_bytes_elements(self->pulse_times, sizeof *times, NULL);
    const double lit = index % 2 == 0;

    *color = index < n_colors ? colors[index] : (DioColor){lit, lit, lit, lit};
    return MAX(times[index], 0);
}

double *dio_light_points_sum_pulses(const DioLightPoints *self)
{
    gsize count;
    const double *times = dio_bytes_elements(self->pulse_times, sizeof *times, &count);
    double *sums = g_new0(double, count + 1);

    for (gsize i = 0; i < count; i++)
        sums[i + 1] = sums[i] + MAX(times[i], 0);
    return sums;
}

DioColor dio_light_points_blink(const DioLightPoints *self, const DioLightPoint *point,
                                const double *sums)
{
    DioColor color = {1, 1, 1, 1};
    gsize low;
    gsize high = dio_light_points_find_pulses(self, point, &low);

    high += low;
    const double period = sums[high] - sums[low], late = self->time - point->start - point->phase;
    if (!(period > 0))
        return color;

    const double at = sums[low] + (late - floor(late / period) * period);
    while (high - low > 1) {
        const gsize middle = (low + high) / 2;
        *(sums[middle] <= at ? &low : &high) = middle;
    }
    dio_light_points_get_pulse(self, low, &color);
    return color;
}
