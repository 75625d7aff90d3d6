#include "scene/explain/leaf.h"

#include "scene/nodes/group.h"

DioLink *dio_node_get_only_child(const DioNode *self)
{
    if (!dio_object_is_a(self, &dio_group_type))
        return NULL;

    const DioLinks *children = &((const DioGroup *) self)->children;
    const DioNode *only = dio_node_get_main_child((DioNode *) self);
    for (guint i = 0; only && i < children->length; i++)
        if (dio_links_target(children, i) == only)
            return dio_links_at(children, i);
    return NULL;
}

DioNode *dio_node_get_only_leaf(DioNode *self)
{
    for (const DioLink *link; (link = dio_node_get_only_child(self));)
        self = DIO_NODE(link->target);
    return dio_object_is_a(self, &dio_group_type) ? NULL : self;
}

DioPath *dio_path_extend_to_leaf(DioPath *self)
{
    DioPath *path = dio_path_ref(self);

    if (!dio_node_get_only_leaf(dio_path_get_node(self)))
        return path;
    for (DioLink *link; (link = dio_node_get_only_child(dio_path_get_node(path)));) {
        g_autoptr(DioPath) parent = path;
        path = dio_path_new_child(parent, link);
    }
    return path;
}

GPtrArray *dio_path_list_steps(DioPath *self)
{
    GPtrArray *steps = g_ptr_array_new();

    g_ptr_array_set_size(steps, (int) self->depth + 1);
    for (DioPath *step = self; step; step = step->parent)
        steps->pdata[step->depth] = step;
    return steps;
}
