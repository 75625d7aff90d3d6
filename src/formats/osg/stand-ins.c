#include "formats/osg/stand-ins.h"

#include "scene/geometry/mesh.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/billboard.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/environment.h"
#include "scene/nodes/light.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/switch.h"
#include "scene/nodes/transform.h"
#include "scene/opaque.h"
#include "scene/state/attributes.h"
#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

static const struct {
    const DioType *type;
    DioObject *(*replace)(DioOsgWriter *writer, DioObject *object);
} replacers[] = {
    {&dio_transform_type, dio_osg_replace_transform},
    {&dio_mesh_type, dio_osg_replace_mesh},
    {&dio_state_set_type, dio_osg_replace_state_set},
    {&dio_physical_material_type, dio_osg_replace_physical},
    {&dio_solid_type, dio_osg_replace_solid},
    {&dio_proxy_type, dio_osg_replace_proxy},
    {&dio_switch_type, dio_osg_replace_switch},
    {&dio_billboard_type, dio_osg_replace_billboard},
    {&dio_camera_type, dio_osg_replace_camera},
    {&dio_light_type, dio_osg_replace_light},
    {&dio_environment_type, dio_osg_replace_environment},
};

void dio_osg_stand_in_free(gpointer stand_in)
{
    if (stand_in)
        dio_object_unref(stand_in);
}

void dio_osg_lose_syntax(DioOsgWriter *writer, gpointer object, const char *what,
                         DioOsgSyntax syntax)
{
    dio_osg_lose(writer, object, _("“%s” can only be written to %s"), what,
                 syntax == DIO_OSG ? ".osg" : ".osgt");
}

const DioOsgClass *dio_osg_class_for_kept(gconstpointer object)
{
    const DioOsgClass *klass = dio_osg_class_find(dio_osg_peek_string(object, "foreign-class"));

    if (klass && klass->flags & DIO_CLASS_KEPT && klass->type == DIO_OBJECT(object)->type)
        return klass;
    for (DioOsgRole role = DIO_ROLE_NODE; role < DIO_ROLE_PART; role++) {
        klass = dio_osg_class_for_role(role);
        if (klass->type == DIO_OBJECT(object)->type)
            return klass;
    }
    return NULL;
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

    if (plain) {
        dio_object_set_named(plain, "foreign-class", &DIO_VALUE_STRING(""));
        dio_object_set_named(plain, "foreign", &DIO_VALUE_STRING(""));
    }
    return plain;
}

/* FALSE if the object is written as it is. Otherwise @out is its stand-in, or NULL. */
static gboolean replace(DioOsgWriter *writer, DioObject *object, DioObject **out)
{
    const char *name = dio_osg_peek_string(object, "foreign-class");
    DioOsgKept kept;

    if (strcmp(name, DIO_OSG_ALIAS) == 0) {
        const DioField *field = dio_object_find_field(object, "foreign-objects");
        DioObject *target = dio_links_target(dio_object_get_links(object, field), 0);

        if (target && dio_osg_resolve(writer, target, DIO_ROLE_OTHER))
            *out = dio_object_ref(target);
        else
            *out = dio_osg_make_plain(object);
        return TRUE;
    }

    const gboolean is_ours =
        dio_osg_kept_get(object, &kept) && *name && dio_osg_class_for_kept(object);
    if (*name && (!is_ours || kept.syntax != writer->syntax)) {
        dio_osg_lose_syntax(writer, object, name, is_ours ? kept.syntax : !writer->syntax);
        *out = dio_osg_make_plain(object);
        return TRUE;
    }
    if (writer->syntax == DIO_OSG && object->type == &dio_polygon_stipple_type) {
        dio_osg_lose_syntax(writer, object, "PolygonStipple", DIO_OSGT);
        return TRUE;
    }

    for (gsize i = 0; i < G_N_ELEMENTS(replacers) && !*out; i++) {
        if (dio_object_is_a(object, replacers[i].type))
            *out = replacers[i].replace(writer, object);
    }
    if (*out || is_ours || dio_osg_class_for_object(writer, object))
        return *out != NULL;

    dio_osg_lose(writer, object, _("OpenSceneGraph has nothing like it"));
    *out = dio_object_is_a(object, &dio_node_type) ? make_plain_group(object) : NULL;
    return TRUE;
}

DioObject *dio_osg_resolve(DioOsgWriter *writer, gpointer object, DioOsgRole role)
{
    const gboolean wraps = role == DIO_ROLE_NODE && dio_object_is_a(object, &dio_text_type);
    GHashTable *made = wraps ? writer->wrappers : writer->stand_ins;
    DioObject *stand_in = NULL;

    if (!g_hash_table_lookup_extended(made, object, NULL, (gpointer *) &stand_in)) {
        if (wraps)
            stand_in = dio_osg_wrap_text(writer, object);
        else if (!replace(writer, object, &stand_in))
            return object;
        g_hash_table_insert(made, object, stand_in);
    }
    return stand_in ? dio_osg_resolve(writer, stand_in, role) : NULL;
}

DioObject *dio_osg_make_foreign(DioOsgWriter *writer, const char *name,
                                void (*write)(DioOsgWriter *writer, gconstpointer data),
                                gconstpointer data, gpointer model)
{
    g_autoptr(GString) text = g_string_new(NULL);
    DioOsgWriter inner = {.out = text, .syntax = writer->syntax};
    const DioOsgClass *klass = dio_osg_class_find(name);
    DioObject *group = model ? dio_osg_recast(model, klass->type) : dio_object_new(klass->type);

    write(&inner, data);
    dio_object_set_named(group, "foreign-class", &DIO_VALUE_STRING(name));
    dio_osg_kept_store(group, writer->syntax, NULL, g_string_append_c(text, '\n')->str, NULL, 0);
    return group;
}

DioObject *dio_osg_make_transform(const DioMat4 *matrix, gpointer child)
{
    DioTransform *transform = dio_object_new(&dio_transform_type);

    dio_transform_set_matrix(transform, matrix);
    dio_object_link(transform, "children", child);
    return DIO_OBJECT(transform);
}
