/* Each format, through the real helper. */
#include "../osg/support.h"
#include "formats/gltf/kept.h"
#include "formats/left-out.h"
#include "scene/geometry/mesh.h"
#include "scene/nodes/shape.h"
#include "scene/nodes/transform.h"
#include "scene/state/physical-material.h"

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

#define SLIDE(node, to)                                                                            \
    "<animation><source id='t" node "'><float_array id='ta" node                                   \
    "' count='2'>0 1</float_array><technique_common>"                                              \
    "<accessor source='#ta" node                                                                   \
    "' count='2'><param name='TIME' type='float'/></accessor></technique_common></source>"         \
    "<source id='v" node "'><float_array id='va" node "' count='2'>0 " to                          \
    "</float_array><technique_common>"                                                             \
    "<accessor source='#va" node                                                                   \
    "' count='2'><param name='X' type='float'/></accessor></technique_common></source>"            \
    "<sampler id='s" node "'><input semantic='INPUT' source='#t" node                              \
    "'/><input semantic='OUTPUT' source='#v" node "'/></sampler>"                                  \
    "<channel source='#s" node "' target='" node "/at.X'/></animation>"
#define NODE(attributes) "<node " attributes "><translate sid='at'>0 0 0</translate></node>"

static void test_collada_one_name(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "a.dae",
        "<?xml version='1.0'?><COLLADA version='1.4.1'><library_animations>" SLIDE("a", "2")
            SLIDE("Wheel", "4")
                SLIDE("c", "6") "</library_animations><library_visual_scenes><visual_scene "
                                "id='s'>" NODE("id='a' name='Wheel'")
                                    NODE("name = \"Wheel\" id='Wheel'")
                                        NODE("id='c'") "</visual_scene></library_visual_scenes>"
                                                       "<scene><instance_visual_scene "
                                                       "url='#s'/></scene></COLLADA>");

    dio_scene_update(scene, 0.5);
    for (guint i = 0; i < 3; i++) {
        gpointer node = dio_links_target(dio_node_get_children(dio_scene_get_root(scene)), i);
        DioValue translation;

        dio_object_peek(node, dio_object_find_field(node, "translation"), &translation);
        g_assert_cmpstr(DIO_OBJECT(node)->name, ==, i < 2 ? "Wheel" : "c");
        assert_near(translation.vec3, dio_vec3(i + 1, 0, 0));
    }
}

static void test_fbx_properties(void)
{
    static const char *const metals[][2] = {{"Blender (stable FBX IO)", "ReflectionFactor"},
                                            {"FBX SDK", "Maya|metalness"},
                                            {"FBX SDK", "3dsMax|Parameters|metalness"}};

    for (gsize i = 0; i < G_N_ELEMENTS(metals); i++) {
        g_autofree char *text = g_strdup_printf(
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\nCreator: "
            "'%s'\n}\nObjects: {\n"
            "Geometry: 1,'Geometry::','Mesh' {\nVertices: *9 {\na: 0,0,0,100,0,0,0,200,0\n}\n"
            "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\nLayerElementMaterial: 0 "
            "{\nMappingInformationType: 'AllSame'\n"
            "ReferenceInformationType: 'IndexToDirect'\nMaterials: *1 {\na: 0\n}\n}\n"
            "Layer: 0 {\nLayerElement: {\nType: 'LayerElementMaterial'\nTypedIndex: 0\n}\n}\n}\n"
            "Model: 2,'Model::Pump','Mesh' {\nProperties70: {\nP: 'InheritType','enum','','',1\n"
            "P: 'mass','double','Number','U',2.5\nP: 'serial','KString','','U','A-7'\n"
            "P: 'UDP3DSMAX','KString','','U','lod = 2&cr;&lf;'\n}\n}\n"
            "Material: 3,'Material::Brass','' {\nShadingModel: 'Phong'\nProperties70: {\n"
            "P: '%s','Number','','A',0.75\nP: 'supplier','KString','','U','Acme'\n}\n}\n}\n"
            "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',3,2\n}\n",
            metals[i][0], metals[i][1]);
        g_autoptr(DioScene) scene = load_clean("a.fbx", g_strdelimit(text, "'", '"'));
        gpointer pump = find(scene, "Pump");
        const DioPhysicalMaterial *brass = find(scene, "Brass");
        g_autofree char *kept = g_variant_print(dio_object_get_foreign_properties(brass), FALSE);
        DioValue data;
        gsize count;

        dio_object_peek(pump, dio_object_find_field(pump, "user-data"), &data);
        const char *const *entries = dio_bytes_elements(data.array, sizeof *entries, &count);
        g_assert_cmpuint(count, ==, 3);
        g_assert_true(g_strv_contains(entries, "mass=2.5") &&
                      g_strv_contains(entries, "serial=A-7") && g_strv_contains(entries, "lod=2"));
        g_assert_cmpfloat(brass->metallic, ==, 0.75);
        g_assert_cmpstr(kept, ==, "{'.fbx': <{'supplier': <b'Acme'>}>}");
    }
}

#define AC3D(texture)                                                                              \
    "AC3Db\nMATERIAL \"Paint\" rgb 1 0.5 0 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 30 trans 0.25\n"    \
    "OBJECT world\nkids 1\nOBJECT poly\nname \"Rudder\"\nloc 10 0 0\n" texture                     \
    "numvert 3\n0 0 0\n1 0 0\n0 2 -3\n"                                                            \
    "numsurf 1\nSURF 0x10\nmat 0\nrefs 3\n0 0 0\n1 1 0\n2 0 1\nkids 0\n"

static void test_ac3d(void)
{
    g_autoptr(DioScene) scene = load_clean("a.ac", AC3D(""));
    g_autoptr(DioScene) textured = load_with("b.ac", AC3D("texture \"livery.dds\"\n"), NULL);
    const DioPhysicalMaterial *paint = find(scene, "Paint");

    g_assert_nonnull(find(scene, "Rudder"));
    assert_near(measure(scene, 0).max, dio_vec3(11, 3, 2));
    assert_near(dio_vec3(paint->base_color.g, paint->base_color.a, paint->roughness),
                dio_vec3(0.5, 0.75, 0.5));
    paint = find(textured, "Paint");
    g_assert_cmpfloat(paint->maps[DIO_MAP_BASE_COLOR].scale.y, ==, -1);
}

static void test_damaged(void)
{
    static const char *const cases[][2] = {
        {"c.fbx", "Kaydara FBX Binary  "}, {"d.dae", "<COLLADA><"}, {"e.ac", "dnl Autoconf"}};

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = put_file(cases[i][0], cases[i][1]);
        g_autoptr(GError) error = NULL;

        g_assert_null(dio_scene_load(path, NULL, NULL, &error));
        g_assert_true(g_str_has_prefix(error->message, path));
        g_assert_null(strstr(error->message, "the importer"));
    }
    g_autoptr(DioScene) next = load_clean("f.ac", AC3D(""));
    g_assert_cmpuint(count_triangles(next), ==, 1);
}

/* A triangle in a node at @place. The caller frees it. */
static char *make_collada(const char *asset, const char *corners, const char *place)
{
    return g_strdup_printf(
        "<?xml version='1.0'?><COLLADA version='1.4.1'><asset>%s</asset><library_geometries>"
        "<geometry id='g'><mesh><source id='p'><float_array id='a' count='9'>%s</float_array>"
        "<technique_common><accessor source='#a' count='3' stride='3'>"
        "<param name='X' type='float'/><param name='Y' type='float'/>"
        "<param name='Z' type='float'/></accessor></technique_common></source><vertices id='v'>"
        "<input semantic='POSITION' source='#p'/></vertices><triangles count='1'>"
        "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles></mesh>"
        "</geometry></library_geometries><library_visual_scenes><visual_scene id='s'>"
        "<node name='Plot'><translate>%s</translate><instance_geometry url='#g'/></node>"
        "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene>"
        "</COLLADA>",
        asset, corners, place);
}

static void test_far_coordinates(void)
{
    static const char *const cases[][4] = {
        {"", "500000.1 5400000.1 3 500000.2 5400000.1 3 500000.1 5400000.2 3", "0 0 0",
         "by 0.25 m"},
        {"", "0 0 0 0.1 0 0 0 0.1 0", "500000.1 0 0", "by 0.016 m"},
        {"", "0 0 0 5400000 0 0 5400000 1 0", "0 0 0", "by 0.25 m"},
        {"", "0 0 0 90000 0 0 0 90000 0", "90000 0 0", NULL},
        {"", "0 0 0 0.1 0 0 0 0.1 0", "900.1 0 0", NULL},
        {"<unit meter='0.001'/>", "0 0 0 9 0 0 0 9 0", "500000.1 0 0", NULL},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = make_collada(cases[i][0], cases[i][1], cases[i][2]);
        g_autoptr(DioScene) scene = load_clean("a.dae", text);
        gsize count;
        const char *const *lines = dio_scene_get_left_out(scene, &count);

        g_assert_cmpuint(count, ==, cases[i][3] != NULL);
        if (cases[i][3])
            assert_contains(lines[0], cases[i][3]);
    }
}

static void test_copyright(void)
{
    g_autofree char *text =
        make_collada("<contributor><copyright>CC-BY Ann</copyright></contributor>",
                     "0 0 0 1 0 0 0 1 0", "0 0 0");
    g_autoptr(DioScene) scene = load_clean("a.dae", text);
    g_autoptr(DioScene) saved = pass_through(scene, "a.diorama");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autofree char *shown = dio_gltf_get_copyright(find(saved, "Plot"));
    g_autofree char *gltf = save_text(saved, "a.gltf", NULL);

    g_assert_cmpstr(shown, ==, "CC-BY Ann");
    assert_contains(gltf, "\"CC-BY Ann\"");
    g_free(save_text(saved, "a.obj", losses));
    g_assert_nonnull(find_problem(losses, "CC-BY Ann"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/collada/y-up", "Y_UP", test_collada);
    g_test_add_data_func("/collada/z-up", "Z_UP", test_collada);
    g_test_add_func("/fbx/motion", test_fbx);
    g_test_add_func("/collada/one-name", test_collada_one_name);
    g_test_add_func("/fbx/properties", test_fbx_properties);
    g_test_add_func("/ac3d", test_ac3d);
    g_test_add_func("/3ds", test_3ds);
    g_test_add_func("/damaged", test_damaged);
    g_test_add_func("/far-coordinates", test_far_coordinates);
    g_test_add_func("/collada/copyright", test_copyright);
    return g_test_run();
}
