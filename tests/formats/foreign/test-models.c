/* Each format, through the real helper. */
#include "../osg/support.h"
#include "scene/geometry/mesh.h"
#include "scene/nodes/shape.h"
#include "scene/nodes/transform.h"
#include "scene/state/physical-material.h"

#define QUAD_OBJ "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 3\nvt 0 0\nvt 1 1\n"

static void test_obj(void)
{
    const char *picture = put_file("Maps/bark.pgm", "P5 1 1 255 x");
    const char *library =
        put_file("tree.mtl", "newmtl Bark\nKd 0.8 0.8 0.8\nmap_Kd maps\\BARK.pgm\n"
                             "newmtl Glass\nKd 1 0.5 0\nd 0.25\nNs 30\n");
    g_autoptr(DioScene) scene = load_clean(
        "tree.OBJ",
        "mtllib Tree.mtl\n" QUAD_OBJ
        "o Trunk\nusemtl Bark\nf 1/1 2/1 3/2 4/2\no Pane\nusemtl Glass\nf 1 2 3\nl 1 4\n");
    const DioPhysicalMaterial *bark = find(scene, "Bark"), *glass = find(scene, "Glass");
    const DioShape *trunk = dio_links_target(dio_node_get_children(find(scene, "Trunk")), 0);
    const DioShape *pane = dio_links_target(dio_node_get_children(find(scene, "Pane")), 0);

    g_assert_cmpuint(count_triangles(scene), ==, 3);
    assert_near(measure(scene, 0).min, dio_vec3(0, -3, 0));
    assert_near(measure(scene, 0).max, dio_vec3(1, 0, 2));
    g_assert_cmpuint(dio_geometry_get_surface(dio_links_target(&trunk->geometry, 0))->n_vertices,
                     ==, 4);
    g_assert_nonnull(dio_geometry_get_surface(dio_links_target(&pane->geometry, 0))->lines);
    g_assert_cmpstr(dio_map_get_texture(&bark->maps[DIO_MAP_BASE_COLOR])->file, ==, picture);
    g_assert_true(bark->base_color.r == 1 && bark->alpha_mode == DIO_ALPHA_OPAQUE);
    g_assert_true(glass->alpha_mode == DIO_ALPHA_BLEND);
    assert_near(dio_vec3(glass->base_color.g, glass->base_color.a, glass->roughness),
                dio_vec3(0.5, 0.25, 0.5));
    g_assert_cmpstr(scene->parts->pdata[0], ==, library);
}

static void test_obj_from_blender(void)
{
    put_file("a.mtl", "# Blender 3.4.1 MTL File\nnewmtl Wall\nNs 250\nKd 1 0.214041 0\n");
    g_autoptr(DioScene) scene =
        load_clean("a.obj", "mtllib a.mtl\n" QUAD_OBJ "usemtl Wall\nf 1 2 3\n");
    const DioPhysicalMaterial *wall = find(scene, "Wall");

    assert_near(dio_vec3(wall->base_color.r, wall->base_color.g, wall->roughness),
                dio_vec3(1, 0.5, 0.5));
}

static void test_untidy_obj(void)
{
    put_file("a.mtl", "\xef\xbb\xbfnewmtl Red #1\r\n\tKd 1 0 0\r\n");
    g_autoptr(DioScene) scene = load_clean(
        "a.obj",
        "\xef\xbb\xbfv 0 0 0\r\n  v 1 0 0\r\n\tv 0 2 0 # top\r\nv 9 9 9\r\nmtllib a.mtl\r\n"
        "o Left wing\r\nusemtl Red #1\r\nf 1 2\\\r\n 3 # a face");

    assert_near(measure(scene, 0).max, dio_vec3(1, 0, 2));
    g_assert_nonnull(find(scene, "Left wing"));
    g_assert_cmpfloat(((const DioPhysicalMaterial *) find(scene, "Red #1"))->base_color.r, ==, 1);
}

static void test_missing_library(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene =
        load_with("a.obj", "mtllib lost.mtl\n" QUAD_OBJ "f 1 2 3\n", problems);

    g_assert_cmpuint(count_triangles(scene), ==, 1);
    g_assert_false(find_problem(problems, "lost.mtl is missing")->is_notice);
}

static void test_round_trips(void)
{
    g_autoptr(DioScene) scene = load_clean("a.obj", QUAD_OBJ "f 1 2 3 4\n");

    for (int i = 0; i < 2; i++) {
        const char *path = put_file(i ? "b.stl" : "b.obj", "");

        g_assert_true(dio_scene_save(scene, path, NULL, NULL));
        g_autoptr(DioScene) again = dio_scene_load(path, NULL, NULL, NULL);
        assert_near(measure(again, 0).min, measure(scene, 0).min);
        assert_near(measure(again, 0).max, measure(scene, 0).max);
    }
}

#define PLY_HEADER(count)                                                                          \
    "ply\nformat ascii 1.0\nelement vertex " count "\nproperty float x\nproperty float y\n"        \
    "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar "                  \
    "blue\nend_header\n"

static void test_point_cloud(void)
{
    g_autoptr(DioScene) scene =
        load_clean("a.ply", PLY_HEADER("2") "0 0 0 255 0 51\n1 2 3 0 0 0\n");
    const DioSurface *surface = dio_geometry_get_surface(find_only(scene, &dio_mesh_type));

    g_assert_cmpuint(g_bytes_get_size(surface->points), ==, 2 * sizeof(guint32));
    assert_near(surface->box.max, dio_vec3(1, 2, 3));
    assert_near(dio_vec3_from_floats(g_bytes_get_data(surface->colors, NULL)), dio_vec3(1, 0, 0.2));
}

static void test_collada(gconstpointer up)
{
    g_autofree char *text = g_strdup_printf(
        "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit "
        "meter='0.5'/><up_axis>%s</up_axis></asset>"
        "<library_geometries><geometry id='g'><mesh><source id='p'><float_array id='a' count='9'>0 "
        "0 0 2 0 0 0 4 6"
        "</float_array><technique_common><accessor source='#a' count='3' stride='3'><param "
        "name='X' type='float'/>"
        "<param name='Y' type='float'/><param name='Z' "
        "type='float'/></accessor></technique_common></source>"
        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='1'>"
        "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 "
        "2</p></triangles></mesh></geometry></library_geometries>"
        "<library_visual_scenes><visual_scene id='s'><node id='n' name='Arm'><translate>20 0 "
        "0</translate>"
        "<instance_geometry url='#g'/><node id='m' name='Hand'><instance_geometry "
        "url='#g'/></node></node>"
        "</visual_scene></library_visual_scenes><scene><instance_visual_scene "
        "url='#s'/></scene></COLLADA>",
        (const char *) up);
    g_autoptr(DioScene) scene = load_clean("a.dae", text);
    const DioTransform *arm = find(scene, "Arm");

    g_assert_true(dio_scene_get_root(scene)->object.type == &dio_group_type);
    g_assert_true(dio_links_target(&arm->group.children, 0) == find(scene, "Hand"));
    g_assert_cmpuint(DIO_OBJECT(find_only(scene, &dio_shape_type))->n_users, ==, 2);
    assert_near(arm->translation, dio_vec3(10, 0, 0));
    assert_near(measure(scene, 0).max,
                g_str_equal(up, "Z_UP") ? dio_vec3(11, 2, 3) : dio_vec3(11, 0, 2));
}

/* In centimetres with Y up; it rises by a metre in a second. */
static void test_fbx(void)
{
    g_autofree char *text = g_strdup(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
        "GlobalSettings: {\nProperties70: {\nP: 'UpAxis','int','Integer','',1\n"
        "P: 'UnitScaleFactor','double','Number','',1\n}\n}\nObjects: {\n"
        "Geometry: 1,'Geometry::','Mesh' {\nVertices: *9 {\na: 0,0,0,100,0,0,0,200,0\n}\n"
        "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
        "Model: 2,'Model::Sail','Mesh' {\nProperties70: {\nP: "
        "'RotationOffset','Vector3D','Vector','',300,0,0\n}\n}\n"
        "AnimationStack: 3,'AnimStack::Hoist','' {\n}\nAnimationLayer: 4,'AnimLayer::','' {\n}\n"
        "AnimationCurveNode: 5,'AnimCurveNode::T','' {\n}\nAnimationCurve: 6,'AnimCurve::','' {\n"
        "KeyTime: *2 {\na: 0,46186158000\n}\nKeyValueFloat: *2 {\na: 0,100\n}\n}\n}\n"
        "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',4,3\nC: 'OO',5,4\n"
        "C: 'OP',5,2,'Lcl Translation'\nC: 'OP',6,5,'d|Y'\n}\n");
    g_autoptr(DioScene) scene = load_clean("a.fbx", g_strdelimit(text, "'", '"'));

    g_assert_nonnull(find(scene, "Sail"));
    g_assert_nonnull(find(scene, "Hoist"));
    assert_near(measure(scene, 0).max, dio_vec3(4, 0, 2));
    assert_near(measure(scene, 0.5).max, dio_vec3(4, 0, 2.5));
}

/* Puts a chunk's header in front of all that @file holds. */
static void wrap_chunk(GByteArray *file, guint16 kind)
{
    const guint32 size = file->len + 6;

    g_byte_array_prepend(file, (const guint8 *) &size, sizeof size);
    g_byte_array_prepend(file, (const guint8 *) &kind, sizeof kind);
}

static void test_3ds(void)
{
    const guint16 faces[] = {0x4120, 16, 0, 1, 0, 1, 2, 0}, count = 3;
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 2, 3};
    g_autoptr(GByteArray) file = g_byte_array_new();
    const char *path = put_file("a.3ds", "");

    g_byte_array_append(file, (const guint8 *) &count, sizeof count);
    g_byte_array_append(file, (const guint8 *) corners, sizeof corners);
    wrap_chunk(file, 0x4110);
    g_byte_array_append(file, (const guint8 *) faces, sizeof faces);
    wrap_chunk(file, 0x4100);
    g_byte_array_prepend(file, (const guint8 *) "Fin", 4);
    wrap_chunk(file, 0x4000);
    wrap_chunk(file, 0x3D3D);
    wrap_chunk(file, 0x4D4D);
    g_assert_true(g_file_set_contents(path, (const char *) file->data, file->len, NULL));

    g_autoptr(DioScene) scene = dio_scene_load(path, NULL, NULL, NULL);
    assert_near(measure(scene, 0).max, dio_vec3(1, 2, 3));
}

static void test_damaged(void)
{
    static const char *const cases[][2] = {
        {"a.obj", "Dear reader,\nthis is no model at all.\n"},
        {"b.obj", QUAD_OBJ "f 1 2 9\n"},
        {"c.fbx", "Kaydara FBX Binary  "},
        {"d.dae", "<COLLADA><"},
        {"e.stl", "not an STL file"},
        {"f.ply", "ply\nformat ascii 1.0\nelem"},
        {"g.ply", PLY_HEADER("20000000") "0 0 0 1 1 1\n"},
        {"h.ply", "ply\nformat binary_big_endian 1.0\nelement face 1\nproperty list uchar int "
                  "vertex_index\nend_header\n\3abcdefgh"}};

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = put_file(cases[i][0], cases[i][1]);
        g_autoptr(GError) error = NULL;

        g_assert_null(dio_scene_load(path, NULL, NULL, &error));
        g_assert_true(g_str_has_prefix(error->message, path));
        g_assert_null(strstr(error->message, "the importer"));
    }
    g_autoptr(DioScene) next = load_clean("f.obj", QUAD_OBJ "f 1 2 3\n");
    g_assert_cmpuint(count_triangles(next), ==, 1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/obj", test_obj);
    g_test_add_func("/obj-from-blender", test_obj_from_blender);
    g_test_add_func("/untidy-obj", test_untidy_obj);
    g_test_add_func("/missing-library", test_missing_library);
    g_test_add_func("/round-trips", test_round_trips);
    g_test_add_func("/point-cloud", test_point_cloud);
    g_test_add_data_func("/collada/y-up", "Y_UP", test_collada);
    g_test_add_data_func("/collada/z-up", "Z_UP", test_collada);
    g_test_add_func("/fbx", test_fbx);
    g_test_add_func("/3ds", test_3ds);
    g_test_add_func("/damaged", test_damaged);
    return g_test_run();
}
