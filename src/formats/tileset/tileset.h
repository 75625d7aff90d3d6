/* Reading 3D Tiles 1.0 and 1.1; docs/formats.md says what each part becomes. */
#pragma once

#include "formats/formats.h"

/* All have one reader, which goes by the content and not by the name. */
extern const DioFormat dio_tileset_format; /* .json */
extern const DioFormat dio_b3dm_format, dio_i3dm_format, dio_pnts_format, dio_cmpt_format;

/* Whether a Proxy with this @part, which may be NULL, was made for a tileset. Its file is then for
 * dio_tileset_format, whatever it is called. */
gboolean dio_part_is_tile(const char *part);
