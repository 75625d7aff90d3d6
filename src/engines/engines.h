/* Engines: objects that compute outputs from their other fields, when something needs them. */
#pragma once

#include "core/object.h"

extern const DioType dio_engine_type;

void dio_engines_register_types(void);
