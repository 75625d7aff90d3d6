#include "formats/osg/particles/private.h"
#include "scene/state/attributes.h"
#include "scene/state/textures.h"

DioOsgValue dio_osg_new_template(void)
{
    g_autoptr(DioOsgRecord) system = dio_osg_record_new_named(OSG_PARTICLE("ParticleSystem"));
    return dio_osg_value_copy(dio_osg_record_get(system, "DefaultParticleTemplate"));
}

void dio_osg_scale_obstacle(DioObstacle *obstacle, double by)
{
    obstacle->center = dio_vec3_scale(obstacle->center, by);
    if (obstacle->shape == DIO_OBSTACLE_BOX) {
        obstacle->extent = dio_vec3_scale(obstacle->extent, by);
    } else if (obstacle->shape == DIO_OBSTACLE_DISC || obstacle->shape == DIO_OBSTACLE_SPHERE) {
        obstacle->radius = (DioVec2){obstacle->radius.x * by, obstacle->radius.y * by};
    } else if (obstacle->shape != DIO_OBSTACLE_PLANE) {
        obstacle->across = dio_vec3_scale(obstacle->across, by);
        obstacle->along = dio_vec3_scale(obstacle->along, by);
    }
}

static gboolean is_own(const DioField *field)
{
    return dio_field_is_authored(field) &&
           dio_type_find_field(&dio_node_type, field->name) != field;
}

void dio_osg_settle(gpointer object)
{
    const DioTypeInfo *info = DIO_OBJECT(object)->type->info;

    for (guint i = 0; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        DioValue value;

        if (!is_own(field) || dio_field_is_reference(field))
            continue;
        dio_object_peek_authored(object, field, &value);
        if (!dio_value_is_finite(&value))
            dio_object_peek_default(object, field, &value);
        dio_osg_set_field(object, field, &value);
    }
}

static gboolean links_are_alike(const DioLinks *a, const DioLinks *b)
{
    for (guint i = 0; a->length == b->length && i < a->length; i++) {
        if (!dio_osg_are_alike(dio_links_target(a, i), dio_links_target(b, i)) ||
            !dio_osg_are_alike(dio_links_at(a, i)->use, dio_links_at(b, i)->use))
            return FALSE;
    }
    return a->length == b->length;
}

gboolean dio_osg_are_alike(gpointer a, gpointer b)
{
    if (a == b || !a || !b || DIO_OBJECT(a)->type != DIO_OBJECT(b)->type)
        return a == b;

    const DioTypeInfo *info = DIO_OBJECT(a)->type->info;
    for (guint i = 0; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        DioValue ours, theirs;

        if (!is_own(field) || g_str_equal(field->name, "seed") || field->flags & DIO_FIELD_WEAK)
            continue;
        if (dio_field_is_reference(field)) {
            if (!links_are_alike(dio_object_get_links(a, field), dio_object_get_links(b, field)))
                return FALSE;
            continue;
        }
        dio_object_peek(a, field, &ours);
        dio_object_peek(b, field, &theirs);
        if (!dio_value_equal(&ours, &theirs))
            return FALSE;
    }
    return TRUE;
}

DioObject *dio_osg_new_particle_state(const char *file)
{
    DioStateSet *set = dio_object_new(&dio_state_set_type);
    g_autoptr(DioObject) blending = dio_object_new(&dio_blend_func_type);

    set->modes[DIO_MODE_LIGHTING] = dio_mode_entry(0);
    set->modes[DIO_MODE_BLEND] = dio_mode_entry(DIO_STATE_ON);
    set->bin = DIO_BIN_DEPTH_SORTED;
    set->bin_number = DIO_TRANSPARENT_BIN;
    dio_object_link(set, "attributes", blending);
    if (!file)
        return DIO_OBJECT(set);

    DioSampler *texture = dio_object_new(&dio_texture_type);
    texture->wrap_s = texture->wrap_t = DIO_WRAP_MIRROR;
    texture->min_filter = texture->mag_filter = DIO_FILTER_LINEAR;
    dio_object_set_named(texture, "file", &DIO_VALUE_FILE(file));
    set->modes[dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, 0)] = dio_mode_entry(DIO_STATE_ON);
    dio_object_link(set, "attributes", texture);
    dio_object_unref(texture);
    return DIO_OBJECT(set);
}

void dio_osg_adopt(DioOsgImport *import, DioObject *object)
{
    if (object->graph)
        return;
    dio_graph_add(dio_scene_get_graph(import->scene), object, DIO_ID_SERIAL);
    for (DioLinkIter i = {object}; dio_link_iter_next(&i);)
        dio_osg_adopt(import, i.link->target);
}

DioOsgRecord *dio_osg_add_processor(DioOsgRecord *group, const char *name, DioOsgRecord *system)
{
    DioOsgRecord *processor = dio_osg_record_new_named(name);

    dio_osg_record_set(processor, "ParticleSystem", dio_osg_object(dio_osg_record_ref(system)));
    dio_osg_record_append(group, "Children", dio_osg_object(processor));
    return processor;
}
