/* Why an attribute for points or lines does nothing. */
#pragma once

#include "scene/explain/explanation.h"

/* For the attribute in @slot; NULL if it is of another kind, or may have an effect. The caller
 * frees it. */
char *dio_primitive_describe_trouble(const DioExplanation *explanation, DioEntry slot);
