/* Cutting a scene down to some of its instances, so that any format can write just those. */
#pragma once

#include "scene/path.h"

/* The way to each of @paths, as places among children, so that it can be found again in a copy of
 * the scene: for each path its depth, and then that many places. The caller owns the array. */
GArray *dio_paths_to_places(const GPtrArray *paths);
/* Keeps the instances at @places, with what places, colours, drives and bends them, and removes the
 * rest. It is outside undo, and changes the scenes of proxies too: for a private copy. */
void dio_scene_keep_only(DioScene *scene, const GArray *places);
