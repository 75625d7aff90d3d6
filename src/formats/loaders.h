/* How each kind of resource is read, for dio_resources_new(). */
#pragma once

#include "scene/resources.h"

extern const DioLoader dio_whole_loaders[];
/* Embedded pictures are checked as far as their headers, and come out blank. */
extern const DioLoader dio_skimming_loaders[];
