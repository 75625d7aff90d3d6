#include "stage.h"

#include "scene/scatter/scatter.h"

#define SPECK(color) "['Shape', ['Box', {'size':[0.05,0.08,0.1]}], " PAINT(color) "]"

/* What the copies of @scatter should look like: a Transform for each, in a Group of its own. */
static DioImage *capture_spelled_out(Stage *stage, gpointer scatter)
{
    DioObject *parent = DIO_OBJECT(scatter)->users->owner;
    g_autoptr(DioObject) group = dio_object_new(&dio_group_type);
    const DioCopies *copies = dio_node_get_copies(scatter);

    for (guint i = 0; i < copies->count; i++) {
        g_autoptr(DioObject) placed = DIO_OBJECT(
            dio_copy_spell_out(&copies->items[i], dio_links_target(dio_node_get_children(scatter),
                                                                   copies->items[i].child)));
        dio_object_link(group, "children", placed);
    }

    const guint index = dio_link_get_index(dio_object_link(parent, "children", group));
    stage_set(scatter, "{'mask':0}");
    DioImage *image =
        dio_renderer_capture(stage->renderer, stage->scene, &stage->view, &stage->options, NULL);
    stage_set(scatter, "{'mask':4294967295}");
    dio_object_splice(parent, dio_group_children_field(), index, 1, NULL, 0);
    return image;
}

/* From buffers and one by one, it must look as plain nodes do. */
static void expect_plain(Stage *stage, gpointer scatter, double time)
{
    stage_draw(stage, time);
    g_autoptr(DioImage) fresh =
        dio_renderer_capture(stage->renderer, stage->scene, &stage->view, &stage->options, NULL);
    const DioRenderStats walked = dio_renderer_get_capture_stats(stage->renderer);
    g_autoptr(DioImage) plain = capture_spelled_out(stage, scatter);

    g_assert_cmpuint(stage->stats.triangles, ==, walked.triangles);
    g_assert_cmpuint(stage_compare(stage, fresh), <=, 8);
    g_assert_cmpuint(stage_compare(stage, plain), <=, 8);
}

static void test_variants(Stage *stage)
{
    gpointer mirror = stage_build(stage, NULL, "['Transform', {'scale':[-1,1,1]}]");
    gpointer scatter =
        stage_build(stage, mirror,
                    "['Scatter', {'count':600, 'size':[3,3]}, " SPECK(
                        RED) ","
                             "['Transform', {'translation':[0,0,0.2]}, " SPECK(GREEN) "]]");

    expect_plain(stage, scatter, 0);
    g_assert_cmpuint(stage->stats.instances, ==, 600);
    g_assert_cmpuint(stage->stats.draw_calls, ==, 2);
    stage_set(scatter, "{'count':900, 'seed':4}");
    expect_plain(stage, scatter, 0);
    g_assert_cmpuint(stage->stats.instances, ==, 900);
}

static void test_culls(Stage *stage)
{
    stage_build(stage, NULL, "['Scatter', {'count':100000, 'size':[400,400]}, " SPECK(RED) "]");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage->stats.instances, >, 5);
    g_assert_cmpuint(stage->stats.instances, <, 25);
}

static void test_levels_from_anywhere(Stage *stage)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    gpointer scatter =
        stage_build(stage, NULL,
                    "['Scatter', {'count':2500, 'size':[12,12], 'scale-range':[0.9,1.1]},"
                    "['Transform', {'translation':[0.1,0,0], 'scale':[2,2,2]}, ['LOD',"
                    "['Shape', {'range':[0,2]}, ['Sphere', {'radius':0.04, 'segments':6}], " PAINT(
                        RED) "],"
                             "['Group', {'range':[2,5]}, " SPECK(
                                 GREEN) "],"
                                        "['Billboard', {'range':[5,7]}, " SPECK(BLUE) "]]]]");

    for (guint i = 0; i < 12; i++) {
        stage_look(stage, dio_vec3(g_rand_double_range(random, -9, 9), -8, 1 + i * 0.6),
                   dio_vec3(0, g_rand_double_range(random, -3, 3), 0));
        stage->options.force_lod = i == 11;
        expect_plain(stage, scatter, 0);
        g_assert_cmpuint(stage->stats.instances, >, 100);
    }
}

static void test_transparent(Stage *stage)
{
    gpointer scatter = stage_build(
        stage, NULL,
        "['Scatter', {'count':300, 'size':[2,2], 'context-auto-transparency':true}," SPECK(
            "1,0,0,0.5") "," SPECK("0,0,1,0.5") "]");

    stage_look(stage, dio_vec3(1, -4, 1), dio_vec3(0, 0, 0));
    expect_plain(stage, scatter, 0);
}

static void test_moving_model(Stage *stage)
{
    gpointer scatter = stage_build(stage, NULL,
                                   "['Scatter', {'count':200, 'size':[3,3]}, ['Group'," SPECK(
                                       RED) ", ['Transform', {'name':'arm'}, " SPECK(GREEN) "]]]");

    for (int i = 0; i < 5; i++) {
        g_autofree char *fields = g_strdup_printf("{'translation':[%de-1,0,0.2]}", i);
        stage_set(stage_find(stage, "arm"), fields);
        expect_plain(stage, scatter, 0);
    }
}

static void test_shadows(Stage *stage)
{
    stage_build(stage, NULL, "['Shape', ['Plane', {'size':[4,4]}], " PAINT("1,1,1,1") "]");
    stage_build(stage, NULL,
                "['Transform', {'rotation':[40,0,0]}, ['DirectionalLight', {'shadows':true}]]");
    gpointer scatter = stage_build(stage, NULL,
                                   "['Scatter', {'count':100, 'size':[2,2], 'scale-range':[2,3]},"
                                   "['Transform', {'translation':[0,0,0.3]}, " SPECK(RED) "]]");

    expect_plain(stage, scatter, 0);
}

static void test_outlines_every_copy(Stage *stage)
{
    stage_build(
        stage, NULL,
        "['Scatter', {'count':30, 'size':[3,3]}, ['Group', " SPECK(
            GREEN) ","
                   "['Transform', {'name':'part', 'translation':[0.2,0,0]}, " SPECK(BLUE) "]]]");
    g_autoptr(DioPath) path = stage_path(stage, stage_find(stage, "part"));

    stage_draw(stage, 0);
    g_autoptr(DioImage) bare = dio_image_ref(stage->picture);
    stage->options.outlined = &path;
    stage->options.n_outlined = 1;
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_compare(stage, bare), >, 30 * 6);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add("variants", test_variants);
    stage_add("culls", test_culls);
    stage_add("levels-from-anywhere", test_levels_from_anywhere);
    stage_add("transparent", test_transparent);
    stage_add("moving-model", test_moving_model);
    stage_add("shadows", test_shadows);
    stage_add("outlines-every-copy", test_outlines_every_copy);
    return g_test_run();
}
