/* The coordinates under the pointer, in a scene that has a coordinate system. */
#pragma once

#include "app/viewport/viewport-private.h"

/* Adds the readout over the scene, and the commands that copy it. */
void dio_viewport_init_coordinates(DioViewport *self);
