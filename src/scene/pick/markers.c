#include "scene/pick/markers.h"

#include "scene/course/course.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/light.h"
#include "scene/nodes/proxy.h"
#include "scene/particles/particles.h"
#include "scene/walk/offscreen.h"

/* A looser box serves better than a wait. */
#define EXTENT_PATHS 30000
#define MARKED                                                                                     \
    (DIO_TRAIT_LIGHT | DIO_TRAIT_CAMERA | DIO_TRAIT_MISSING | DIO_TRAIT_SOUND | DIO_TRAIT_SENSOR | \
     DIO_TRAIT_GUIDE)

static void clear_marker(gpointer data)
{
    dio_path_unref(((DioMarker *) data)->path);
}

static void place_light_source(const DioLightSource *light, DioMat4 *world)
{
    const DioVec4 p = light->position;
    const DioVec3 towards = {p.x, p.y, p.z};
    const DioVec3 at = p.w != 0 ? dio_vec3_scale(towards, 1 / p.w) : dio_vec3(0, 0, 0);
    DioVec3 z = dio_vec3_normalize(p.w != 0 ? dio_vec3_scale(light->direction, -1) : towards);
    DioMat4 local;

    if (dio_vec3_length(z) == 0)
        z = dio_vec3(0, 0, 1);
    const DioVec3 x = dio_vec3_perpendicular(z);
    dio_mat4_from_axes(x, dio_vec3_cross(z, x), z, at, &local);
    dio_mat4_multiply(world, &local, world);
}

void dio_guide_follow_source(DioNode *node, DioMat4 *world)
{
    DioMat4 emitter;

    if (node->object.type != &dio_particles_type)
        return;
    dio_particles_find_emitter((DioParticles *) node, &emitter);
    dio_mat4_multiply(world, &emitter, world);
}

/* At the start of a Path, and in the middle of an emitter. */
static void place_guide(DioNode *node, DioMat4 *world)
{
    DioVec3 at = {0};
    DioMat4 local;

    if (node->object.type == &dio_course_type)
        at = dio_spline_locate(dio_course_get_spline((DioCourse *) node), 0, &(DioVec3){0});
    else if (node->object.type == &dio_particles_type)
        at = ((DioParticles *) node)->emission.center;
    dio_guide_follow_source(node, world);
    dio_mat4_from_translation(at, &local);
    dio_mat4_multiply(world, &local, world);
}

static gboolean collect(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    GArray *markers = data;
    DioNode *node = visit->node;
    DioMarker marker = {.world = visit->world, .locked = visit->locked};

    if (markers->len == DIO_MAX_MARKERS)
        dio_walk_skip_copies(walk);
    if (!(node->traits & MARKED) || dio_node_is_offscreen(node) ||
        (dio_node_follows_eye(node) && !dio_node_has_own(node, DIO_TRAIT_GUIDE)) ||
        markers->len == DIO_MAX_MARKERS)
        return FALSE;

    if (dio_object_is_a(node, &dio_proxy_type)) {
        if (!dio_node_has_own(node, DIO_TRAIT_MISSING))
            return FALSE;
        marker.kind = DIO_MARKER_MISSING;
    } else if (dio_object_is_a(node, &dio_camera_type)) {
        marker.kind = DIO_MARKER_CAMERA;
    } else if (dio_object_is_a(node, &dio_light_source_type)) {
        if (((DioLightSource *) node)->absolute)
            return TRUE;
        place_light_source((DioLightSource *) node, &marker.world);
    } else if (!dio_node_get_class(node)->children && node->traits & DIO_TRAIT_SOUND) {
        marker.kind = DIO_MARKER_SOUND;
    } else if (!dio_node_get_class(node)->children && node->traits & DIO_TRAIT_SENSOR) {
        marker.kind = DIO_MARKER_SENSOR;
    } else if (dio_node_has_own(node, DIO_TRAIT_GUIDE)) {
        marker.kind = DIO_MARKER_GUIDE;
        place_guide(node, &marker.world);
    } else if (!dio_object_is_a(node, &dio_light_type)) {
        return TRUE;
    }
    marker.path = dio_path_ref(dio_walk_get_path(walk));
    g_array_append_val(markers, marker);
    return TRUE;
}

static GArray *list(const DioStage *stage, DioPath *within, const DioVisitor *visitor)
{
    GArray *markers = g_array_new(FALSE, FALSE, sizeof(DioMarker));

    g_array_set_clear_func(markers, clear_marker);
    dio_stage_visit(stage, within, visitor, markers);
    return markers;
}

static gboolean collect_guide(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    if (dio_node_has_own(visit->node, DIO_TRAIT_GUIDE))
        return collect(walk, visit, data);
    return visit->node->traits & DIO_TRAIT_GUIDE && !visit->pass &&
           !dio_object_is_a(visit->node, &dio_proxy_type);
}

GArray *dio_stage_list_guides(const DioStage *stage, DioPath *within)
{
    return list(stage, within, &(DioVisitor){collect_guide, .wanted = DIO_TRAIT_GUIDE});
}

GArray *dio_stage_list_markers(const DioStage *stage)
{
    GArray *markers = list(stage, NULL, &(DioVisitor){collect, .wanted = MARKED});

    for (guint i = 1; i < markers->len; i++) {
        DioMarker *marker = &g_array_index(markers, DioMarker, i);
        for (guint k = i; k-- > 0 && marker->shift == 0;) {
            const DioMarker *other = &g_array_index(markers, DioMarker, k);
            if (dio_vec3_distance(dio_mat4_column(&marker->world, 3),
                                  dio_mat4_column(&other->world, 3)) == 0)
                marker->shift = other->shift + dio_stage_pixels(stage, 2 * DIO_MARKER_RADIUS + 1);
        }
    }
    return markers;
}

DioAabb dio_stage_get_extent(const DioStage *stage)
{
    g_autoptr(GArray) markers = dio_stage_list_markers(stage);
    DioStage brief = *stage;

    brief.limit = EXTENT_PATHS;
    DioAabb extent = dio_stage_get_box(&brief, NULL, FALSE);

    for (guint i = 0; i < markers->len; i++) {
        const DioMarker *marker = &g_array_index(markers, DioMarker, i);
        const DioAabb box = dio_aabb_transform(&DIO_PLACEHOLDER_BOX, &marker->world);
        if (marker->kind == DIO_MARKER_MISSING)
            dio_aabb_add(&extent, &box);
    }
    return extent;
}

gboolean dio_marker_project(const DioMarker *self, const DioView *view, DioVec2 *pixel)
{
    const DioVec3 place = dio_mat4_column(&self->world, 3);

    if (dio_vec3_distance(place, dio_view_get_eye(view)) <= 1e-6 ||
        !dio_view_project(view, place, pixel))
        return FALSE;
    pixel->x += self->shift;
    return TRUE;
}
