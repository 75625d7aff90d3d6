#include "edit/sim/sets.h"
#include "support.h"

static const char sample[] =
    "'world': {'type': 'Group', 'children': ['states', 'other']}, 'other': {'type': 'Group'},"
    "'states': {'type': 'MultiSwitch', 'sets': ['Day', 'Dusk', 'Night'], 'active': 2, 'children': ["
    " {'use': 'a', 'on-in': [true, false, false]}, {'use': 'b', 'on-in': [false]}]},"
    "'a': {'type': 'Group', 'name': 'Sun'}, 'b': {'type': 'Group'},"
    "'clock': {'type': 'ElapsedTime'}, 'word': {'type': 'Text', 'text': 'Sun'}";

/* Each set's flags, with a space after each, and then the active set. */
static void assert_sets(DioDocument *document, const char *expected)
{
    const DioMultiSwitch *node = common_find(document, "states");
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint set = 0; set < dio_multi_switch_count_sets(node); set++) {
        for (guint i = 0; i < node->base.group.children.length; i++)
            g_string_append_c(text, dio_multi_switch_is_on(node, set, i) ? '1' : '0');
        g_string_append_c(text, ' ');
    }
    g_string_append_printf(text, "%u", dio_multi_switch_get_active(node));
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_flags_follow_children(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");

    run_operation(document, "reorder", "a", "later=true");
    assert_sets(document, "01 10 10 2");
    run_operation(document, "duplicate", "a", "");
    assert_sets(document, "011 100 100 2");
    run_operation(document, "group", "b", "");
    assert_sets(document, "011 100 100 2");
    run_operation(document, "delete", "a", "");
    run_operation(document, "move-into", "other", "group=states");
    assert_sets(document, "011 101 101 2");
}

static void test_edits(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");

    run_operation(document, "add-set", "states", "name=Fog");
    assert_sets(document, "10 01 01 01 3");
    run_operation(document, "show-in-set", "a", "set=3");
    run_operation(document, "remove-set", "states", "set=1");
    assert_sets(document, "10 01 11 2");
    g_assert_false(try_operation(document, "rename-set", "states", "set=0 name=Fog", NULL));
    g_assert_false(try_operation(document, "remove-set", "states", "set=3", NULL));
    run_operation(document, "remove-set", "states", "set=2");
    run_operation(document, "remove-set", "states", "set=0");
    assert_sets(document, "01 0");
    g_assert_false(try_operation(document, "remove-set", "states", "set=0", NULL));
    while (dio_document_undo(document))
        continue;
    assert_sets(document, "10 01 01 2");
}

static void test_chosen_by_wire_and_name(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "'states.active': 'clock.value'");
    DioNode *node = common_find(document, "states");

    dio_scene_update(dio_document_get_scene(document), 1);
    assert_sets(document, "10 01 01 1");
    g_autofree char *why =
        dio_node_get_class(node)->explain_choice(node, 0, NULL, NULL, "S", "Sun");
    assert_contains(why, "Dusk");
    dio_scene_update(dio_document_get_scene(document), 3);
    g_assert_false(dio_node_shows(node, 1, NULL, NULL));

    g_assert_true(dio_edit_connect(document, dio_port(common_find(document, "word"), "text"),
                                   dio_port(node, "active-name"), NULL));
    run_operation(document, "rename-set", "states", "set=2 name=Sun");
    assert_sets(document, "10 01 01 2");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/flags-follow-children", test_flags_follow_children);
    g_test_add_func("/edits", test_edits);
    g_test_add_func("/chosen-by-wire-and-name", test_chosen_by_wire_and_name);
    return common_run();
}
