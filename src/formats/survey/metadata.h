/* A survey's metadata.xml. */
#pragma once

#include "core/maths.h"
#include "core/source.h"

/* Caller-owned; starts zeroed. */
typedef struct {
    char *system; /* NULL where it names none */
    DioVec3 origin;
} DioSurveyMetadata;

/* After a failure, `system` is NULL. The message names no file; @line is set where it is known. */
gboolean dio_survey_metadata_read(DioSurveyMetadata *self, const DioSource *source, guint *line,
                                  GError **error);
void dio_survey_metadata_clear(DioSurveyMetadata *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioSurveyMetadata, dio_survey_metadata_clear)
