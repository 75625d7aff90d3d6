#include "engines/events/sensor.h"

#include <glib/gi18n-lib.h>

DioSensorState dio_sensor_get_state(const DioSensor *self, double time)
{
    const guint count = self->log ? dio_count_until(self->log, time) : 0;
    if (count > 0)
        return g_array_index(self->log, DioSensorState, count - 1);
    return (DioSensorState){.time = -HUGE_VAL,
                            .on_time = DIO_NEVER,
                            .off_time = DIO_NEVER,
                            .count_time = DIO_NEVER,
                            .turn = {0, 0, 0, 0}};
}

void dio_sensor_evaluate(DioObject *object)
{
    DioSensor *self = (DioSensor *) object;
    self->now = dio_sensor_get_state(self, self->time);
}

void dio_sensor_state_set_active(DioSensorState *self, gboolean active)
{
    if (active || self->active)
        *(active ? &self->on_time : &self->off_time) = self->time;
    self->active = active;
}

void dio_sensor_state_count(DioSensorState *self)
{
    self->count = self->count % G_MAXINT32 + 1;
    self->count_time = self->time;
}

static double rests_until(DioObject *object, double now)
{
    GArray *log = ((DioSensor *) object)->log;
    const guint index = log ? dio_count_until(log, now) : 0;
    return log && index < log->len ? g_array_index(log, DioSensorState, index).time : HUGE_VAL;
}

static void finalize(DioObject *object)
{
    g_clear_pointer(&((DioSensor *) object)->log, g_array_unref);
}

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_SENSOR;
}

const DioNodeClass dio_sensor_class = {.traits = traits};

static const DioField fields[] = {
    {DIO_FIELD("enabled", BOOL, DioSensor, enabled), .label = N_("Enabled"),
     .tooltip = N_("Whether it notices anything"), .initial = {TRUE}},
    {DIO_FIELD_TIMELINE(DioSensor, time)},
    {0},
};

const DioType dio_sensor_type = {
    DIO_TYPE("Sensor", DioSensor, &dio_node_type),
    .label = N_("Sensor"),
    .description = N_("Notices what the viewer does"),
    .icon = "dio-touch-sensor-symbolic",
    .flags = DIO_TYPE_ABSTRACT,
    .fields = fields,
    .klass = &dio_sensor_class,
    .finalize = finalize,
    .rests_until = rests_until,
};
