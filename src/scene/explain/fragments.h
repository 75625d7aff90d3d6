/* Whether one part of a leaf, taken by itself, leaves any mark on the picture. */
#pragma once

#include "scene/explain/subject.h"
#include "scene/state/attributes.h"

typedef struct {
    DioReasonKind kind;
    const char *message; /* translated, and static; NULL if it leaves a mark */
} DioVerdict;

DioVerdict dio_judge_part(const DioSubject *subject);

/* The least and the greatest alpha that the fixed pipeline can give @surface. */
DioRange dio_find_alpha(const DioSurface *surface, const DioState *state);
/* Whether any alpha in that range compares so with @reference. */
gboolean dio_alpha_may_pass(DioCompareFunction function, double reference, DioRange alpha);
