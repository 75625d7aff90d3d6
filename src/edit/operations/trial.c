#include "edit/operations/trial.h"

struct DioTrial {
    DioDocument *document;
    const DioOperation *operation;
    GPtrArray *paths;
};

/* The outer transaction keeps the panels from seeing the document between two tries. */
DioTrial *dio_trial_new(DioDocument *document, const DioOperation *operation)
{
    DioTrial *self = g_new(DioTrial, 1);

    *self = (DioTrial){g_object_ref(document), operation,
                       g_ptr_array_ref((GPtrArray *) dio_document_get_selected(document))};
    dio_document_begin(document, operation->name);
    dio_document_begin(document, operation->name);
    return self;
}

void dio_trial_free(DioTrial *self)
{
    dio_document_rollback(self->document);
    dio_document_rollback(self->document);
    g_ptr_array_unref(self->paths);
    g_object_unref(self->document);
    g_free(self);
}

gboolean dio_trial_show(DioTrial *self, const DioObject *arguments, const DioStage *stage,
                        GError **error)
{
    const DioTargets targets = {self->document, self->paths, NULL, stage};
    g_auto(DioOutcome) outcome = {0};

    dio_document_rollback(self->document);
    dio_document_begin(self->document, self->operation->name);

    const gboolean succeeded =
        dio_operation_run(self->operation, &targets, arguments, &outcome, error);
    dio_document_preview(self->document);
    return succeeded;
}
