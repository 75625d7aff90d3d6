/* Whether one part of a leaf leaves any mark on the picture. */
#pragma once

#include "scene/explain/absence.h"
#include "scene/part.h"

typedef struct {
    DioReasonKind kind;
    const char *message; /* translated, and static; NULL if it leaves a mark */
} DioVerdict;

/* The triangles examined are taken off *@budget; once that is spent, the part counts as seen.
 * @outer is the state inside its node. */
DioVerdict dio_judge_part(const DioPart *part, const DioState *outer, const DioView *view,
                          gsize *budget);
