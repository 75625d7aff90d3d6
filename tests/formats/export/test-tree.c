/* What is where in an export: nodes, sharing, choices, text, cameras and lights. */
#include "support.h"

#include "core/error.h"
#include "formats/formats.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/transform.h"
#include "scene/walk/census.h"

#define BOX "'box': {'type': 'Box'}, 'shape': {'type': 'Shape', 'geometry': ['box']}"

/* Positive where the fronts of closed surfaces are outside. */
static double read_stl_volume(const char *path, guint32 *count)
{
    g_autofree char *bytes = NULL;
    gsize size;
    double volume = 0;

    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    memcpy(count, bytes + 80, sizeof *count);
    g_assert_cmpuint(size, ==, 84 + (gsize) 50 * *count);
    for (gsize i = 0; i < *count; i++) {
        float v[12];
        memcpy(v, bytes + 84 + 50 * i, sizeof v);
        volume +=
            dio_vec3_dot(dio_vec3_from_floats(v + 3),
                         dio_vec3_cross(dio_vec3_from_floats(v + 6), dio_vec3_from_floats(v + 9)));
    }
    return volume / 6;
}

static void test_random_matrices(void)
{
    for (guint round = 0; round < 12; round++) {
        g_autoptr(DioDocument) document =
            common_open("'world': {'type': 'Group', 'children': ['a']}, " BOX
                        ", 'a': {'type': 'Transform', 'children': ['b'], 'pivot': [1, 2, 3]},"
                        "'b': {'type': 'Transform', 'children': ['shape']}",
                        "");
        DioScene *scene = dio_document_get_scene(document);
        DioMat4 outer = common_random_matrix(), inner = common_random_matrix();
        const DioMat4 shear = common_random_matrix();

        dio_mat4_multiply(&inner, &shear, &inner);
        for (guint i = 0; i < 3 && round % 2; i++)
            outer.m[i] = -outer.m[i];
        dio_transform_set_matrix(common_find(document, "a"), &outer);
        dio_transform_set_matrix(common_find(document, "b"), &inner);
        const DioAabb box = measure_at(scene, 0);
        const double volume = fabs(dio_mat4_determinant(&outer) * dio_mat4_determinant(&inner));

        const char *const names[] = {"a.glb", "a.gltf", "a.obj", "a.stl"};
        g_autoptr(Exported) exported = export_as(document, names[round / 2 % 4]);
        g_autoptr(DioScene) copy = exported_read(exported);
        assert_same_box(measure_at(copy, 0), box, 1e-5 * dio_vec3_length(box.max) + 1e-3);

        guint32 count;
        g_autoptr(Exported) stl = export_as(document, "a.stl");
        g_assert_cmpfloat_with_epsilon(read_stl_volume(stl->path, &count) / volume, 1, 1e-2);
        g_assert_cmpuint(count, ==, 12);
    }
}

static void test_sharing(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'name': 'Yard', 'children': ['a', 'b', 'c']}, " BOX ","
        "'a': {'type': 'Transform', 'name': 'A', 'children': ['shape'], 'translation': [1, 2, 3],"
        "      'user-data': ['mass=7', 'mass=8', 'kind=crate', 'tags=[1,2]']},"
        "'b': {'type': 'Transform', 'children': ['shape']},"
        "'c': {'type': 'Transform', 'children': ['shape'], 'state': 'red'},"
        "'red': {'type': 'StateSet', 'attributes': ['m']},"
        "'m': {'type': 'Material', 'diffuse': [1, 0, 0, 1]},"
        "'spare': {'type': 'Group', 'name': 'Other', 'children': ['shape']}",
        "");
    g_autoptr(Exported) first = export_as(document, "a.gltf");

    g_assert_cmpstr(first->losses, ==, "");
    g_assert_cmpstr(exported_get(first, "/scenes"), ==,
                    "[{'name':'Yard','nodes':[0,1,2]},{'name':'Other','nodes':[3]}]");
    g_assert_cmpstr(exported_get(first, "/nodes/0"), ==,
                    "{'name':'A','translation':[1,3,-2],'mesh':0,"
                    "'extras':{'mass':7,'kind':'crate','tags':[1,2]}}");
    g_assert_cmpstr(exported_get(first, "/nodes/1/mesh"), ==, "0");
    g_assert_cmpuint(exported_count(first, "/meshes"), ==, 2);
    g_assert_cmpuint(exported_count(first, "/accessors"), ==, 4);

    /* A round trip neither nests nor drifts. */
    g_autoptr(DioDocument) again = dio_document_open(first->path, NULL, NULL);
    g_autoptr(Exported) second = export_as(again, "a.gltf");
    g_autofree char *before = common_read(first->path), *after = common_read(second->path);
    g_assert_cmpstr(after, ==, before);
}

static void test_only_what_shows(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'children': ['lod', 'switch', 'masked', 'hud', 'screen']}, " BOX
        ", 'ball': {'type': 'Sphere'}, 'round': {'type': 'Shape', 'name': 'Ball', 'geometry': "
        "['ball']},"
        "'lod': {'type': 'LOD', 'children': [{'use': 'round', 'range': [50, 900]},"
        "                                    {'use': 'shape', 'range': [2, 50]}]},"
        "'switch': {'type': 'Switch', 'children': [{'use': 'round', 'on': false}, 'shape']},"
        "'masked': {'type': 'Group', 'mask': 0, 'children': ['round']},"
        "'hud': {'type': 'Transform', 'name': 'Panel', 'absolute': true, 'children': ['round']},"
        "'screen': {'type': 'Text', 'placement': 'screen'}",
        "");
    g_autoptr(Exported) exported = export_as(document, "a.glb");
    g_autoptr(DioScene) copy = exported_read(exported);
    DioCensus census;

    dio_census_take(&census, dio_scene_get_root(copy), &dio_mat4_identity);
    g_assert_cmpuint(census.triangles, ==, 24);
    g_assert_cmpstr(exported->losses, ==,
                    "Level of Detail: only the finest level of detail is kept\n"
                    "Ball: it does not show, so it is left out (1 more like it)\n"
                    "Panel: it is fixed to the screen, so it is left out (1 more like it)\n");
}

static void test_proxy_is_inlined(void)
{
    g_autoptr(DioDocument) part = common_open("'world': {'type': 'Group', 'children': ['a']}, " BOX
                                              ", 'a': {'type': 'Transform', 'children': ['shape']},"
                                              "'keys': {'type': 'Keyframes', 'value-type': 'vec3', "
                                              "'times': [0, 2], 'values': [[0, 0, 0], [4, 0, 0]]}",
                                              "'a.translation': 'keys.value'");
    g_autofree char *objects = g_strdup_printf(
        "'world': {'type': 'Group', 'children': ['p', 'up']}, 'p': {'type': 'Proxy', 'file': '%s'},"
        "'up': {'type': 'Transform', 'translation': [0, 0, 5], 'children': ['p']}",
        dio_document_get_path(part));
    g_autoptr(DioDocument) document = common_open(objects, "");
    g_autoptr(Exported) exported = export_as(document, "a.gltf");
    g_autoptr(DioScene) copy = exported_read(exported);

    g_assert_cmpuint(exported_count(exported, "/animations/0/channels"), ==, 2);
    g_assert_cmpuint(exported_count(exported, "/animations/0/samplers"), ==, 1);
    assert_same_box(measure_at(copy, 1), measure_at(dio_document_get_scene(document), 1), 1e-5);
}

static void test_proxy_lists_its_other_clips(void)
{
    g_autoptr(DioDocument) part = common_open(
        "'world': {'type': 'Group', 'children': ['shape']}, " BOX ", 'run': {'type': 'Clip'}", "");
    g_autofree char *objects = g_strdup_printf(
        "'world': {'type': 'Group', 'children': ['p']}, 'p': {'type': 'Proxy', 'file': '%s'}",
        dio_document_get_path(part));
    g_autoptr(DioDocument) document = common_open(objects, "");
    g_autoptr(Exported) exported = export_as(document, "a.gltf");

    assert_contains(exported->losses, "the clips that it does not play");
}

static void test_explosion_is_refused(void)
{
    g_autoptr(GString) objects =
        g_string_new(BOX ", 'g0': {'type': 'Group', 'children': ['shape']}, 'world': {'type': "
                         "'Group', 'children': ['g60']}");
    for (guint i = 1; i <= 60; i++)
        g_string_append_printf(objects, ", 'g%u': {'type': 'Group', 'children': ['g%u', 'g%u']}", i,
                               i - 1, i - 1);
    g_autoptr(DioDocument) document = common_open(objects->str, "");
    const char *const names[] = {"a.glb", "a.obj", "a.stl"};

    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(common_new_folder(), names[i], NULL);
        g_autoptr(GError) error = NULL;
        g_assert_false(dio_scene_save(dio_document_get_scene(document), path, NULL, &error));
        g_assert_error(error, DIO_ERROR, DIO_ERROR_LIMIT);
        g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    }
}

/* The volume between a flat mesh and the origin tells its area, which a hole takes from. */
static double measure_ink(const char *letter, DioAabb *box)
{
    g_autofree char *objects =
        g_strdup_printf("'world': {'type': 'Group', 'children': ['t']},"
                        "'t': {'type': 'Text', 'text': '%s', 'size': 2, 'position': [0, -3, 0]}",
                        letter);
    g_autoptr(DioDocument) document = common_open(objects, "");
    g_autoptr(Exported) stl = export_as(document, "a.stl"), glb = export_as(document, "a.glb");
    g_autoptr(DioScene) copy = exported_read(glb);
    guint32 count;

    *box = measure_at(copy, 0);
    return read_stl_volume(stl->path, &count) /
           ((box->max.x - box->min.x) * (box->max.z - box->min.z));
}

static void test_text(void)
{
    DioAabb box;

    g_assert_cmpfloat_with_epsilon(measure_ink("-", &box), 1, 0.05);
    g_assert_cmpfloat_with_epsilon(measure_ink("O", &box), 0.36, 0.12);
    g_assert_cmpfloat_with_epsilon(box.max.z - box.min.z, 1.5, 0.2);
    g_assert_cmpfloat_with_epsilon(box.min.y, -3, 1e-6);
}

static void test_cameras_and_lights(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Group', 'children': ['a', 'sun']}, " BOX ","
                    "'a': {'type': 'Transform', 'rotation': [70, 0, 30], 'translation': [1, 2, 3],"
                    "      'children': ['eye', 'shape']},"
                    "'eye': {'type': 'Camera', 'name': 'Eye', 'fov': 30}, 'sun': {'type': "
                    "'DirectionalLight', 'intensity': 2}",
                    "");
    g_autoptr(Exported) exported = export_as(document, "a.gltf");
    g_autoptr(DioScene) copy = exported_read(exported);
    const DioCamera *camera = dio_graph_lookup(dio_scene_get_graph(copy), "Eye", NULL);
    g_autoptr(GPtrArray) paths = dio_path_find_all(copy, camera, 1);
    DioMat4 before, after;

    dio_transform_get_matrix(common_find(document, "a"), &before);
    dio_path_get_world(paths->pdata[0], NULL, &after);
    g_assert_true(dio_mat4_near(&before, &after, 1e-9));
    g_assert_cmpfloat_with_epsilon(camera->fov, 30, 1e-9);
    g_assert_cmpfloat_with_epsilon(
        exported_get_number(exported, "/extensions/KHR_lights_punctual/lights/0/intensity"),
        2 * G_PI, 1e-9);

    g_autoptr(Exported) obj = export_as(document, "a.obj");
    assert_contains(obj->losses, "Eye: the format has no cameras or lights (1 more like it)");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/export/tree/random-matrices", test_random_matrices);
    g_test_add_func("/export/tree/sharing", test_sharing);
    g_test_add_func("/export/tree/only-what-shows", test_only_what_shows);
    g_test_add_func("/export/tree/proxy-lists-its-other-clips", test_proxy_lists_its_other_clips);
    g_test_add_func("/export/tree/proxy-is-inlined", test_proxy_is_inlined);
    g_test_add_func("/export/tree/explosion-is-refused", test_explosion_is_refused);
    g_test_add_func("/export/tree/text", test_text);
    g_test_add_func("/export/tree/cameras-and-lights", test_cameras_and_lights);
    return common_run();
}
