/* A group in which a LightSource casts shadows. */
#pragma once

#include "scene/nodes/group.h"

typedef struct {
    DioGroup group;
    gboolean enabled;
    gint32 light;      /* its number; -1 takes the first LightSource that there is */
    guint32 cast_mask; /* a node whose `mask` has none of the bits casts nothing */
} DioShadowedScene;

extern const DioType dio_shadowed_scene_type;
