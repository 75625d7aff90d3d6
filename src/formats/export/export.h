/* The writers of the formats that hold a resolved scene, for DioFormat. docs/exporting.md says what
 * each keeps. */
#pragma once

#include "formats/formats.h"

gboolean dio_export_glb(DioOutput *output, GError **error);
gboolean dio_export_gltf(DioOutput *output, GError **error);
gboolean dio_export_obj(DioOutput *output, GError **error);
gboolean dio_export_stl(DioOutput *output, GError **error);

extern const DioHoldings dio_gltf_holdings, dio_obj_holdings, dio_stl_holdings;
