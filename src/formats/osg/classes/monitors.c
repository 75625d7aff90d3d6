#include "formats/osg/classes/attachments.h"

#include "core/wire.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/nested-camera.h"
#include "scene/path.h"

#include <glib/gi18n-lib.h>

/* Text files round a matrix to six digits. */
#define TOLERANCE 1e-4
/* The headlight. */
#define MAX_BEFORE_ROOT 1

/* Returns one reference to the way to its first place, or NULL. */
static DioPath *find_place(const DioScene *scene, const DioObject *viewpoint)
{
    g_autoptr(GPtrArray) paths = dio_path_find_all(scene, viewpoint, 1);
    return paths->len > 0 ? dio_path_ref(paths->pdata[0]) : NULL;
}

/* Returns one reference to a camera without children that sees what @texture gets from @place. */
static DioObject *make_monitor(const DioPath *place, const DioTexture *texture)
{
    const DioCamera *viewpoint = (DioCamera *) dio_path_get_node(place);
    DioNestedCamera *self = dio_object_new(&dio_nested_camera_type);
    int width, height;
    DioMat4 world;
    DioView view;

    dio_path_get_world(place, NULL, &world);
    dio_texture_get_resolution(texture, &width, &height);
    dio_camera_get_view(viewpoint, &world, width, height, &view);

    const double unit = view.orthographic ? 1 : DIO_LENS_DISTANCE;
    dio_object_set_named(self, "name", &DIO_VALUE_STRING(viewpoint->node.object.name));
    dio_nested_camera_set_matrix(self, &view.world_to_eye);
    self->projection = view.orthographic ? DIO_LENS_ORTHOGRAPHIC : DIO_LENS_PERSPECTIVE;
    self->frustum =
        (DioVec4){view.left * unit, view.right * unit, view.bottom * unit, view.top * unit};
    self->order = DIO_PASS_BEFORE;
    self->clear = DIO_CLEAR_TO_BACKGROUND;
    self->absolute = self->clear_depth = self->offscreen = TRUE;
    self->keep_proportions = FALSE;
    return DIO_OBJECT(self);
}

static gboolean may_move(const DioPath *place)
{
    for (; place; place = place->parent)
        if (dio_object_get_wires_in(dio_path_get_node(place)))
            return TRUE;
    return FALSE;
}

void dio_osg_place_monitors(DioOsgExport *export, DioObject *top, DioObject *headlight)
{
    g_autoptr(GPtrArray) textures =
        dio_graph_list(dio_scene_get_graph(export->scene), &dio_texture_type);

    for (guint i = 0; i < textures->len; i++) {
        const DioTexture *texture = textures->pdata[i];
        DioObject *viewpoint =
            dio_osg_texture_is_target(texture) ? dio_texture_get_camera(texture) : NULL;
        if (!dio_object_is_a(viewpoint, &dio_camera_type) ||
            g_hash_table_contains(export->placed, viewpoint))
            continue;

        g_autoptr(DioPath) place = find_place(export->scene, viewpoint);
        if (!place)
            continue;

        g_autoptr(DioObject) monitor = make_monitor(place, texture);
        dio_object_link(monitor, "children", dio_scene_get_root(export->scene));
        if (headlight)
            dio_object_link(monitor, "children", headlight);
        dio_object_link(top, "children", monitor);
        g_hash_table_insert(export->placed, viewpoint, monitor);
        g_hash_table_insert(export->placed, monitor, viewpoint);
        if (may_move(place))
            dio_osg_export_lose(export, texture,
                                _("it shows the view from where its camera stands now"));
    }
}

static gboolean see_alike(const DioNestedCamera *a, const DioNestedCamera *b)
{
    const DioVec4 x = a->frustum, y = b->frustum;
    DioMat4 first, second;

    dio_nested_camera_get_matrix(a, &first);
    dio_nested_camera_get_matrix(b, &second);
    return a->projection == b->projection && a->absolute == b->absolute && a->order == b->order &&
           a->clear == b->clear && a->clear_depth == b->clear_depth &&
           dio_mat4_near(&first, &second, TOLERANCE * (1 + dio_vec3_length(a->position))) &&
           fabs(x.x - y.x) + fabs(x.y - y.y) + fabs(x.z - y.z) + fabs(x.w - y.w) <=
               TOLERANCE * fabs(x.y - x.x);
}

/* Whether @monitor has only a child that @top has before @index, and perhaps a headlight. */
static gboolean shows_sibling(const DioGroup *monitor, const DioGroup *top, guint index)
{
    const DioLinks *seen = &monitor->children;
    const DioLightSource *light = dio_links_target(seen, 1);

    if (seen->length > 2 ||
        (light && !(dio_object_is_a(light, &dio_light_source_type) && light->absolute &&
                    g_strcmp0(DIO_OBJECT(light)->name, DIO_OSG_HEADLIGHT) == 0)))
        return FALSE;
    for (guint i = 0; i < MIN(index, MAX_BEFORE_ROOT + 1); i++)
        if (dio_links_target(&top->children, i) == dio_links_target(seen, 0))
            return TRUE;
    return FALSE;
}

/* The Camera for which dio_osg_place_monitors() would have made child @index of @top, or NULL. */
static DioObject *find_viewpoint(const DioScene *scene, const DioGroup *top, guint index)
{
    const DioObject *node = dio_links_target(&top->children, index);
    const DioNestedCamera *monitor = (const DioNestedCamera *) node;
    const DioTexture *texture =
        node->type == &dio_nested_camera_type ? dio_camera_find_texture(node) : NULL;

    if (!texture || node->n_users > 1 || !shows_sibling(&monitor->group, top, index) ||
        monitor->group.node.mask != G_MAXUINT32 || dio_object_get_state_set(node))
        return NULL;

    g_autoptr(GPtrArray) cameras = dio_graph_list(dio_scene_get_graph(scene), &dio_camera_type);
    for (guint i = 0; i < cameras->len; i++) {
        DioObject *viewpoint = cameras->pdata[i];
        g_autoptr(DioPath) place =
            g_strcmp0(viewpoint->name, node->name) == 0 ? find_place(scene, viewpoint) : NULL;
        g_autoptr(DioObject) expected = place ? make_monitor(place, texture) : NULL;

        if (expected && see_alike(monitor, (DioNestedCamera *) expected))
            return viewpoint;
    }
    return NULL;
}

static void hand_over(DioOsgImport *import, const DioObject *monitor, DioObject *viewpoint)
{
    g_autoptr(GPtrArray) textures = g_ptr_array_new();

    for (const DioLink *use = monitor->users; use; use = use->next_user)
        if (dio_object_is_a(use->owner, &dio_texture_type) && !dio_link_is_owning(use))
            g_ptr_array_add(textures, use->owner);
    for (guint i = 0; i < textures->len; i++)
        dio_object_link(textures->pdata[i], "camera", viewpoint);
    import->has_strays = TRUE;
}

void dio_osg_find_monitors(DioOsgImport *import)
{
    DioObject *top = DIO_OBJECT(dio_scene_get_root(import->scene));
    if (top->type != &dio_group_type)
        return;

    /* The root comes first, so that the first way to a viewpoint is not through its monitor. */
    const DioLinks *children = &((DioGroup *) top)->children;
    const guint before = children->length;
    for (guint i = children->length; i-- > 1;) {
        DioObject *viewpoint = find_viewpoint(import->scene, (DioGroup *) top, i);

        if (!viewpoint)
            continue;
        hand_over(import, dio_links_target(children, i), viewpoint);
        dio_object_splice(top, dio_group_children_field(), i, 1, NULL, 0);
    }
    if (children->length == 1 && before > 1 && dio_osg_node_is_bare(top))
        dio_object_link(import->scene, "root", dio_links_target(children, 0));
}
