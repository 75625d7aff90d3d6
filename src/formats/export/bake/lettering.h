/* Text as triangles. */
#pragma once

#include "formats/export/bake/piece.h"

/* The triangles of each glyph met so far. */
typedef struct {
    GArray *curves;
    GHashTable *glyphs;
} DioLettering;

void dio_lettering_init(DioLettering *self);
void dio_lettering_clear(DioLettering *self);
/* Fills @out with the letters on @quads, a part with the role of text, in ems in XY and facing +Z.
 */
void dio_lettering_make_piece(DioLettering *self, const DioSurface *quads, DioBakedPiece *out);
