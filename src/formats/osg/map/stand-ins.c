#include "formats/osg/map/stand-ins.h"

#include "formats/osg/particles/particles.h"
#include "scene/crop/crop.h"
#include "scene/geometry/mesh.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/billboard.h"
#include "scene/nodes/environment.h"
#include "scene/nodes/light.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/transform.h"
#include "scene/opaque.h"
#include "scene/scatter/scatter.h"
#include "scene/state/attributes.h"
#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

static const struct {
    const DioType *type;
    DioObject *(*replace)(DioOsgExport *export, DioObject *object);
} replacers[] = {
    {&dio_object_type, dio_osg_replace_particles},
    {&dio_transform_type, dio_osg_replace_transform},
    {&dio_mesh_type, dio_osg_replace_mesh},
    {&dio_state_set_type, dio_osg_replace_state_set},
    {&dio_physical_material_type, dio_osg_replace_physical},
    {&dio_solid_type, dio_osg_replace_solid},
    {&dio_lod_type, dio_osg_replace_lod},
    {&dio_proxy_type, dio_osg_replace_proxy},
    {&dio_billboard_type, dio_osg_replace_billboard},
    {&dio_scatter_type, dio_osg_replace_copies},
    {&dio_crop_type, dio_osg_replace_crop},
    {&dio_light_type, dio_osg_replace_light},
    {&dio_environment_type, dio_osg_replace_environment},
    {&dio_texture_3d_type, dio_osg_replace_volume},
};

void dio_osg_stand_in_free(gpointer stand_in)
{
    if (stand_in)
        dio_object_unref(stand_in);
}

const DioOsgClass *dio_osg_get_own_class(gconstpointer object)
{
    if (!((const DioObject *) object)->has_rare)
        return NULL;
    if (!dio_osg_has_kept(object, "Class")) {
        const DioOsgClass *kept = dio_osg_get_kept_class(object);
        return kept ? kept : dio_osg_class_find(dio_osg_get_variant(object));
    }

    const DioOsgMapping *base = dio_osg_mapping_for_opaque(object);
    return base ? dio_osg_mapping_get_class(base) : NULL;
}

/* A node that cannot be written still holds its place among its siblings, and what it shows. */
static DioObject *make_plain_group(DioObject *node)
{
    DioObject *group = dio_osg_recast(node, &dio_group_type);
    const DioLinks *children = &((DioGroup *) group)->children;

    if (dio_node_get_children(DIO_NODE(node))->length == 0 ||
        (dio_object_is_opaque(node) && !((DioOpaqueNode *) node)->show_children))
        dio_object_splice(group, dio_group_children_field(), 0, children->length, NULL, 0);
    return group;
}

DioObject *dio_osg_make_plain(DioObject *object)
{
    DioObject *plain = NULL;

    if (!dio_object_is_opaque(object))
        plain = dio_osg_recast(object, object->type);
    else if (dio_object_is_a(object, &dio_node_type))
        plain = make_plain_group(object);

    if (plain)
        dio_osg_forget(plain);
    return plain;
}

/* Whether an object that has a `foreign-class` can be written as that. If not, it is a loss. */
static gboolean check_foreign(DioOsgExport *export, DioObject *object, const char *name)
{
    const DioOsgClass *klass = dio_osg_get_own_class(object);
    g_auto(DioOsgValue) syntax = dio_osg_get_kept(NULL, object, "syntax");

    if (!klass || !dio_osg_mapping_for_writing(export, klass, object))
        dio_osg_export_lose(export, object, _("“%s” is left out"), name);
    else if (syntax.form == DIO_OSG_TEXT && !g_str_equal(syntax.text, export->syntax->extension))
        dio_osg_export_lose(export, object, _("“%s” can only be written to %s"), name, syntax.text);
    else
        return TRUE;
    return FALSE;
}

/* FALSE if the object is written as it is. Otherwise @out is its stand-in, or NULL. */
static gboolean replace(DioOsgExport *export, DioObject *object, DioObject **out)
{
    const char *name = dio_osg_peek_string(object, "foreign-class");

    if (strcmp(name, DIO_OSG_ALIAS) == 0) {
        const DioField *field = dio_object_find_field(object, "foreign-objects");
        DioObject *target = dio_links_target(dio_object_get_links(object, field), 0);

        if (target && dio_osg_resolve(export, target, DIO_OSG_ROLE_OTHER))
            *out = dio_object_ref(target);
        else
            *out = dio_osg_make_plain(object);
        return TRUE;
    }

    if (*name && !check_foreign(export, object, name)) {
        *out = dio_osg_make_plain(object);
        return TRUE;
    }

    for (gsize i = 0; i < G_N_ELEMENTS(replacers) && !*out; i++) {
        if (dio_object_is_a(object, replacers[i].type))
            *out = replacers[i].replace(export, object);
    }
    if (*out || *name || dio_osg_mapping_for_object(export, object))
        return *out != NULL;

    dio_osg_export_lose(export, object, _("OpenSceneGraph has nothing like it"));
    *out = dio_object_is_a(object, &dio_node_type) ? make_plain_group(object) : NULL;
    return TRUE;
}

DioObject *dio_osg_resolve(DioOsgExport *export, gpointer object, DioOsgRole role)
{
    const gboolean wraps = role == DIO_OSG_ROLE_NODE && dio_object_is_a(object, &dio_text_type);
    GHashTable *made = wraps ? export->wrappers : export->stand_ins;
    DioObject *stand_in = NULL;

    if (!g_hash_table_lookup_extended(made, object, NULL, (gpointer *) &stand_in)) {
        if (wraps)
            stand_in = dio_osg_wrap_text(export, object);
        else if (!replace(export, object, &stand_in))
            return object;
        g_hash_table_insert(made, object, stand_in);
    }
    return stand_in ? dio_osg_resolve(export, stand_in, role) : NULL;
}

DioObject *dio_osg_make_transform(const DioMat4 *matrix, gpointer child)
{
    DioTransform *transform = dio_object_new(&dio_transform_type);

    dio_transform_set_matrix(transform, matrix);
    dio_object_link(transform, "children", child);
    return DIO_OBJECT(transform);
}
