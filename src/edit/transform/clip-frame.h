/* Where the viewport marks the planes of a Clip Node. */
#pragma once

#include "scene/walk/stage.h"

/* Places the square from −1 to 1 in XY on plane @index of the Clip Node at @path, round its
 * children, with +Z towards the side that stays. FALSE if the plane has no place in the world. */
gboolean dio_clip_node_get_frame(const DioStage *stage, const DioPath *path, guint index,
                                 DioMat4 *frame);
