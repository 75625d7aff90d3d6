/* Reading glTF 2.0; docs/formats.md says what each part becomes. */
#pragma once

#include "formats/formats.h"

/* A DioFormat's `read`, for .gltf and .glb alike. */
gboolean dio_gltf_read(const DioReading *reading, GError **error);

/* What the models in one file of 3D Tiles share. It starts zeroed, but for `said`. */
typedef struct {
    GHashTable *said; /* the notices given, which it owns as keys */
    gint64 spent;     /* of the bytes that a file may unpack to, beyond what reading has earned */
    DioVec3 center;   /* the last one's CESIUM_RTC, which is not applied */
} DioGltfTile;

/* Adds a model to the scene's graph, and returns its root, borrowed. A tile is one of thousands, so
 * what no field holds is listed and not kept. */
DioNode *dio_gltf_read_tile(const DioReading *reading, DioGltfTile *tile, GError **error);

/* Returns one reference to the content of a data URI, or NULL if it is damaged. */
GBytes *dio_gltf_decode_uri(const char *uri);
