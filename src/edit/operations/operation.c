#include "edit/operations/operation.h"

#include <glib/gi18n-lib.h>

GPtrArray *dio_targets_list_objects(const DioTargets *self)
{
    GPtrArray *objects = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < self->paths->len; i++)
        if (g_hash_table_add(seen, dio_path_get_node(self->paths->pdata[i])))
            g_ptr_array_add(objects, dio_path_get_node(self->paths->pdata[i]));
    if (self->others)
        g_ptr_array_extend(objects, (GPtrArray *) self->others, NULL, NULL);
    return objects;
}

void dio_outcome_clear(DioOutcome *self)
{
    g_clear_pointer(&self->message, g_free);
    g_clear_pointer(&self->losses, dio_problems_free);
}

const DioMenuItem *dio_operation_get_items(const DioOperation *self)
{
    static const DioMenuItem none = {DIO_MENU_NONE};
    return self->items ? self->items : self->list_items ? self->list_items() : &none;
}

static gboolean check_type(const DioOperation *self, gconstpointer object, GError **error)
{
    return dio_object_is_a(object, self->takes) ||
           dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is of type %s, and not %s"),
                    dio_object_get_handle(object), DIO_OBJECT(object)->type->name,
                    self->takes->name);
}

gboolean dio_operation_applies(const DioOperation *self, const DioTargets *targets, GError **error)
{
    const guint n_others = targets->others ? targets->others->len : 0;

    if (!self->takes && n_others > 0)
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s”, a %s, is not a node in the tree"),
                        dio_object_get_handle(targets->others->pdata[0]),
                        DIO_OBJECT(targets->others->pdata[0])->type->name);
    if (targets->paths->len + n_others < self->least)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        g_dngettext(GETTEXT_PACKAGE, "It takes at least %u object",
                                    "It takes at least %u objects", self->least),
                        self->least);

    /* A selection may be huge, and is all nodes. */
    const gboolean takes_any_node = !self->takes || dio_type_is_a(&dio_node_type, self->takes);
    for (guint i = 0; !takes_any_node && i < targets->paths->len; i++)
        if (!check_type(self, dio_path_get_node(targets->paths->pdata[i]), error))
            return FALSE;
    for (guint i = 0; i < n_others; i++)
        if (!check_type(self, targets->others->pdata[i], error))
            return FALSE;
    return !self->applies || self->applies(targets, error);
}

DioChore *dio_operation_prepare(const DioOperation *self, const DioTargets *targets,
                                const DioObject *arguments, GError **error)
{
    return dio_operation_applies(self, targets, error) ? self->prepare(targets, arguments, error)
                                                       : NULL;
}

static gboolean run_chore(const DioOperation *self, const DioTargets *targets,
                          const DioObject *arguments, DioOutcome *outcome, GError **error)
{
    g_autoptr(DioChore) chore = dio_operation_prepare(self, targets, arguments, error);

    if (!chore || !dio_chore_run(chore, targets->document, error))
        return FALSE;
    outcome->message = g_steal_pointer(&chore->outcome);
    return TRUE;
}

gboolean dio_operation_run(const DioOperation *self, const DioTargets *targets,
                           const DioObject *arguments, DioOutcome *outcome, GError **error)
{
    if (self->prepare)
        return run_chore(self, targets, arguments, outcome, error);
    if (!dio_operation_applies(self, targets, error))
        return FALSE;
    if (self->labels_step)
        return self->run(targets, arguments, outcome, error);

    dio_document_begin(targets->document, _(self->label));
    return dio_document_end(targets->document, self->run(targets, arguments, outcome, error));
}
