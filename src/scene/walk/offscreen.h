/* The nodes whose children are drawn on a texture, and so have no place on the picture. */
#pragma once

#include "scene/path.h"

gboolean dio_node_is_offscreen(const DioNode *self);
/* The innermost such node above @path, which may be NULL. Borrowed, or NULL. */
DioPath *dio_path_find_offscreen(const DioPath *path);
