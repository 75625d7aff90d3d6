/* Showing a camera on a shape, and copying the two. */
#include "edit/clipboard.h"
#include "edit/state/monitor.h"
#include "edit/structure.h"
#include "scene/explain/explanation.h"
#include "scene/state/attributes.h"
#include "scene/state/textures.h"
#include "tests/common.h"

static const char sample[] =
    "'world': {'type': 'Group', 'children': ['room']},"
    "'room': {'type': 'Group', 'children': ['screen', 'eye']}, 'eye': {'type': 'Camera'},"
    "'screen': {'type': 'Transform', 'translation': [0, 5, 1], 'scale': [2, 0.1, 1],"
    "           'children': ['shape']},"
    "'shape': {'type': 'Shape', 'geometry': ['box'], 'state': 'set'}, 'box': {'type': 'Box'},"
    "'set': {'type': 'StateSet', 'attributes': ['metal', 'picture']},"
    "'metal': {'type': 'PhysicalMaterial'}, 'picture': {'type': 'Texture'}";

static GPtrArray *list_path(DioDocument *document, const char *indices)
{
    GPtrArray *paths = dio_paths_new();

    g_ptr_array_add(paths, common_path(document, indices));
    return paths;
}

static DioExplanation *explain(DioDocument *document, const char *indices)
{
    g_autoptr(DioPath) path = common_path(document, indices);
    return dio_explanation_new(dio_document_get_scene(document), path, NULL);
}

static DioObject *find_shown(DioDocument *document, const char *indices)
{
    g_autoptr(DioExplanation) here = explain(document, indices);
    return dio_texture_get_camera(dio_state_get(&here->state, &dio_texture_type));
}

static DioDocument *open_showing(DioMonitor monitor, const char *camera)
{
    DioDocument *document = common_open(sample, "");
    g_autoptr(GPtrArray) paths = list_path(document, "0/0");

    monitor.camera = camera ? common_find(document, camera) : NULL;
    g_assert_true(dio_edit_show_camera(document, paths, &monitor, NULL));
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 1);
    g_assert_true(dio_path_equal(dio_document_get_primary(document), paths->pdata[0]));
    return document;
}

static void test_it_wins_over_the_shapes_own_state(void)
{
    g_autoptr(DioDocument) document = open_showing((DioMonitor){0}, "eye");
    g_autoptr(DioExplanation) here = explain(document, "0/0/0");
    const DioTexture *texture = dio_state_get(&here->state, &dio_texture_type);

    g_assert_true(dio_texture_get_camera(texture) == common_find(document, "eye"));
    g_assert_cmpfloat(texture->resolution.x, ==, 2 * texture->resolution.y);
    g_assert_false(dio_state_is_on(&here->state, DIO_MODE_LIGHTING));
    g_assert_true(DIO_OBJECT(dio_state_get(&here->state, &dio_material_type))->type ==
                  &dio_material_type);
    g_assert_null(dio_state_get(&here->state, &dio_tex_matrix_type));
}

static void test_a_mirror_looks_out(void)
{
    g_autoptr(DioDocument) document = open_showing((DioMonitor){.mirror = TRUE}, NULL);
    g_autoptr(DioExplanation) here = explain(document, "0/0/0");
    g_autoptr(DioPath) camera = common_path(document, "1/0");
    const DioTexMatrix *flip = dio_state_get(&here->state, &dio_tex_matrix_type);
    DioMat4 world;

    g_assert_true(find_shown(document, "0/0/0") == camera->link->target);
    g_assert_cmpfloat(flip->scale.x, ==, -1);
    dio_path_get_world(camera, NULL, &world);
    assert_vec3(dio_mat4_column(&world, 2), 0, 1, 0);
    g_assert_cmpfloat_with_epsilon(dio_mat4_column(&world, 3).y, 4.925, 0.025);
}

static void test_only_cameras_are_shown(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    g_autoptr(GPtrArray) paths = list_path(document, "0/0");

    for (const char *const *id = (const char *[]){"box", "screen", "room", NULL}; *id; id++)
        g_assert_false(
            dio_edit_show_camera(document, paths, &(DioMonitor){common_find(document, *id)}, NULL));
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 0);
}

static void test_copies_stay_tied(void)
{
    g_autoptr(DioDocument) document = open_showing((DioMonitor){0}, "eye"),
                           other = dio_document_new();
    g_autoptr(GPtrArray) room = list_path(document, "0"), screen = list_path(document, "0/0");
    g_autofree char *both = dio_edit_copy(document, room), *alone = dio_edit_copy(document, screen);

    g_assert_true(dio_edit_duplicate(document, room, NULL));
    g_autoptr(DioPath) copied = common_path(document, "1/1");
    g_assert_true(find_shown(document, "1/0/0") == copied->link->target);

    g_assert_true(dio_edit_paste(document, NULL, alone, NULL));
    g_assert_true(find_shown(document, "2/0") == common_find(document, "eye"));

    g_assert_true(dio_edit_paste(other, NULL, both, NULL));
    g_autoptr(DioPath) pasted = common_path(other, "0/1");
    g_assert_true(find_shown(other, "0/0/0") == pasted->link->target);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/monitor/it-wins-over-the-shapes-own-state",
                    test_it_wins_over_the_shapes_own_state);
    g_test_add_func("/monitor/a-mirror-looks-out", test_a_mirror_looks_out);
    g_test_add_func("/monitor/only-cameras-are-shown", test_only_cameras_are_shown);
    g_test_add_func("/monitor/copies-stay-tied", test_copies_stay_tied);
    return common_run();
}
