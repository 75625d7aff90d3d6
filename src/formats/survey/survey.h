/* Surveys: folders of blocks, each with a root tile of its own name, and a metadata.xml that says
 * where they are. They are only ever read. */
#pragma once

#include "formats/formats.h"

extern const DioFormat dio_survey_format;

/* What stands for the survey in the absolute @folder: its metadata.xml, or else the folder that
 * would hold that. NULL if it has no block. The caller frees it. */
char *dio_survey_locate(const char *folder);
/* A source for the survey in a @folder without metadata. */
DioSource *dio_survey_open_bare(const char *folder);
