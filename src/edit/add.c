/* The part of edit/structure.h that adds and deletes nodes. */
#include "edit/animation/clips.h"
#include "edit/journal.h"
#include "edit/placement.h"
#include "edit/play/companions.h"
#include "scene/geometry/mesh.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/light.h"
#include "scene/nodes/shape.h"
#include "scene/state/attributes.h"
#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

/* Returns the new object, borrowed. */
static gpointer link_new(gpointer owner, const char *field, const DioType *type)
{
    g_autoptr(DioObject) object = dio_object_new(type);
    return dio_object_link(owner, field, object)->target;
}

static void add_shape(DioTransform *transform, const DioType *type)
{
    static const float triangle[] = {-0.5f, 0, 0, 0.5f, 0, 0, 0, 0, 1};
    DioShape *shape = link_new(transform, "children", &dio_shape_type);
    DioObject *geometry = link_new(shape, "geometry", type);
    link_new(link_new(shape, "state", &dio_state_set_type), "attributes", &dio_material_type);
    if (type == &dio_mesh_type)
        ((DioMesh *) geometry)->positions = g_bytes_new_static(triangle, sizeof triangle);
}

/* Where a light or camera sees the origin from, so that adding one shows at once. */
static void aim_at_origin(DioTransform *transform, const DioType *type)
{
    const gboolean is_camera = type == &dio_camera_type;
    transform->translation = is_camera ? dio_vec3(0, -6, 2.2) : dio_vec3(2, -2, 3);
    if (type != &dio_point_light_type)
        transform->rotation =
            dio_rotation_from_angles(is_camera ? dio_vec3(70, 0, 0) : dio_vec3(45, 0, 45));
}

static DioNode *build(const DioType *type)
{
    const gboolean is_geometry = dio_type_is_a(type, &dio_geometry_type);
    if (!is_geometry && !dio_type_is_a(type, &dio_light_type) && type != &dio_camera_type) {
        DioNode *node = dio_object_new(type);
        if (type == &dio_text_type)
            dio_object_set_named(node, "text", &DIO_VALUE_STRING(_("Text")));
        return node;
    }
    DioTransform *transform = dio_object_new(&dio_transform_type);
    if (is_geometry) {
        add_shape(transform, type);
    } else {
        link_new(transform, "children", type);
        aim_at_origin(transform, type);
    }
    return DIO_NODE(transform);
}

gboolean dio_edit_add(DioDocument *self, const DioType *type, const DioMat4 *world, GError **error)
{
    if (type->flags & DIO_TYPE_COMPANION)
        return dio_edit_add_companion(self, type, error);

    g_autoptr(DioObject) object = DIO_OBJECT(build(type));
    g_autoptr(DioPath) parent = dio_edit_get_insertion(self, NULL);
    DioMat4 local;
    dio_path_get_inner_world(parent, NULL, &local);
    if (world && object->type == &dio_transform_type && dio_mat4_invert(&local, &local)) {
        dio_mat4_multiply(&local, world, &local);
        dio_transform_set_matrix((DioTransform *) object, &local);
    }
    g_autofree char *label = g_strdup_printf(_("Add %s"), _(type->label));
    dio_document_begin(self, label);
    object->name = dio_document_make_name(self, _(type->label));
    return dio_document_end(self,
                            dio_edit_add_nodes(self, &(DioNode *){DIO_NODE(object)}, 1, error));
}

gboolean dio_edit_add_nodes(DioDocument *self, DioNode *const *nodes, guint n_nodes, GError **error)
{
    dio_document_begin(self, _("Add"));
    for (guint i = 0; i < n_nodes; i++)
        dio_edit_adopt(self, nodes[i]);
    return dio_document_end(self, dio_edit_insert(self, nodes, n_nodes, error));
}

gboolean dio_edit_delete_selection(DioDocument *self, GError **error)
{
    g_autoptr(GPtrArray) paths = dio_edit_get_selected(self, error);
    if (!paths)
        return FALSE;
    g_autoptr(GPtrArray) links = g_ptr_array_sized_new(paths->len);
    for (guint i = 0; i < paths->len; i++)
        g_ptr_array_add(links, ((DioPath *) paths->pdata[i])->link);
    g_autoptr(GPtrArray) keyed = dio_document_list_keyed_clips(self);
    dio_document_begin(self, _("Delete"));
    if (!dio_edit_unlink(self, (DioLink **) links->pdata, links->len, error))
        return dio_document_end(self, FALSE);
    dio_edit_delete_emptied_clips(self, keyed);
    return dio_document_end(self, TRUE);
}
