/* A group that confines the lights below it, and its `fog`, to its own subtree. */
#pragma once

#include "scene/nodes/group.h"

typedef struct {
    DioGroup group;
    DioLinks fog;
} DioEnvironment;

extern const DioType dio_environment_type;
