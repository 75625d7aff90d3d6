/* Places a TexGen for one texture unit of its whole pass. It serves wherever that unit's modes
 * generate coordinates and no TexGen attribute is in effect. */
#pragma once

#include "scene/nodes/group.h"

typedef struct {
    DioGroup group;
    DioLinks generator; /* a TexGen */
    gint32 unit;
    gboolean absolute; /* in eye space */
} DioTexGenNode;

extern const DioType dio_tex_gen_node_type;
