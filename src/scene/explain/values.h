/* An attribute's value in a few words, to stand after the name of its entry. */
#pragma once

#include "core/object.h"

/* The caller frees it. */
char *dio_describe_attribute(const DioObject *attribute);
