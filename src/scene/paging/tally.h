/* What is in a scene and in every tile that it leads to, read on every core and not kept. */
#pragma once

#include "scene/scene.h"
#include "scene/walk/census.h"

/* Hears of each tile once, on any thread, though never on two at a time. */
typedef struct {
    void (*func)(DioScene *tile, gpointer data);
    gpointer data;
} DioTileListener;

/* Takes the @census of the root, adds the @problems of the tiles in a steady order, and tells
 * @listener. Each may be NULL. Tiles that are loaded count as they are. FALSE if it was cancelled.
 */
gboolean dio_scene_tally(DioScene *self, DioCensus *census, DioProblems *problems,
                         const DioTileListener *listener, GCancellable *cancellable);
