/* The readers of OBJ, PLY and STL. Each is a DioFormat's `read`. */
#pragma once

#include "formats/formats.h"

#define DIO_MTL_EXTENSION ".mtl"

gboolean dio_obj_read(const DioReading *reading, GError **error);
gboolean dio_ply_read(const DioReading *reading, GError **error);
gboolean dio_stl_read(const DioReading *reading, GError **error);
