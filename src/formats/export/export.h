/* The writers of the formats that hold a resolved scene, for DioFormat. docs/exporting.md says what
 * each keeps. */
#pragma once

#include "formats/stream/fragment.h"

gboolean dio_export_glb(DioOutput *output, GError **error);
gboolean dio_export_gltf(DioOutput *output, GError **error);
gboolean dio_export_obj(DioOutput *output, GError **error);
gboolean dio_export_stl(DioOutput *output, GError **error);

extern const DioHoldings dio_gltf_holdings, dio_obj_holdings, dio_stl_holdings;
extern const DioHoldings dio_tileset_holdings;
extern const DioJoinery dio_gltf_joinery, dio_obj_joinery, dio_stl_joinery;

/* Returns one reference to @bake as a .glb. Any thread may call it, for a bake of its own. */
GBytes *dio_gltf_encode(DioBake *bake, GError **error);
