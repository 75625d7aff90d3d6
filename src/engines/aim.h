/* Turning an object to face a direction. */
#pragma once

#include "core/type.h"

typedef enum {
    DIO_FRONT_X,
    DIO_FRONT_Y,
    DIO_FRONT_Z,
    DIO_FRONT_MINUS_X,
    DIO_FRONT_MINUS_Y,
    DIO_FRONT_MINUS_Z,
} DioFront;

extern const DioChoice dio_front_choices[];

/* Points the @front axis along @direction, with Z towards @up, or Y where the front is Z. No
 * direction gives no rotation. */
DioRotation dio_aim(DioFront front, DioVec3 direction, DioVec3 up);
