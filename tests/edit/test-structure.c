#include "edit/clipboard.h"
#include "edit/structure.h"
#include "engines/clip.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/lod.h"
#include "scene/state/attributes.h"
#include "scene/walk/census.h"
#include "tests/common.h"

#define CRATE "'crate': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}"
#define WIRED                                                                                      \
    "'world': {'type': 'Group', 'children': ['rig', 'spare']}, 'spare': {'type': 'Group'},"        \
    "'rig': {'type': 'Group', 'name': 'Rig', 'children': ['lead', 'follower']},"                   \
    "'lead': {'type': 'Transform', 'children': ['crate']}, 'follower': {'type': 'Transform'},"     \
    "'keys': {'type': 'Keyframes', 'value-type': 'vec3', 'times': [0, 1], 'values': [[0, 0, 0], "  \
    "[2, 0, 0]]}," CRATE
#define WIRES "'lead.translation': 'keys.value', 'follower.translation': 'lead.translation'"

static void select_path(DioDocument *document, const char *indices)
{
    g_autoptr(DioPath) path = common_path(document, indices);
    dio_selection_set_one(dio_document_get_selection(document), path);
}

static DioPath *primary(DioDocument *document)
{
    return dio_selection_get_primary(dio_document_get_selection(document));
}

static gpointer node_at(DioDocument *document, const char *indices)
{
    g_autoptr(DioPath) path = common_path(document, indices);
    return dio_path_get_node(path);
}

static gboolean drop(DioDocument *document, const char *from, const char *into, guint index,
                     DioDrop how)
{
    g_autoptr(DioPath) path = common_path(document, from), parent = common_path(document, into);
    return dio_edit_drop(document, &path, 1, parent, index, how, NULL);
}

static DioCensus take_census(DioDocument *document)
{
    DioCensus census;
    dio_census_take(&census, dio_scene_get_root(dio_document_get_scene(document)),
                    &dio_mat4_identity);
    return census;
}

static void test_reparenting_keeps_the_world_matrix(void)
{
    for (int round = 0; round < 100; round++) {
        g_autoptr(DioDocument) document =
            common_open("'world': {'type': 'Group', 'children': ['from', 'to']}, 'from': {'type': "
                        "'Transform', 'children': ['moved']},"
                        "'to': {'type': 'Transform'}, 'moved': {'type': 'Transform', 'pivot': [1, "
                        "2, 3], 'children': ['crate']}," CRATE,
                        "");
        for (const char *const *id = (const char *[]){"from", "to", "moved", NULL}; *id; id++) {
            const DioMat4 matrix = common_random_matrix();
            g_assert_true(dio_edit_set_matrix(document, common_find(document, *id), &matrix, NULL));
        }
        g_autoptr(DioPath) crate = common_path(document, "0/0/0");
        DioMat4 before, after;
        dio_path_get_world(crate, NULL, &before);
        g_assert_true(drop(document, round % 2 ? "0/0" : "0/0/0", "1", 0, (DioDrop) (round % 3)));
        g_autoptr(DioPath) leaf = common_path(document, round % 6 == 5 ? "1/0/0/0" : "1/0/0");
        dio_path_get_world(leaf, NULL, &after);
        g_assert_true(dio_mat4_near(&before, &after, 1e-9));
    }
}

static void test_ranges_follow_their_children(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'LOD', 'children': [{'use': 'a', 'range': [0, 1]}, {'use': "
                    "'b', 'range': [1, 2]}, {'use': 'c', 'range': [2, 3]}]},"
                    "'a': {'type': 'Group'}, 'b': {'type': 'Group'}, 'c': {'type': 'Group'}",
                    "");
    g_assert_true(drop(document, "0", "", 2, DIO_DROP_MOVE));
    g_assert_true(node_at(document, "1") == common_find(document, "a"));
    g_assert_cmpfloat(((DioLodUse *) primary(document)->link->use)->range.y, ==, 1);
}

static void test_cycles_change_nothing(void)
{
    g_autoptr(DioDocument) document = common_open(WIRED, WIRES);
    g_assert_false(drop(document, "0", "0/1", 0, DIO_DROP_MOVE));
    g_assert_false(drop(document, "0", "0", 0, DIO_DROP_INSTANCE));
    g_assert_false(drop(document, "1", "0/0/0", 0, DIO_DROP_MOVE));
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 0);
}

static void test_wires_survive_moving_and_undeleting(void)
{
    g_autoptr(DioDocument) document = common_open(WIRED, WIRES);
    g_assert_true(dio_edit_set_named(document, common_find(document, "lead"), "name",
                                     &DIO_VALUE_STRING("New.name"), NULL));
    g_assert_true(drop(document, "0", "1", 0, DIO_DROP_MOVE));
    g_assert_true(dio_edit_delete_paths(document, dio_document_get_selected(document), NULL));
    g_assert_cmpuint(dio_graph_count(dio_document_get_graph(document)), ==, 3);
    dio_document_undo(document);
    dio_document_set_time(document, 0.5);
    assert_vec3(((DioTransform *) common_find(document, "follower"))->translation, 1, 0, 0);
}

static void test_a_copy_is_wired_to_itself(void)
{
    for (int pasted = FALSE; pasted <= TRUE; pasted++) {
        g_autoptr(DioDocument) document = common_open(WIRED, WIRES);
        select_path(document, "0");
        g_autofree char *text = dio_edit_copy(document, dio_document_get_selected(document));
        if (pasted)
            select_path(document, "");
        g_assert_true(
            pasted ? dio_edit_paste(document, dio_document_get_primary(document), text, NULL)
                   : dio_edit_duplicate(document, dio_document_get_selected(document), NULL));
        const DioLinks *copies = dio_node_get_children(dio_path_get_node(primary(document)));
        g_assert_cmpstr(dio_path_get_node(primary(document))->object.name, ==, "Rig 2");
        g_assert_true(dio_object_get_wires_in(dio_links_target(copies, 1))->source.object ==
                      dio_links_target(copies, 0));
        g_assert_true(dio_edit_delete(document, common_find(document, "keys"), NULL));
        dio_document_set_time(document, 1);
        assert_vec3(((DioTransform *) dio_links_target(copies, 1))->translation, 2, 0, 0);
        assert_vec3(((DioTransform *) common_find(document, "follower"))->translation, 0, 0, 0);
    }
}

static void test_other_clips_go_with_their_node(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Group', 'children': ['arm']}, 'arm': {'type': "
                    "'Transform'}, 'wave': {'type': 'Clip'},"
                    "'keys': {'type': 'Keyframes', 'value-type': 'vec3', 'times': [0], 'values': "
                    "[[1, 2, 3]], 'clip': 'wave',"
                    "'targets': [{'use': 'arm', 'field': 'translation'}]}",
                    "");
    select_path(document, "0");
    g_assert_true(dio_edit_duplicate(document, dio_document_get_selected(document), NULL));
    g_assert_true(dio_edit_delete(document, common_find(document, "arm"), NULL));
    g_assert_null(dio_graph_find(dio_document_get_graph(document), "keys"));
    dio_clip_activate(common_find(document, "wave"), NULL, NULL);
    dio_document_update(document);
    assert_vec3(((DioTransform *) node_at(document, "0"))->translation, 1, 2, 3);
}

static void test_instances_share_until_made_unique(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_assert_true(
        dio_edit_add(document, dio_document_get_primary(document), &dio_box_type, NULL, NULL));
    g_assert_true(dio_edit_instance(document, dio_document_get_selected(document), NULL));
    g_assert_true(node_at(document, "0") != node_at(document, "1") &&
                  node_at(document, "0/0") == node_at(document, "1/0"));
    g_assert_true(dio_edit_make_paths_unique(document, dio_document_get_selected(document), NULL));
    g_assert_true(dio_node_get_state(node_at(document, "0/0")) !=
                  dio_node_get_state(node_at(document, "1/0")));
    g_assert_true(dio_edit_delete_paths(document, dio_document_get_selected(document), NULL));
    g_assert_cmpuint(take_census(document).triangles, ==, 12);
    g_assert_cmpuint(dio_graph_count(dio_document_get_graph(document)), ==, 7);
}

static void test_ungrouping_hands_state_down(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'children': ['group']}, 'group': {'type': 'Transform', "
        "'translation': [5, 0, 0], 'state': 'outer', 'children': ['inner']},"
        "'inner': {'type': 'Transform', 'state': 'own', 'children': ['crate']}, 'red': {'type': "
        "'Material'}, 'blue': {'type': 'Material'},"
        "'outer': {'type': 'StateSet', 'modes': {'fog': 'on'}, 'attributes': [{'use': 'red', "
        "'override': true}]},"
        "'own': {'type': 'StateSet', 'modes': {'blend': 'on'}, 'attributes': ['blue']}," CRATE,
        "");
    select_path(document, "0");
    g_assert_true(dio_edit_ungroup(document, dio_document_get_selected(document), NULL));
    DioTransform *inner = node_at(document, "0");
    g_auto(DioState) state = {0};
    dio_state_init(&state, dio_scene_get_context(dio_document_get_scene(document)), NULL);
    dio_state_enter(&state, inner, NULL);
    assert_vec3(inner->translation, 5, 0, 0);
    g_assert_true(dio_state_is_on(&state, DIO_MODE_FOG) && dio_state_is_on(&state, DIO_MODE_BLEND));
    g_assert_true(dio_state_get(&state, &dio_material_type) == common_find(document, "red"));
}

static void test_drop_from_another_document(void)
{
    g_autoptr(DioDocument) source =
        common_open("'world': {'type': 'Group', 'children': ['crate']},"
                    "'crate': {'type': 'Transform', 'name': 'Crate', 'translation': [1, 2, 3]}",
                    "");
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Group', 'children': ['base']},"
                    "'base': {'type': 'Transform', 'translation': [5, 0, 0]}",
                    "");
    g_autoptr(GPtrArray) paths = dio_paths_new();
    g_autoptr(DioPath) base = common_path(document, "0");

    g_ptr_array_add(paths, common_path(source, "0"));
    g_assert_true(dio_edit_drop_from(document, source, paths, base, DIO_APPEND, NULL));

    g_autoptr(DioPath) copy = common_path(document, "0/0");
    g_assert_cmpstr(copy->link->target->name, ==, "Crate");
    assert_vec3(((DioTransform *) copy->link->target)->translation, -4, 2, 3);
    g_assert_cmpuint(dio_node_get_children(dio_path_get_node(base->parent))->length, ==, 1);
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 1);
    g_assert_false(dio_document_get_modified(source));
}

static void test_wrapping_keeps_the_order(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Group', 'children': ['a', 'b', 'c']},"
                    "'a': {'type': 'Group'}, 'b': {'type': 'Group'}, 'c': {'type': 'Group'}",
                    "");
    g_autoptr(DioPath) first = common_path(document, "0"), last = common_path(document, "2");

    dio_selection_set(dio_document_get_selection(document), (DioPath *[]){last, first}, 2);
    g_assert_true(dio_edit_group(document, dio_document_get_selected(document),
                                 dio_type_find("Switch"), NULL));

    g_autoptr(DioPath) a = common_path(document, "0/0"), c = common_path(document, "0/1");
    g_assert_cmpstr(a->link->target->id, ==, "a");
    g_assert_cmpstr(c->link->target->id, ==, "c");
}

static void keep_result(GObject *source, GAsyncResult *result, gpointer place)
{
    *(GAsyncResult **) place = g_object_ref(result);
}

static void test_many_nodes_are_copied_as_they_were(void)
{
    enum { N_DOUBLINGS = 11 };
    g_autoptr(DioDocument) document = dio_document_new();
    DioNode *root = dio_scene_get_root(dio_document_get_scene(document));
    g_autoptr(DioPath) top = dio_path_new_root(dio_document_get_scene(document));
    g_autoptr(GAsyncResult) copied = NULL, parsed = NULL;

    g_assert_true(dio_edit_add(document, dio_document_get_primary(document), dio_type_find("Box"),
                               NULL, NULL));
    for (int i = 0; i <= N_DOUBLINGS; i++) {
        const DioLinks *children = dio_node_get_children(root);
        GPtrArray *paths = dio_paths_new();

        for (guint k = 0; k < children->length; k++)
            g_ptr_array_add(paths, dio_path_new_child(top, dio_links_at(children, k)));
        dio_selection_take(dio_document_get_selection(document), paths);
        g_assert_true(i == N_DOUBLINGS ||
                      dio_edit_duplicate(document, dio_document_get_selected(document), NULL));
    }

    dio_edit_copy_async(document, dio_document_get_selected(document), NULL, keep_result, &copied);
    g_assert_true(dio_edit_delete_paths(document, dio_document_get_selected(document), NULL));
    while (!copied)
        g_main_context_iteration(NULL, TRUE);
    g_autofree char *text = dio_edit_copy_finish(copied, NULL);

    dio_clipboard_parse_async(document, text, NULL, keep_result, &parsed);
    while (!parsed)
        g_main_context_iteration(NULL, TRUE);
    g_autoptr(DioScene) scene = dio_clipboard_parse_finish(parsed, NULL);
    g_assert_true(dio_edit_paste_scene(document, dio_document_get_primary(document), scene, NULL));
    g_assert_cmpuint(dio_node_get_children(root)->length, ==, 1 << N_DOUBLINGS);
}

static void test_copies_bring_their_senders(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'children': ['button', 'lamp']}, 'lamp': {'type': 'Transform'},"
        "'button': {'type': 'Transform', 'children': ['touch']}, 'touch': {'type': 'TouchSensor'},"
        "'on': {'type': 'Toggle'}, 'tell': {'type': 'Sync', 'mode': 'send'},"
        "'all': {'type': 'Counter'}, 'total': {'type': 'Sync', 'mode': 'send'}",
        "'on.trigger': 'touch.click-time', 'button.scale.z': 'on.value', 'tell.input': 'on.value',"
        "'all.trigger': 'touch.click-time', 'lamp.scale.z': 'all.value', 'total.input': "
        "'all.value'");
    g_autoptr(DioPath) button = common_path(document, "0");

    dio_selection_set_one(dio_document_get_selection(document), button);
    g_assert_true(dio_edit_duplicate(document, dio_document_get_selected(document), NULL));

    g_autoptr(DioPath) copy = common_path(document, "1/0");
    g_autoptr(GPtrArray) syncs =
        dio_graph_list(dio_document_get_graph(document), dio_type_find("Sync"));
    g_assert_cmpuint(syncs->len, ==, 3);
    g_ptr_array_remove(syncs, common_find(document, "tell"));
    g_ptr_array_remove(syncs, common_find(document, "total"));

    DioObject *toggle = dio_wire_find(dio_port(syncs->pdata[0], "input"))->source.object;
    g_assert_true(dio_wire_find(dio_port(toggle, "trigger"))->source.object ==
                  DIO_OBJECT(dio_path_get_node(copy)));
    g_assert_true(dio_object_get_wires_in(dio_path_get_node(copy->parent))->source.object ==
                  toggle);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/structure/reparenting-keeps-the-world-matrix",
                    test_reparenting_keeps_the_world_matrix);
    g_test_add_func("/structure/ranges-follow-their-children", test_ranges_follow_their_children);
    g_test_add_func("/structure/cycles-change-nothing", test_cycles_change_nothing);
    g_test_add_func("/structure/wires-survive-moving-and-undeleting",
                    test_wires_survive_moving_and_undeleting);
    g_test_add_func("/structure/a-copy-is-wired-to-itself", test_a_copy_is_wired_to_itself);
    g_test_add_func("/structure/instances-share-until-made-unique",
                    test_instances_share_until_made_unique);
    g_test_add_func("/structure/ungrouping-hands-state-down", test_ungrouping_hands_state_down);
    g_test_add_func("/structure/other-clips-go-with-their-node",
                    test_other_clips_go_with_their_node);
    g_test_add_func("/structure/drop-from-another-document", test_drop_from_another_document);
    g_test_add_func("/structure/copy-many", test_many_nodes_are_copied_as_they_were);
    g_test_add_func("/structure/wrapping-keeps-order", test_wrapping_keeps_the_order);
    g_test_add_func("/structure/copies-bring-their-senders", test_copies_bring_their_senders);
    return common_run();
}
