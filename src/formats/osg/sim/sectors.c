#include "formats/osg/sim/sim.h"

/* Some numbers of a DioSector that are one property. */
typedef struct {
    const char *name;
    gsize offset;
    guint count;
    gboolean is_angle;
} Property;

#define ANGLES(name, member, count)                                                                \
    {                                                                                              \
        name, offsetof(DioSector, member), count, TRUE                                             \
    }

/* By DioSectorShape. */
static const struct {
    const char *name;
    Property properties[6];
} classes[] = {
    {NULL},
    {"osgSim::AzimSector", {ANGLES("AzimRange", azimuth, 3)}},
    {"osgSim::ElevationSector", {ANGLES("ElevationRange", elevation, 3)}},
    {"osgSim::AzimElevationSector",
     {ANGLES("AzimRange", azimuth, 3), ANGLES("ElevationRange", elevation, 3)}},
    {"osgSim::ConeSector", {{"Axis", offsetof(DioSector, direction), 3}, ANGLES("Angle", cone, 2)}},
    {"osgSim::DirectionalSector",
     {{"Direction", offsetof(DioSector, direction), 3},
      ANGLES("HorizLobeAngle", lobe.x, 1),
      ANGLES("VertLobeAngle", lobe.y, 1),
      ANGLES("LobeRollAngle", lobe.z, 1),
      ANGLES("FadeAngle", lobe.w, 1)}},
};

double dio_osg_to_degrees(double radians)
{
    const double degrees = DIO_DEGREES(radians);

    for (int steps = 1; steps <= 1000000 && fabs(radians) < 1e6; steps *= 10) {
        const double rounded = round(degrees * steps) / steps + 0.0;
        if ((float) DIO_RADIANS(rounded) == (float) radians)
            return rounded;
    }
    return degrees;
}

double dio_osg_to_radians(double degrees)
{
    return dio_osg_widen((float) CLAMP(DIO_RADIANS(degrees), -G_MAXFLOAT, G_MAXFLOAT));
}

gboolean dio_osg_read_sector(const DioOsgRecord *record, DioSector *out, DioOsgRecord *rest)
{
    guint shape = 1;

    while (shape < G_N_ELEMENTS(classes) && !dio_osg_record_is(record, classes[shape].name))
        shape++;
    if (shape == G_N_ELEMENTS(classes))
        return FALSE;

    gboolean is_finite = TRUE;
    out->shape = (gint32) shape;
    for (const Property *property = classes[shape].properties; property->name; property++) {
        double *numbers = G_STRUCT_MEMBER_P(out, property->offset);

        dio_osg_value_numbers(dio_osg_record_get(record, property->name), numbers, property->count);
        for (guint i = 0; i < property->count; i++) {
            numbers[i] = property->is_angle ? dio_osg_to_degrees(numbers[i]) : numbers[i];
            is_finite &= isfinite(numbers[i]) != 0;
        }
        if (rest)
            dio_osg_record_reset(rest, property->name);
    }
    return is_finite;
}

DioOsgRecord *dio_osg_make_sector(const DioSector *sector)
{
    if (sector->shape <= DIO_SECTOR_NONE || sector->shape > DIO_SECTOR_DIRECTIONAL)
        return NULL;

    DioOsgRecord *record = dio_osg_record_new_named(classes[sector->shape].name);
    for (const Property *property = classes[sector->shape].properties; property->name; property++) {
        double numbers[3] = {0};

        memcpy(numbers, (const char *) sector + property->offset, property->count * sizeof(double));
        for (guint i = 0; property->is_angle && i < property->count; i++)
            numbers[i] = dio_osg_to_radians(numbers[i]);
        dio_osg_record_set(record, property->name,
                           property->count == 1 ? dio_osg_number(numbers[0])
                                                : dio_osg_numbers(numbers, property->count));
    }
    return record;
}
