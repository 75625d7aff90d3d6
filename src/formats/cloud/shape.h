/* Turns a point file's records into a Shape. */
#pragma once

#include "formats/cloud/point-file.h"

/* Returns a new Shape of the reading's scene, borrowed, with the @records, which lie around
 * @middle, in their order. They are one Mesh, unless they reach too far for its floats. It adds to
 * the summary's `used`. */
DioNode *dio_point_file_make_shape(DioPointFile *self, const DioRecords *records, DioVec3 middle,
                                   GError **error);
