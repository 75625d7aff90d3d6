/* When the files that objects name are read, and when they are let go. */
#include "edit/edit.h"
#include "edit/structure.h"
#include "formats/formats.h"
#include "scene/models.h"
#include "scene/nodes/proxy.h"
#include "scene/paging/tally.h"
#include "scene/state/textures.h"
#include "tests/common.h"

/* Pictures of one pixel, whose red is the letter. */
#define PICTURE(letter) "P6 1 1 255 " letter "gb"
#define PAINTED(file)                                                                              \
    "'paint': {'type': 'StateSet', 'attributes': ['map']}, 'map': {'type': 'Texture', 'file': "    \
    "'" file "'}"

static const char *write_project(const char *folder, const char *name, const char *objects,
                                 const char *connections)
{
    g_autofree char *text = common_project(objects, connections);
    return common_write(folder, name, text);
}

/* A project with the picture a.ppm, and a proxy whose model has b.ppm. */
static const char *write_site(const char *folder)
{
    common_write(folder, "a.ppm", PICTURE("a"));
    common_write(folder, "b.ppm", PICTURE("b"));
    write_project(folder, "model.diorama",
                  "'world': {'type': 'Group', 'state': 'paint'}, " PAINTED("b.ppm"), "");
    return write_project(folder, "site.diorama",
                         "'world': {'type': 'Group', 'state': 'paint', 'children': ['proxy']}, "
                         "'proxy': {'type': 'Proxy', 'file': 'model.diorama'}, " PAINTED("a.ppm"),
                         "");
}

static gpointer find(const DioScene *scene, const char *id)
{
    g_assert_nonnull(scene);
    return dio_graph_find(dio_scene_get_graph(scene), id);
}

static gsize measure_picture(const DioScene *scene)
{
    return dio_image_kind.measure(dio_texture_get_image(find(scene, "map"), NULL));
}

/* 0 where its map has no picture. */
static int get_letter(const DioScene *scene)
{
    const DioImage *image = dio_texture_get_image(find(scene, "map"), NULL);
    g_autoptr(DioImage) decoded = image ? dio_image_get_pixels(image, NULL) : NULL;

    return decoded ? decoded->pixels[0] : 0;
}

static int get_shown_letter(const DioScene *scene)
{
    return get_letter(dio_proxy_get_scene(find(scene, "proxy")));
}

static void test_getters_read_nothing(void)
{
    g_autoptr(DioResources) resources = dio_formats_new_resources();
    g_autoptr(DioScene) scene =
        dio_scene_read(write_site(common_new_folder()), resources, NULL, NULL, NULL);
    DioProxy *proxy = find(scene, "proxy");

    g_assert_cmpint(get_letter(scene), ==, 0);
    g_assert_null(dio_proxy_get_scene(proxy));
    g_assert_cmpuint(dio_node_get_children(&proxy->node)->length, ==, 0);
    g_assert_true(dio_node_get_bound(&proxy->node).radius < 0);
    g_assert_cmpuint(dio_resources_get_size(resources), ==, 0);

    dio_scene_update(scene, 0);
    g_assert_cmpint(get_letter(scene), ==, 'a');
    g_assert_cmpint(get_shown_letter(scene), ==, 'b');
    g_assert_cmpuint(dio_node_get_children(&proxy->node)->length, ==, 1);
}

static void test_a_cancelled_load_goes_on_later(void)
{
    g_autoptr(DioResources) resources = dio_formats_new_resources();
    g_autoptr(DioScene) scene =
        dio_scene_read(write_site(common_new_folder()), resources, NULL, NULL, NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;

    g_cancellable_cancel(cancellable);
    g_assert_false(dio_scene_load_files(scene, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpuint(dio_resources_get_size(resources), ==, 0);
    g_assert_true(dio_scene_load_files(scene, NULL, NULL));
    g_assert_cmpint(get_shown_letter(scene), ==, 'b');
}

static void delete_proxy(DioDocument *document)
{
    g_autoptr(DioPath) path = common_path(document, "0");
    g_autoptr(GPtrArray) paths = g_ptr_array_new();

    g_ptr_array_add(paths, path);
    dio_document_begin(document, "Delete");
    g_assert_true(dio_document_end(document, dio_edit_delete_paths(document, paths, NULL)));
}

static void test_what_is_deleted_is_evicted_and_comes_back(void)
{
    const char *folder = common_new_folder();
    g_autoptr(DioDocument) document = dio_document_open(write_site(folder), NULL, NULL);
    DioScene *scene = dio_document_get_scene(document);
    const gsize whole = dio_resources_get_size(scene->resources);

    /* Within the budget, undo reads nothing. */
    common_write(folder, "b.ppm", PICTURE("c"));
    delete_proxy(document);
    g_assert_cmpuint(dio_resources_get_size(scene->resources), ==, whole);
    dio_document_undo(document);
    g_assert_cmpint(get_shown_letter(scene), ==, 'b');

    dio_resources_set_budget(scene->resources, 0);
    dio_document_update(document);
    g_assert_cmpuint(dio_resources_get_size(scene->resources), ==, whole);

    const gsize n_objects = dio_object_count_live();
    const guint64 revision = dio_scene_get_revision(scene);
    delete_proxy(document);
    g_assert_cmpuint(dio_resources_get_size(scene->resources), ==, measure_picture(scene));
    g_assert_cmpuint(dio_scene_count_graphs(scene), ==, 1);
    g_assert_cmpuint(dio_object_count_live(), <, n_objects);
    g_assert_cmpuint(dio_scene_get_revision(scene), >, revision);

    dio_document_undo(document);
    g_assert_cmpint(get_shown_letter(scene), ==, 'c');
    g_assert_cmpuint(dio_resources_get_size(scene->resources), ==, whole);
}

static void test_an_edit_loads_at_once(void)
{
    const char *folder = common_new_folder();
    g_autoptr(DioDocument) document = dio_document_open(write_site(folder), NULL, NULL);
    DioScene *scene = dio_document_get_scene(document);
    const char *other = common_write(folder, "other.ppm", PICTURE("o"));

    dio_document_begin(document, "Change");
    dio_edit_set_named(document, find(scene, "map"), "file", &DIO_VALUE_FILE(other), NULL);
    g_assert_cmpint(get_letter(scene), ==, 'o');
    dio_document_end(document, FALSE);
    g_assert_cmpint(get_letter(scene), ==, 'a');
}

static void test_a_driven_path_loads_in_the_update(void)
{
    const char *folder = common_new_folder();
    const char *const pictures[] = {common_write(folder, "a.ppm", PICTURE("a")),
                                    common_write(folder, "b.ppm", PICTURE("b"))};
    const char *path = write_project(
        folder, "led.diorama",
        "'world': {'type': 'Group', 'state': 'paint'}, 'leader': {'type': 'Texture'}, " PAINTED(""),
        "'map.file': 'leader.file'");
    g_autoptr(DioScene) scene = dio_scene_load(path, NULL, NULL, NULL);

    dio_resources_set_budget(scene->resources, 0);
    for (int round = 0; round < 4; round++) {
        dio_object_set_named(find(scene, "leader"), "file", &DIO_VALUE_FILE(pictures[round % 2]));
        dio_scene_update(scene, 0);
        g_assert_cmpint(get_letter(scene), ==, 'a' + round % 2);
        g_assert_cmpuint(dio_resources_get_size(scene->resources), ==, measure_picture(scene));
    }
}

static void test_models_that_include_each_other_are_evicted(void)
{
    const char *folder = common_new_folder();
    static const char *const chain[][2] = {{"b", "a"}, {"a", "b"}, {"site", "a"}};
    const char *path = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(chain); i++) {
        g_autofree char *name = g_strconcat(chain[i][0], ".diorama", NULL);
        g_autofree char *objects =
            g_strdup_printf("'world': {'type': 'Group', 'children': ['proxy']}, "
                            "'proxy': {'type': 'Proxy', 'file': '%s.diorama'}",
                            chain[i][1]);
        path = write_project(folder, name, objects, "");
    }

    g_autoptr(DioDocument) document = dio_document_open(path, NULL, NULL);
    DioScene *scene = dio_document_get_scene(document);
    g_assert_cmpuint(dio_problems_count(dio_document_get_problems(document)), ==, 1);
    assert_contains(dio_problems_get(dio_document_get_problems(document), 0)->message,
                    "would include itself");
    g_assert_cmpuint(dio_scene_count_graphs(scene), ==, 3);
    dio_resources_set_budget(scene->resources, 0);
    delete_proxy(document);
    g_assert_cmpuint(dio_resources_get_size(scene->resources), ==, 0);
}

static void test_every_format_loads_side_by_side(void)
{
    const char *folder = common_new_folder();
    g_autoptr(DioDocument) model =
        common_open("'world': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}", "");
    g_autoptr(DioResources) resources = dio_formats_new_resources();
    g_autoptr(DioScene) scene = dio_scene_new(resources);
    guint count = 0;

    for (const DioFormat *const *format = dio_format_list(); *format; format++) {
        for (int copy = 0; copy < 3 && dio_format_can_write(*format); copy++) {
            g_autofree char *path =
                g_strdup_printf("%s/%u%s", folder, count++, (*format)->extension);
            DioProxy *proxy = dio_graph_create(dio_scene_get_graph(scene), &dio_proxy_type);

            g_assert_true(dio_scene_save(dio_document_get_scene(model), path, NULL, NULL));
            dio_object_set_named(proxy, "file", &DIO_VALUE_FILE(path));
            dio_object_link(dio_scene_get_root(scene), "children", proxy);
        }
    }

    DioCensus census;
    dio_scene_update(scene, 0);
    dio_scene_tally(scene, &census, NULL, NULL, NULL);
    g_assert_cmpuint(dio_scene_count_graphs(scene), ==, 1 + count);
    g_assert_cmpuint(census.triangles, ==, 12 * (guint64) count);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/loading/getters-read-nothing", test_getters_read_nothing);
    g_test_add_func("/loading/a-cancelled-load-goes-on-later", test_a_cancelled_load_goes_on_later);
    g_test_add_func("/loading/what-is-deleted-is-evicted-and-comes-back",
                    test_what_is_deleted_is_evicted_and_comes_back);
    g_test_add_func("/loading/an-edit-loads-at-once", test_an_edit_loads_at_once);
    g_test_add_func("/loading/a-driven-path-loads-in-the-update",
                    test_a_driven_path_loads_in_the_update);
    g_test_add_func("/loading/models-that-include-each-other-are-evicted",
                    test_models_that_include_each_other_are_evicted);
    g_test_add_func("/loading/every-format-loads-side-by-side",
                    test_every_format_loads_side_by_side);
    return common_run();
}
