/* Files as people and other programs really write them, and files that are damaged. */
#include "support.h"

#include "core/error.h"
#include "core/limits.h"
#include "scene/geometry/mesh.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/transform.h"
#include "scene/state/attributes.h"

/* What Blender's first exporter wrote, and its users edited: the counts are wrong. */
#define PLANE                                                                                      \
    "Geode {\n UniqueID Cube_geode\n DataVariance DYNAMIC\n name \"Cube_geode\"\n"                 \
    " cullingActive TRUE\n num_drawables 1\n Geometry {\n StateSet {\n UniqueID Cube_stateset\n"   \
    " DataVariance STATIC\n rendering_hint OPAQUE_BIN\n GL_BLEND OFF\n Material {\n"               \
    " DataVariance STATIC\n ColorMode OFF\n"                                                       \
    " diffuseColor 0.800000011921 0.800000011921 0.800000011921 1.0\n"                             \
    " specularColor 1.0 1.0 1.0 1.0\n emissionColor 0.0 0.0 0.0 1.0\n"                             \
    " shininess 24.5960784314\n }\n }\n VertexArray 4 {\n -1 0 1\n -1 0 -1\n 1 0 -1\n 1 0 1\n }\n" \
    " NormalBinding PER_VERTEX\n NormalArray 4 {\n 0 -1 0\n 0 -1 0\n 0 -1 0\n 0 -1 0\n\n }\n"      \
    " PrimitiveSets 1 {\n DrawElementsUInt QUADS 1 {\n 0 1 2 3\n\n }\n }\n }\n }\n"

static void test_plane(void)
{
    g_autoptr(DioScene) scene = load_clean("plane.osg", PLANE);
    const DioMaterial *material = find_only(scene, &dio_material_type);
    const DioStateSet *set = find_only(scene, &dio_state_set_type);

    g_assert_cmpuint(count_triangles(scene), ==, 2);
    g_assert_cmpfloat(material->front.shininess, ==, 24.5960784314);
    g_assert_cmpfloat(material->front.ambient.r, ==, 0.2);
    g_assert_cmpint(set->bin, ==, DIO_BIN_STATE_SORTED);
    g_assert_cmpint(set->modes[DIO_MODE_BLEND], ==, dio_mode_entry(0));
    g_assert_false(dio_scene_get_context(scene)->per_pixel);
}

static void test_transform(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "moved.osg",
        "MatrixTransform {\n StateSet { 0xba1 ON }\n Matrix {\n DataVariance DYNAMIC\n"
        " 1.0 0.0 0.0 0.0\n 0.0 1.0 0.0 0.0\n 0.0 0.0 1.0 0.0\n 1.0 -3.0 2.0 1.0\n }\n" PLANE "}");

    assert_near(measure(scene, 0).min, dio_vec3(0, -3, 1));
    g_assert_cmpint(dio_scene_get_root(scene)->state.length, ==, 1);
    g_assert_cmpint(dio_node_get_state(dio_scene_get_root(scene))->modes[DIO_MODE_NORMALIZE], ==,
                    dio_mode_entry(DIO_STATE_ON));
}

static void test_lod(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "lod.osg",
        "LOD {\n UniqueID LOD_2\n DataVariance DYNAMIC\n name \"lod2\"\n nodeMask 0xffffffff\n"
        " cullingActive TRUE\n Radius -1\n RangeMode DISTANCE_FROM_EYE_POINT\n"
        " RangeList 2 {\n 100 1000\n 0 100\n 0 40\n }\n num_children 3\n" PLANE PLANE PLANE GEODE
        "}");
    const DioLinks *children = &((DioGroup *) find(scene, "lod2"))->children;
    static const DioVec2 ranges[] = {{100, 1000}, {0, 100}, {0, 40}, {0, 0}};

    g_assert_cmpuint(children->length, ==, 4);
    for (guint i = 0; i < children->length; i++)
        g_assert_cmpmem(&((DioLodUse *) dio_links_at(children, i)->use)->range, sizeof(DioVec2),
                        &ranges[i], sizeof(DioVec2));
}

static void test_proxy(void)
{
    put_file("house.osg", PLANE);
    g_autoptr(DioScene) scene = load_clean(
        "proxy.osg",
        "ProxyNode {\n\n UniqueID ProxyNode_0\n DataVariance DYNAMIC\n nodeMask 0xffffffff\n"
        " cullingActive TRUE\n description \"SizeNode1\"\n Radius -1\n"
        " FileNameList 1 {\n house.osg\n }\n num_children 0\n }");
    g_autofree char *text = save_text(scene, "elsewhere/copy.osg", NULL);

    g_assert_cmpuint(count_triangles(scene), ==, 2);
    assert_contains(text, "\"../house.osg\"");
    assert_contains(text, "\"SizeNode1\"");
}

static void test_file_search(void)
{
    const char *beside = put_file("search/Parts/House.osg", GEODE),
               *bare = put_file("search/shed.osg", GEODE);
    const char *library = put_file("library/trees/oak.osg", GEODE);
    g_autofree char *folder = g_build_filename(get_folder(), "library", NULL);

    g_setenv("OSG_FILE_PATH", folder, TRUE);
    g_autoptr(DioScene) scene = load_clean(
        "search/town.osg", "ProxyNode { name a FileNameList 1 { \"parts\\house.OSG\" } }\n"
                           "ProxyNode { name b FileNameList 1 { \"C:\\\\Models\\\\shed.osg\" } }\n"
                           "ProxyNode { name c FileNameList 1 { trees/oak.osg } }");
    g_unsetenv("OSG_FILE_PATH");

    g_assert_cmpstr(((DioProxy *) find(scene, "a"))->file, ==, beside);
    g_assert_cmpstr(((DioProxy *) find(scene, "b"))->file, ==, bare);
    g_assert_cmpstr(((DioProxy *) find(scene, "c"))->file, ==, library);
}

static void test_ids(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene = load_with("ids.osg",
                                          "\xef\xbb\xbfGroup { UniqueID top\r\n"
                                          "Group { UniqueID \"a\" name first }\r\n"
                                          "Use a\r\n"
                                          "Group { name second UniqueID a }\r\n"
                                          "Use \"a\"\r\n"
                                          "Use nobody\r\n"
                                          "Use top }",
                                          problems);

    g_assert_cmpuint(DIO_OBJECT(find(scene, "first"))->n_users, ==, 2);
    g_assert_cmpuint(DIO_OBJECT(find(scene, "second"))->n_users, ==, 2);
    g_assert_cmpuint(find_problem(problems, "nobody")->line, ==, 6);
    g_assert_nonnull(find_problem(problems, "contain itself"));
    g_assert_cmpuint(dio_problems_count(problems), ==, 2);
}

static void test_index_arrays(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "indices.osg",
        "Geometry { Primitives 1 { DrawArrays TRIANGLES 0 6 }\n"
        "VertexArray UniqueID v Vec3Array 4 { 0 0 0  1 0 0  1 0 1  0 0 1 }\n"
        "VertexIndices UShortArray 6 { 0 1 2 0 2 3 }\n"
        "ColorBinding PER_PRIMITIVE ColorArray Vec4ubArray 2 { 255 0 0 255  0 51 0 255 }\n"
        "ColorIndices UByteArray 2 { 1 0 } }");
    const DioMesh *mesh = find_only(scene, &dio_mesh_type);

    g_assert_cmpuint(count_triangles(scene), ==, 2);
    g_assert_cmpint(mesh->color_binding, ==, DIO_BINDING_PER_PRIMITIVE);
    g_assert_cmpfloat(((const float *) g_bytes_get_data(mesh->colors, NULL))[1], ==, 0.2F);
}

static void test_material_faces(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "faces.osg",
        "Group { StateSet { Material { diffuseColor FRONT 1 0 0 diffuseColor BACK 0 1 0 1\n"
        "specularColor 0.5 0.5 0.5 1 shininess 9 emissionColor 0 0 1 transparency 0.25 } } }");
    const DioMaterial *material = find_only(scene, &dio_material_type);
    DioMaterialSide back;

    /* As in OpenSceneGraph, the specular colour follows the diffuse to the back alone. */
    dio_material_get_back(material, &back);
    g_assert_true(material->front.specular.r == 0 && back.specular.r == 0.5);
    g_assert_true(material->front.emission.b == 1 && back.emission.b == 1 && back.shininess == 9);
    g_assert_true(material->front.diffuse.r == 1 && back.diffuse.g == 1 && back.diffuse.a == 0.75);
}

static void test_early_osgt(void)
{
    g_autoptr(DioScene) scene =
        load_clean("early.osgt",
                   OSGT(100) "osg::Geode { UniqueID 1 Drawables 1 { osg::Geometry { UniqueID 2\n"
                             "PrimitiveSetList 2 { DrawArraysLength GL_TRIANGLE_FAN 0 0 2 { 3 3 }\n"
                             "DrawElementsUByte GL_TRIANGLES 0 3 { 0 1 5 } }\n"
                             "VertexData { Array TRUE ArrayID 1 Vec3fArray 6 { 0 0 0 1 0 0 0 1 0 0 "
                             "0 2 1 0 2 0 1 2 }\n"
                             "Indices FALSE Binding BIND_PER_VERTEX Normalize 0 }\n"
                             "ColorData { Array TRUE ArrayID 2 Vec4fArray 2 { 1 0 0 1 0 1 0 1 }\n"
                             "Indices FALSE Binding BIND_PER_PRIMITIVE_SET Normalize 0 }\n"
                             "VertexAttribData 1 { Data { Array TRUE ArrayID 1 Indices FALSE "
                             "Binding BIND_PER_VERTEX Normalize 0 } }\n"
                             "} } }");
    const DioMesh *mesh = find_only(scene, &dio_mesh_type);
    g_autofree char *text = save_text(scene, "late.osgt", NULL);
    static const float colors[] = {1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1};

    g_assert_cmpuint(count_triangles(scene), ==, 3);
    g_assert_cmpmem(g_bytes_get_data(mesh->colors, NULL), g_bytes_get_size(mesh->colors), colors,
                    sizeof colors);
    assert_contains(text, "VertexAttribArrayList 1 {");
    g_assert_null(strstr(text, "ArrayID"));
}

static void test_problems_have_lines(void)
{
    static const struct {
        const char *text, *word;
    } cases[] = {
        {"Geometry {\nVertexArray 1 {\n0 -1.#IND 0 } }", "-1.#IND"},
        {"Group { StateSet { Material {\n\nshininess 1,5 } } }", "1,5"},
        {"Group { StateSet { CullFace {\n\nmode SIDEWAYS } } }", "SIDEWAYS"},
        {"\n\nGeometry { VertexArray 1 { 0 0 0 }\nPrimitiveSets 2 { DrawArrays POINTS 0 2000000000 "
         "DrawArrays POINTS 0 5 "
         "}\n}",
         "2000000000"},
        {"Group {\n}\n}", "brace"},
        {"Group {\n\n\u00a0Group { } }", "no-break space"},
        {"Group { }\n\nGruop { }", "Gruop"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DioProblems) problems = dio_problems_new();
        g_autoptr(DioScene) scene = load_with("odd.osg", cases[i].text, problems);

        g_assert_nonnull(dio_scene_get_root(scene));
        g_assert_cmpuint(dio_problems_count(problems), ==, 1);
        g_assert_nonnull(find_problem(problems, cases[i].word));
        g_assert_cmpuint(find_problem(problems, cases[i].word)->line, ==, 3);
    }
}

static void assert_refused(const char *text, DioError code, const char *message)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(dio_scene_load(put_file("bad.osg", text), NULL, NULL, &error));
    g_assert_error(error, DIO_ERROR, (int) code);
    assert_contains(error->message, "bad.osg:");
    assert_contains(error->message, message);
}

static void test_refusals(void)
{
    g_autoptr(GString) nested = g_string_new(NULL);
    g_autoptr(GString) chained = g_string_new("Group { UniqueID g }\n");

    assert_refused("", DIO_ERROR_SYNTAX, "empty");
    assert_refused("v 0 0 0\nf 1 2 3\n", DIO_ERROR_SYNTAX, "no OpenSceneGraph node");

    for (int i = 0; i <= DIO_MAX_DEPTH; i++) {
        g_string_append(nested, "Group {\n");
        g_string_append_printf(chained, "Group { UniqueID g%d Use g%.0d }\n", i + 1, i);
    }
    assert_refused(nested->str, DIO_ERROR_LIMIT, ":2001: objects are nested");
    assert_refused(chained->str, DIO_ERROR_LIMIT, "nested");
}

static void test_every_cut_is_noticed(void)
{
    g_autoptr(DioScene) whole = load_clean("whole.osg", PLANE);
    g_autofree char *osgt = save_text(whole, "whole.osgt", NULL);
    const char *const texts[] = {PLANE, osgt};

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        for (gsize length = 0; length < strlen(texts[i]) - 2; length += 3) {
            g_autofree char *cut = g_strndup(texts[i], length);
            g_autoptr(DioProblems) problems = dio_problems_new();
            g_autoptr(DioScene) scene =
                dio_scene_load(put_file("cut.osg", cut), problems, NULL, NULL);

            g_assert_true(!scene || find_problem(problems, "cut short"));
        }
    }
}

static void test_cancel(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;

    g_cancellable_cancel(cancellable);
    g_assert_null(dio_scene_load(put_file("cancelled.osg", PLANE), NULL, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/by-hand/plane", test_plane);
    g_test_add_func("/by-hand/transform", test_transform);
    g_test_add_func("/by-hand/lod", test_lod);
    g_test_add_func("/by-hand/proxy", test_proxy);
    g_test_add_func("/file-search", test_file_search);
    g_test_add_func("/ids", test_ids);
    g_test_add_func("/index-arrays", test_index_arrays);
    g_test_add_func("/material-faces", test_material_faces);
    g_test_add_func("/early-osgt", test_early_osgt);
    g_test_add_func("/problems-have-lines", test_problems_have_lines);
    g_test_add_func("/refusals", test_refusals);
    g_test_add_func("/every-cut-is-noticed", test_every_cut_is_noticed);
    g_test_add_func("/cancel", test_cancel);
    return g_test_run();
}
