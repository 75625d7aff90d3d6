#include "scene/pick/bones.h"

#include "scene/rig/skeleton.h"

/* In logical pixels. */
#define SMALLEST_CHARACTER 100
#define JOINT_REACH 8
#define BONE_REACH 5

typedef struct {
    const DioStage *stage;
    GArray *marks;
    GHashTable *drawn; /* the paths of the joints that have been reached */
} Survey;

static void clear_mark(gpointer data)
{
    dio_path_unref(((DioBoneMark *) data)->path);
}

typedef struct {
    DioPath *path; /* owned; NULL where this instance has no such joint */
    DioVec2 pixel;
    gint32 above; /* the nearest joint that shows, itself included, or -1 */
    gboolean has_tail;
} Place;

static void add_mark(Survey *self, const Place *head, const Place *tail)
{
    if (self->marks->len < DIO_MAX_BONE_MARKS)
        g_array_append_val(self->marks,
                           ((DioBoneMark){dio_path_ref(head->path), head->pixel, tail->pixel}));
}

static void add_skeleton(Survey *self, const DioRiggedShape *shape, DioPath *path,
                         const DioMat4 *world)
{
    const DioSkeleton *skeleton = shape->skeleton;
    const guint count = shape->watched.length;

    g_autofree Place *places = g_new0(Place, count);
    for (guint i = 0; i < count; i++) {
        const DioBone *bone = &skeleton->bones[i];
        const DioVec3 at = dio_mat4_transform_point(world, dio_mat4_column(&bone->matrix, 3));
        Place *place = &places[i];

        place->path = i == 0 ? dio_path_ref(path)
                             : dio_path_find_child(places[bone->parent].path,
                                                   dio_links_target(&shape->watched, i));
        place->above = i == 0 ? -1 : places[bone->parent].above;
        place->has_tail = TRUE;
        if (!bone->joint || !place->path ||
            dio_path_has_flags(place->path, DIO_OBJECT_HIDDEN | DIO_OBJECT_LOCKED) ||
            !dio_view_project(self->stage->view, at, &place->pixel))
            continue;

        place->has_tail = !g_hash_table_add(self->drawn, dio_path_ref(place->path));
        if (!place->has_tail && place->above >= 0) {
            add_mark(self, &places[place->above], place);
            places[place->above].has_tail = TRUE;
        }
        place->above = (gint32) i;
    }
    for (Place *place = places; place < places + count; place++) {
        if (!place->has_tail)
            add_mark(self, place, place);
        g_clear_pointer(&place->path, dio_path_unref);
    }
}

static gboolean visit_node(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Survey *self = data;
    const DioView *view = self->stage->view;

    if (!(visit->node->traits & DIO_TRAIT_RIGGED) || visit->in_proxy ||
        self->marks->len == DIO_MAX_BONE_MARKS || !dio_view_may_see(view, visit->bound) ||
        visit->bound.radius < dio_stage_pixels(self->stage, SMALLEST_CHARACTER / 2.0) *
                                  dio_view_get_pixel_size(view, visit->bound.center))
        return FALSE;

    DioPath *top = dio_path_find_skeleton(dio_walk_get_path(walk));
    if (top)
        add_skeleton(self, (const DioRiggedShape *) visit->node, top, &visit->world);
    return TRUE;
}

/* For a joint, the node above it and the shapes that it bends. */
static DioPath *find_character(DioPath *path)
{
    const DioField *watched = dio_rigged_shape_watched_field();
    DioPath *highest = path;

    for (const DioLink *link = path->link->target->users; link; link = link->next_user) {
        if (dio_link_get_field(link) != watched)
            continue;
        gconstpointer top = dio_links_target(&((DioRiggedShape *) link->owner)->watched, 0);
        for (DioPath *above = highest; above; above = above->parent)
            highest = above->link->target == top ? above : highest;
    }
    return highest;
}

GArray *dio_stage_list_bones(const DioStage *stage, DioPath *const *paths, guint n_paths)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(dio_path_hash, dio_path_equal);
    g_autoptr(GHashTable) drawn =
        g_hash_table_new_full(dio_path_hash, dio_path_equal, (GDestroyNotify) dio_path_unref, NULL);
    Survey survey = {stage, g_array_new(FALSE, FALSE, sizeof(DioBoneMark)), drawn};

    g_array_set_clear_func(survey.marks, clear_mark);
    if (!(dio_scene_get_root(stage->scene)->traits & DIO_TRAIT_RIGGED))
        return survey.marks;
    for (guint i = 0; i < MIN(n_paths, DIO_MAX_BONE_MARKS); i++) {
        DioPath *character = find_character(paths[i]);
        if (dio_path_get_node(character)->traits & DIO_TRAIT_RIGGED &&
            g_hash_table_add(seen, character))
            dio_stage_walk(stage, character, visit_node, &survey);
    }
    return survey.marks;
}

DioPath *dio_bones_pick(const GArray *bones, const DioStage *stage, DioVec2 pixel)
{
    const double joint_reach = dio_stage_pixels(stage, JOINT_REACH);
    double least = joint_reach + dio_stage_pixels(stage, BONE_REACH);
    DioPath *found = NULL;

    for (guint i = 0; i < bones->len; i++) {
        const DioBoneMark *bone = &g_array_index(bones, DioBoneMark, i);
        const DioVec2 span = {bone->tail.x - bone->head.x, bone->tail.y - bone->head.y},
                      offset = {pixel.x - bone->head.x, pixel.y - bone->head.y};
        const double squared = span.x * span.x + span.y * span.y;
        const double t =
            squared > 0 ? CLAMP((offset.x * span.x + offset.y * span.y) / squared, 0, 1) : 0;
        /* Any joint within reach comes before the bones that end at it. */
        const double miss =
            MIN(hypot(offset.x, offset.y) <= joint_reach ? hypot(offset.x, offset.y) : HUGE_VAL,
                joint_reach + hypot(offset.x - t * span.x, offset.y - t * span.y));

        if (miss < least) {
            least = miss;
            found = bone->path;
        }
    }
    return found;
}
