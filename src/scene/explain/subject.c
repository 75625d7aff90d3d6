#include "scene/explain/subject.h"

#include "scene/explain/explanation.h"

void dio_finding_clear(DioFinding *self)
{
    g_clear_pointer(&self->cause, dio_path_unref);
    g_clear_pointer(&self->reason, g_free);
    g_clear_pointer(&self->remark, g_free);
}

DioPath *dio_subject_find_setter(const DioSubject *self, DioEntry entry, char **name)
{
    g_autoptr(DioExplanation) explanation =
        dio_explanation_new(self->stage->scene, self->path, self->part->geometry);
    const DioClaim *winner = dio_explanation_get_winner(explanation, entry);

    if (name)
        *name = winner ? dio_claim_describe_holder(winner)
                       : g_strdup(dio_object_get_label(self->visit->node));
    return dio_path_ref(winner && winner->path ? winner->path : self->path);
}

DioPath *dio_path_find_coating(const DioPath *path)
{
    DioStateSet *const *coats;

    for (DioPath *above = path->parent; above; above = above->parent) {
        DioNode *node = dio_path_get_node(above);
        if (dio_node_get_class(node)->get_coats &&
            dio_node_get_class(node)->get_coats(node, &coats) > 0)
            return above;
    }
    return NULL;
}
