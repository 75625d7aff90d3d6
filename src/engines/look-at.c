#include "engines/aim.h"
#include "engines/engine-fields.h"

typedef struct {
    DioObject object;
    gint32 front;
    DioVec3 position, target, up;
    DioRotation value;
    double distance;
} DioLookAt;

static void evaluate(DioObject *object)
{
    DioLookAt *self = (DioLookAt *) object;
    const DioVec3 direction = dio_vec3_sub(self->target, self->position);
    self->value = dio_aim(self->front, direction, self->up);
    self->distance = dio_vec3_length(direction);
}

static const DioField fields[] = {
    {DIO_FIELD("position", VEC3, DioLookAt, position), .label = N_("Position"),
     .tooltip = N_("Where it looks from"), .unit = DIO_UNIT_METRES},
    {DIO_FIELD("target", VEC3, DioLookAt, target), .label = N_("Target"),
     .tooltip = N_("What it looks at, in the same space"), .unit = DIO_UNIT_METRES},
    {DIO_FIELD("up", VEC3, DioLookAt, up), .label = N_("Up"),
     .tooltip = N_("The way that its top points"), .initial = {0, 0, 1}},
    {DIO_FIELD("front", ENUM, DioLookAt, front), .label = N_("Front"),
     .tooltip = N_("The axis that faces the target; cameras and lights face −Z"),
     .choices = dio_front_choices, .initial = {DIO_FRONT_MINUS_Z}},
    {DIO_FIELD_RESULT(ROTATION, DioLookAt)},
    {DIO_FIELD("distance", DOUBLE, DioLookAt, distance), .label = N_("Distance"),
     .tooltip = N_("How far away the target is"), .unit = DIO_UNIT_METRES,
     .flags = DIO_FIELD_OUTPUT},
    {0},
};

const DioType dio_look_at_type = {
    DIO_TYPE("LookAt", DioLookAt, &dio_engine_type),
    .label = N_("Look At"),
    .description = N_("The rotation that faces one position from another"),
    .icon = "dio-look-at-symbolic",
    .fields = fields,
    .evaluate = evaluate,
};
