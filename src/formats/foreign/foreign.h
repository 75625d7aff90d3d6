/* The formats that assimp reads. The helper process does so, and hands over a project. */
#pragma once

#include "formats/formats.h"

/* A DioFormat's `read`. */
gboolean dio_foreign_read(DioScene *scene, DioProblems *problems, GCancellable *cancellable,
                          GError **error);
