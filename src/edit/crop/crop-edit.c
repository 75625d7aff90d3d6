#include "edit/crop/crop-edit.h"

#include "edit/placement.h"
#include "scene/far-pivot.h"
#include "scene/walk/box.h"

#include <glib/gi18n-lib.h>

/* Room above and below, for finer levels than those measured: shares of the height and the width.
 */
#define HEIGHT_MARGIN 0.1
#define WIDTH_MARGIN 0.01

GPtrArray *dio_paths_list_croppable(DioScene *scene, const GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) result = dio_paths_get_tops(paths);

    if (result->len > 0 && ((const DioPath *) result->pdata[0])->parent)
        return g_steal_pointer(&result);

    g_autoptr(DioPath) top = dio_path_new_root(scene);
    g_autoptr(GPtrArray) shown = dio_paths_new();
    DioNode *root = dio_path_get_node(top);
    const DioLinks *children = dio_node_get_children(root);

    /* A Switch, say, would no longer choose among them. */
    if (root->object.type->use_type || !dio_object_is_a(root, &dio_group_type)) {
        dio_fail(error, DIO_ERROR_REFUSED,
                 _("This cannot be done to the root. Select what is in it."));
        return NULL;
    }
    for (guint i = 0; i < children->length; i++)
        if (dio_node_get_bound(dio_links_target(children, i)).radius > 0)
            g_ptr_array_add(shown, dio_path_new_child(top, dio_links_at(children, i)));
    if (shown->len > 0)
        return g_steal_pointer(&shown);
    dio_fail(error, DIO_ERROR_REFUSED, _("There is nothing to crop"));
    return NULL;
}

static gboolean set_box(DioDocument *self, DioCrop *crop, DioVec3 center, DioVec3 size,
                        GError **error)
{
    return dio_edit_set_named(self, crop, "center", &DIO_VALUE(VEC3, .vec3 = center), error) &&
           dio_edit_set_named(self, crop, "size", &DIO_VALUE(VEC3, .vec3 = size), error);
}

static DioAabb add_margin(const DioAabb *box)
{
    const double room = HEIGHT_MARGIN * (box->max.z - box->min.z) +
                        WIDTH_MARGIN * dio_vec3_distance(box->min, box->max);
    const DioVec3 margin = {room, room, room};
    const DioAabb wide = {dio_vec3_sub(box->min, margin), dio_vec3_add(box->max, margin)};

    return room > 0.01
               ? (DioAabb){dio_round_to_millimetres(wide.min), dio_round_to_millimetres(wide.max)}
               : wide;
}

gboolean dio_edit_fit_crop(DioDocument *self, DioCrop *crop, GError **error)
{
    DioAabb box = DIO_AABB_EMPTY;

    for (guint i = 0; i < crop->group.children.length; i++) {
        const DioAabb own = dio_node_get_box(dio_links_target(&crop->group.children, i));
        dio_aabb_add(&box, &own);
    }
    if (dio_aabb_is_empty(&box))
        return TRUE;
    box = add_margin(&box);
    return set_box(self, crop, dio_aabb_center(&box), dio_vec3_sub(box.max, box.min), error);
}

/* From the box's first corner to its second, along its own axes. */
static DioVec3 get_diagonal(const DioCropPlan *plan)
{
    return dio_quat_rotate(dio_quat_from_axis(dio_vec3(0, 0, 1), -plan->angle),
                           dio_vec3_sub(plan->corners[1], plan->corners[0]));
}

void dio_crop_plan_get_rectangle(const DioCropPlan *self, DioVec3 out[4])
{
    const DioQuat turn = dio_quat_from_axis(dio_vec3(0, 0, 1), self->angle);
    const DioVec3 way = get_diagonal(self),
                  own[] = {{0, 0, 0}, {way.x, 0, 0}, {way.x, way.y, 0}, {0, way.y, 0}};

    for (guint i = 0; i < 4; i++)
        out[i] = dio_vec3_add(self->corners[0], dio_quat_rotate(turn, own[i]));
}

static gboolean check_plan(const DioCropPlan *plan, GError **error)
{
    const DioVec3 *corners = plan->corners;
    gboolean has_area = FALSE;

    if (plan->n_corners < 2 || plan->n_corners > DIO_MAX_REGION_CORNERS)
        return dio_fail(error, DIO_ERROR_VALUE,
                        _("A box needs 2 corners, and a polygon from 3 to %d"),
                        DIO_MAX_REGION_CORNERS);
    for (guint i = 2; i < plan->n_corners; i++)
        has_area |= dio_vec3_cross(dio_vec3_sub(corners[i - 1], corners[0]),
                                   dio_vec3_sub(corners[i], corners[0]))
                        .z != 0;
    if (plan->n_corners == 2)
        has_area = get_diagonal(plan).x != 0 && get_diagonal(plan).y != 0;
    return has_area ||
           dio_fail(error, DIO_ERROR_VALUE, _("Seen from above, the corners enclose nothing"));
}

/* @content is the box around what is cropped. */
static gboolean set_shape(DioDocument *self, DioCrop *crop, const DioCropPlan *plan,
                          const DioAabb *content, GError **error)
{
    const gboolean limits = plan->heights.x != plan->heights.y;
    DioAabb outline = DIO_AABB_EMPTY;

    for (guint i = 0; i < plan->n_corners; i++)
        dio_aabb_add_point(&outline, plan->corners[i]);

    const DioAabb roomy = add_margin(content);
    outline.min.z = limits ? MIN(plan->heights.x, plan->heights.y) : roomy.min.z;
    outline.max.z = limits ? MAX(plan->heights.x, plan->heights.y) : roomy.max.z;
    if (plan->n_corners == 2) {
        const DioVec3 size = {fabs(get_diagonal(plan).x), fabs(get_diagonal(plan).y),
                              outline.max.z - outline.min.z};

        return set_box(self, crop, dio_aabb_center(&outline), size, error) &&
               dio_edit_set_named(self, crop, "angle", &DIO_VALUE(DOUBLE, .number = plan->angle),
                                  error);
    }

    g_auto(DioValue) corners =
        DIO_VALUE_ARRAY(VEC3, g_bytes_new(plan->corners, plan->n_corners * sizeof(DioVec3)));
    /* Wrapping has fitted a box, which a polygon has no use for. */
    const DioCrop *fresh = dio_crop_type.info->prototype;
    return set_box(self, crop, fresh->center, fresh->size, error) &&
           dio_edit_set_named(self, crop, "shape", &DIO_VALUE(ENUM, .integer = DIO_CROP_POLYGON),
                              error) &&
           dio_edit_set_named(self, crop, "corners", &corners, error) &&
           dio_edit_set_named(self, crop, "limit-height", &DIO_VALUE(BOOL, .boolean = limits),
                              error) &&
           dio_edit_set_named(self, crop, "heights",
                              &DIO_VALUE(VEC2, .vec2 = {outline.min.z, outline.max.z}), error);
}

static gboolean crop_paths(DioDocument *self, const GPtrArray *paths, const DioCropPlan *plan,
                           GError **error)
{
    const DioStage stage = {dio_document_get_scene(self), .shows_hidden = TRUE};
    DioAabb content = DIO_AABB_EMPTY;
    const DioBound whole = dio_node_get_bound(dio_scene_get_root(stage.scene));
    DioValue back = {DIO_KIND_MATRIX};

    for (guint i = 0; i < paths->len; i++) {
        const DioAabb own = dio_stage_get_box(&stage, paths->pdata[i], FALSE);
        dio_aabb_add(&content, &own);
    }

    g_autoptr(DioPath) path = dio_edit_wrap(self, paths, &dio_crop_type, error);
    if (!path)
        return FALSE;

    DioCrop *crop = (DioCrop *) dio_path_get_node(path);
    dio_path_get_world(path, NULL, &back.matrix);
    if (!dio_mat4_invert(&back.matrix, &back.matrix))
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is in a space with a scale of zero"),
                        dio_object_get_label(crop));
    /* The first levels of detail may have nothing to measure. */
    if (dio_aabb_is_empty(&content))
        content = dio_bound_to_aabb(whole);
    return dio_edit_set_named(self, crop, "matrix", &back, error) &&
           dio_edit_set_named(self, crop, "keep", &DIO_VALUE(ENUM, .integer = (gint32) plan->keep),
                              error) &&
           set_shape(self, crop, plan, &content, error);
}

gboolean dio_edit_crop(DioDocument *self, const GPtrArray *paths, const DioCropPlan *plan,
                       GError **error)
{
    g_autoptr(GPtrArray) targets =
        dio_paths_list_croppable(dio_document_get_scene(self), paths, error);

    if (!targets || !check_plan(plan, error))
        return FALSE;
    dio_document_begin(self, _("Crop"));
    return dio_document_end(self, crop_paths(self, targets, plan, error));
}
