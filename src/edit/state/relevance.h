/* Whether a field means anything for an object as it is set now. */
#pragma once

#include "core/object.h"

/* FALSE while an enum that the field's `only` names has another choice, and nothing drives that. */
gboolean dio_object_heeds(gpointer self, const DioField *field);
