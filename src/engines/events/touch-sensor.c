#include "engines/events/sensor.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD_EVENT("click-time", DioSensor, now.count_time), .label = N_("Click Time"),
     .tooltip = N_("When it was last clicked; wire it to a trigger or a start")},
    {DIO_FIELD_SENSED("clicks", INT, count), .label = N_("Clicks"),
     .tooltip = N_("How often it has been clicked")},
    {DIO_FIELD_OVER},
    {DIO_FIELD_PRESSED},
    {DIO_FIELD_PRESS_TIME},
    {0},
};

const DioType dio_touch_sensor_type = {
    DIO_SENSOR_TYPE("TouchSensor", DioSensor),
    .label = N_("Touch Sensor"),
    .description = N_("Notices the pointer and its clicks on a thing"),
    .icon = "dio-touch-sensor-symbolic",
    .fields = fields,
    .evaluate = dio_sensor_evaluate,
};
