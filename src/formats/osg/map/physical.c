/* A metallic-roughness material as the nearest classic state. */
#include "formats/osg/map/stand-ins.h"
#include "scene/nodes/shape.h"
#include "scene/state/attributes.h"
#include "scene/state/physical-material.h"

#include <glib/gi18n-lib.h>

/* Whether geometry with vertex colours has @object in its state, or is itself such geometry. */
static gboolean serves_colors(DioObject *object)
{
    if (dio_object_is_a(object, &dio_geometry_type))
        return dio_geometry_get_surface(DIO_GEOMETRY(object))->colors != NULL;
    if (dio_object_is_a(object, &dio_shape_type)) {
        const DioLinks *geometry = &((DioShape *) object)->geometry;
        return geometry->length > 0 && serves_colors(dio_links_target(geometry, 0));
    }
    for (const DioLink *link = object->users; link && !dio_object_is_a(object, &dio_node_type);
         link = link->next_user)
        if (dio_link_get_field(link)->target != &dio_object_type && serves_colors(link->owner))
            return TRUE;
    return FALSE;
}

DioObject *dio_osg_replace_physical(DioOsgExport *export, DioObject *object)
{
    const DioPhysicalMaterial *physical = (DioPhysicalMaterial *) object;
    DioMaterial *classic = dio_physical_material_to_classic(physical);

    dio_object_set_named(classic, "name", &DIO_VALUE_STRING(object->name));
    if (serves_colors(object))
        classic->color_tracking = DIO_TRACK_DIFFUSE;
    dio_osg_export_lose(export, object, _("it is written as the nearest classic material"));
    for (DioMapRole role = DIO_MAP_BASE_COLOR + 1; role < DIO_N_MAPS; role++)
        if (dio_map_get_texture(&physical->maps[role]))
            dio_osg_export_lose(export, object, _("“%s” is left out"),
                                dio_map_role_get_field(role));
    return DIO_OBJECT(classic);
}

static void add_attribute(DioStateSet *set, gpointer attribute, gint32 unit)
{
    ((DioAttributeUse *) dio_object_link(set, "attributes", attribute)->use)->unit = unit;
}

/* A physical material draws its own map, and none of the state's textures. */
static void add_base_color_map(DioStateSet *set, const DioMap *map)
{
    const gboolean is_moved = map->offset.x != 0 || map->offset.y != 0 || map->angle != 0 ||
                              map->scale.x != 1 || map->scale.y != 1;

    for (guint i = set->attributes.length; i-- > 0;) {
        const DioLink *link = dio_links_at(&set->attributes, i);
        if (dio_attribute_type_is_per_unit(link->target->type))
            dio_object_splice(set, dio_link_get_field(link), i, 1, NULL, 0);
    }
    memset(&set->modes[DIO_MODE_UNIT0], DIO_MODE_UNSET, DIO_N_MODES - DIO_MODE_UNIT0);
    if (dio_map_get_texture(map)) {
        add_attribute(set, dio_map_get_texture(map), map->uv_set);
        dio_osg_imply_mode(set, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, (guint) map->uv_set), TRUE);
    }
    dio_osg_imply_mode(set, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, 0), FALSE);
    if (!dio_map_get_texture(map) || !is_moved)
        return;

    DioTexMatrix *matrix = dio_object_new(&dio_tex_matrix_type);
    dio_mat4_compose(dio_vec3(map->offset.x, map->offset.y, 0),
                     dio_quat_from_axis(dio_vec3(0, 0, 1), map->angle),
                     dio_vec3(map->scale.x, map->scale.y, 1), &matrix->matrix);
    add_attribute(set, matrix, map->uv_set);
    dio_object_unref(matrix);
}

const DioPhysicalMaterial *dio_osg_find_physical(const DioStateSet *set)
{
    const DioLink *link = dio_state_set_find(set, dio_entry_of(&dio_material_type, 0));
    return link && link->target->type == &dio_physical_material_type ? (gpointer) link->target
                                                                     : NULL;
}

void dio_osg_spell_out_physical(DioStateSet *set, const DioPhysicalMaterial *material)
{
    add_base_color_map(set, &material->maps[DIO_MAP_BASE_COLOR]);
    dio_osg_imply_mode(set, DIO_MODE_LIGHTING, !material->unlit);
    dio_osg_imply_mode(set, DIO_MODE_CULL_FACE, !material->two_sided);
    dio_osg_imply_mode(set, DIO_MODE_BLEND, material->alpha_mode == DIO_ALPHA_BLEND);
    if (material->alpha_mode == DIO_ALPHA_BLEND && set->bin == DIO_BIN_INHERIT) {
        set->bin = DIO_BIN_DEPTH_SORTED;
        set->bin_number = 10;
    }
    if (material->alpha_mode == DIO_ALPHA_MASK &&
        !dio_state_set_find(set, dio_entry_of(&dio_alpha_func_type, 0))) {
        DioAlphaFunc *test = dio_object_new(&dio_alpha_func_type);

        test->function = DIO_COMPARE_GEQUAL;
        test->reference = material->alpha_cutoff;
        add_attribute(set, test, 0);
        dio_object_unref(test);
        dio_osg_imply_mode(set, DIO_MODE_ALPHA_TEST, TRUE);
    }
}
