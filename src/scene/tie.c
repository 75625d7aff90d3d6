#include "scene/tie.h"

#include "scene/nodes/group.h"

DioLink *dio_node_choose_use(const DioNode *self)
{
    DioLink *best = NULL;

    for (DioLink *link = self->object.users; link; link = link->next_user)
        if (dio_link_get_field(link) == dio_group_children_field() &&
            link->owner->graph == self->object.graph &&
            (!best || g_strcmp0(link->owner->id, best->owner->id) < 0))
            best = link;
    return best;
}

void dio_link_place(const DioLink *self, DioMat4 *world)
{
    dio_node_place(DIO_NODE(self->owner), self->use ? dio_link_get_index(self) : 0, NULL, world);
}

void dio_node_find_world(const DioNode *self, DioMat4 *out)
{
    const DioLink *link = dio_node_choose_use(self);

    *out = dio_mat4_identity;
    if (!link)
        return;
    dio_node_find_world(DIO_NODE(link->owner), out);
    dio_link_place(link, out);
}

gboolean dio_tie_update(DioTie *self, DioNode *follower, DioNode *target)
{
    DioMat4 own, matrix = dio_mat4_identity;

    if (target) {
        dio_node_refresh(target);
        dio_node_find_world(target, &matrix);
        dio_node_find_world(follower, &own);
        if (dio_mat4_invert(&own, &own))
            dio_mat4_multiply(&own, &matrix, &matrix);
    }
    /* Two that move together differ by rounding alone. */
    if (target == self->target && (!target || (target->object.revision == self->revision &&
                                               dio_mat4_near(&matrix, &self->matrix, 1e-9))))
        return FALSE;
    if (target)
        dio_object_ref(target);
    dio_tie_clear(self);
    *self = (DioTie){target, target ? target->object.revision : 0, matrix};
    return TRUE;
}

void dio_tie_clear(DioTie *self)
{
    g_clear_pointer(&self->target, dio_object_unref);
}
