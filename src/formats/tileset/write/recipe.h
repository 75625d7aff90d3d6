/* What a block is made from. */
#pragma once

#include "formats/stream/branch.h"
#include "formats/tileset/write/store.h"

/* Adds to @digest what is in memory of @branch: its nodes, what it gets from above, and how the
 * files of their pictures stand. Its siblings and the files of its tiles play no part. */
void dio_branch_digest(const DioBranch *branch, const DioStore *store, GChecksum *digest);
/* Notes the files that the @tile has read besides its own. */
void dio_shelf_note_needs(DioShelf *self, const DioScene *tile);
