/* Draco's decoder, for C. */
#pragma once

#include "formats/foreign/protocol.h"

G_BEGIN_DECLS

/* Appends to @out, as GBytes, the packed elements of each of the @count @arrays. FALSE if the data
 * is damaged or lacks one of them. */
gboolean dio_draco_decode(GBytes *data, const DioDracoArray *arrays, gsize count, GPtrArray *out);

G_END_DECLS
