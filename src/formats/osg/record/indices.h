/* Early files give an array indices of its own. A record has the elements that those pick. */
#pragma once

#include "formats/osg/record/syntax.h"

/* Returns PACKED, from the PACKED @elements of @width numbers each. An index that is past them is
 * reported at @place, and picks zeros. */
DioOsgValue dio_osg_apply_indices(DioOsgReading *reading, const DioOsgValue *elements, guint width,
                                  const DioOsgValue *indices, gint64 place);
