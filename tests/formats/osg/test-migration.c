/* Projects of format version 1 kept unimplemented classes as text. Each fixture is what that
 * version made of the file beside it. */
#include "support.h"
#include "syntax/support.h"

#include "engines/clip.h"
#include "scene/geometry/vertex-attribute.h"
#include "scene/nodes/auto-transform.h"
#include "scene/nodes/clip-node.h"
#include "scene/nodes/effects.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/nested-camera.h"
#include "scene/shader/shader.h"
#include "scene/state/attributes.h"
#include "scene/state/textures.h"

static const char *get_fixture(const char *name)
{
    return g_test_get_filename(G_TEST_DIST, "formats", "fixtures", "version-1", "kept", name, NULL);
}

static DioScene *load_fixture(const char *name)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(GError) error = NULL;
    DioScene *scene = dio_scene_load(get_fixture(name), problems, NULL, &error);

    g_assert_no_error(error);
    g_assert_false(scene->incomplete);
    for (guint i = 0; i < dio_problems_count(problems); i++) {
        const DioProblem *problem = dio_problems_get(problems, i);

        if (!strstr(problem->message, "kept, but") && !strstr(problem->message, "gone.osg"))
            g_test_fail_printf("%s", problem->message);
    }
    return scene;
}

static DioOsgRecord *write_and_read(DioScene *scene, const char *name, const DioOsgSyntax *syntax,
                                    DioProblems *losses)
{
    g_autofree char *path = support_get_path(name);
    g_autoptr(GError) error = NULL;

    dio_scene_save(scene, path, losses, &error);
    g_assert_no_error(error);
    return support_read(syntax, path, NULL);
}

/* Saved as the present version and opened again, it gives what its source gives. */
static void check_whole(const char *project, const char *source, const DioOsgSyntax *syntax)
{
    g_autoptr(DioScene) old = load_fixture(project), direct = load_fixture(source);
    g_autofree char *saved = support_get_path("saved.diorama"), *text = NULL;
    g_autoptr(DioProblems) losses = dio_problems_new();

    g_assert_true(dio_scene_save(old, saved, NULL, NULL));
    g_assert_true(g_file_get_contents(saved, &text, NULL, NULL));
    g_assert_null(strstr(text, "\"foreign\""));
    g_assert_null(strstr(text, "(array)"));
    g_assert_null(strstr(text, "(image)"));

    g_autoptr(DioScene) again = dio_scene_load(saved, NULL, NULL, NULL);
    g_autoptr(DioOsgRecord) expected = write_and_read(direct, source, syntax, losses);
    g_autoptr(DioOsgRecord) actual = write_and_read(again, source, syntax, losses);

    support_assert_same(expected, actual, 1e-12, NULL);
    g_assert_cmpuint(dio_problems_count(losses), ==, 0);
    g_assert_true(((DioLod *) find(again, "Tile"))->paged);
}

static void test_older(void)
{
    check_whole("older.diorama", "older.osg", &dio_osg_osg_syntax);
}

static void test_later(void)
{
    check_whole("later.diorama", "later.osgt", &dio_osg_osgt_syntax);
}

/* Version 1 could write these only to the syntax that they came from. */
static void test_other_syntax(void)
{
    g_autoptr(DioScene) scene = load_fixture("older.diorama");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioOsgRecord) root = write_and_read(scene, "a.osgb", &dio_osg_osgb_syntax, losses);
    const DioOsgRecord *joint =
        dio_osg_value_record(dio_osg_value_item(dio_osg_record_get(root, "Children"), 0));

    g_assert_cmpstr(joint->klass->name, ==, "osgSim::DOFTransform");
    g_assert_cmpfloat(dio_osg_record_get_number(joint, "CurrentHPR"), ==, 0.5);
    g_assert_cmpuint(dio_problems_count(losses), ==, 1);
    g_assert_nonnull(find_problem(losses, "acme::Watcher"));
}

static void test_character(void)
{
    g_autoptr(DioScene) old = load_fixture("character.diorama");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autofree char *path = support_get_path("character.osgt"), *text = NULL;

    g_assert_true(dio_scene_save(old, path, losses, NULL));
    g_assert_cmpuint(dio_problems_count(losses), ==, 0);
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_contains(text, "osgAnimation::Skeleton {");
    assert_contains(text, "TargetName \"Elsewhere\"");

    g_autoptr(DioScene) copy = dio_scene_load(path, NULL, NULL, NULL);
    for (int step = 0; step < 5; step++)
        assert_near(measure(copy, 0.3 * step).max, measure(old, 0.3 * step).max);
}

/* Single quotes stand for double ones. */
static DioScene *load_version_1(const char *objects, const char *connections)
{
    g_autofree char *text = g_strdup_printf(
        "{'format': 'diorama', 'version': 1, 'root': 'w', 'objects': {%s}, 'connections': {%s}}",
        objects, connections);
    g_autofree char *path = support_get_path("old.diorama");
    g_autoptr(DioProblems) problems = dio_problems_new();

    g_assert_true(g_file_set_contents(path, g_strdelimit(text, "'", '"'), -1, NULL));

    DioScene *scene = dio_scene_load(path, problems, NULL, NULL);
    g_assert_nonnull(scene);
    for (guint i = 0; i < dio_problems_count(problems); i++)
        g_assert_true(dio_problems_get(problems, i)->is_notice);
    return scene;
}

static void test_classes_come_alive(void)
{
    g_autoptr(DioScene) scene = load_version_1(
        "'w': {'type': 'Group', 'children': ['hud', 'sign', 'sign']},"
        "'hud': {'type': 'OpaqueNode', 'name': 'HUD', 'foreign-class': 'Camera', 'mask': 5,"
        "  'children': ['box'], 'state': 'set', 'foreign': 'osgt 0\\nReferenceFrame ABSOLUTE_RF\\n"
        "ClearMask DEPTH\\nProjectionMatrix { 0.5 0 0 0 0 1 0 0 0 0 -1 0 -1 -1 0 1 }\\n'},"
        "'set': {'type': 'StateSet', 'attributes': [{'use': 'eq', 'override': true}]},"
        "'eq': {'type': 'OpaqueAttribute', 'foreign-class': 'BlendEquation'},"
        "'sign': {'type': 'Transform', 'foreign-class': 'AutoTransform', 'scale': [2, 2, 2],"
        "  'children': ['box'], 'foreign': 'osgt 0\\nAutoRotateMode ROTATE_TO_CAMERA\\n'},"
        "'box': {'type': 'Shape', 'geometry': ['b']}, 'b': {'type': 'Box'},"
        "'time': {'type': 'ElapsedTime'}",
        "'sign.translation.x': 'time.value'");
    const DioGraph *graph = dio_scene_get_graph(scene);
    const DioNestedCamera *hud = dio_graph_find(graph, "hud");
    const DioAutoTransform *sign = dio_graph_find(graph, "sign");
    const DioLink *use = dio_links_at(&dio_object_get_state_set(hud)->attributes, 0);

    g_assert_true(dio_object_is_a(hud, &dio_nested_camera_type) && hud == find(scene, "HUD"));
    g_assert_true(hud->absolute && hud->clear_depth && hud->clear == DIO_CLEAR_NOTHING);
    g_assert_cmpfloat(hud->frustum.y, ==, 4);
    g_assert_cmpuint(hud->group.node.mask, ==, 5);
    g_assert_true(use->target->type == &dio_blend_equation_type &&
                  g_str_equal(use->target->id, "eq"));
    g_assert_true(((DioAttributeUse *) use->use)->override);

    g_assert_true(dio_object_is_a(sign, &dio_auto_transform_type));
    g_assert_cmpint(sign->facing, ==, DIO_FACING_EYE);
    g_assert_cmpuint(DIO_OBJECT(sign)->n_users, ==, 2);
    dio_scene_update(scene, 3);
    assert_near(sign->transform.translation, dio_vec3(3, 0, 0));
    assert_near(sign->transform.scale, dio_vec3(2, 2, 2));
    g_assert_cmpuint(count_triangles(scene), ==, 3 * (guint64) 12);
    g_assert_cmpuint(dio_graph_count(graph), ==, 9);
}

static void test_programs_come_alive(void)
{
    g_autoptr(DioScene) older = load_fixture("older.diorama"),
                        later = load_fixture("later.diorama");
    const DioStateSet *set = dio_object_get_state_set(find(older, "Top"));
    const DioUserProgram *program = find_only(older, &dio_program_type);
    const DioVertexAttribute *tangents = find_only(older, &dio_vertex_attribute_type);
    const DioUniform *gain = find(older, "gain"), *pair = find_only(later, &dio_uniform_type);

    g_assert_true(dio_state_set_find(set, dio_entry_of_name(&dio_uniform_type, "gain"))->target ==
                  &gain->object);
    g_assert_cmpfloat(gain->value.number, ==, 0.5);
    g_assert_cmpint(set->modes[DIO_MODE_LINE_STIPPLE], ==,
                    dio_mode_entry(DIO_STATE_ON | DIO_STATE_OVERRIDE));
    g_assert_cmpint(set->modes[dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE_3D, 1)], ==,
                    dio_mode_entry(DIO_STATE_ON));
    g_assert_true(dio_state_set_find(set, dio_entry_of(&dio_texture_type, 1))->target->type ==
                  &dio_texture_3d_type);
    g_assert_cmpuint(
        dio_object_get_links(set, dio_object_find_field(set, "foreign-objects"))->length, ==, 0);
    g_assert_cmpstr(((DioShader *) dio_links_target(&program->shaders, 0))->source, ==,
                    "void main() {\n}\n");
    g_assert_true(tangents->location == 6 && tangents->components == 3);
    g_assert_cmpuint(g_bytes_get_size(tangents->values), ==, 9 * sizeof(float));

    g_assert_cmpfloat(pair->value.vec2.y, ==, 0.75);
    g_assert_true(((DioAttributeUse *) pair->object.users->use)->override);
    g_assert_nonnull(find_only(later, &dio_texture_rectangle_type));
}

static void test_effects_come_alive(void)
{
    g_autoptr(DioScene) scene = load_version_1(
        "'w': {'type': 'Group', 'children': ['camera', 'fx'], 'state': 'set'},"
        "'camera': {'type': 'OpaqueNode', 'foreign-class': 'Camera', 'children': ['box'],"
        "  'foreign-objects': ['t'], 'foreign': 'osgt 1\\nBufferAttachmentMap 1 {\\n"
        "Attachment COLOR_BUFFER { Type 2 Texture @0 Level 0 Face 0 MipMapGeneration FALSE "
        "MultisampleSamples 0 MultisampleColorSamples 0 } }\\n'},"
        "'t': {'type': 'Texture', 'foreign': 'osgt 0\\nTextureWidth 64\\nTextureHeight 32\\n'},"
        "'set': {'type': 'StateSet', 'attributes': ['t', 'own'], 'foreign': 'osgt 0\\n"
        "DefineList 1 { LIT 2 Value ON }\\n'},"
        "'own': {'type': 'OpaqueAttribute', 'foreign-class': 'ClipPlane'},"
        "'fx': {'type': 'OpaqueNode', 'foreign-class': 'osgFX::Outline', 'show-children': true,"
        "  'children': ['cut'], 'foreign': 'osgt 0\\nWidth 7\\n'},"
        "'cut': {'type': 'OpaqueNode', 'foreign-class': 'ClipNode', 'children': ['box'],"
        "  'foreign-objects': ['p'], 'foreign': 'osgt 1\\nClipPlaneList 1 { @0 }\\n'},"
        "'p': {'type': 'OpaqueAttribute', 'foreign-class': 'ClipPlane',"
        "  'foreign': 'osgt 0\\nClipPlaneNum 3\\n'},"
        "'box': {'type': 'Shape', 'geometry': ['b']}, 'b': {'type': 'Box'}",
        "");
    const DioGraph *graph = dio_scene_get_graph(scene);
    const DioTexture *texture = dio_graph_find(graph, "t");

    g_assert_true(dio_texture_get_camera(texture) == dio_graph_find(graph, "camera"));
    g_assert_true(texture->resolution.x == 64 && texture->resolution.y == 32);
    g_assert_cmpfloat(((DioLineEffect *) find_only(scene, &dio_outline_type))->width, ==, 7);
    g_assert_cmpuint(dio_clip_node_get_numbers(dio_graph_find(graph, "cut")), ==, 1 << 3);
    g_assert_cmpint(((DioClipPlane *) dio_graph_find(graph, "own"))->space, ==,
                    DIO_PLANES_AT_FIRST_SHAPE);
    g_assert_cmpstr(((DioDefine *) find(scene, "LIT"))->value, ==, "2");
}

/* The uniform without elements is still kept, and its list must still lead to it. */
static void test_present_version_is_revived(void)
{
    g_autofree char *text = g_strdup(
        "{'format': 'diorama', 'version': 2, 'root': 'w', 'objects': {"
        "'w': {'type': 'Group', 'state': 'set'},"
        "'set': {'type': 'StateSet', 'foreign-objects': ['a', 'b'], 'foreign-properties':"
        "  {'UniformList': [[{'$object': 0}, 0], [{'$object': 1}, 2]], 'objects': 2}},"
        "'a': {'type': 'Opaque', 'name': 'a', 'foreign-class': 'Uniform', 'foreign-properties':"
        "  {'Type': 'INT', 'NumElements': 1,"
        "   'Elements': {'class': 'osg::IntArray', 'Vector': {'$int32': [4]}}}},"
        "'b': {'type': 'Opaque', 'name': 'b', 'foreign-class': 'Uniform'}}}");
    g_autoptr(DioScene) scene = load_clean("kept.diorama", g_strdelimit(text, "'", '"'));
    g_autofree char *first = save_text(scene, "a.diorama", NULL);
    g_autoptr(DioScene) again = load_clean("a.diorama", first);
    g_autofree char *second = save_text(again, "a.diorama", NULL);
    g_autofree char *exported = save_text(again, "a.osgt", NULL);

    g_assert_cmpint(((DioUniform *) find_only(scene, &dio_uniform_type))->value.integer, ==, 4);
    g_assert_cmpstr(first, ==, second);
    assert_contains(exported, "UniformList 2");
    assert_contains(exported, "Name \"b\"");
}

static void test_bins_keep_their_order(void)
{
    g_autoptr(DioScene) scene =
        load_version_1("'w': {'type': 'Group', 'children': ['a'], 'state': 'outer'},"
                       "'a': {'type': 'Group', 'state': 'inner'},"
                       "'outer': {'type': 'StateSet', 'name': 'Outer', 'bin': 'state-sorted'},"
                       "'inner': {'type': 'StateSet', 'name': 'Inner', 'bin': 'depth-sorted'}",
                       "");

    g_assert_true(((DioStateSet *) find(scene, "Outer"))->bin_nested);
    g_assert_false(((DioStateSet *) find(scene, "Inner"))->bin_nested);
}

static void test_instanced_geometry(void)
{
    g_autoptr(DioScene) scene = load_version_1(
        "'w': {'type': 'Shape', 'geometry': ['g']},"
        "'g': {'type': 'OpaqueGeometry', 'foreign-class': 'Geometry', 'foreign-objects': ['s', "
        "'v'],"
        "  'foreign': 'osgt 2\\nInitialBound { Minimum -3 -3 -3 Maximum 3 3 3 }\\nPrimitiveSetList "
        "1 { @0 }\\nVertexArray TRUE { @1 }\\n'},"
        "'s': {'type': 'Opaque', 'foreign-class': 'DrawElementsUShort',"
        "  'foreign': 'osgt 0\\nNumInstances 3\\nMode TRIANGLES\\nvector 3 { 2 1 0 }\\n'},"
        "'v': {'type': 'Opaque', 'foreign-class': 'Vec3Array',"
        "  'foreign': 'osgt 0\\nBinding BIND_PER_VERTEX\\nvector 3 { 0 0 0 1 0 0 0 1 0 }\\n'}",
        "");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) copy = export_and_read(scene, "a.osgb", losses);
    const DioMesh *const meshes[] = {find_only(scene, &dio_mesh_type),
                                     find_only(copy, &dio_mesh_type)};
    static const guint32 indices[] = {2, 1, 0};

    for (gsize i = 0; i < G_N_ELEMENTS(meshes); i++) {
        g_assert_cmpmem(g_bytes_get_data(meshes[i]->indices, NULL),
                        g_bytes_get_size(meshes[i]->indices), indices, sizeof indices);
        g_assert_cmpuint(dio_mesh_get_copies(meshes[i]), ==, 3);
        g_assert_cmpfloat(dio_mesh_get_reach(meshes[i]), ==, 3);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    support_make_scratch();
    g_test_add_func("/classes-come-alive", test_classes_come_alive);
    g_test_add_func("/programs-come-alive", test_programs_come_alive);
    g_test_add_func("/effects-come-alive", test_effects_come_alive);
    g_test_add_func("/present-version-is-revived", test_present_version_is_revived);
    g_test_add_func("/bins-keep-their-order", test_bins_keep_their_order);
    g_test_add_func("/older", test_older);
    g_test_add_func("/later", test_later);
    g_test_add_func("/other-syntax", test_other_syntax);
    g_test_add_func("/character", test_character);
    g_test_add_func("/instanced-geometry", test_instanced_geometry);
    return g_test_run();
}
