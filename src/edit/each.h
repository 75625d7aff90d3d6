/* An array whose name starts with "each-" has an element for each of its object's places, which are
 * those of the DIO_FIELD_PLACES field. */
#pragma once

#include "edit/document.h"

/* In an open transaction, before the places of @object go from @before to @after: drops from those
 * arrays the elements of places that go, and gives a new place those of its neighbour. */
void dio_edit_keep_each_in_step(DioDocument *self, DioObject *object, const DioValue *before,
                                const DioValue *after);
