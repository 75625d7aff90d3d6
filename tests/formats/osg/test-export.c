/* Projects that were made here, with what OpenSceneGraph has no class for. */
#include "support.h"

#include "scene/geometry/mesh.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/light-source.h"
#include "scene/state/attributes.h"
#include "scene/text/text.h"

#define BOX_SHAPE "'shape': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}"

static guint8 get_mode(DioScene *scene, const char *node, DioMode mode)
{
    return dio_object_get_state_set(node ? find(scene, node) : dio_scene_get_root(scene))
        ->modes[mode];
}

static void test_implied_state(void)
{
    g_autoptr(DioScene) scene = make_project(
        "'top': {'type': 'Group', 'name': 'Top', 'state': 'a', 'children': ['inner']},"
        "'inner': {'type': 'Group', 'name': 'Inner', 'state': 'b'},"
        "'a': {'type': 'StateSet', 'attributes': ['glass', 'cull']}, 'cull': {'type': 'CullFace'},"
        "'b': {'type': 'StateSet', 'attributes': ['paint']}, 'paint': {'type': 'Material'},"
        "'glass': {'type': 'Material', 'diffuse': [1, 1, 1, 0.5]}",
        "");
    g_autoptr(DioScene) copy = export_and_read(scene, "implied.osg", NULL);
    const guint8 on = dio_mode_entry(DIO_STATE_ON);

    g_assert_cmpint(get_mode(copy, NULL, DIO_MODE_NORMALIZE), ==, on);
    g_assert_cmpint(get_mode(copy, "Top", DIO_MODE_CULL_FACE), ==, on);
    g_assert_cmpint(get_mode(copy, "Top", DIO_MODE_BLEND), ==, on);
    g_assert_cmpint(dio_object_get_state_set(find(copy, "Top"))->bin, ==, DIO_BIN_DEPTH_SORTED);
    g_assert_cmpint(get_mode(copy, "Inner", DIO_MODE_BLEND), ==, dio_mode_entry(0));
    g_assert_cmpfloat(((DioLightModel *) find_only(copy, &dio_light_model_type))->ambient.r, ==,
                      dio_scene_get_context(scene)->ambient.r);
}

static void test_physical_material(void)
{
    g_autoptr(DioScene) scene = make_project(
        "'top': {'type': 'Group', 'name': 'Top', 'state': 'a'},"
        "'a': {'type': 'StateSet', 'attributes': ['leaf']}, 'picture': {'type': 'Texture'},"
        "'leaf': {'type': 'PhysicalMaterial', 'base-color': [0, 1, 0, 1], 'alpha-mode': 'mask',"
        "  'alpha-cutoff': 0.25, 'two-sided': false,"
        "   'base-color-map': 'picture', 'normal-map': 'picture'}",
        "");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) copy = export_and_read(scene, "physical.osgt", losses);
    const DioStateSet *set = dio_object_get_state_set(find(copy, "Top"));
    const guint8 on = dio_mode_entry(DIO_STATE_ON);

    g_assert_cmpfloat(
        ((DioMaterial *) dio_state_set_find(set, dio_entry_of(&dio_material_type, 0))->target)
            ->front.diffuse.r,
        ==, 0);
    g_assert_cmpfloat(((DioAlphaFunc *) find_only(copy, &dio_alpha_func_type))->reference, ==,
                      0.25);
    g_assert_cmpint(set->modes[DIO_MODE_CULL_FACE], ==, on);
    g_assert_cmpint(set->modes[dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, 0)], ==, on);
    g_assert_nonnull(find_problem(losses, "“normal-map” is left out"));
}

static void test_lights(void)
{
    g_autoptr(DioScene) scene = make_project(
        "'top': {'type': 'Group', 'children': ['sun', 'room']}, 'sun': {'type': "
        "'DirectionalLight', 'name': 'Sun'},"
        "'room': {'type': 'Environment', 'name': 'Room', 'fog': 'mist', 'children': ['spot']}, "
        "'mist': {'type': 'Fog'},"
        "'spot': {'type': 'SpotLight', 'name': 'Spot', 'cutoff': 20, 'intensity': 0.5}",
        "");
    g_autoptr(DioScene) copy = export_and_read(scene, "lights.osgt", NULL);
    const DioLightSource *sun = find(copy, "Sun"), *spot = find(copy, "Spot");

    g_assert_true(sun->position.w == 0 && spot->cutoff == 20 && spot->diffuse.r == 0.5);
    g_assert_cmpint(get_mode(copy, NULL, DIO_MODE_LIGHT0 + sun->number), ==,
                    dio_mode_entry(DIO_STATE_ON));
    g_assert_cmpint(get_mode(copy, NULL, DIO_MODE_LIGHT0 + spot->number), ==, DIO_MODE_UNSET);
    g_assert_cmpint(get_mode(copy, "Room", DIO_MODE_LIGHT0 + spot->number), ==,
                    dio_mode_entry(DIO_STATE_ON));
    g_assert_cmpint(get_mode(copy, "Room", DIO_MODE_FOG), ==, dio_mode_entry(DIO_STATE_ON));
}

/* Whatever can be added keeps its triangles, and leaves nothing behind. */
static void test_every_type(void)
{
    guint n_types;
    const DioType *const *types = dio_type_list(&n_types);
    const gsize n_live = dio_object_count_live();

    for (guint i = 0; i < 2 * n_types; i++) {
        const DioType *type = types[i / 2];
        const gboolean is_node = dio_type_is_a(type, &dio_node_type);
        if (type->flags & DIO_TYPE_ABSTRACT ||
            (!is_node && !dio_type_is_a(type, &dio_geometry_type)))
            continue;

        g_autoptr(DioScene) scene =
            make_project("'top': {'type': 'Group', 'children': ['shape']}," BOX_SHAPE, "");
        DioObject *object = dio_graph_create(dio_scene_get_graph(scene), type);
        dio_object_link(find(scene, is_node ? "top" : "shape"), is_node ? "children" : "geometry",
                        object);
        if (dio_type_is_a(type, &dio_group_type) && !(type->flags & DIO_TYPE_INTERNAL))
            dio_object_link(object, "children", find(scene, "shape"));

        g_autoptr(DioScene) copy = export_and_read(scene, i % 2 ? "type.osg" : "type.osgt", NULL);
        g_assert_cmpuint(count_triangles(copy), ==, count_triangles(scene));
    }
    g_assert_cmpuint(dio_object_count_live(), ==, n_live);
}

static void test_cameras_and_text(void)
{
    g_autoptr(DioScene) scene =
        make_project("'top': {'type': 'Group', 'children': ['wide', 'plan', 'hud']},"
                     "'wide': {'type': 'Camera', 'name': 'Wide', 'fov': 80},"
                     "'plan': {'type': 'Camera', 'name': 'Plan', 'projection': 'orthographic', "
                     "'height': 8, 'far': 50},"
                     "'hud': {'type': 'Text', 'text': 'Score', 'placement': 'screen', 'position': "
                     "[0.25, 0.5, 0], 'pixel-size': 20}",
                     "");

    for (int i = 0; i < 2; i++) {
        g_autoptr(DioScene) copy = export_and_read(scene, i ? "views.osg" : "views.osgt", NULL);
        const DioCamera *wide = find(copy, "Wide"), *plan = find(copy, "Plan");
        const DioText *text = find_only(copy, &dio_text_type);

        g_assert_cmpfloat(wide->fov, ==, 80);
        g_assert_cmpint(plan->projection, ==, DIO_PROJECTION_ORTHOGRAPHIC);
        assert_near(dio_vec3(plan->height, plan->near_clip, plan->far_clip), dio_vec3(8, 0, 50));
        g_assert_true(text->placement == DIO_TEXT_SCREEN && text->position.x == 0.25 &&
                      text->pixel_size == 20);
    }
}

static void assert_same_motion(DioScene *scene, double tolerance)
{
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) copy = export_and_read(scene, "motion.osg", losses);

    g_assert_null(find_problem(losses, "Transform"));
    for (int step = 0; step < 40; step++) {
        const DioAabb before = measure(scene, step * 0.13), after = measure(copy, step * 0.13);
        g_assert_cmpfloat(dio_vec3_distance(before.max, after.max), <, tolerance);
    }
}

static void test_motion(void)
{
#define MOVER(fields) "'top': {'type': 'Transform', 'children': ['shape']" fields "}," BOX_SHAPE
#define KEYS(id, fields) ",'" id "': {'type': 'Keyframes', " fields "}"
    g_autoptr(DioScene) straight =
        make_project(MOVER(", 'pivot': [1, 0, 0], 'matrix': [1,0,0,0, 0.5,1,0,0, 0,0,1,0, 0,0,0,1]")
                         KEYS("a", "'value-type': 'vec3', 'loop': 'loop', 'times': [0, 1, 1, 2], "
                                   "'values': [[0,0,0], [1,0,0], [5,0,0], [5,1,0]]"),
                     "'top.translation': 'a.value'");
    g_autoptr(DioScene) spinning = make_project(
        MOVER("") KEYS("a", "'value-type': 'rotation', 'loop': 'swing', 'interpolation': 'eased', "
                            "'times': [0, 2], 'values': [[0,0,0], [0,0,360]]"),
        "'top.rotation': 'a.value'");
    g_autoptr(DioScene) component = make_project(
        MOVER("") KEYS(
            "a", "'value-type': 'double', 'loop': 'loop', 'times': [0, 1, 2], 'values': [0, 3, 0]"),
        "'top.translation.z': 'a.value'");
    g_autoptr(DioScene) swaying =
        make_project(MOVER("") ", 'a': {'type': 'Oscillator', 'period': 0.7},"
                               "'b': {'type': 'Oscillator', 'period': 1.05}",
                     "'top.translation.x': 'a.value', 'top.translation.y': 'b.value'");

    assert_same_motion(swaying, 0.02);
    assert_same_motion(straight, 1e-9);
    assert_same_motion(spinning, 0.01);
    assert_same_motion(component, 1e-6);
}

static void test_losses(void)
{
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) scene = make_project(
        "'top': {'type': 'Group', 'state': 'a'}, 'dots': {'type': 'PolygonStipple'}, 'paint': "
        "{'type': 'Material'},"
        "'a': {'type': 'StateSet', 'attributes': ['dots', {'use': 'paint', 'override': true}]},"
        "'spare': {'type': 'StateSet', 'name': 'Spare'},"
        "'fade': {'type': 'Keyframes', 'value-type': 'double', 'times': [0, 1], 'values': [0, 9]}",
        "'paint.shininess': 'fade.value'");

    g_free(save_text(scene, "losses.osg", losses));
    g_assert_nonnull(find_problem(losses, "PolygonStipple"));
    g_assert_nonnull(find_problem(losses, "override"));
    g_assert_nonnull(find_problem(losses, "shininess"));
    g_assert_nonnull(find_problem(losses, "Spare"));
}

static void test_proxy_of_gltf(void)
{
    put_file("empty.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
                           "\"nodes\": [{\"name\": \"Inside\"}]}");
    g_autoptr(DioScene) scene = make_project("'top': {'type': 'Proxy', 'file': 'empty.gltf'}", "");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autofree char *text = save_text(scene, "inlined.osgt", losses);

    assert_contains(text, "\"Inside\"");
    g_assert_null(strstr(text, "ProxyNode"));
    g_assert_nonnull(find_problem(losses, "written in place"));
}

static void test_per_primitive(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "faces.osg", "Geometry { PrimitiveSets 1 { DrawArrays TRIANGLES 0 6 }\n"
                     "VertexArray 6 { 0 0 0 1 0 0 0 1 0 0 0 1 1 0 1 0 1 1 }\n"
                     "ColorBinding PER_PRIMITIVE ColorArray Vec4Array 2 { 1 0 0 1 0 1 0 1 } }");
    g_autoptr(DioScene) copy = pass_through(scene, "faces.osgt");
    DioMesh *mesh = find_only(copy, &dio_mesh_type);

    g_assert_cmpint(mesh->color_binding, ==, DIO_BINDING_PER_RUN);
    g_assert_true(
        g_bytes_equal(dio_geometry_get_surface(&mesh->geometry)->colors,
                      dio_geometry_get_surface(find_only(scene, &dio_mesh_type))->colors));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/implied-state", test_implied_state);
    g_test_add_func("/physical-material", test_physical_material);
    g_test_add_func("/lights", test_lights);
    g_test_add_func("/every-type", test_every_type);
    g_test_add_func("/cameras-and-text", test_cameras_and_text);
    g_test_add_func("/motion", test_motion);
    g_test_add_func("/losses", test_losses);
    g_test_add_func("/proxy-of-gltf", test_proxy_of_gltf);
    g_test_add_func("/per-primitive", test_per_primitive);
    return g_test_run();
}
