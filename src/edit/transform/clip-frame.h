/* Where the viewport marks the planes of a Clip Node, and what its gizmo does to them. */
#pragma once

#include "edit/edit.h"
#include "edit/transform/section.h"
#include "scene/walk/stage.h"

/* Places the square from −1 to 1 in XY on plane @index of the Clip Node at @path, round its
 * children, with +Z towards the side that stays. FALSE if the plane has no place in the world. */
gboolean dio_clip_node_get_frame(const DioStage *stage, const DioPath *path, guint index,
                                 DioMat4 *frame);

/* The first plane of the node at @path, which may be NULL, for the section plane's gizmo. FALSE
 * unless that is a Clip Node with a plane in the world. */
gboolean dio_clip_node_get_section(const DioStage *stage, const DioPath *path,
                                   DioSectionPlane *section);
/* Puts that plane where @section is. */
gboolean dio_edit_place_clip_plane(DioDocument *self, const DioStage *stage, const DioPath *path,
                                   const DioSectionPlane *section, GError **error);
