#include "formats/tileset/volume.h"

#include "scene/geo/earth.h"

#define EARTH_RADIUS 6.4e6
/* A region wider than this, in radians, gets a finer net of points. */
#define WIDE 0.1
#define MAX_STEPS 8

enum { WEST, SOUTH, EAST, NORTH, FLOOR, CEILING };

static DioVec3 get_vector(const DioTileVolume *self, gsize index)
{
    const double *xyz = self->numbers + 3 * index;
    return dio_vec3(xyz[0], xyz[1], xyz[2]);
}

/* It may lie across the 180th meridian. */
static double get_width(const double *region)
{
    return region[EAST] - region[WEST] + (region[EAST] < region[WEST] ? 2 * G_PI : 0);
}

static DioVec3 get_point(const double *region, double east, double north, double height)
{
    return dio_earth_from_geodetic((DioGeodetic){
        DIO_DEGREES(region[WEST] + east * get_width(region)),
        DIO_DEGREES(region[SOUTH] + north * (region[NORTH] - region[SOUTH])), height});
}

DioVec3 dio_tile_region_get_foot(const DioTileVolume *self)
{
    return get_point(self->numbers, 0.5, 0.5, self->numbers[FLOOR]);
}

static DioBound bound_region(const double *region)
{
    const double span = MIN(hypot(get_width(region), region[NORTH] - region[SOUTH]), 3 * G_PI);
    const guint steps = span > WIDE ? MAX_STEPS : 2;
    DioVec3 points[(MAX_STEPS + 1) * (MAX_STEPS + 1) * 2];
    DioAabb box = DIO_AABB_EMPTY;
    guint count = 0;

    for (guint x = 0; x <= steps; x++) {
        for (guint y = 0; y <= steps; y++) {
            for (guint side = FLOOR; side <= CEILING; side++) {
                points[count] =
                    get_point(region, (double) x / steps, (double) y / steps, region[side]);
                dio_aabb_add_point(&box, points[count++]);
            }
        }
    }

    DioBound bound = {dio_aabb_center(&box), 0};
    for (guint i = 0; i < count; i++)
        bound.radius = fmax(bound.radius, dio_vec3_distance(bound.center, points[i]));
    /* The ground bulges between the points. */
    bound.radius += (EARTH_RADIUS + fabs(region[CEILING])) * (1 - cos(span / steps / 2));
    return bound;
}

static DioBound bound_box(const DioTileVolume *self)
{
    DioBound bound = {get_vector(self, 0), 0};

    /* Its axes need not be square to each other. */
    for (guint corner = 0; corner < 4; corner++) {
        const DioVec3 y = dio_vec3_scale(get_vector(self, 2), corner & 1 ? 1 : -1);
        const DioVec3 z = dio_vec3_scale(get_vector(self, 3), corner & 2 ? 1 : -1);

        bound.radius = fmax(bound.radius,
                            dio_vec3_length(dio_vec3_add(get_vector(self, 1), dio_vec3_add(y, z))));
    }
    return bound;
}

DioBound dio_tile_volume_get_bound(const DioTileVolume *self)
{
    switch (self->kind) {
    case DIO_VOLUME_SPHERE:
        return (DioBound){get_vector(self, 0), self->numbers[3]};
    case DIO_VOLUME_REGION:
        return bound_region(self->numbers);
    case DIO_VOLUME_BOX:
        return bound_box(self);
    default:
        return DIO_BOUND_EMPTY;
    }
}

DioTileVolume dio_tile_volume_divide(const DioTileVolume *self, const DioTileCell *cell,
                                     guint n_axes)
{
    static const guint lows[] = {WEST, SOUTH, FLOOR}, highs[] = {EAST, NORTH, CEILING};
    const double share = ldexp(1, -(int) cell->level), *whole = self->numbers;
    DioTileVolume out = *self;

    for (gsize axis = 0; axis < MIN(n_axes, 3); axis++) {
        const double from = cell->at[axis] * share;

        if (self->kind == DIO_VOLUME_REGION) {
            const double low = whole[lows[axis]];
            const double size = axis == 0 ? get_width(whole) : whole[highs[axis]] - low;

            out.numbers[lows[axis]] = low + from * size;
            out.numbers[highs[axis]] = low + (from + share) * size;
            continue;
        }
        for (gsize i = 0; i < 3; i++) {
            const double half = whole[3 + 3 * axis + i];

            out.numbers[i] += half * (2 * from + share - 1);
            out.numbers[3 + 3 * axis + i] = half * share;
        }
    }
    return out;
}
