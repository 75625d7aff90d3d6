#include "scene/state/attributes.h"
#include "scene/state/state.h"
#include "tests/common.h"

#define DEPTH 5

static DioState resolve(DioDocument *document, const char *indices)
{
    g_autoptr(DioPath) path = common_path(document, indices);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (const DioPath *step = path; step; step = step->parent)
        g_ptr_array_insert(nodes, 0, dio_path_get_node(step));
    DioState state;
    dio_state_init(&state, dio_scene_get_context(dio_document_get_scene(document)), NULL);
    for (guint i = 0; i < nodes->len; i++)
        dio_state_enter(&state, nodes->pdata[i], NULL);
    return state;
}

/* The rule from the other end: the last entry that no override above it holds against. */
static int find_winner(const guint8 *entries, int count)
{
    if (count == 0)
        return -1;
    const int above = find_winner(entries, count - 1);
    const guint8 own = entries[count - 1];
    const gboolean held = above >= 0 && (dio_mode_entry_flags(entries[above]) & DIO_STATE_OVERRIDE);
    return own != DIO_MODE_UNSET && (!held || (dio_mode_entry_flags(own) & DIO_STATE_PROTECTED))
               ? count - 1
               : above;
}

static void test_modes_and_attributes_follow_one_rule(void)
{
    for (int round = 0; round < 500; round++) {
        g_autoptr(DioScene) scene = dio_scene_new(NULL);
        guint8 entries[DEPTH];
        DioObject *materials[DEPTH];
        g_auto(DioState) state = {0};
        dio_state_init(&state, dio_scene_get_context(scene), NULL);
        for (int level = 0; level < DEPTH; level++) {
            DioStateSet *set = dio_graph_create(dio_scene_get_graph(scene), &dio_state_set_type);
            set->modes[DIO_MODE_FOG] = entries[level] =
                (guint8) g_rand_int_range(common_random(), 0, 9);
            materials[level] = dio_graph_create(dio_scene_get_graph(scene), &dio_material_type);
            if (entries[level] != DIO_MODE_UNSET) {
                DioAttributeUse *use =
                    (DioAttributeUse *) dio_object_link(set, "attributes", materials[level])->use;
                use->override = (dio_mode_entry_flags(entries[level]) & DIO_STATE_OVERRIDE) != 0;
                use->is_protected =
                    (dio_mode_entry_flags(entries[level]) & DIO_STATE_PROTECTED) != 0;
            }
            dio_state_enter(&state, set, NULL);
        }
        const int winner = find_winner(entries, DEPTH);
        g_assert_true(dio_state_get(&state, &dio_material_type) ==
                      (winner < 0 ? NULL : materials[winner]));
        g_assert_cmpint(dio_state_is_on(&state, DIO_MODE_FOG), ==,
                        winner >= 0 && (dio_mode_entry_flags(entries[winner]) & DIO_STATE_ON));
    }
}

static void test_protected_ends_an_override(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Group', 'state': 'dark', 'children': ['plain', 'guarded']},"
                    "'plain': {'type': 'Group', 'state': 'lit'},"
                    "'guarded': {'type': 'Group', 'state': 'safe', 'children': ['inner']},"
                    "'inner': {'type': 'Group', 'state': 'unlit'},"
                    "'dark': {'type': 'StateSet', 'modes': {'lighting': 'off|override'}},"
                    "'lit': {'type': 'StateSet', 'modes': {'lighting': 'on'}},"
                    "'unlit': {'type': 'StateSet', 'modes': {'lighting': 'off'}},"
                    "'safe': {'type': 'StateSet', 'modes': {'lighting': 'on|protected'}}",
                    "");
    g_auto(DioState) plain = resolve(document, "0"), guarded = resolve(document, "1"),
                     inner = resolve(document, "1/0");
    g_assert_false(dio_state_is_on(&plain, DIO_MODE_LIGHTING));
    g_assert_true(dio_state_is_on(&guarded, DIO_MODE_LIGHTING));
    g_assert_false(dio_state_is_on(&inner, DIO_MODE_LIGHTING));

    dio_state_set_mute(common_find(document, "dark"), DIO_ENTRY_OF_MODE(DIO_MODE_LIGHTING), TRUE);
    g_auto(DioState) muted = resolve(document, "0");
    g_assert_true(dio_state_is_on(&muted, DIO_MODE_LIGHTING));
    g_assert_false(dio_document_get_modified(document));
}

static void test_the_context_interprets(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'state': 'set'},"
        "'set': {'type': 'StateSet', 'attributes': ['glass', 'fog', {'use': 'gen', 'unit': 2}]},"
        "'glass': {'type': 'Material', 'diffuse': [1, 1, 1, 0.5]}, 'fog': {'type': 'Fog'}, 'gen': "
        "{'type': 'TexGen'}",
        "");
    g_auto(DioState) state = resolve(document, "");
    g_assert_true(dio_state_is_on(&state, DIO_MODE_FOG) && dio_state_is_on(&state, DIO_MODE_BLEND));
    g_assert_true(dio_state_is_on(&state, dio_mode_of_unit(DIO_UNIT_MODE_GEN_T, 2)));
    g_assert_false(dio_state_is_on(&state, dio_mode_of_unit(DIO_UNIT_MODE_GEN_T, 0)));
    g_assert_cmpint(dio_state_get_bin(&state, NULL), ==, DIO_BIN_DEPTH_SORTED);

    dio_context_use_osg_defaults(dio_scene_get_context(dio_document_get_scene(document)));
    dio_state_clear(&state);
    state = resolve(document, "");
    g_assert_false(dio_state_is_on(&state, DIO_MODE_FOG) ||
                   dio_state_is_on(&state, DIO_MODE_BLEND));
    g_assert_cmpint(dio_state_get_bin(&state, NULL), ==, DIO_BIN_STATE_SORTED);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/state/modes-and-attributes-follow-one-rule",
                    test_modes_and_attributes_follow_one_rule);
    g_test_add_func("/state/protected-ends-an-override", test_protected_ends_an_override);
    g_test_add_func("/state/the-context-interprets", test_the_context_interprets);
    return common_run();
}
