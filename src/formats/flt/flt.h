/* OpenFlight; docs/formats.md describes what becomes of it. It is one more syntax that yields
 * OpenSceneGraph's records, so their mapping makes the objects. */
#pragma once

#include "formats/formats.h"

extern const DioFormat dio_flt_format;
