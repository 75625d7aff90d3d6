/* Why particles, light points and copies do not show, and what their state does to them. */
#include "scene/explain/absence.h"
#include "scene/explain/explanation.h"
#include "tests/common.h"

static DioDocument *open_with(const char *fields, const char *more)
{
    g_autofree char *objects =
        g_strdup_printf("'world': {'type': 'Group', 'children': ['dust', 'thing']}, 'dust': "
                        "{'type': 'Particles', %s},"
                        "'blended': {'type': 'StateSet', 'modes': {'blend': 'on'}}, %s",
                        fields, more ? more : "'thing': {'type': 'Group'}");

    return common_open(objects, "");
}

/* Of the root's child @index. The caller frees it. */
static char *explain(DioDocument *document, const char *index, double time)
{
    DioScene *scene = dio_document_get_scene(document);
    g_autoptr(DioPath) path = common_path(document, index);
    DioView view;

    dio_view_init(&view, dio_vec3(0, -8, 1), dio_vec3(0, 0, 1), dio_vec3(0, 0, 1), 45, 400, 400);
    dio_scene_update(scene, time);

    g_autoptr(GArray) reasons = dio_explain_presence(&(DioStage){scene, &view}, path);
    g_assert_cmpuint(reasons->len, <=, 1);
    return g_strdup(reasons->len > 0 ? g_array_index(reasons, DioReason, 0).message : "Drawn");
}

static void test_absence(void)
{
    static const struct {
        const char *fields;
        double time;
        const char *wanted;
    } cases[] = {
        {"'seed': 1", 1, "Drawn"},
        {"'seed': 1", 0, "start after 0 s"},
        {"'start': 5, 'head-start': 2", 1, "start after 3 s"},
        {"'duration': 1", 2.5, "Drawn"},
        {"'duration': 1", 4, "gone by 3 s"},
        {"'duration': 1, 'period': 10", 5, "part of each repeat"},
        {"'emitting': false", 1, "Emitting is off"},
        {"'rate': 0", 1, "Rate is 0."},
        {"'rate': 0, 'spacing': 1", 1, "only as it moves"},
        {"'rate': 0, 'burst': 2", 1, "only in bursts"},
        {"'rate': 0, 'burst': 2", 2.5, "Drawn"},
        {"'size': 0", 1, "size of its particles is zero"},
        {"'form': 'streak', 'sizes': [[0, 0]]", 1, "size of its particles is zero"},
        {"'form': 'point', 'size': 0", 1, "Drawn"},
        {"'color': [1, 1, 1, 0], 'state': 'blended'", 1, "wholly transparent"},
        {"'opacities': [[0, 0]], 'state': 'blended'", 1, "wholly transparent"},
        {"'center': [100, 0, 0]", 1, "outside the view"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DioDocument) document = open_with(cases[i].fields, NULL);
        g_autofree char *text = explain(document, "0", cases[i].time);

        assert_contains(text, cases[i].wanted);
    }
}

static void test_cover(void)
{
    static const char box[] = "'thing': {'type': 'Shape', 'geometry': ['box']},"
                              "'box': {'type': 'Box', 'size': [3, 1, 3]}";
    g_autoptr(DioDocument) before =
        open_with("'size': 20, 'center': [0, -3, 0], 'state': 'blended'", box);
    g_autoptr(DioDocument) behind = open_with("'center': [0, 3, 0], 'speed': [0.1, 0.2]", box);
    g_autofree char *of_box = explain(before, "1", 1), *of_particles = explain(behind, "0", 1);

    g_assert_cmpstr(of_box, ==, "Drawn");
    assert_contains(of_particles, "It is covered by");
}

static void test_light_points(void)
{
    static const char lights[] =
        "'thing': {'type': 'LightPoints', 'positions': [[0, 0, 1]], 'pulse-times': [1, 1]}";
    g_autoptr(DioDocument) document = open_with("'rate': 0", lights);
    g_autofree char *lit = explain(document, "1", 0.5), *dark = explain(document, "1", 1.5);

    g_assert_cmpstr(lit, ==, "Drawn");
    assert_contains(dark, "between blinks");
}

static void test_scatter(void)
{
    static const char many[] =
        "'thing': {'type': 'Scatter', 'count': 100000, 'size': [900, 900], 'children': ['shape']},"
        "'shape': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}";
    static const char few[] =
        "'thing': {'type': 'Scatter', 'count': 6, 'size': [9000, 0], 'children': ['shape']},"
        "'shape': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}";
    g_autoptr(DioDocument) dense = open_with("'rate': 0", many),
                           sparse = open_with("'rate': 0", few);
    g_autofree char *seen = explain(dense, "1", 0), *unseen = explain(sparse, "1", 0);

    g_assert_cmpstr(seen, ==, "Drawn");
    assert_contains(unseen, "the view.");
}

static char *describe_state(const char *fields, const char *more)
{
    g_autoptr(DioDocument) document = open_with(fields, more);
    g_autoptr(DioPath) path = common_path(document, "0");
    g_autoptr(DioExplanation) explanation =
        dio_explanation_new(dio_document_get_scene(document), path, NULL);

    return dio_explanation_describe_kept(explanation);
}

static void test_state(void)
{
    static const char sets[] =
        "'thing': {'type': 'Group'}, 'depth': {'type': 'Depth'}, 'paint': {'type': 'Material'},"
        "'deep': {'type': 'StateSet', 'attributes': ['depth']},"
        "'painted': {'type': 'StateSet', 'attributes': ['paint']}";
    g_autofree char *faded = describe_state("'opacities': [[0, 1], [1, 0]]", NULL);
    g_autofree char *painted = describe_state("'state': 'painted'", sets);
    g_autofree char *deep = describe_state("'state': 'deep'", sets);

    assert_contains(faded, "write no depth");
    assert_contains(faded, "Blending is off");
    assert_contains(painted, "replaces the colours");
    g_assert_null(deep);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/explain/particles/absence", test_absence);
    g_test_add_func("/explain/particles/cover", test_cover);
    g_test_add_func("/explain/particles/state", test_state);
    g_test_add_func("/explain/particles/light-points", test_light_points);
    g_test_add_func("/explain/particles/scatter", test_scatter);
    return common_run();
}
