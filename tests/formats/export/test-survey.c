/* Far coordinates, and tiles that are missing. */
#include "support.h"

#include "edit/compose/simplify.h"
#include "scene/geometry/mesh.h"

#define TRIANGLE "'type': 'Mesh', 'positions': [[0.1, 0.1, 0], [0.2, 0.1, 0], [0.1, 0.3, 0]]"

static void test_origin_is_round_or_zero(void)
{
    static const struct {
        double xyz[6];
        DioVec3 origin;
    } cases[] = {
        {{500000.1, 5400000.1, 3, 500000.2, 5400000.3, 3}, {500000, 5400000, 0}},
        {{-512345.1, 0.1, 0, -512300.1, 0.1, 0}, {-512300, 0, 0}},
        {{0.1, 0.2, 0.3, 900.1, 5, 5}, {0, 0, 0}},
        {{500000, 5400000, 0, 500001, 5400000.5, 0}, {0, 0, 0}},
    };
    g_autoptr(DioObject) object = dio_object_new(&dio_mesh_type);
    DioMesh *mesh = (DioMesh *) object;

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const DioVec3 origin = cases[i].origin;
        dio_mesh_set_precise_positions(mesh, cases[i].xyz, 2);
        assert_vec3(dio_mesh_get_origin(mesh), origin.x, origin.y, origin.z);
        g_assert_cmpfloat_with_epsilon(origin.x +
                                           *(const float *) g_bytes_get_data(mesh->positions, NULL),
                                       cases[i].xyz[0], 1e-5);
    }
}

static void test_far_meshes_keep_their_place(void)
{
    static const DioAabb box = {{500000.1, 5400000.1, 0}, {500003.2, 5400000.3, 0}};
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Transform', 'children': ['shape']}, 'shape': {'type': "
                    "'Shape', 'geometry': ['a', 'b']},"
                    "'a': {" TRIANGLE ", 'origin': [500000, 5400000, 0]}, 'b': {" TRIANGLE
                    ", 'origin': [500003, 5400000, 0]}",
                    "");
    g_autoptr(Exported) gltf = export_as(document, "a.glb"), obj = export_as(document, "a.obj"),
                        stl = export_as(document, "a.stl");
    g_autoptr(DioScene) copy = exported_read(gltf);
    g_autofree char *text = common_read(obj->path);

    assert_same_box(measure_at(dio_document_get_scene(document), 0), box, 1e-6);
    assert_same_box(measure_at(copy, 0), box, 1e-6);
    g_assert_cmpstr(gltf->losses, ==, "");
    assert_contains(text, "v 500003.2 0 -5400000.1\n");
    assert_contains(stl->losses, "lose precision");
}

static void test_far_mesh_keeps_its_name(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'children': ['t']}, 'shape': {'type': 'Shape', 'geometry': "
        "['a']}, 't': {'type': 'Transform', 'name': 'Terrain', 'children': ['shape'], 'pivot': "
        "[500000, 0, 0], 'translation': [500000, 0, 0]}, 'a': {" TRIANGLE
        ", 'origin': [500000, 0, 0]}",
        "");
    g_autoptr(Exported) obj = export_as(document, "a.obj");
    g_autofree char *text = common_read(obj->path);

    assert_contains(text, "\no Terrain\n");
    g_assert_cmpstr(obj->losses, ==, "");
}

static void test_simpler_levels_keep_the_origin(void)
{
    g_autoptr(DioObject) ball = dio_object_new(dio_type_find("Sphere"));
    DioSurface surface = *dio_geometry_get_surface(DIO_GEOMETRY(ball));

    surface.origin = dio_vec3(500000, 5400000, 0);
    g_autoptr(DioObject) simpler = DIO_OBJECT(dio_simplify_surface(&surface, 0.3, 1));
    assert_vec3(dio_mesh_get_origin((DioMesh *) simpler), 500000, 5400000, 0);
}

static void test_missing_tile_leaves_the_coarser_one(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'LOD', 'paged': true, 'children': [{'use': 'shape', "
                    "'range': [100, 1e6]}, {'use': 'tile', 'range': [0, 100]}]},"
                    "'shape': {'type': 'Shape', 'geometry': ['a']}, 'a': {" TRIANGLE
                    "}, 'tile': {'type': 'Proxy'}",
                    "");

    dio_object_set_named(common_find(document, "tile"), "file", &DIO_VALUE_FILE("/gone.osg"));
    g_autoptr(Exported) paged = export_as(document, "a.gltf");
    g_assert_cmpuint(exported_count(paged, "/meshes"), ==, 1);
    assert_contains(paged->losses, "its file cannot be read");

    dio_object_set_named(common_find(document, "world"), "paged",
                         &DIO_VALUE(BOOL, .integer = FALSE));
    g_autoptr(Exported) plain = export_as(document, "a.gltf");
    g_assert_cmpstr(exported_get(plain, "/meshes"), ==, "");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/export/survey/origin-is-round-or-zero", test_origin_is_round_or_zero);
    g_test_add_func("/export/survey/far-meshes-keep-their-place", test_far_meshes_keep_their_place);
    g_test_add_func("/export/survey/far-mesh-keeps-its-name", test_far_mesh_keeps_its_name);
    g_test_add_func("/export/survey/simpler-levels-keep-the-origin",
                    test_simpler_levels_keep_the_origin);
    g_test_add_func("/export/survey/missing-tile-leaves-the-coarser-one",
                    test_missing_tile_leaves_the_coarser_one);
    return common_run();
}
