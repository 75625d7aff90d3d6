/* Tries an operation out while its arguments are being chosen. The document is in a transaction
 * meanwhile, and ends as it began, with no step to undo or redo. */
#pragma once

#include "edit/operations/operation.h"

typedef struct DioTrial DioTrial;

/* For an operation that `previews`, on the document's selection. */
DioTrial *dio_trial_new(DioDocument *document, const DioOperation *operation);
/* Takes back what it shows. */
void dio_trial_free(DioTrial *self);

/* Shows the result for @arguments in place of the last; after a failure, none. @stage may be NULL.
 */
gboolean dio_trial_show(DioTrial *self, const DioObject *arguments, const DioStage *stage,
                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioTrial, dio_trial_free)
