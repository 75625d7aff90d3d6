/* Reading glTF 2.0; docs/formats.md says what each part becomes. */
#pragma once

#include "formats/formats.h"

/* A DioFormat's `read`, for .gltf and .glb alike. */
gboolean dio_gltf_read(const DioReading *reading, GError **error);
