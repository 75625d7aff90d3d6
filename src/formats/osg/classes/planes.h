/* Clip planes and the planes of an eye-linear TexGen. OpenSceneGraph puts those of an attribute in
 * the space of the first shape that it draws with them, and only a node can put them elsewhere. */
#pragma once

#include "formats/osg/map/export.h"

/* Gives an @attribute of any type, which a file has in a StateSet, that meaning. */
void dio_osg_put_planes_at_first_shape(DioObject *attribute);

/* Adds to @top, a stand-in at the top of the file, a node for each attribute whose planes stand in
 * the world. A node's planes hold for the whole scene, so one that has a rival gets none. */
void dio_osg_place_world_planes(DioOsgExport *export, DioObject *top);
/* Whether an @attribute of any type is written in a StateSet, and not in such a node. If its planes
 * move by that, it is a loss. */
gboolean dio_osg_stays_in_state_set(DioOsgExport *export, const DioObject *attribute);
