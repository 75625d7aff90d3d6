/* The hierarchy, within a file and across files. */
#pragma once

#include "formats/flt/reader.h"

/* The root of the file. What follows the `owners` of @self is zeroed before. */
DioOsgRecord *dio_flt_make_root(DioFltScope *self);

/* externals.c: a proxy, or else a copy of what no proxy would show rightly. */
DioOsgRecord *dio_flt_make_external(const DioFltScope *self, const DioFltBead *bead);
