/* Places clip planes for its whole pass, as a LightSource places a light, and switches their modes
 * on for its children. */
#pragma once

#include "scene/nodes/group.h"

typedef struct {
    DioGroup group;
    DioLinks planes;   /* of ClipPlane */
    gboolean absolute; /* in eye space */
} DioClipNode;

extern const DioType dio_clip_node_type;

/* A bit for the number of each of its planes; 0 for an @object of any other type. */
guint dio_clip_node_get_numbers(const DioObject *object);
