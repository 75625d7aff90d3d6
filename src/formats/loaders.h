/* How each kind of resource is read, for dio_resources_new(). */
#pragma once

#include "scene/resources.h"

/* Pictures are read as far as their headers. */
extern const DioLoader dio_whole_loaders[];
/* Each picture is also decoded once, so that a damaged one fails. */
extern const DioLoader dio_verifying_loaders[];
