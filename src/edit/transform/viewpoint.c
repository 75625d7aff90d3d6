#include "edit/transform/viewpoint.h"

#include "core/error.h"
#include "edit/animation/keying.h"
#include "edit/structure.h"
#include "edit/transform/poser.h"
#include "scene/nodes/camera.h"

#include <glib/gi18n-lib.h>

DioPath *dio_path_find_camera(DioPath *path)
{
    if (!path)
        return NULL;

    DioNode *node = dio_path_get_node(path);
    if (dio_object_is_a(node, &dio_camera_type))
        return dio_path_ref(path);
    if (!dio_object_is_a(node, &dio_group_type))
        return NULL;

    const DioLinks *children = dio_node_get_children(node);
    if (children->length == 1 && dio_object_is_a(dio_links_target(children, 0), &dio_camera_type))
        return dio_path_new_child(path, dio_links_at(children, 0));
    return NULL;
}

static void collect_cameras(DioPath *path, GPtrArray *cameras, GHashTable *seen, guint limit)
{
    DioNode *node = dio_path_get_node(path);

    if (!g_hash_table_add(seen, node))
        return;
    if (dio_object_is_a(node, &dio_camera_type))
        g_ptr_array_add(cameras, dio_path_ref(path));
    if (!dio_object_is_a(node, &dio_group_type))
        return;

    const DioLinks *children = dio_node_get_children(node);
    for (guint i = 0; i < children->length && cameras->len < limit; i++) {
        if (DIO_NODE(dio_links_target(children, i))->traits & DIO_TRAIT_CAMERA) {
            g_autoptr(DioPath) child = dio_path_new_child(path, dio_links_at(children, i));
            collect_cameras(child, cameras, seen, limit);
        }
    }
}

GPtrArray *dio_scene_list_cameras(DioScene *scene, guint limit)
{
    GPtrArray *cameras = g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(DioPath) root = dio_path_new_root(scene);

    dio_node_refresh(dio_path_get_node(root));
    collect_cameras(root, cameras, seen, limit);
    return cameras;
}

const char *dio_camera_path_get_label(const DioPath *camera)
{
    const DioPath *transform = dio_path_find_transform((DioPath *) camera);
    const gboolean named = camera->link->target->name && *camera->link->target->name;

    return dio_object_get_label(dio_path_get_node(named || !transform ? camera : transform));
}

void dio_camera_path_get_view(const DioPath *camera, int width, int height, DioView *out)
{
    DioMat4 world;

    dio_path_get_world(camera, NULL, &world);
    dio_camera_get_view((DioCamera *) dio_path_get_node(camera), &world, width, height, out);
}

DioVec2 dio_view_widen(DioView *view, int width, int height)
{
    const double ratio = (double) view->width * height / ((double) view->height * width);
    const DioVec2 part = {MIN(ratio, 1), MIN(1 / ratio, 1)};
    const double x = (view->right - view->left) * (1 / part.x - 1) / 2;
    const double y = (view->top - view->bottom) * (1 / part.y - 1) / 2;

    view->left -= x;
    view->right += x;
    view->bottom -= y;
    view->top += y;
    view->width = width;
    view->height = height;
    return part;
}

static gboolean set_lens(DioDocument *self, DioCamera *camera, const DioView *view, GError **error)
{
    const double span = view->top - view->bottom;
    const DioValue projection =
        DIO_VALUE(ENUM, .integer = view->orthographic ? DIO_PROJECTION_ORTHOGRAPHIC
                                                      : DIO_PROJECTION_PERSPECTIVE);
    const double size =
        view->orthographic ? span : round(DIO_DEGREES(2 * atan(span / 2)) * 1e6) / 1e6;
    const DioField *field = dio_object_find_field(camera, view->orthographic ? "height" : "fov");

    return dio_edit_set_named(self, camera, "projection", &projection, error) &&
           (size == (view->orthographic ? camera->height : camera->fov) ||
            dio_edit_set_shown(self, camera, field, &DIO_VALUE(DOUBLE, .number = size), error));
}

static gboolean set_place(DioDocument *self, DioPath *camera, const DioView *view, GError **error)
{
    g_autoptr(DioPath) path = dio_edit_ensure_transform(self, camera, error);
    DioMat4 local;
    DioPose pose;

    if (!path)
        return FALSE;

    DioTransform *transform = (DioTransform *) dio_path_get_node(path);
    dio_path_get_world(path, NULL, &local);
    if (!dio_mat4_invert(&local, &local))
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is in a space with a scale of zero"),
                        dio_object_get_label(transform));
    dio_mat4_multiply(&local, &view->eye_to_world, &local);
    dio_transform_get_pose(transform, &pose);
    dio_pose_fit(&pose, &local);
    return dio_edit_set_pose(self, transform, &pose, error);
}

gboolean dio_edit_set_camera(DioDocument *self, DioPath *camera, const DioView *view,
                             GError **error)
{
    g_autoptr(DioPath) path = camera ? dio_path_ref(camera) : NULL;

    dio_document_begin(self, camera ? _("Set Camera from View") : _("Add Camera"));
    /* At the end of the root, where it rides along with nothing. */
    if (!camera && dio_edit_add(self, NULL, &dio_camera_type, &view->eye_to_world, error)) {
        g_autoptr(DioPath) root = dio_path_new_root(dio_document_get_scene(self));
        const DioLinks *children = dio_node_get_children(dio_path_get_node(root));
        g_autoptr(DioPath) added =
            dio_path_new_child(root, dio_links_at(children, children->length - 1));

        path = dio_path_find_camera(added);
    }
    return dio_document_end(
        self, path && set_lens(self, (DioCamera *) dio_path_get_node(path), view, error) &&
                  (!camera || set_place(self, path, view, error)));
}
