/* A Text's words, shaped and set in lines. The unit is the em, and the origin its position. */
#pragma once

#include "scene/text/text.h"

struct DioTextLayout {
    DioSurface surface; /* see dio_text_get_surface() */
    GBytes *uv_sets[2];
    DioAabb lines; /* around the lines, blank or not */
};

DioTextLayout *dio_text_layout_new(const DioText *text);
void dio_text_layout_free(DioTextLayout *self);
