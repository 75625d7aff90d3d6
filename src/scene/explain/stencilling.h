/* Whether a part can pass its stencil test, given what the rest of the scene writes. */
#pragma once

#include "scene/explain/subject.h"

/* Caller-owned, and to be cleared; start it as zero. It remembers who writes the stencil. */
typedef struct {
    GArray *writers;
    gboolean is_whole;
} DioStencilSurvey;

void dio_stencil_survey_clear(DioStencilSurvey *self);
DioFinding dio_examine_stencil(const DioSubject *subject, DioStencilSurvey *survey);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioStencilSurvey, dio_stencil_survey_clear)
