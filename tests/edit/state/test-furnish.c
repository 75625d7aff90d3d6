/* New nodes and attributes do something at once. */
#include "edit/operations/arguments.h"
#include "edit/operations/registry.h"
#include "edit/state/references.h"
#include "edit/state/state-edit.h"
#include "edit/state/value-edit.h"
#include "edit/structure.h"
#include "edit/transform/clip-frame.h"
#include "scene/nodes/clip-node.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/shadowed-scene.h"
#include "scene/nodes/tex-gen-node.h"
#include "scene/state/attributes.h"
#include "scene/state/textures.h"
#include "tests/common.h"

static const char sample[] =
    "'world': {'type': 'Group', 'children': ['far'], 'state': 'set'}, 'set': {'type': 'StateSet'},"
    "'far': {'type': 'Transform', 'translation': [0, 7, 0], 'children': ['shape']},"
    "'shape': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}";

/* As in a scene from OpenSceneGraph. */
static DioDocument *open_with_explicit_modes(void)
{
    DioDocument *document = common_open(sample, "");

    dio_edit_set_named(document, dio_scene_get_context(dio_document_get_scene(document)),
                       "implicit-modes", &DIO_VALUE(BOOL, .boolean = FALSE), NULL);
    return document;
}

static gpointer wrap(DioDocument *document, const DioType *type)
{
    g_autoptr(GPtrArray) paths = dio_paths_new();

    g_ptr_array_add(paths, common_path(document, "0"));
    g_assert_true(dio_edit_group(document, paths, type, NULL));
    return dio_path_get_node(dio_document_get_primary(document));
}

static void set_number(DioDocument *document, gpointer object, const char *name, int number)
{
    g_autoptr(GPtrArray) objects = dio_objects_new_one(object);
    const DioValueEdit edit = {DIO_VALUE_EDIT_REPLACE, &DIO_VALUE(INT, .integer = number)};

    g_assert_true(
        dio_edit_values(document, objects, dio_object_find_field(object, name), &edit, NULL));
}

static void test_clip_nodes(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    const DioClipNode *first = wrap(document, &dio_clip_node_type);
    const DioClipPlane *plane = dio_links_target(&first->planes, 0);

    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 1);
    g_assert_cmpfloat(plane->plane.y * 7 + plane->plane.w, ==, 0);

    g_autoptr(GPtrArray) second = dio_objects_new_one(wrap(document, &dio_clip_node_type));
    g_assert_true(dio_edit_assign_new(document, second, dio_object_find_field(first, "planes"),
                                      &dio_clip_plane_type, NULL));
    g_assert_cmphex(dio_clip_node_get_numbers(DIO_OBJECT(first)), ==, 1);
    g_assert_cmphex(dio_clip_node_get_numbers(second->pdata[0]), ==, 2 | 4);
}

static void test_clip_planes_take_free_numbers(void)
{
    g_autoptr(DioDocument) document = open_with_explicit_modes();
    DioStateSet *outer = common_find(document, "set");
    DioStateSet *inner = dio_edit_ensure_state(document, common_find(document, "shape"), NULL);

    dio_edit_add_attribute(document, outer, &dio_clip_plane_type, 0, NULL);
    dio_edit_add_attribute(document, outer, &dio_clip_plane_type, 0, NULL);
    DioClipPlane *third =
        (DioClipPlane *) dio_edit_add_attribute(document, inner, &dio_clip_plane_type, 0, NULL)
            ->target;
    g_assert_cmpuint(outer->attributes.length, ==, 2);
    g_assert_cmpint(third->number, ==, 2);
    g_assert_true(dio_state_set_has_entry(inner, DIO_MODE_CLIP_PLANE0 + 2));

    set_number(document, third, "number", 5);
    g_assert_false(dio_state_set_has_entry(inner, DIO_MODE_CLIP_PLANE0 + 2));
    g_assert_cmpuint(inner->modes[DIO_MODE_CLIP_PLANE0 + 5], ==, dio_mode_entry(DIO_STATE_ON));
}

static void test_tex_gen_node(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");

    g_assert_true(dio_edit_add(document, NULL, &dio_tex_gen_node_type, NULL, NULL));

    DioTexGenNode *node = (DioTexGenNode *) dio_path_get_node(dio_document_get_primary(document));
    const DioStateSet *set = dio_object_get_state_set(node);
    g_assert_cmpint(((DioTexGen *) dio_links_target(&node->generator, 0))->mode, ==,
                    DIO_GEN_EYE_LINEAR);
    set_number(document, node, "unit", 2);
    for (DioUnitMode mode = DIO_UNIT_MODE_GEN_S; mode <= DIO_UNIT_MODE_GEN_Q; mode++) {
        g_assert_false(dio_state_set_has_entry(set, dio_mode_of_unit(mode, 0)));
        g_assert_cmpuint(set->modes[dio_mode_of_unit(mode, 2)], ==, dio_mode_entry(DIO_STATE_ON));
    }
}

static void test_shadows_get_one_light(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");

    wrap(document, &dio_shadowed_scene_type);
    wrap(document, &dio_shadowed_scene_type);

    g_autoptr(GPtrArray) lights =
        dio_graph_list(dio_document_get_graph(document), &dio_light_source_type);
    g_assert_cmpuint(lights->len, ==, 1);
}

static void test_another_kind_of_texture_takes_its_own_mode(void)
{
    g_autoptr(DioDocument) document = open_with_explicit_modes();
    g_autoptr(GPtrArray) holders = dio_objects_new_one(common_find(document, "world"));
    const DioStateSet *set = common_find(document, "set");

    g_assert_true(
        dio_edit_add_entry(document, holders, dio_entry_of(&dio_texture_type, 1), TRUE, NULL));
    g_assert_true(dio_edit_add_rival(document, holders, &dio_texture_3d_type, 1, NULL));
    g_assert_cmpuint(set->attributes.length, ==, 1);
    g_assert_false(dio_state_set_has_entry(set, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, 1)));
    g_assert_true(dio_state_set_has_entry(set, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE_3D, 1)));
}

/* Returns the type of the parent of 'far' afterwards. */
static const char *add_at(const char *type, const char *indices, gboolean in_window)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    g_autoptr(GPtrArray) paths = dio_paths_new();
    const DioOperation *operation = dio_operation_find("add", NULL);
    g_autoptr(DioObject) arguments = dio_arguments_new(operation);
    g_auto(DioOutcome) outcome = {0};
    const DioStage stage = {dio_document_get_scene(document)};

    g_ptr_array_add(paths, common_path(document, indices));
    dio_object_set_named(arguments, "type", &DIO_VALUE_STRING(type));
    g_assert_true(dio_operation_run(operation,
                                    &(DioTargets){document, paths, NULL, in_window ? &stage : NULL},
                                    arguments, &outcome, NULL));
    g_assert_cmpuint(dio_document_get_position(document), ==, 1);
    return DIO_OBJECT(common_find(document, "far"))->users->owner->type->name;
}

static void test_the_window_wraps_in_effects(void)
{
    const char *types[] = {"Outline",  "Scribe",        "Cartoon",
                           "ClipNode", "ShadowedScene", "TexGenNode"};

    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        g_assert_cmpstr(add_at(types[i], "0", TRUE), ==, types[i]);
        g_assert_cmpstr(add_at(types[i], "", TRUE), ==, "Group");
        g_assert_cmpstr(add_at(types[i], "0", FALSE), ==, "Group");
    }
    g_assert_cmpstr(add_at("Switch", "0", TRUE), ==, "Group");
}

static void test_a_plane_is_marked_where_it_cuts(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    const DioClipNode *node = wrap(document, &dio_clip_node_type);
    gpointer plane = dio_links_target(&node->planes, 0);
    const DioStage stage = {dio_document_get_scene(document)};
    DioMat4 frame;

    dio_edit_set_named(document, plane, "plane", &DIO_VALUE(VEC4, .vec4 = {-2, 0, 0, 0.5}), NULL);
    g_assert_true(dio_clip_node_get_frame(&stage, dio_document_get_primary(document), 0, &frame));
    g_assert_cmpfloat(dio_vec3_distance(dio_mat4_column(&frame, 3), dio_vec3(0.25, 7, 0)), <, 1e-9);
    g_assert_cmpfloat(dio_mat4_column(&frame, 2).x, <, -0.5);

    dio_edit_set_named(document, plane, "plane", &DIO_VALUE(VEC4, .vec4 = {0, 0, 0, 1}), NULL);
    g_assert_false(dio_clip_node_get_frame(&stage, dio_document_get_primary(document), 0, &frame));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/furnish/clip-nodes", test_clip_nodes);
    g_test_add_func("/furnish/clip-planes-take-free-numbers", test_clip_planes_take_free_numbers);
    g_test_add_func("/furnish/the-window-wraps-in-effects", test_the_window_wraps_in_effects);
    g_test_add_func("/furnish/a-plane-is-marked", test_a_plane_is_marked_where_it_cuts);
    g_test_add_func("/furnish/tex-gen-node", test_tex_gen_node);
    g_test_add_func("/furnish/shadows-get-one-light", test_shadows_get_one_light);
    g_test_add_func("/furnish/another-kind-of-texture",
                    test_another_kind_of_texture_takes_its_own_mode);
    return common_run();
}
