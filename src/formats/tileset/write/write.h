/* Writes 3D Tiles 1.1: docs/3d-tiles.md says what comes out. */
#pragma once

#include "formats/formats.h"

/* For DioFormat, with dio_tileset_holdings. */
gboolean dio_export_tileset(DioOutput *output, GError **error);
