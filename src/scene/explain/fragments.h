/* Whether one placed geometry leaves any mark on the picture. */
#pragma once

#include "scene/explain/absence.h"

typedef struct {
    DioReasonKind kind;
    const char *message; /* translated, and static; NULL if it leaves a mark */
} DioVerdict;

/* The triangles examined are taken off *@budget; once that is spent, the geometry counts as seen.
 */
DioVerdict dio_judge_geometry(DioGeometry *geometry, const DioState *state, const DioMat4 *world,
                              const DioView *view, gsize *budget);
