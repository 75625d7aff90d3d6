/* ASPRS LAS 1.0 to 1.4, with point formats 0 to 10. */
#pragma once

#include "formats/formats.h"

extern const DioFormat dio_las_format;

/* Says what to do with the compressed file at @path, and returns FALSE. */
gboolean dio_laz_refuse(const char *path, GError **error);
