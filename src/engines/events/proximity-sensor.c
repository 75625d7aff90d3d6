#include "engines/events/sensor.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioSensor sensor;
    double range;
} DioProximitySensor;

double dio_proximity_sensor_get_range(const DioSensor *self)
{
    return ((const DioProximitySensor *) self)->range;
}

/* Until a camera has been seen, it is just out of range. */
static void evaluate(DioObject *object)
{
    DioProximitySensor *self = (DioProximitySensor *) object;
    dio_sensor_evaluate(object);
    if (!isfinite(self->sensor.now.time))
        self->sensor.now.distance = self->range;
}

static const DioField fields[] = {
    {DIO_FIELD("range", DOUBLE, DioProximitySensor, range), .label = N_("Range"),
     .tooltip = N_("How close the camera must come to the middle of what it watches"),
     .unit = DIO_UNIT_METRES, .initial = {5}, .hard = {0, G_MAXDOUBLE}, .soft = {0, 50}},
    {DIO_FIELD_EVENT("enter-time", DioSensor, now.on_time), .label = N_("Enter Time"),
     .tooltip = N_("When the camera last came into range")},
    {DIO_FIELD_EVENT("exit-time", DioSensor, now.off_time), .label = N_("Exit Time"),
     .tooltip = N_("When the camera last went out of range")},
    {DIO_FIELD_SENSED("near", BOOL, active), .label = N_("Near"),
     .tooltip = N_("Whether the camera is in range")},
    {DIO_FIELD_SENSED("distance", DOUBLE, distance), .label = N_("Distance"),
     .tooltip = N_("How far away the camera is"), .unit = DIO_UNIT_METRES},
    {0},
};

const DioType dio_proximity_sensor_type = {
    DIO_SENSOR_TYPE("ProximitySensor", DioProximitySensor),
    .label = N_("Proximity Sensor"),
    .description = N_("Notices the camera coming close"),
    .icon = "dio-proximity-sensor-symbolic",
    .fields = fields,
    .evaluate = evaluate,
};
