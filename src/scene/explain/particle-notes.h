/* What there is to say about Particles that their surface does not tell. */
#pragma once

#include "scene/explain/explanation.h"
#include "scene/explain/subject.h"

/* Why none shows, if the subject is Particles and their own fields are the cause. */
DioFinding dio_examine_particles(const DioSubject *subject);
/* Appends a line for each way in which the state spoils, or does not reach, the Particles that
 * @explanation is of. For any other node, nothing. */
void dio_particles_append_notes(const DioExplanation *explanation, GString *text);
