/* Which names a document's objects have, so that a new one gets a free name without a search. */
#pragma once

#include "core/graph.h"

typedef struct DioNames DioNames;

DioNames *dio_names_new(const DioGraph *graph);
void dio_names_free(DioNames *self);
/* Counts one more, or one fewer, object called @name, which may be NULL. */
void dio_names_count(DioNames *self, const char *name, int change);
/* "Box", or else "Box 2", "Box 3"... The caller frees it. */
char *dio_names_make(DioNames *self, const char *name);
/* Until this, numbering goes on from the last name made, so that many in a row are cheap. */
void dio_names_rewind(DioNames *self);
