#include "../../common.h"
#include "edit/compose/proxies.h"
#include "edit/compose/references.h"
#include "scene/paging/pager.h"
#include "scene/paging/tally.h"
#include "scene/paging/tiles.h"
#include "scene/walk/box.h"

#include <glib/gstdio.h>

#define SIDE 64
#define DEPTH 3
#define BOX_TRIANGLES 12

static void write_project(const char *folder, const char *name, const char *objects)
{
    g_autofree char *text = common_project(objects, "");
    g_autofree char *file = g_strconcat(name, ".diorama", NULL);

    common_write(folder, file, text);
}

/* A quadtree over a square. Each tile is a file with a slab, whose finer level is four files. */
static void write_tile(const char *folder, const char *name, int below, int x, int y, int side)
{
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text,
                    "'slab': {'type': 'Transform', 'translation': [%d, %d, 0], 'children': ['s']},"
                    "'s': {'type': 'Shape', 'geometry': ['b']},"
                    "'b': {'type': 'Box', 'size': [%d, %d, 1]},"
                    "'world': {'type': 'LOD', 'paged': true, 'use-center': true, 'radius': %d,"
                    "'center': [%d, %d, 0], 'children': [{'use': 'slab', 'range': [%d, 1e9]}",
                    x + side / 2, y + side / 2, side, side, side, x + side / 2, y + side / 2,
                    below ? 2 * side : 0);
    for (int i = 0; below && i < 4; i++)
        g_string_append_printf(text, ", {'use': 'p%d', 'range': [0, %d]}", i, 2 * side);
    g_string_append(text, "]}");
    for (int i = 0; below && i < 4; i++) {
        g_autofree char *inner = g_strdup_printf("%s%d", name, i);

        g_string_append_printf(text, ", 'p%d': {'type': 'Proxy', 'file': '%s.diorama'}", i, inner);
        write_tile(folder, inner, below - 1, x + i % 2 * side / 2, y + i / 2 * side / 2, side / 2);
    }
    write_project(folder, name, text->str);
}

static const char *write_survey(void)
{
    const char *folder = common_new_folder();

    write_tile(folder, "t", DEPTH, 0, 0, SIDE);
    return folder;
}

static DioDocument *open_in(const char *folder, const char *name)
{
    g_autofree char *path = g_strdup_printf("%s/%s.diorama", folder, name);
    g_autoptr(GError) error = NULL;
    DioDocument *document = dio_document_open(path, NULL, &error);

    g_assert_no_error(error);
    return document;
}

static DioView look_down(double x, double y, double height)
{
    DioView view;

    dio_view_init(&view, dio_vec3(x, y, height), dio_vec3(x, y, 0), dio_vec3(0, 1, 0), 70, 64, 64);
    return view;
}

static guint count_models(const DioScene *scene)
{
    return dio_scene_count_graphs(scene) - 1;
}

static gboolean add_slab(DioWalk *walk, const DioVisit *visit, gpointer slabs)
{
    DioAabb box = DIO_AABB_EMPTY;
    DioParts i;

    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);)
        dio_aabb_add_part(&box, &i.part, DIO_FIT_BOXES);
    if (!dio_aabb_is_empty(&box))
        g_array_append_val(slabs, box);
    return TRUE;
}

/* Checks that every point has one slab, and returns the side of that below the eye. */
static double check_cover(const DioStage *stage)
{
    g_autoptr(GArray) slabs = g_array_new(FALSE, FALSE, sizeof(DioAabb));
    const DioVec3 eye = dio_view_get_eye(stage->view);
    double area = 0, side = 0;

    dio_stage_walk(stage, NULL, add_slab, slabs);
    for (guint i = 0; i < slabs->len; i++) {
        const DioAabb *box = &g_array_index(slabs, DioAabb, i);

        area += (box->max.x - box->min.x) * (box->max.y - box->min.y);
        if (box->min.x < eye.x && eye.x < box->max.x && box->min.y < eye.y && eye.y < box->max.y) {
            g_assert_cmpfloat(side, ==, 0);
            side = box->max.x - box->min.x;
        }
    }
    g_assert_cmpfloat(area, ==, SIDE * SIDE);
    return side;
}

static DioPaging step_until_settled(const DioStage *stage)
{
    for (;;) {
        const DioPaging paging = dio_scene_page(stage, 1, DIO_PAGING_STEP);

        check_cover(stage);
        if (paging.pending == 0 && !paging.changed)
            return paging;
        g_thread_yield();
    }
}

static void test_only_what_the_view_needs(void)
{
    g_autoptr(DioDocument) document = open_in(write_survey(), "t");
    DioScene *scene = dio_document_get_scene(document);
    const DioView far = look_down(3, 3, 500), near = look_down(3, 3, 2);

    g_assert_cmpuint(count_models(scene), ==, 0);
    g_assert_false(dio_scene_page(&(DioStage){scene, &far}, 1, DIO_PAGING_WAIT).changed);
    g_assert_true(dio_scene_page(&(DioStage){scene, &near}, 1, DIO_PAGING_WAIT).changed);
    g_assert_cmpfloat(check_cover(&(DioStage){scene, &near}), ==, SIDE >> DEPTH);
    g_assert_cmpuint(count_models(scene), <, 40);
    g_assert_false(dio_document_get_modified(document));

    dio_scene_unpage(scene);
    g_assert_cmpfloat(check_cover(&(DioStage){scene, &near}), ==, SIDE);
}

/* Whenever it is looked at, and however little room there is. */
static void test_a_flight_has_no_holes(void)
{
    g_autoptr(DioDocument) document = open_in(write_survey(), "t");
    DioScene *scene = dio_document_get_scene(document);
    /* The middle needs the most. */
    DioView view = look_down(SIDE / 2.0, SIDE / 2.0, 2);
    const DioStage stage = {scene, &view};
    const gsize need = dio_scene_page(&stage, 1, DIO_PAGING_WAIT).cost;

    for (int leg = 0; leg < 40; leg++) {
        const gboolean is_tight = leg % 4 == 3;
        const gsize budget = is_tight ? need / 5 : 2 * need;

        dio_resources_set_budget(scene->resources, budget);
        view = look_down(g_rand_double_range(common_random(), 1, SIDE - 1),
                         g_rand_double_range(common_random(), 1, SIDE - 1), 2);

        const DioPaging paging = step_until_settled(&stage);
        g_assert_cmpuint(paging.cost, <=, budget);
        /* A model counts twice: once as it is, and once drawn. */
        g_assert_cmpuint(dio_resources_get_size(scene->resources), <=, budget / 2);
        g_assert_cmpint(paging.is_cut, ==, is_tight);
        if (!is_tight)
            g_assert_cmpfloat(check_cover(&stage), ==, SIDE >> DEPTH);
    }
}

static void test_detail_never_displaces_a_block(void)
{
    const char *folder = write_survey();
    const DioView view = look_down(3, 3, 2);

    write_project(folder, "top",
                  "'world': {'type': 'Group', 'children': ['near', 'far']},"
                  "'near': {'type': 'Proxy', 'file': 't.diorama', 'radius': 99},"
                  "'far': {'type': 'Proxy', 'file': 'empty.diorama', 'center': [3, 3, -900],"
                  "'radius': 1}");
    write_project(folder, "empty", "'world': {'type': 'Group'}");

    g_autoptr(DioDocument) document = open_in(folder, "top");
    const DioStage stage = {dio_document_get_scene(document), &view};
    const gsize need = dio_scene_page(&stage, 1, DIO_PAGING_WAIT).cost;

    dio_resources_set_budget(stage.scene->resources, need / 2);
    g_assert_true(step_until_settled(&stage).is_cut);
    g_assert_nonnull(dio_proxy_get_scene(common_find(document, "far")));
}

/* A level is a run of children, and not one of them. */
static void test_a_forced_level_is_whole(void)
{
    g_autoptr(DioDocument) document = open_in(write_survey(), "t");
    const DioView view = look_down(3, 3, 500);
    DioStage stage = {dio_document_get_scene(document), &view, .force_lod = TRUE};

    for (; stage.lod_level < 3; stage.lod_level++) {
        dio_scene_page(&stage, 1, DIO_PAGING_WAIT);
        g_assert_cmpfloat(check_cover(&stage), ==, stage.lod_level ? SIDE >> DEPTH : SIDE);
    }
}

static double measure_tile(const char *picture, double fineness)
{
    const char *folder = common_new_folder();
    g_autofree char *content = g_strdup_printf(
        "'world': {'type': 'Group', 'state': 's'}, 's': {'type': 'StateSet', 'attributes': [%s]},"
        "'t': {'type': 'Texture', 'file': 'p.pgm'}",
        picture);
    DioView view = look_down(0, 0, 500);

    common_write(folder, "p.pgm", "P5 4 4 255 0123456789abcdef");
    write_project(folder, "content", *picture ? content : "'world': {'type': 'Group'}");
    write_project(folder, "tile",
                  "'world': {'type': 'LOD', 'paged': true, 'from-nearest': true, 'radius': 10,"
                  "'use-center': true, 'measure': 'pixel-size', 'children': [{'use': 'c', "
                  "'range': [0, 32]}, {'use': 'g', 'range': [32, 1e9]}]}, 'g': {'type': 'Group'},"
                  "'c': {'type': 'Proxy', 'file': 'content.diorama', 'radius': 10}");

    g_autoptr(DioDocument) document = open_in(folder, "tile");
    view.fineness = fineness;
    dio_scene_page(&(DioStage){dio_document_get_scene(document), &view}, 1, DIO_PAGING_WAIT);
    return dio_lod_measure(common_find(document, "world"), &view, &dio_mat4_identity);
}

static void test_a_blurred_tile_is_refined_early(void)
{
    const double plain = measure_tile("", 0);

    g_assert_cmpfloat_with_epsilon(measure_tile("'t'", 0), 4 * plain, 1e-9);
    g_assert_cmpfloat_with_epsilon(measure_tile("", 8), 8 * plain, 1e-9);
}

static void test_the_selection_stays(void)
{
    g_autoptr(DioDocument) document = open_in(write_survey(), "t");
    DioScene *scene = dio_document_get_scene(document);
    DioView view = look_down(3, 3, 500);
    const DioStage stage = {scene, &view};
    g_autoptr(DioPath) proxy = common_path(document, "4");

    dio_selection_set_one(dio_document_get_selection(document), proxy);
    step_until_settled(&stage);
    g_assert_cmpuint(count_models(scene), ==, 1);

    g_autoptr(DioPath) inside = common_path(document, "4/0/0");
    dio_selection_set_one(dio_document_get_selection(document), inside);
    dio_resources_set_budget(scene->resources, 1);
    view = look_down(3, 3, 2);
    step_until_settled(&stage);
    dio_scene_unpage(scene);
    dio_document_tell_of_paging(document);
    g_assert_true(dio_path_is_valid(inside));
    g_assert_true(dio_path_equal(dio_document_get_primary(document), inside));
}

static void test_a_bad_tile_is_one_problem(void)
{
    const char *folder = write_survey();
    g_autofree char *gone = g_build_filename(folder, "t00.diorama", NULL);
    g_autofree char *damaged = g_build_filename(folder, "t01.diorama", NULL);
    const DioView view = look_down(3, 3, 2);

    g_remove(gone);
    g_assert_true(g_file_set_contents(damaged, "{", -1, NULL));

    g_autoptr(DioDocument) document = open_in(folder, "t");
    DioScene *scene = dio_document_get_scene(document);
    g_autoptr(DioProblems) problems = dio_problems_new();

    dio_scene_tally(scene, NULL, problems, NULL, NULL);
    g_assert_cmpuint(dio_problems_count(problems), ==, 2);
    for (int round = 0; round < 2; round++) {
        dio_scene_unpage(scene);
        dio_scene_page(&(DioStage){scene, &view}, 1, DIO_PAGING_WAIT);
        dio_document_tell_of_paging(document);
        g_assert_cmpuint(dio_problems_count(dio_document_get_problems(document)), ==, 2);
    }

    g_autoptr(DioPath) coarse = common_path(document, "1/0/0");
    g_assert_true(dio_path_is_in_play(coarse, &view));
}

static void test_tiles_that_name_each_other(void)
{
    const char *folder = common_new_folder();
    const DioView view = look_down(0, 0, 2);
    g_autoptr(DioProblems) problems = dio_problems_new();

    write_project(folder, "a", "'world': {'type': 'Proxy', 'file': 'b.diorama', 'radius': 1}");
    write_project(folder, "b", "'world': {'type': 'Proxy', 'file': 'a.diorama', 'radius': 1}");

    g_autoptr(DioDocument) document = open_in(folder, "a");
    DioScene *scene = dio_document_get_scene(document);
    dio_scene_tally(scene, &(DioCensus){0}, problems, NULL, NULL);
    assert_contains(dio_problems_get(problems, 0)->message, "would include itself");
    dio_scene_page(&(DioStage){scene, &view}, 1, DIO_PAGING_WAIT);
    assert_contains(dio_problems_get(dio_scene_get_paging_problems(scene), 0)->message,
                    "would include itself");
}

static void test_the_tally_is_that_of_the_whole(void)
{
    const char *folder = write_survey();
    DioCensus streamed, loaded;

    write_project(folder, "top",
                  "'world': {'type': 'Group', 'children': ['a', 'p']},"
                  "'a': {'type': 'Transform', 'rotation': [10, 20, 30], 'translation': [200, 0, 9],"
                  "'children': ['p']}, 'p': {'type': 'Proxy', 'file': 't.diorama', 'radius': 1}");

    g_autoptr(DioDocument) document = open_in(folder, "top");
    DioScene *scene = dio_document_get_scene(document);
    g_assert_true(dio_scene_tally(scene, &streamed, NULL, NULL, NULL));
    g_assert_cmpuint(count_models(scene), ==, 0);
    g_assert_true(dio_node_load_tiles(dio_scene_get_root(scene), NULL, NULL, NULL, NULL));
    dio_census_take(&loaded, dio_scene_get_root(scene), &dio_mat4_identity);
    g_assert_cmpuint(loaded.triangles, ==, 2ul * (1 + 4 + 16 + 64) * BOX_TRIANGLES);
    g_assert_cmpuint(streamed.triangles, ==, loaded.triangles);
    g_assert_cmpuint(streamed.instances, ==, loaded.instances);
    assert_vec3(streamed.box.min, loaded.box.min.x, loaded.box.min.y, loaded.box.min.z);
    assert_vec3(streamed.box.max, loaded.box.max.x, loaded.box.max.y, loaded.box.max.z);
}

/* Thirty files that each show the next twice are a billion paths. */
static void test_the_tally_reads_a_file_once(void)
{
    const char *folder = common_new_folder();
    DioCensus census;

    write_project(folder, "30",
                  "'world': {'type': 'Shape', 'geometry': ['b']}, 'b': {'type': 'Box'}");
    for (int i = 0; i < 30; i++) {
        g_autofree char *name = g_strdup_printf("%d", i);
        g_autofree char *text =
            g_strdup_printf("'world': {'type': 'Group', 'children': ['a', 'b']},"
                            "'a': {'type': 'Proxy', 'file': '%d.diorama', 'radius': 1},"
                            "'b': {'type': 'Proxy', 'file': '%d.diorama', 'radius': 1}",
                            i + 1, i + 1);
        write_project(folder, name, text);
    }

    g_autoptr(DioDocument) document = open_in(folder, "0");
    dio_scene_tally(dio_document_get_scene(document), &census, NULL, NULL, NULL);
    g_assert_cmpuint(census.triangles, ==, (guint64) BOX_TRIANGLES << 30);
}

static void test_what_is_kept_ignores_the_view(void)
{
    g_autoptr(DioDocument) document = open_in(write_survey(), "t");
    DioScene *scene = dio_document_get_scene(document);
    const DioView view = look_down(3, 3, 2);
    g_autoptr(DioPath) top = dio_path_new_root(scene), tile = NULL;

    dio_scene_page(&(DioStage){scene, &view}, 1, DIO_PAGING_WAIT);
    dio_node_load_coarse_tiles(dio_path_get_node(top), 4);
    tile = common_path(document, "1/0");
    for (guint i = 0; i < 5; i++) {
        g_assert_cmpint(dio_lod_shows_for_good((DioLod *) dio_path_get_node(top), i), ==, i > 0);
        g_assert_cmpint(dio_lod_shows_for_good((DioLod *) dio_path_get_node(tile), i), ==, i == 0);
    }
}

static void test_collecting_takes_every_tile(void)
{
    const char *folder = common_new_folder();
    g_autofree char *objects = g_strdup_printf("'world': {'type': 'Group', 'children': ['p']}, "
                                               "'p': {'type': 'Proxy', 'file': '%s/t.diorama'}",
                                               write_survey());
    g_autofree char *leaf = g_build_filename(folder, "top-files", "t333.diorama", NULL);

    write_project(folder, "top", objects);

    g_autoptr(DioDocument) document = open_in(folder, "top");
    g_autoptr(DioChore) chore = dio_collecting_new(document, NULL);
    g_assert_true(dio_chore_run(chore, document, NULL));
    g_assert_true(g_file_test(leaf, G_FILE_TEST_IS_REGULAR));
}

static void test_embedding_loads_the_tile(void)
{
    g_autoptr(DioDocument) document = open_in(write_survey(), "t");
    g_autoptr(DioPath) proxy = common_path(document, "1");
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    const DioView view = look_down(3, 3, 2);
    const DioStage stage = {dio_document_get_scene(document), &view};
    guint count = 0;

    g_ptr_array_add(paths, proxy);
    g_assert_true(dio_edit_embed(document, paths, &count, NULL));
    step_until_settled(&stage);
    g_assert_cmpfloat(check_cover(&stage), ==, SIDE >> DEPTH);
    dio_document_undo(document);
    step_until_settled(&stage);
    g_assert_cmpfloat(check_cover(&stage), ==, SIDE >> DEPTH);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/pager/only-what-the-view-needs", test_only_what_the_view_needs);
    g_test_add_func("/pager/a-flight-has-no-holes", test_a_flight_has_no_holes);
    g_test_add_func("/pager/detail-never-displaces-a-block", test_detail_never_displaces_a_block);
    g_test_add_func("/pager/a-forced-level-is-whole", test_a_forced_level_is_whole);
    g_test_add_func("/pager/a-blurred-tile-is-refined-early", test_a_blurred_tile_is_refined_early);
    g_test_add_func("/pager/the-selection-stays", test_the_selection_stays);
    g_test_add_func("/pager/a-bad-tile-is-one-problem", test_a_bad_tile_is_one_problem);
    g_test_add_func("/pager/tiles-that-name-each-other", test_tiles_that_name_each_other);
    g_test_add_func("/tally/is-that-of-the-whole", test_the_tally_is_that_of_the_whole);
    g_test_add_func("/tally/reads-a-file-once", test_the_tally_reads_a_file_once);
    g_test_add_func("/tiles/what-is-kept-ignores-the-view", test_what_is_kept_ignores_the_view);
    g_test_add_func("/tiles/collecting-takes-every-tile", test_collecting_takes_every_tile);
    g_test_add_func("/tiles/embedding-loads-the-tile", test_embedding_loads_the_tile);
    return common_run();
}
