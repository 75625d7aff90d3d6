#include "scene/walk/offscreen.h"

gboolean dio_node_is_offscreen(const DioNode *self)
{
    DioView any;
    DioNodePass pass;

    if (!dio_node_get_class(self)->get_pass)
        return FALSE;
    dio_view_init(&any, dio_vec3(0, -1, 0), dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 45, 1, 1);
    dio_node_get_class(self)->get_pass(self, &any, &pass);
    return pass.texture_width > 0;
}

DioPath *dio_path_find_offscreen(const DioPath *path)
{
    DioPath *above = path ? path->parent : NULL;

    while (above && !dio_node_is_offscreen(dio_path_get_node(above)))
        above = above->parent;
    return above;
}
