#include "scene/walk/cuts.h"

#include "scene/nodes/clip-node.h"

void dio_cutter_clear(DioCutter *self)
{
    g_clear_pointer(&self->pass, dio_path_unref);
}

void dio_state_init_for_part(DioState *self, DioWalk *walk, const DioPart *part)
{
    dio_state_init_copy(self, dio_walk_get_state(walk));
    if (part->geometry)
        dio_state_enter(self, part->geometry, NULL);
    if (part->coat)
        dio_state_enter(self, part->coat, NULL);
}

static DioPath *find_pass(const DioPath *path)
{
    DioPath *above = path->parent;

    while (above && !dio_node_get_class(dio_path_get_node(above))->get_pass)
        above = above->parent;
    return above;
}

/* Into the pass of @outer's node, whose child @inner is. What stands outside keeps its place around
 * the children, as it does in the renderer. */
static void carry_over(DioCutter *self, const DioVisit *outer, const DioVisit *inner)
{
    const DioLinks *children = dio_node_get_children(outer->node);
    DioStage stage = *self->stage;
    DioMat4 by = dio_mat4_identity, there;

    dio_mat4_multiply(&outer->view->world_to_eye, &outer->world, &there);
    if (dio_mat4_invert(&there, &there)) {
        dio_mat4_multiply(&inner->world, &there, &by);
        dio_mat4_multiply(&inner->view->world_to_eye, &by, &by);
    }
    dio_planes_move(&self->placed, &by);
    self->section = dio_node_follows_eye(outer->node) || inner->pass->texture_width
                        ? (DioVec4){0}
                        : dio_plane_transform(self->section, &by);
    stage.view = inner->view;
    for (guint i = 0; i < children->length; i++)
        dio_planes_search(&self->placed, &stage, dio_links_target(children, i), &inner->world);
}

static gboolean follow_passes(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    const DioVisit *parent = dio_walk_get_parent(walk);

    if (parent && visit->pass != parent->pass)
        carry_over(data, parent, visit);
    return visit->is_above;
}

/* Finds the planes of the pass that the node at @walk is in. */
static void search(DioCutter *self, DioWalk *walk, const DioVisit *visit)
{
    const DioStage *stage = self->stage;
    DioPath *pass = visit->pass ? find_pass(dio_walk_get_whole_path(walk)) : NULL;
    DioMat4 root = dio_mat4_identity, isolated;

    if (self->is_searched &&
        (pass && self->pass ? dio_path_equal(pass, self->pass) : pass == self->pass))
        return;

    dio_cutter_clear(self);
    *self = (DioCutter){stage, pass ? dio_path_ref(pass) : NULL, TRUE,
                        dio_plane_transform(stage->section, &stage->view->world_to_eye)};
    if (stage->isolate) {
        dio_path_get_inner_world(stage->isolate, NULL, &isolated);
        dio_mat4_invert(&isolated, &root);
    }
    dio_planes_search(&self->placed, stage, dio_scene_get_root(stage->scene), &root);
    if (pass)
        dio_stage_visit(stage, dio_walk_get_whole_path(walk),
                        &(DioVisitor){follow_passes, .flags = DIO_VISIT_ABOVE | DIO_VISIT_ABSENT},
                        self);
}

static void add_plane(DioCuts *self, DioVec4 plane, const DioObject *cause)
{
    const double length = dio_vec3_length(dio_vec3(plane.x, plane.y, plane.z));
    const double by = length > 0 ? 1 / length : 1;

    if (length == 0 && plane.w >= 0)
        return;
    self->planes[self->count] = (DioVec4){plane.x * by, plane.y * by, plane.z * by, plane.w * by};
    self->causes[self->count++] = cause;
}

static void add_scissor(DioCuts *self, const DioScissor *scissor, const DioView *view)
{
    const double height = view->inset_top + view->height + view->inset_bottom;
    const DioVec4 area = scissor->area;

    self->scissor = scissor;
    self->low = (DioVec2){area.x * view->scale, height - (area.y + MAX(area.w, 0)) * view->scale};
    self->high = (DioVec2){(area.x + MAX(area.z, 0)) * view->scale, height - area.y * view->scale};
}

void dio_cutter_find(DioCutter *self, DioWalk *walk, const DioVisit *visit, const DioPart *part,
                     const DioState *state, DioCuts *out)
{
    const DioScissor *scissor = dio_state_get(state, &dio_scissor_type);
    const DioMat4 *from_eye = &visit->view->eye_to_world;

    out->count = 0;
    out->scissor = NULL;
    if (!visit->pass) {
        add_plane(out, self->stage->section, NULL);
    } else if (dio_stage_has_section(self->stage)) {
        search(self, walk, visit);
        add_plane(out, dio_plane_transform(self->section, from_eye), NULL);
    }

    for (guint i = 0; i < DIO_N_CLIP_PLANES; i++) {
        if (!dio_state_is_on(state, (DioMode) (DIO_MODE_CLIP_PLANE0 + i)))
            continue;

        const DioClipPlane *own = dio_state_get_clip_plane(state, i);
        if (own) {
            /* Which shape is drawn first is the renderer's to know; this one stands in for it. */
            add_plane(out,
                      own->space == DIO_PLANES_IN_WORLD
                          ? own->plane
                          : dio_plane_transform(own->plane, part->matrix),
                      &own->object);
        } else {
            search(self, walk, visit);
            add_plane(out, dio_plane_transform(self->placed.clip[i], from_eye),
                      self->placed.clip_nodes[i]);
        }
    }
    if (scissor && dio_state_is_on(state, DIO_MODE_SCISSOR_TEST))
        add_scissor(out, scissor, visit->view);
}

gboolean dio_cuts_may_come_from(gconstpointer holder)
{
    const DioStateSet *set = dio_object_get_state_set(holder);

    for (guint i = 0; set && i < set->attributes.length; i++) {
        const DioObject *attribute = dio_links_target(&set->attributes, i);
        if (attribute->type == &dio_clip_plane_type || attribute->type == &dio_scissor_type)
            return TRUE;
    }
    for (guint i = 0; set && i < DIO_N_CLIP_PLANES; i++)
        if (set->modes[DIO_MODE_CLIP_PLANE0 + i] != DIO_MODE_UNSET)
            return TRUE;
    return dio_clip_node_get_numbers(holder) != 0;
}

gboolean dio_cuts_keep(const DioCuts *self, DioVec3 point, DioVec2 pixel)
{
    /* What lies in a plane is left, however the point was rounded. */
    const double slack = 1e-12 * (1 + dio_vec3_length(point));

    for (guint i = 0; i < self->count; i++)
        if (dio_plane_measure(self->planes[i], point) < -slack)
            return FALSE;
    return !self->scissor || (pixel.x >= self->low.x && pixel.x < self->high.x &&
                              pixel.y >= self->low.y && pixel.y < self->high.y);
}

gboolean dio_planes_leave_any(const DioVec4 *planes, guint n_planes, const DioVec3 *corners,
                              guint n_corners)
{
    DioVec3 buffers[2][DIO_MAX_CUT_CORNERS];
    guint n_passed = 0;

    /* Most of what is left is left whole, and needs no clipping. */
    while (n_passed < n_planes && dio_plane_measure(planes[n_passed], corners[0]) >= 0)
        n_passed++;
    if (n_passed == n_planes)
        return TRUE;

    for (guint p = 0; p < n_planes && n_corners > 0; p++) {
        DioVec3 *kept = buffers[p % 2];
        guint n_kept = 0;

        for (guint i = 0; i < n_corners && n_kept + 2 <= DIO_MAX_CUT_CORNERS; i++) {
            const DioVec3 a = corners[i], b = corners[(i + 1) % n_corners];
            const double from = dio_plane_measure(planes[p], a),
                         to = dio_plane_measure(planes[p], b);
            if (from >= 0)
                kept[n_kept++] = a;
            if ((from >= 0) != (to >= 0))
                kept[n_kept++] =
                    dio_vec3_add(a, dio_vec3_scale(dio_vec3_sub(b, a), from / (from - to)));
        }
        corners = kept;
        n_corners = n_kept;
    }
    return n_corners > 0;
}
