#include "scene/geometry/vertex-attribute.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("location", INT, DioVertexAttribute, location), .label = N_("Location"),
     .tooltip = N_("The number that a program binds an input to; with −1, the name counts"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {-1}, .hard = {-1, 255}, .soft = {-1, 15}},
    {DIO_FIELD("components", INT, DioVertexAttribute, components), .label = N_("Components"),
     .tooltip = N_("How many numbers make one value"), .effect = DIO_EFFECT_BOUNDS, .initial = {1},
     .hard = {1, 4}},
    {DIO_FIELD("binding", ENUM, DioVertexAttribute, binding), .label = N_("Binding"),
     .tooltip = N_("What each value belongs to"), .effect = DIO_EFFECT_BOUNDS,
     .choices = dio_binding_choices, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("values", FLOAT, DioVertexAttribute, values), .label = N_("Values"),
     .tooltip = N_("The numbers of one value after another"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_MULTI},
    {0},
};

static void changed(DioObject *object, const DioField *field)
{
    if (field->effect != DIO_EFFECT_BOUNDS && field->offset != offsetof(DioObject, name))
        return;
    for (const DioLink *link = object->users; link; link = link->next_user)
        if (dio_object_is_a(link->owner, &dio_geometry_type))
            dio_geometry_invalidate(DIO_GEOMETRY(link->owner));
}

const DioType dio_vertex_attribute_type = {
    DIO_TYPE("VertexAttribute", DioVertexAttribute, &dio_object_type),
    .label = N_("Vertex Attribute"),
    .description = N_("Values at a mesh’s vertices, for a program to read"),
    .icon = "dio-mesh-symbolic",
    .fields = fields,
    .changed = changed,
};

const DioVertexAttribute *dio_mesh_get_attribute(const DioMesh *mesh, guint index)
{
    gconstpointer attribute = dio_links_target(&mesh->attributes, index);
    return dio_object_is_a(attribute, &dio_vertex_attribute_type) ? attribute : NULL;
}
