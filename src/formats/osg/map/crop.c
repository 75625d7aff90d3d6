/* OpenSceneGraph has no Crop. Clip planes can stand in for one that keeps the inside of a convex
 * shape, but each number serves the whole scene, so only for one. */
#include "scene/crop/crop.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/nodes/clip-node.h"
#include "scene/state/attributes.h"
#include "scene/walk/planes.h"

#include <glib/gi18n-lib.h>

/* Whether every corner is on the kept side of @plane. */
static gboolean keeps_corners(const DioRegion *region, DioVec4 plane)
{
    for (guint i = 0; i < region->n_corners; i++)
        if (dio_plane_measure(plane, dio_vec3(region->corners[i].x, region->corners[i].y, 0)) <
            -region->tolerance)
            return FALSE;
    return TRUE;
}

/* Appends the planes to the DioVec4 array. FALSE if the region is not convex. */
static gboolean list_planes(const DioRegion *region, GArray *planes)
{
    for (guint i = 0; i < region->n_corners; i++) {
        const DioVec2 a = region->corners[i], b = region->corners[(i + 1) % region->n_corners];
        const DioVec3 n = dio_vec3_normalize(dio_vec3(a.y - b.y, b.x - a.x, 0));
        const DioVec4 left = {n.x, n.y, 0, -(n.x * a.x + n.y * a.y)},
                      right = {-left.x, -left.y, 0, -left.w};

        if (!keeps_corners(region, left) && !keeps_corners(region, right))
            return FALSE;
        g_array_append_vals(planes, keeps_corners(region, left) ? &left : &right, 1);
    }
    if (isfinite(region->box.min.z))
        g_array_append_vals(
            planes, (DioVec4[]){{0, 0, 1, -region->box.min.z}, {0, 0, -1, region->box.max.z}}, 2);
    return TRUE;
}

static gboolean is_only_cutter(const DioScene *scene, DioObject *crop)
{
    g_autoptr(GPtrArray) crops = dio_graph_list(dio_scene_get_graph(scene), &dio_crop_type);
    g_autoptr(GPtrArray) planes = dio_graph_list(dio_scene_get_graph(scene), &dio_clip_plane_type);
    g_autoptr(GPtrArray) uses =
        crops->len == 1 && crops->pdata[0] == crop ? dio_path_find_all(scene, crop, 2) : NULL;

    return planes->len == 0 && uses && uses->len == 1;
}

DioObject *dio_osg_replace_crop(DioOsgExport *export, DioObject *object)
{
    DioCrop *crop = (DioCrop *) object;
    const DioRegion *region = dio_crop_get_region(crop);
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(DioVec4));

    if (!region || region->keeps_outside || !list_planes(region, planes) ||
        planes->len > DIO_N_CLIP_PLANES || !is_only_cutter(export->scene, object)) {
        dio_osg_export_lose(export, object,
                            _("OpenSceneGraph has no “Crop”, so its children will show whole"));
        return dio_osg_recast(object, &dio_group_type);
    }

    DioObject *node = dio_osg_recast(object, &dio_clip_node_type);
    for (guint i = 0; i < planes->len; i++) {
        g_autoptr(DioObject) plane = dio_object_new(&dio_clip_plane_type);

        ((DioClipPlane *) plane)->number = (gint32) i;
        ((DioClipPlane *) plane)->plane =
            dio_plane_transform(g_array_index(planes, DioVec4, i), &crop->matrix);
        dio_object_link(node, "planes", plane);
    }
    dio_osg_export_lose(export, object,
                        _("OpenSceneGraph has no “Crop”, so clip planes hide what is cropped away, "
                          "which is still in the file"));
    return node;
}
