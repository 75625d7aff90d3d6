#include "stage.h"

#include "scene/nodes/group.h"
#include "scene/nodes/shape.h"
#include "scene/nodes/transform.h"
#include "scene/state/attributes.h"

#define N_BLOCKS 6
#define BLOCK_SIDE 8
#define N_MODELS 4

static const char *const colors[] = {RED, GREEN, BLUE, "1,1,0,1"};

/* Blocks of placed things: shared models, and meshes of their own with equal materials. */
static void build_town(Stage *stage)
{
    gpointer library = stage_build(stage, NULL, "['Group', {'mask':0}]"), models[N_MODELS];

    for (int i = 0; i < N_MODELS; i++)
        models[i] =
            stage_build(stage, library,
                        "['Shape', ['Sphere', {'radius':0.07, 'segments':%d}], " PAINT("%s") "]",
                        8 + i, colors[i]);
    for (int block = 0; block < N_BLOCKS; block++) {
        gpointer group = stage_build(stage, NULL, "['Transform', {'translation':[%de-1,%de-1,0]}]",
                                     block % 3 * 13 - 19, block / 3 * 15 - 14);
        for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++) {
            gpointer place =
                stage_build(stage, group, "['Transform', {'translation':[%de-2,%de-2,%de-3]}]",
                            i % BLOCK_SIDE * 16, i / BLOCK_SIDE * 16, i);
            if (block % 2)
                dio_object_link(place, "children", models[i % N_MODELS]);
            else
                stage_build(stage, place, "['Box', {'size':[0.1,0.1,%de-4]}, " PAINT("%s") "]",
                            block * 100 + i + 1, colors[i % N_MODELS]);
        }
    }
}

/* A capture walks the whole scene, and so shows what the caches should. */
static void expect_fresh(Stage *stage)
{
    stage_draw(stage, 0);
    g_autoptr(DioImage) fresh =
        dio_renderer_capture(stage->renderer, stage->scene, &stage->view, &stage->options, NULL);
    g_assert_cmpuint(stage_compare(stage, fresh), <=, 2);
}

static void test_few_draws(Stage *stage)
{
    build_town(stage);
    expect_fresh(stage);
    g_assert_cmpuint(stage->stats.instances, ==, N_BLOCKS * BLOCK_SIDE * BLOCK_SIDE);
    g_assert_cmpuint(stage->stats.draw_calls, <=, 2 * N_MODELS);
    g_assert_cmpuint(stage->stats.state_changes, <=, N_MODELS);
}

static void test_culls_within_chunks(Stage *stage)
{
    build_town(stage);
    stage_look(stage, dio_vec3(0, -0.8, 2), dio_vec3(0, -0.8, 0));
    expect_fresh(stage);
    g_assert_cmpuint(stage->stats.instances, >, 10);
    g_assert_cmpuint(stage->stats.instances, <, BLOCK_SIDE * BLOCK_SIDE);
}

static void test_settles_after_edits(Stage *stage)
{
    build_town(stage);
    stage_draw(stage, 0);
    const guint at_rest = stage->stats.draw_calls;

    stage_set(dio_links_target(dio_node_get_children(dio_scene_get_root(stage->scene)), 1),
              "{'rotation':[0,0,1]}");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage->stats.draw_calls, >, at_rest);
    g_assert_cmpuint(stage->stats.draw_calls, <=, 2 * at_rest);
    for (guint i = 0; i < 130; i++)
        stage_draw(stage, 0);
    g_assert_cmpuint(stage->stats.draw_calls, ==, at_rest);
    expect_fresh(stage);
}

static void test_lod_beyond_reach(Stage *stage)
{
    gpointer block = stage_build(stage, NULL, "['Group']");

    for (int i = 0; i < 40; i++)
        stage_build(stage, block, "['LOD', ['Group', {'range':[0,%d]}, " TILE("0,0,0", RED) "]]",
                    i + 1);
    stage_look(stage, dio_vec3(0, 0, 39.5), dio_vec3(0, 0, 0));
    stage_draw(stage, 0);
    g_assert_cmpuint(stage->stats.instances, ==, 1);
    stage_look(stage, dio_vec3(0, 0, 40.5), dio_vec3(0, 0, 0));
    stage_draw(stage, 0);
    g_assert_cmpuint(stage->stats.instances, ==, 0);
    stage->options.force_lod = TRUE;
    stage_draw(stage, 0);
    g_assert_cmpuint(stage->stats.instances, ==, 40);
}

static void test_shared_geometry_edit(Stage *stage)
{
    gpointer shape =
        stage_build(stage, NULL, "['Shape', ['Box', {'name':'box', 'size':[0.01,0.01,0.01]}]]");
    guint most = 0;

    for (int block = 0; block < 70; block++) {
        gpointer group =
            stage_build(stage, NULL, "['Transform', {'translation':[%de-2,0,0]}]", block * 2);
        for (int i = 0; i < 200; i++) {
            gpointer place =
                stage_build(stage, group, "['Transform', {'translation':[0,%de-2,0]}]", i - 100);
            dio_object_link(place, "children", shape);
        }
    }
    stage_draw(stage, 0);
    stage_set(stage_find(stage, "box"), "{'size':[0.1,0.1,0.1]}");
    /* It is too much to bake in a frame, and every frame until then is whole. */
    for (guint i = 0; i < 4; i++) {
        stage_draw(stage, 0);
        g_assert_cmpuint(stage->stats.instances, ==, 70 * 200 + 1);
        g_assert_cmpuint(stage->stats.draw_calls, >=, most);
        most = stage->stats.draw_calls;
    }
    g_assert_cmpuint(most, >=, 70);
}

/* Tiles of 300 colours, drawn together, against runs of five, which get a draw each. */
static void compare_colours(Stage *stage, const char *type, const char *field, const char *alpha)
{
    gpointer town = stage_build(stage, NULL, "['Group', {'context-auto-transparency':true}]");
    gpointer tile = stage_build(stage, town, "['Shape', " QUAD "]");
    gpointer places[300];

    dio_object_ref(tile);
    dio_object_splice(town, dio_group_children_field(), 0, 1, NULL, 0);
    for (int i = 0; i < 300; i++) {
        places[i] =
            stage_build(stage, town,
                        "['Transform', {'translation':[%de-2,%de-2,0], 'scale':[0.08,0.08,1]}, "
                        "['%s', {'%s':[%de-3,%de-1,1,%s]}]]",
                        i % 20 * 20 - 190, i / 20 * 20 - 190, type, field, i * 3, i % 7, alpha);
        dio_object_link(places[i], "children", tile);
    }
    dio_object_unref(tile);
    stage_draw(stage, 0);
    g_assert_cmpuint(stage->stats.instances, ==, 300);
    g_assert_cmpuint(stage->stats.draw_calls, ==, 2);

    g_autoptr(DioImage) together = dio_image_ref(stage->picture);
    for (int first = 0; first < 300; first += 59) {
        for (int i = 0; i < 300; i++)
            stage_set(places[i], i >= first && i < first + 5 ? "{'mask':1}" : "{'mask':0}");
        stage_draw(stage, 0);
        g_assert_cmpuint(stage->stats.draw_calls, ==, 5);
        for (gsize i = 0; i < (gsize) STAGE_SIZE * STAGE_SIZE * 4; i++)
            if (stage->picture->pixels[i])
                g_assert_cmpint(ABS(stage->picture->pixels[i] - together->pixels[i]), <=, 1);
    }
    stage_set(town, "{'mask':0}");
}

static void test_many_colours(Stage *stage)
{
    compare_colours(stage, "Material", "diffuse", "1");
    stage_set(dio_scene_get_context(stage->scene), "{'per-pixel':true}");
    compare_colours(stage, "Material", "diffuse", "0.5");
    compare_colours(stage, "PhysicalMaterial", "base-color", "1");
}

#define CUP                                                                                        \
    "'mode':'triangle-fan', 'positions':[[0,0,1],[1,1,0],[-1,1,0],[-1,-1,0],[1,-1,0],[1,1,0]]"

/* Many instances of a convex mesh may have their backs culled, but never backs that show. */
static void test_visible_backs(Stage *stage)
{
    static const char *const poses[] = {
        "{'scale':[1,1,1]}",
        "{'rotation':[180,0,0]}",
        "{'rotation':[100,0,0]}",
        "{'rotation':[0,0,0], 'scale':[-1,1,1]}",
        "{'scale':[20,20,20], 'rotation':[180,0,0], 'translation':[0,0,15]}",
    };
    gpointer turn = stage_build(stage, NULL, "['Transform', {'context-per-pixel':true}]");
    gpointer cup = stage_build(stage, turn, "['Shape', ['Mesh', {" CUP "}]]");

    for (guint i = 0; i < G_N_ELEMENTS(poses); i++) {
        stage_set(turn, poses[i]);
        stage_draw(stage, 0);
        g_autoptr(DioImage) single = dio_image_ref(stage->picture);

        for (guint k = 0; k < 70; k++)
            dio_object_link(turn, "children", cup);
        stage_draw(stage, 0);
        g_assert_cmpuint(stage_count(stage, "0 0 0"), <, STAGE_SIZE * STAGE_SIZE - 100);
        g_assert_cmpuint(stage_compare(stage, single), ==, 0);
        dio_object_splice(turn, dio_group_children_field(), 1, 70, NULL, 0);
    }
}

static gpointer pick(const Stage *stage, GRand *random, const DioType *type)
{
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_scene_get_graph(stage->scene), type);
    return objects->pdata[g_rand_int_range(random, 0, (int) objects->len)];
}

static void edit_at_random(Stage *stage, GRand *random)
{
    static const char *const moves[] = {"{'rotation':[0,0,30]}", "{'scale':[-1,1,1]}", "{'mask':0}",
                                        "{'mask':1, 'scale':[1,1,1]}",
                                        "{'modes':{'lighting':'off'}}"};
    static const char *const paints[] = {"{'diffuse':[0,1,1,1]}", "{'diffuse':[1,0,0,1]}",
                                         "{'diffuse':[1,1,1,0.5]}", "{'emission':[0.5,0,0.5,1]}"};
    static const char *const contexts[] = {
        "{'auto-transparency':true}", "{'auto-transparency':false}", "{'per-pixel':true}",
        "{'flip-mirrored':true, 'modes':{'cull-face':'on'}}", "{'flip-mirrored':false}"};
    DioNode *root = dio_scene_get_root(stage->scene);
    DioNode *block =
        dio_links_target(dio_node_get_children(root), g_rand_int_range(random, 1, N_BLOCKS + 1));
    DioNode *node = g_rand_boolean(random) ? block : pick(stage, random, &dio_transform_type);
    const guint choice = g_rand_int(random) / 16;

    switch (g_rand_int_range(random, 0, 9)) {
    case 0:
    case 1:
        stage_set(node, moves[choice % G_N_ELEMENTS(moves)]);
        break;
    case 2:
        stage_set(pick(stage, random, &dio_material_type), paints[choice % G_N_ELEMENTS(paints)]);
        break;
    case 3:
        stage_set(dio_scene_get_context(stage->scene), contexts[choice % G_N_ELEMENTS(contexts)]);
        break;
    case 4:
        stage_set(pick(stage, random, &dio_geometry_type), "{'center':[0.05,0,0]}");
        break;
    case 5:
        stage_build(stage, node, "['Material', {'diffuse':[1,0,1,1], 'override':true}]");
        break;
    case 6:
        dio_object_splice(block, dio_group_children_field(), choice % 32, 1, NULL, 0);
        break;
    case 7:
        stage_build(stage, block, "['Box', {'size':[0.2,0.2,0.2], 'center':[0.5,0.5,%ue-2]}]",
                    choice % 99);
        break;
    default:
        dio_node_set_hidden(node, choice % 2);
        stage->options.honour_hidden = choice % 8 != 0;
    }
}

static void test_random_edits(Stage *stage)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);

    build_town(stage);
    for (guint i = 0; i < 150 && !g_test_failed(); i++) {
        edit_at_random(stage, random);
        if (i % 3 == 0)
            stage_look(stage, dio_vec3(g_rand_double_range(random, -1, 1), 0.1, 7.7),
                       dio_vec3(0, 0, 0));
        expect_fresh(stage);
    }
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add("few-draws", test_few_draws);
    stage_add("culls-within-chunks", test_culls_within_chunks);
    stage_add("settles-after-edits", test_settles_after_edits);
    stage_add("lod-beyond-reach", test_lod_beyond_reach);
    stage_add("shared-geometry-edit", test_shared_geometry_edit);
    stage_add("visible-backs", test_visible_backs);
    stage_add("many-colours", test_many_colours);
    stage_add("random-edits", test_random_edits);
    return g_test_run();
}
