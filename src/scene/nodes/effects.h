/* osgFX's groups, which draw their children twice: as they are, and then as lines. */
#pragma once

#include "scene/nodes/group.h"

/* The abstract base of Outline, Scribe and Cartoon. */
typedef struct {
    DioGroup group;
    gboolean enabled;
    DioColor color; /* of the lines */
    double width;
    gint32 light;          /* a field only of Cartoon */
    DioStateSet *coats[2]; /* cache */
} DioLineEffect;

extern const DioType dio_line_effect_type, dio_outline_type, dio_scribe_type, dio_cartoon_type;
