/* Sensors: nodes that watch their parent's subtree. Their outputs are what the event log holds for
 * the present time; engines/events/senses.h writes it. */
#pragma once

#include "engines/events/events.h"
#include "scene/node.h"

/* What a sensor knows from @time on. */
typedef struct {
    double time;
    gboolean over;   /* the pointer is */
    gboolean active; /* pressed, or near */
    gint32 count;
    double on_time, off_time, count_time;
    union {
        DioVec3 shift; /* of all drags together */
        DioQuat turn;  /* likewise; all zero before the first */
        double distance;
    };
} DioSensorState;

typedef struct {
    DioNode node;
    gboolean enabled;
    double time;
    DioSensorState now;
    GArray *log; /* of DioSensorState, in order of time; NULL while empty */
} DioSensor;

extern const DioType dio_sensor_type, dio_touch_sensor_type, dio_plane_sensor_type,
    dio_sphere_sensor_type, dio_proximity_sensor_type, dio_key_sensor_type;

#define DIO_FIELD_SENSED(field_name, KIND, member)                                                 \
    DIO_FIELD(field_name, KIND, DioSensor, now.member), .flags = DIO_FIELD_OUTPUT

#define DIO_FIELD_OVER                                                                             \
    DIO_FIELD_SENSED("over", BOOL, over),                                                          \
        .label = N_("Over"), .tooltip = N_("Whether the pointer is over what it watches")

#define DIO_FIELD_PRESSED                                                                          \
    DIO_FIELD_SENSED("pressed", BOOL, active), .label = N_("Pressed"),                             \
                                               .tooltip = N_("Whether it is being held")

#define DIO_FIELD_PRESS_TIME                                                                       \
    DIO_FIELD_EVENT("press-time", DioSensor, now.on_time),                                         \
        .label = N_("Press Time"), .tooltip = N_("When it was last pressed")

#define DIO_FIELD_RELEASE_TIME                                                                     \
    DIO_FIELD_EVENT("release-time", DioSensor, now.off_time),                                      \
        .label = N_("Release Time"), .tooltip = N_("When it was last let go")

extern const DioNodeClass dio_sensor_class;

/* The part of a sensor's type that all have alike. */
#define DIO_SENSOR_TYPE(type_name, Struct)                                                         \
    DIO_TYPE(type_name, Struct, &dio_sensor_type), .flags = DIO_TYPE_COMPANION,                    \
                                                   .klass = &dio_sensor_class

DioSensorState dio_sensor_get_state(const DioSensor *self, double time);
/* Sets `now`: all or part of each sensor's evaluate(). */
void dio_sensor_evaluate(DioObject *object);
/* Sets `active`, and the time of that change to the state's own. */
void dio_sensor_state_set_active(DioSensorState *self, gboolean active);
void dio_sensor_state_count(DioSensorState *self);

static inline gboolean dio_sensor_drags(const DioSensor *self)
{
    return self->node.object.type == &dio_plane_sensor_type ||
           self->node.object.type == &dio_sphere_sensor_type;
}

/* Where a drag took hold, in the space that the sensor's output is meant for. */
typedef struct {
    DioVec3 point, centre; /* of the press, and of the turning */
    DioVec3 towards_eye;
    DioSensorState before;
} DioGrip;

/* Moves @state on to where @ray, a unit ray in the grip's space, has dragged it. */
void dio_sensor_drag(DioSensor *self, const DioGrip *grip, DioRay ray, DioSensorState *state);
double dio_proximity_sensor_get_range(const DioSensor *self);
/* @name is such as "space", and @text is what the key types, or NULL. */
gboolean dio_key_sensor_matches(const DioSensor *self, const char *name, const char *text);
