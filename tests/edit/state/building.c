#include "building.h"

#include "edit/state/state-edit.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/shape.h"

gpointer build_root(DioDocument *document)
{
    return dio_scene_get_root(dio_document_get_scene(document));
}

void build_link(DioDocument *document, gpointer owner, const char *field, gpointer target)
{
    g_assert_nonnull(dio_edit_link(document, owner, dio_object_find_field(owner, field), DIO_APPEND,
                                   target, NULL));
}

gpointer build_child(DioDocument *document, gpointer owner, const char *field, const DioType *type)
{
    gpointer object = dio_edit_create(document, type);
    build_link(document, owner, field, object);
    return object;
}

gpointer build_box(DioDocument *document, gpointer parent)
{
    gpointer transform = build_child(document, parent, "children", &dio_transform_type);
    build_child(document, build_child(document, transform, "children", &dio_shape_type), "geometry",
                &dio_box_type);
    return transform;
}

gpointer build_shape_of(gpointer transform)
{
    return dio_links_target(dio_node_get_children(transform), 0);
}

DioMaterial *build_material(DioDocument *document, gpointer holder)
{
    return build_child(document, dio_edit_ensure_state(document, holder, NULL), "attributes",
                       &dio_material_type);
}

DioMaterial *build_material_of(gpointer holder)
{
    const DioStateSet *set = dio_object_get_state_set(holder);
    const DioLink *link = set ? dio_state_set_find(set, dio_entry_of(&dio_material_type, 0)) : NULL;
    return link ? (DioMaterial *) link->target : NULL;
}

GPtrArray *build_list(gpointer first, ...)
{
    GPtrArray *objects = dio_objects_new();
    va_list arguments;

    va_start(arguments, first);
    for (gpointer object = first; object; object = va_arg(arguments, gpointer))
        g_ptr_array_add(objects, dio_object_ref(object));
    va_end(arguments);
    return objects;
}
