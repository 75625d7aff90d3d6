/* The part of edit/structure.h that adds and deletes nodes. */
#include "edit/add.h"
#include "edit/animation/clips.h"
#include "edit/furnish.h"
#include "edit/journal.h"
#include "edit/particles/presets.h"
#include "edit/placement.h"
#include "edit/play/companions.h"
#include "scene/far-pivot.h"
#include "scene/geometry/mesh.h"
#include "scene/nodes/auto-transform.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/light.h"
#include "scene/nodes/shape.h"
#include "scene/particles/particles.h"
#include "scene/pick/pick.h"
#include "scene/state/attributes.h"
#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

/* The origin is out of sight beyond this many times the depth of what is looked at. */
#define FAR_DEPTHS 16
/* From this many metres it is so even where the scene has something there. */
#define SURELY_FAR 1e5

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

/* How far along @ray the scene is: its surface, or else the nearest thing in its root. */
static double find_depth(DioScene *scene, const DioView *view, DioRay ray)
{
    const DioLinks *children = dio_node_get_children(dio_scene_get_root(scene));
    double depth = dio_pick_surface(&(DioStage){scene, view}, ray, NULL, NULL);
    g_autoptr(DioPath) root = dio_path_new_root(scene);
    DioMat4 world;

    if (isfinite(depth))
        return depth;
    dio_path_get_inner_world(root, NULL, &world);
    for (guint i = 0; i < children->length; i++) {
        const DioBound bound =
            dio_bound_transform(dio_node_get_bound(dio_links_target(children, i)), &world);
        if (bound.radius >= 0)
            depth = fmin(depth, dio_vec3_distance(bound.center, ray.origin));
    }
    return depth;
}

/* Moves a new @node, whose parent has the inner space @world, to what @view looks at. */
static void bring_into_view(DioScene *scene, const DioView *view, const DioMat4 *world,
                            DioObject *node)
{
    const DioField *field =
        dio_object_find_field(node, node->type == &dio_text_type ? "position" : "translation");
    const DioBound all = dio_node_get_bound(dio_scene_get_root(scene));
    const DioVec3 origin = dio_mat4_column(world, 3);
    const double away = dio_vec3_distance(origin, dio_view_get_eye(view));
    DioMat4 back;
    DioValue own;

    if (!field || !(away > DIO_LEAST_FAR) || !dio_mat4_invert(world, &back) ||
        (away < SURELY_FAR && dio_vec3_distance(origin, all.center) < 2 * all.radius))
        return;

    const DioRay ray = dio_view_get_ray(view, view->width / 2.0, view->height / 2.0);
    const double depth = find_depth(scene, view, ray);
    if (!(away > FAR_DEPTHS * depth))
        return;

    const DioVec3 place = dio_mat4_transform_point(
        &back, dio_vec3_add(ray.origin, dio_vec3_scale(ray.direction, depth)));
    dio_object_peek(node, field, &own);
    dio_object_set(
        node, field,
        &DIO_VALUE(VEC3, .vec3 = dio_vec3_add(own.vec3, dio_round_to_millimetres(place))));
}

/* Whether what is in @path is seen from its +Z, and not from the side as the world is. */
static gboolean faces_viewer_with_z(const DioPath *path)
{
    for (; path; path = path->parent)
        if (dio_node_is_display(dio_path_get_node(path)) ||
            dio_object_is_a(dio_path_get_node(path), &dio_auto_transform_type))
            return TRUE;
    return FALSE;
}

void dio_edit_bring_into_view(DioDocument *self, DioPath *at, const DioView *view, DioNode *node)
{
    g_autoptr(DioPath) parent = dio_edit_get_insertion(self, at, NULL);
    DioMat4 world;

    dio_path_get_inner_world(parent, NULL, &world);
    if (!faces_viewer_with_z(parent))
        bring_into_view(dio_document_get_scene(self), view, &world, &node->object);
}

/* @world and @view may be NULL. */
static gboolean add(DioDocument *self, DioPath *at, const DioType *type, const DioMat4 *world,
                    const DioView *view, GError **error)
{
    if (type->flags & DIO_TYPE_COMPANION)
        return dio_edit_add_companion(self, at, type, error);
    if (type == &dio_particles_type)
        return dio_edit_add_particles(self, at, DIO_PRESET_PLAIN, view, error);

    g_autoptr(DioObject) object = DIO_OBJECT(build(type));
    g_autoptr(DioPath) parent = dio_edit_get_insertion(self, at, NULL);
    DioMat4 local;
    dio_path_get_inner_world(parent, NULL, &local);
    if (type == &dio_text_type && faces_viewer_with_z(parent))
        ((DioText *) object)->plane = DIO_TEXT_XY;
    if (view)
        dio_edit_bring_into_view(self, at, view, DIO_NODE(object));
    if (world && object->type == &dio_transform_type && dio_mat4_invert(&local, &local)) {
        dio_mat4_multiply(&local, world, &local);
        dio_transform_set_matrix((DioTransform *) object, &local);
    }
    g_autofree char *label = g_strdup_printf(_("Add %s"), _(type->label));
    dio_document_begin(self, label);
    object->name = dio_document_make_name(self, _(type->label));
    return dio_document_end(
        self, dio_edit_add_nodes(self, at, &(DioNode *){DIO_NODE(object)}, 1, error) &&
                  dio_edit_furnish(self, DIO_NODE(object), error));
}

gboolean dio_edit_add(DioDocument *self, DioPath *at, const DioType *type, const DioMat4 *world,
                      GError **error)
{
    return add(self, at, type, world, NULL, error);
}

gboolean dio_edit_add_in_view(DioDocument *self, DioPath *at, const DioType *type,
                              const DioView *view, GError **error)
{
    return dio_type_is_a(type, &dio_camera_type)
               ? add(self, at, type, &view->eye_to_world, NULL, error)
               : add(self, at, type, NULL, view, error);
}

gboolean dio_edit_add_nodes(DioDocument *self, DioPath *at, DioNode *const *nodes, guint n_nodes,
                            GError **error)
{
    dio_document_begin(self, _("Add"));
    for (guint i = 0; i < n_nodes; i++)
        dio_edit_adopt(self, nodes[i]);
    return dio_document_end(self, dio_edit_insert(self, at, nodes, n_nodes, error));
}

gboolean dio_edit_delete_paths(DioDocument *self, const GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) operands = dio_edit_get_operands(self, paths, error);
    if (!operands)
        return FALSE;
    g_autoptr(GPtrArray) links = g_ptr_array_sized_new(operands->len);
    for (guint i = 0; i < operands->len; i++)
        g_ptr_array_add(links, ((DioPath *) operands->pdata[i])->link);
    g_autoptr(GPtrArray) keyed = dio_document_list_keyed_clips(self);
    dio_document_begin(self, _("Delete"));
    if (!dio_edit_unlink(self, (DioLink **) links->pdata, links->len, error))
        return dio_document_end(self, FALSE);
    dio_edit_delete_emptied_clips(self, keyed);
    return dio_document_end(self, TRUE);
}
