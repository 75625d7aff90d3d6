/* Culling without OpenGL: the renderer's fast path against the one traversal. */
#include "../common.h"

#include "render/cull/planner.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/auto-transform.h"
#include "scene/nodes/billboard.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/nested-camera.h"
#include "scene/nodes/sequence.h"
#include "scene/nodes/shape.h"
#include "scene/nodes/switch.h"

#define N_SCENES 150
#define N_GROUPS 30
/* Nothing that the scenes hold reaches further from the origin. */
#define REACH 1e4

/* What was come to, in a form that does not depend on the order. */
typedef struct {
    guint count;
    DioVec3 sum; /* of the places, in the space of the eye that sees each */
} Tally;

static int roll(int sides)
{
    return g_rand_int_range(common_random(), 0, sides);
}

static gpointer create(DioScene *scene, const DioType *type)
{
    return dio_graph_create(dio_scene_get_graph(scene), type);
}

static void set_vector(gpointer object, const char *name, DioVec3 vector)
{
    dio_object_set_named(object, name, &DIO_VALUE(VEC3, .vec3 = vector));
}

static DioNode *make_box(DioScene *scene)
{
    DioNode *shape = create(scene, &dio_shape_type);

    dio_object_link(shape, "geometry", create(scene, &dio_box_type));
    return shape;
}

static DioNode *make_group(DioScene *scene)
{
    static const DioType *const types[] = {
        &dio_group_type,         &dio_transform_type, &dio_transform_type, &dio_switch_type,
        &dio_lod_type,           &dio_billboard_type, &dio_sequence_type,  &dio_auto_transform_type,
        &dio_nested_camera_type,
    };
    DioNode *node = create(scene, types[roll(G_N_ELEMENTS(types))]);

    if (dio_object_is_a(node, &dio_transform_type))
        set_vector(node, "translation", common_random_vec3(5));
    if (node->object.type == &dio_nested_camera_type) {
        ((DioNestedCamera *) node)->order = roll(3);
        ((DioNestedCamera *) node)->absolute = roll(2);
        ((DioNestedCamera *) node)->frustum = (DioVec4){-REACH, REACH, -REACH, REACH};
    }
    node->mask = roll(12) ? G_MAXUINT32 : 0;
    dio_node_set_hidden(node, roll(12) == 0);
    return node;
}

/* Each group takes a few of the nodes before it, so that many are shared. */
static DioScene *make_scene(void)
{
    DioScene *scene = dio_scene_new(NULL);
    DioNode *nodes[N_GROUPS + 1] = {make_box(scene)};

    for (int i = 1; i <= N_GROUPS; i++) {
        nodes[i] = make_group(scene);
        for (int n = 1 + roll(3); n > 0; n--) {
            DioUse *use = dio_object_link(nodes[i], "children", nodes[roll(i)])->use;

            if (dio_object_is_a(use, &dio_switch_use_type))
                dio_object_set_named(use, "on", &DIO_VALUE(BOOL, .boolean = roll(3) > 0));
            if (dio_object_is_a(use, &dio_lod_use_type))
                dio_object_set_named(use, "range",
                                     &DIO_VALUE(VEC2, .vec2 = {roll(12), 8 + roll(30)}));
        }
        dio_object_link(dio_scene_get_root(scene), "children", nodes[i]);
    }
    dio_scene_update(scene, roll(5));
    return scene;
}

static gboolean tally_visit(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Tally *self = data;
    DioParts i;

    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);) {
        self->count++;
        self->sum =
            dio_vec3_add(self->sum, dio_mat4_transform_point(&visit->view->world_to_eye,
                                                             dio_mat4_column(i.part.matrix, 3)));
    }
    return TRUE;
}

static const DioInstance *get_instance(const DioInstanceStore *store, guint index)
{
    const DioInstanceRun *run = (const DioInstanceRun *) store->runs->data;

    for (; index >= run->length; run++)
        index -= run->length;
    return &run->instances[index];
}

static void tally_pass(const DioPass *pass, Tally *self)
{
    for (const DioDraw *draw = pass->list.draws; draw < pass->list.draws + pass->list.n_draws;
         draw++) {
        DioMat4 to_eye;

        for (guint i = 0; i < 16; i++)
            to_eye.m[i] = pass->list.spaces[draw->space].model_view[i];
        for (guint i = 0; i < draw->n_instances; i++) {
            const DioInstance *at = get_instance(draw->store, draw->first_instance + i);
            const DioVec3 place = {at->rows[0][3], at->rows[1][3], at->rows[2][3]};

            self->sum = dio_vec3_add(self->sum, dio_mat4_transform_point(&to_eye, place));
        }
        self->count += draw->n_shapes ? draw->n_shapes : draw->n_instances;
    }
    for (guint order = 0; order < G_N_ELEMENTS(pass->inner); order++)
        for (guint i = 0; i < pass->inner[order]->len; i++)
            tally_pass(pass->inner[order]->pdata[i], self);
}

static Tally cull(DioPlanner *planner, DioScene *scene, const DioView *view,
                  const DioRenderOptions *options, gboolean reuses)
{
    Tally tally = {0};

    tally_pass(dio_planner_plan(planner, scene, view, options, reuses)->picture, &tally);
    return tally;
}

static void test_agrees_with_the_traversal(void)
{
    guint total = 0;

    for (int round = 0; round < N_SCENES; round++) {
        g_autoptr(DioScene) scene = make_scene();
        g_autoptr(DioPlanner) planner = dio_planner_new(dio_policy_for_driver(NULL));
        g_autoptr(DioPath) root = dio_path_new_root(scene);
        const DioLinks *tops = dio_node_get_children(dio_scene_get_root(scene));
        g_autoptr(DioPath) one = dio_path_new_child(root, dio_links_at(tops, roll(N_GROUPS)));
        const DioRenderOptions options = {.force_lod = roll(4) == 0,
                                          .lod_level = roll(3),
                                          .honour_hidden = roll(2),
                                          .isolate = roll(4) == 0 ? one : NULL};
        DioView view;
        Tally walked = {0};

        dio_view_init(&view, common_random_vec3(12), dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 40, 64,
                      64);
        dio_view_set_orthographic(&view, 2 * REACH);
        g_assert_true(
            dio_stage_walk(&(DioStage){scene, &view, options.isolate, options.force_lod,
                                       options.lod_level, .shows_hidden = !options.honour_hidden},
                           NULL, tally_visit, &walked));

        const Tally fresh = cull(planner, scene, &view, &options, FALSE);
        g_assert_cmpuint(fresh.count, ==, walked.count);
        g_assert_cmpfloat(dio_vec3_distance(fresh.sum, walked.sum), <=, 1e-4 * walked.count);
        for (int frame = 0; frame < 3; frame++)
            g_assert_cmpuint(cull(planner, scene, &view, &options, TRUE).count, ==, walked.count);
        total += walked.count;
    }
    g_assert_cmpuint(total, >, 20 * N_SCENES);
}

/* With chunks by child order, each would span the whole field. */
static void test_chunks_cluster_by_place(void)
{
    g_autoptr(DioScene) scene = dio_scene_new(NULL);
    g_autoptr(DioPlanner) planner = dio_planner_new(dio_policy_for_driver(NULL));
    const guint n_boxes = 40000;
    DioNode *box = make_box(scene);
    guint n_spaces = 0, drawn = 0;
    DioView view;

    for (guint i = 0; i < n_boxes; i++) {
        DioNode *place = create(scene, &dio_transform_type);

        set_vector(place, "translation", dio_vec3(roll(1000), roll(1000), 0));
        dio_object_link(place, "children", box);
        dio_object_link(dio_scene_get_root(scene), "children", place);
    }
    dio_scene_update(scene, 0);
    dio_view_init(&view, dio_vec3(50, 50, 100), dio_vec3(50, 50, 0), dio_vec3(0, 1, 0), 50, 64, 64);
    for (int frame = 0; frame < 40; frame++) {
        const DioPass *pass =
            dio_planner_plan(planner, scene, &view, &(DioRenderOptions){0}, TRUE)->picture;

        n_spaces = drawn = 0;
        for (guint i = 0; i < pass->list.n_draws; i++) {
            n_spaces = MAX(n_spaces, pass->list.draws[i].space);
            drawn += pass->list.draws[i].n_instances;
        }
    }
    /* Each chunk in view has a space of its own, and up to four meet at a place. */
    g_assert_cmpuint(n_spaces, >=, 1);
    g_assert_cmpuint(n_spaces, <=, 4);
    g_assert_cmpuint(drawn, >, n_boxes / 200);
    g_assert_cmpuint(drawn, <, n_boxes / 8);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/culling/agrees-with-the-traversal", test_agrees_with_the_traversal);
    g_test_add_func("/culling/chunks-cluster-by-place", test_chunks_cluster_by_place);
    return common_run();
}
