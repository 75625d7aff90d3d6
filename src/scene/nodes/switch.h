/* A group whose children are each on or off. */
#pragma once

#include "scene/nodes/group.h"

typedef struct {
    DioGroup group;
    gint32 only; /* the one child to show, for wiring; -1 follows the children's flags */
} DioSwitch;

typedef struct {
    DioUse use;
    gboolean on;
} DioSwitchUse;

extern const DioType dio_switch_type, dio_switch_use_type;
