/* The space of a tileset. A map's grid is flat and stretched, and the Earth is neither, so each
 * mesh gets a matrix of its own into that space, and a wide one is bent. */
#pragma once

#include "formats/tileset/write/cargo.h"
#include "scene/geo/place.h"
#include "scene/scene.h"

/* A caller-owned value. Any thread may use it. */
typedef struct {
    DioPlace *place; /* NULL where the scene is not on Earth: the space is then its world */
    /* Rigid. The space is level at its origin, and its X runs along the map's. */
    DioMat4 to_earth, from_earth;
} DioTileFrame;

/* The message of an error names no file. */
gboolean dio_tile_frame_init(DioTileFrame *self, const DioScene *scene, GError **error);
void dio_tile_frame_clear(DioTileFrame *self);
/* Moves @patch from the scene's world into the space. FALSE if it has no place on Earth. */
gboolean dio_tile_frame_place(const DioTileFrame *self, DioPatch *patch);
