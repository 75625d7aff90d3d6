/* What there is to say about particles and light points that their surfaces do not tell. */
#pragma once

#include "scene/explain/explanation.h"
#include "scene/explain/subject.h"

/* Why none shows, if the subject is of either and its own fields are the cause. */
DioFinding dio_examine_fleeting(const DioSubject *subject);
/* Appends a line for each way in which the state spoils, or does not reach, the particles or light
 * points that @explanation is of. For any other node, nothing. */
void dio_fleeting_append_notes(const DioExplanation *explanation, GString *text);
