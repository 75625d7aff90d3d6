/* The readers of OBJ, PLY and STL. Each is a DioFormat's `read`. */
#pragma once

#include "formats/formats.h"

gboolean dio_obj_read(DioScene *scene, DioProblems *problems, GCancellable *cancellable,
                      GError **error);
gboolean dio_ply_read(DioScene *scene, DioProblems *problems, GCancellable *cancellable,
                      GError **error);
gboolean dio_stl_read(DioScene *scene, DioProblems *problems, GCancellable *cancellable,
                      GError **error);
