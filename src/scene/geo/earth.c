#include "scene/geo/earth.h"

#define RADIUS 6378137.0
#define FLATTENING (1 / 298.257223563)
#define ECCENTRICITY_SQUARED (FLATTENING * (2 - FLATTENING))
/* Each gains two digits. */
#define LATITUDE_STEPS 7

/* From the surface to the axis, along the normal. */
static double get_normal_length(double sine)
{
    return RADIUS / sqrt(1 - ECCENTRICITY_SQUARED * sine * sine);
}

DioVec3 dio_earth_from_geodetic(DioGeodetic at)
{
    const double longitude = DIO_RADIANS(at.longitude), latitude = DIO_RADIANS(at.latitude);
    const double normal = get_normal_length(sin(latitude));
    const double from_axis = (normal + at.height) * cos(latitude);

    return dio_vec3(from_axis * cos(longitude), from_axis * sin(longitude),
                    (normal * (1 - ECCENTRICITY_SQUARED) + at.height) * sin(latitude));
}

DioGeodetic dio_earth_to_geodetic(DioVec3 earth)
{
    const double from_axis = hypot(earth.x, earth.y);
    double latitude = atan2(earth.z, from_axis * (1 - ECCENTRICITY_SQUARED));

    for (guint i = 0; i < LATITUDE_STEPS; i++) {
        const double sine = sin(latitude);
        latitude =
            atan2(earth.z + ECCENTRICITY_SQUARED * get_normal_length(sine) * sine, from_axis);
    }
    /* This form of the height holds at the poles too. */
    const double height = from_axis * cos(latitude) + earth.z * sin(latitude) -
                          RADIUS * RADIUS / get_normal_length(sin(latitude));
    return (DioGeodetic){DIO_DEGREES(atan2(earth.y, earth.x)), DIO_DEGREES(latitude), height};
}

void dio_earth_frame(DioGeodetic at, DioMat4 *out)
{
    const double longitude = DIO_RADIANS(at.longitude), latitude = DIO_RADIANS(at.latitude);
    const DioVec3 east = {-sin(longitude), cos(longitude), 0};
    const DioVec3 up = {cos(latitude) * cos(longitude), cos(latitude) * sin(longitude),
                        sin(latitude)};

    dio_mat4_from_axes(east, dio_vec3_cross(up, east), up, dio_earth_from_geodetic(at), out);
}
