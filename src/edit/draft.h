/* Drafts: copies of modified documents, kept current in the user's state folder so that a crash
 * loses seconds. A draft whose process is gone can be recovered. */
#pragma once

#include "edit/document.h"

/* Starts keeping a draft whenever the document is modified. It needs a running main loop. The
 * document emits "draft-failed" (const GError *) the first time that one cannot be written. */
void dio_document_keep_draft(DioDocument *self);
/* Deletes the draft and keeps no more: the user has saved or given up the work. Without this, the
 * draft of a modified document outlives it. */
void dio_document_discard_draft(DioDocument *self);

typedef struct DioDraft DioDraft;

/* The drafts that no running Diorama has, newest first. The caller owns the array, which owns
 * them; nobody else is offered them meanwhile, and freeing one leaves its files. */
GPtrArray *dio_draft_claim_all(void);
/* Borrowed. */
const char *dio_draft_get_title(const DioDraft *self);
/* When it was last written, in seconds since 1970. */
gint64 dio_draft_get_time(const DioDraft *self);

/* Returns a modified document with the title and path that it had, which takes the draft over;
 * afterwards @self can only be freed. A failure leaves the draft. */
DioDocument *dio_draft_recover(DioDraft *self, GError **error);
/* The same on a worker thread; @self lives until it is finished. Cancelling leaves the draft. */
void dio_draft_recover_async(DioDraft *self, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer data);
DioDocument *dio_draft_recover_finish(DioDraft *self, GAsyncResult *result, GError **error);
void dio_draft_delete(DioDraft *self);
