#include "formats/osg/classes.h"

#include "formats/osg/lexer.h"
#include "scene/node.h"

static const DioOsgClass *const lists[] = {
    dio_osg_node_classes,      dio_osg_transform_classes, dio_osg_geometry_classes,
    dio_osg_state_set_classes, dio_osg_attribute_classes, dio_osg_texture_classes,
    dio_osg_group_classes,     dio_osg_lod_classes,       dio_osg_animation_classes,
    dio_osg_camera_classes,    dio_osg_light_classes,     dio_osg_array_classes,
    dio_osg_primitive_classes, dio_osg_solid_classes,     dio_osg_text_classes,
    dio_osg_user_data_classes, dio_osg_opaque_classes,    dio_osg_rig_classes,
};

const DioOsgClass *dio_osg_class_find(const char *name)
{
    if (g_str_has_prefix(name, "osg::"))
        name += strlen("osg::");

    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const DioOsgClass *klass = lists[i]; klass->names; klass++) {
            if (dio_osg_words_find(klass->names, name, strlen(name)) >= 0)
                return klass;
        }
    }
    return NULL;
}

const DioOsgClass *dio_osg_class_for_object(DioOsgWriter *writer, DioObject *object)
{
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const DioOsgClass *klass = lists[i]; klass->names; klass++) {
            if (klass->type && klass->role != DIO_ROLE_PART &&
                !(klass->flags & (DIO_CLASS_KEPT | DIO_CLASS_VARIANT)) &&
                (klass->fits ? dio_object_is_a(object, klass->type) && klass->fits(writer, object)
                             : object->type == klass->type))
                return klass;
        }
    }
    return NULL;
}

const char *dio_osg_row_get_words(const DioOsgRow *self, const DioField *field, DioOsgSyntax syntax)
{
    if (self->words[syntax])
        return self->words[syntax];
    if (self->words[DIO_OSG])
        return self->words[DIO_OSG];
    return field->kind == DIO_KIND_BOOL ? "FALSE,OFF,0 TRUE,ON,1" : NULL;
}

gpointer dio_osg_recast(gpointer object, const DioType *type)
{
    const DioTypeInfo *info = DIO_OBJECT(object)->type->info;
    DioObject *self = dio_object_new(type);

    for (guint i = 0; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        if (!dio_field_is_authored(field) || dio_type_find_field(type, field->name) != field)
            continue;

        if (dio_field_is_reference(field)) {
            const DioLinks *links = dio_object_get_links(object, field);
            for (guint at = 0; at < links->length; at++) {
                const DioLink *model = dio_links_at(links, at);
                g_autoptr(DioLink) link = dio_link_new_like(self, field, model->target, model);
                dio_object_splice(self, field, at, 0, &link, 1);
            }
        } else {
            DioValue value;
            dio_object_peek(object, field, &value);
            dio_object_set(self, field, &value);
        }
    }
    return self;
}

const char *dio_osg_peek_string(gconstpointer object, const char *name)
{
    DioValue value;
    dio_object_peek_authored(object, dio_object_find_field(object, name), &value);
    return dio_value_get_string(&value);
}

gconstpointer dio_osg_peek_array(gpointer object, const char *name, gsize *length)
{
    DioValue value;
    dio_object_peek(object, dio_object_find_field(object, name), &value);
    return dio_bytes_elements(value.array, dio_kind_size(value.kind), length);
}

gboolean dio_osg_node_is_bare(gconstpointer node)
{
    const DioTypeInfo *info = dio_node_type.info;

    for (guint i = 0; i < info->n_fields; i++) {
        if (!dio_object_is_default(node, info->fields[i]))
            return FALSE;
    }
    return TRUE;
}
