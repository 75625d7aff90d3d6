#include "edit/state/monitor.h"

#include "edit/state/references.h"
#include "edit/state/state-edit.h"
#include "edit/state/value-edit.h"
#include "edit/structure.h"
#include "scene/explain/explanation.h"
#include "scene/explain/leaf.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/nested-camera.h"
#include "scene/nodes/proxy.h"
#include "scene/state/physical-material.h"
#include "scene/walk/box.h"

#include <glib/gi18n-lib.h>

/* In pixels. */
#define LONG_SIDE 768
#define LEAST_SIDE 64
/* Between a mirror and its camera, as a part of the mirror's size. */
#define CLEARANCE 0.01

/* The largest side of the box around a node. */
typedef struct {
    DioVec3 center, normal;
    double width, height, thickness;
} Face;

gboolean dio_object_is_camera(gconstpointer object)
{
    return dio_object_is_a(object, &dio_camera_type) ||
           dio_object_is_a(object, &dio_nested_camera_type);
}

static Face find_face(DioScene *scene, DioPath *path)
{
    g_autoptr(DioPath) leaf = dio_path_extend_to_leaf(path);
    const DioAabb box = dio_stage_get_box(&(DioStage){scene, .isolate = leaf}, NULL, FALSE);
    DioMat4 world;

    if (dio_aabb_is_empty(&box))
        return (Face){.normal = {0, -1, 0}, .width = 1, .height = 1};
    dio_path_get_inner_world(leaf, NULL, &world);

    const DioVec3 local = dio_vec3_sub(box.max, box.min);
    double size[] = {local.x, local.y, local.z};
    guint thin = 1;
    for (guint i = 0; i < G_N_ELEMENTS(size); i++)
        size[i] *= dio_vec3_length(dio_mat4_column(&world, i));
    for (guint i = 0; i < G_N_ELEMENTS(size); i++)
        thin = size[i] < size[thin] ? i : thin;
    return (Face){dio_mat4_transform_point(&world, dio_aabb_center(&box)),
                  dio_vec3_normalize(dio_mat4_column(&world, thin)), size[thin == 0 ? 1 : 0],
                  size[thin == 2 ? 1 : 2], size[thin]};
}

static DioMat4 place_on_mirror(const Face *face, const DioView *view)
{
    const DioVec3 viewer =
        view ? dio_view_get_eye(view) : dio_vec3_add(face->center, (DioVec3){1, -1, 1});
    const double side = dio_vec3_dot(dio_vec3_sub(viewer, face->center), face->normal) < 0 ? -1 : 1;
    const DioVec3 out = dio_vec3_scale(face->normal, side);
    const DioVec3 eye = dio_vec3_add(
        face->center, dio_vec3_scale(out, face->thickness / 2 + CLEARANCE * face->width));
    const gboolean is_level = fabs(out.z) > 0.999;
    DioView own;

    dio_view_init(&own, eye, dio_vec3_add(eye, out), dio_vec3(0, is_level, !is_level), 1, 1, 1);
    return own.eye_to_world;
}

/* Borrowed, or NULL. */
static DioObject *add_camera(DioDocument *self, const Face *face, const DioMonitor *monitor,
                             GError **error)
{
    const DioMat4 on_mirror = place_on_mirror(face, monitor->view);
    const DioMat4 *at_view = monitor->view ? &monitor->view->eye_to_world : NULL;

    if (!dio_edit_add(self, NULL, &dio_camera_type, monitor->mirror ? &on_mirror : at_view, error))
        return NULL;
    return DIO_OBJECT(dio_node_get_only_leaf(dio_path_get_node(dio_document_get_primary(self))));
}

static DioObject *make_texture(const Face *face, DioObject *camera)
{
    DioTexture *self = dio_object_new(&dio_texture_type);
    const double longest = fmax(face->width, face->height);

    if (longest > 0 && isfinite(longest))
        self->resolution = (DioVec2){fmax(round(LONG_SIDE * face->width / longest), LEAST_SIDE),
                                     fmax(round(LONG_SIDE * face->height / longest), LEAST_SIDE)};
    self->sampler.wrap_s = self->sampler.wrap_t = DIO_WRAP_CLAMP_TO_EDGE;
    self->sampler.min_filter = DIO_FILTER_LINEAR;
    dio_object_link(self, "camera", camera);
    return DIO_OBJECT(self);
}

static GPtrArray *list_sets_below(DioNode *node)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    GPtrArray *sets = g_ptr_array_new();

    dio_object_collect(node, objects, seen);
    for (guint i = 0; i < objects->len; i++)
        if (dio_object_is_a(objects->pdata[i], &dio_state_set_type) &&
            objects->pdata[i] != dio_node_get_state(node))
            g_ptr_array_add(sets, objects->pdata[i]);
    return sets;
}

static gboolean has_physical(DioDocument *self, DioPath *path, const GPtrArray *below)
{
    const DioEntry slot = dio_entry_of(&dio_material_type, 0);
    g_autoptr(DioExplanation) here = dio_explanation_new(dio_document_get_scene(self), path, NULL);

    for (guint i = 0; i < below->len; i++) {
        const DioLink *link = dio_state_set_find(below->pdata[i], slot);
        if (link && link->target->type == &dio_physical_material_type)
            return TRUE;
    }
    return dio_object_is_a(dio_state_get_slot(&here->state, slot), &dio_physical_material_type);
}

/* One node that is being given the picture. */
typedef struct {
    DioDocument *document;
    GPtrArray *holders; /* the node alone */
    GPtrArray *below;   /* the other state sets that it uses */
} Screen;

static gboolean insist(const Screen *self, DioEntry entry, GError **error)
{
    /* What a proxy shows may set anything. */
    gboolean is_contested =
        dio_object_is_a(dio_node_get_only_leaf(self->holders->pdata[0]), &dio_proxy_type);

    for (guint i = 0; !is_contested && i < self->below->len; i++)
        is_contested = dio_state_set_has_entry(self->below->pdata[i], entry);
    return !is_contested || dio_edit_flag_entry(self->document, self->holders, entry,
                                                DIO_STATE_OVERRIDE, TRUE, error);
}

static gboolean put(const Screen *self, DioObject *attribute, GError **error)
{
    DioStateSet *set = dio_edit_ensure_state(self->document, self->holders->pdata[0], error);

    return set && dio_edit_put_attribute(self->document, set, attribute, 0, error) &&
           insist(self, dio_entry_of(attribute->type, 0), error);
}

static gboolean switch_lighting_off(const Screen *self, GError **error)
{
    return dio_edit_add_entry(self->document, self->holders, DIO_MODE_LIGHTING, FALSE, error) &&
           dio_edit_flag_entry(self->document, self->holders, DIO_MODE_LIGHTING, DIO_STATE_ON,
                               FALSE, error) &&
           insist(self, DIO_MODE_LIGHTING, error);
}

static gboolean dress(DioDocument *self, DioPath *path, DioObject *texture, gboolean mirror,
                      GError **error)
{
    DioNode *node = dio_path_get_node(path);
    g_autoptr(GPtrArray) holders = dio_objects_new_one(node);

    if (!dio_edit_check_owned(self, node, error) ||
        !dio_edit_unshare_reference(self, holders, dio_holder_get_state_field(node), error))
        return FALSE;

    g_autoptr(GPtrArray) below = list_sets_below(node);
    g_autoptr(DioObject) blending = dio_object_new(&dio_tex_env_type);
    g_autoptr(DioObject) flip = dio_object_new(&dio_tex_matrix_type);
    g_autoptr(DioObject) classic = dio_object_new(&dio_material_type);
    const Screen screen = {self, holders, below};

    ((DioTexEnv *) blending)->mode = DIO_ENV_REPLACE;
    ((DioTexMatrix *) flip)->offset.x = 1;
    ((DioTexMatrix *) flip)->scale.x = -1;
    /* Under a physical material, texture units do nothing. */
    return (!has_physical(self, path, below) || put(&screen, classic, error)) &&
           put(&screen, texture, error) && put(&screen, blending, error) &&
           switch_lighting_off(&screen, error) &&
           (mirror ? put(&screen, flip, error)
                   : dio_edit_remove_entry(self, holders, dio_entry_of(flip->type, 0), error));
}

static gboolean show_camera(DioDocument *self, const GPtrArray *paths, const DioMonitor *monitor,
                            GError **error)
{
    const Face face = find_face(dio_document_get_scene(self), dio_paths_get_primary(paths));
    DioObject *camera = monitor->camera ? monitor->camera : add_camera(self, &face, monitor, error);

    if (!camera)
        return FALSE;

    g_autoptr(DioObject) texture = make_texture(&face, camera);
    for (guint i = 0; i < paths->len; i++)
        if (!dress(self, paths->pdata[i], texture, monitor->mirror, error))
            return FALSE;
    dio_selection_set(dio_document_get_selection(self), (DioPath **) paths->pdata, paths->len);
    return TRUE;
}

gboolean dio_edit_show_camera(DioDocument *self, const GPtrArray *paths, const DioMonitor *monitor,
                              GError **error)
{
    /* They may be the selection, which adding a camera replaces. */
    g_autoptr(GPtrArray) held = dio_paths_get_tops(paths);
    DioMonitor own = *monitor;

    /* A new camera's name is on its Transform. */
    if (dio_object_is_a(own.camera, &dio_node_type) && !dio_object_is_camera(own.camera))
        own.camera = DIO_OBJECT(dio_node_get_only_leaf(DIO_NODE(own.camera)));
    if (monitor->camera && !dio_object_is_camera(own.camera))
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is no camera"),
                        dio_object_get_handle(monitor->camera));
    dio_document_begin(self, _("Show Camera"));
    return dio_document_end(self, show_camera(self, held, &own, error));
}
