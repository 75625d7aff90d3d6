/* What relinking, collecting and reloading share: files that a chore reads ahead, and that then
 * stand in for others. */
#pragma once

#include "edit/compose/references.h"

typedef struct {
    char *from;
    char *to;            /* NULL while there is none */
    const DioType *type; /* of what names it */
    GPtrArray *needed;   /* for collecting: `from`, and the paths that it leads to */
    gboolean
        has_tiles; /* for collecting: it leads to paged files too, which are still to be read */
} DioFileMove;

typedef struct {
    DioChore chore;
    GArray *moves;           /* of DioFileMove, which own their members */
    DioResources *resources; /* what was read ahead */
} DioFileMoves;

/* A zeroed chore of @size bytes that starts with a DioFileMoves, and lacks `work` and `apply`. */
gpointer dio_file_moves_new(gsize size);
/* Its `clear`. */
void dio_file_moves_clear(DioChore *chore);
/* @to may be NULL. The result is borrowed until the next is added. */
DioFileMove *dio_file_moves_add(DioFileMoves *self, const char *from, const char *to,
                                const DioType *type);
/* Reads each `to`. It fails only if it is cancelled. */
gboolean dio_file_moves_read(DioChore *chore, GCancellable *cancellable, GError **error);
/* Makes the uses of each `from` name its `to`, as one undo step. Refuses what would include the
 * project. */
gboolean dio_file_moves_apply(DioFileMoves *self, DioDocument *document, const char *label,
                              GError **error);
