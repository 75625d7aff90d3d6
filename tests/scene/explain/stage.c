#include "stage.h"

#include "formats/formats.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/shape.h"
#include "scene/nodes/transform.h"

gpointer stage_add(gpointer owner, const char *field, const DioType *type, const char *name)
{
    gpointer object = dio_graph_create(DIO_OBJECT(owner)->graph, type);

    dio_object_set_named(object, "name", &DIO_VALUE_STRING(name));
    dio_object_link(owner, field, object);
    return object;
}

void stage_init(Stage *self, const DioType *outer_type)
{
    g_autoptr(DioResources) resources = dio_formats_new_resources();

    self->scene = dio_scene_new(resources);
    dio_object_set_named(dio_scene_get_root(self->scene), "name", &DIO_VALUE_STRING("World"));
    self->outer = stage_add(dio_scene_get_root(self->scene), "children", outer_type, "Outer");
    self->inner = stage_add(self->outer, "children", &dio_transform_type, "Inner");
    self->shape = stage_add(self->inner, "children", &dio_shape_type, "Shape");
    self->plane = stage_add(self->shape, "geometry", &dio_plane_type, "");
    dio_view_init(&self->view, dio_vec3(0, 0, 10), dio_vec3(0, 0, 0), dio_vec3(0, 1, 0), 45, 640,
                  480);

    g_autoptr(GPtrArray) paths = dio_path_find_all(self->scene, self->shape, 1);
    self->path = dio_path_ref(paths->pdata[0]);
}

void stage_clear(Stage *self)
{
    dio_path_unref(self->path);
    dio_object_unref(self->scene);
}

DioStateSet *stage_get_state(gpointer holder)
{
    DioStateSet *set = dio_object_get_state_set(holder);
    return set ? set : stage_add(holder, "state", &dio_state_set_type, "");
}

void stage_set_mode(gpointer holder, DioMode mode, DioStateFlags flags)
{
    DioStateSet *set = stage_get_state(holder);
    DioValue modes = {.kind = DIO_KIND_TABLE};

    memcpy(modes.table, set->modes, DIO_TABLE_SIZE);
    modes.table[mode] = dio_mode_entry(flags);
    dio_object_set_named(set, "modes", &modes);
}

gpointer stage_add_attribute(gpointer holder, const DioType *type)
{
    return stage_add(stage_get_state(holder), "attributes", type, "");
}
