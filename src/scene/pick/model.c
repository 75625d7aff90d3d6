#include "scene/pick/model.h"

static gboolean is_model(const DioPath *path)
{
    const DioNode *node = dio_path_get_node(path);

    return dio_node_get_class(node)->place || dio_type_has_levels(node->object.type);
}

static DioPath *first_below(DioPath *hit, guint depth)
{
    DioPath *found = hit;

    for (DioPath *path = hit; path->depth > depth; path = path->parent) {
        if (is_model(path))
            found = path;
    }
    return found;
}

DioPath *dio_pick_model(DioPath *hit, const DioPath *scope, const DioPath *selected)
{
    /* A display is a scene of its own, and what is in it are the models. */
    const DioPath *display = dio_path_find_display(hit);
    const guint depth = MAX(scope ? scope->depth : 0, display ? display->depth : 0);
    const DioPath *shared = selected ? selected->parent : NULL;

    while (shared && !dio_path_starts_with(hit, shared))
        shared = shared->parent;
    return first_below(hit, shared ? MAX(shared->depth, depth) : depth);
}

DioPath *dio_pick_part(DioPath *hit, const DioPath *model)
{
    return first_below(hit, model->depth);
}
