/* An operation with a slow part, which needs no document and so may run on another thread. The
 * document may be edited meanwhile; the operation is applied to it as it is afterwards. */
#pragma once

#include "edit/document.h"

typedef struct DioChore DioChore;

/* The first member of each kind's own struct. */
struct DioChore {
    gboolean (*work)(DioChore *self, GCancellable *cancellable, GError **error);
    /* At most one undo step. Sets `outcome`. */
    gboolean (*apply)(DioChore *self, DioDocument *document, GError **error);
    void (*clear)(DioChore *self);
    char *outcome; /* what was done, for the user; may be NULL */
};

/* @error is NULL after success. */
typedef void (*DioChoreDone)(const DioChore *chore, const GError *error, gpointer data);

void dio_chore_free(DioChore *self);
/* Both parts, on this thread. */
gboolean dio_chore_run(DioChore *self, DioDocument *document, GError **error);
/* Takes @self. @done follows from the main loop, also after a failure or a cancellation. */
void dio_chore_start(DioChore *self, DioDocument *document, GCancellable *cancellable,
                     DioChoreDone done, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioChore, dio_chore_free)
