/* Trees of properties in projects. */
#include "core/tree.h"
#include "formats/diff.h"
#include "formats/project/json-value.h"
#include "formats/project/merge.h"
#include "formats/project/project.h"
#include "tests/common.h"

#define FIELD dio_type_find_field(&dio_object_type, "foreign-properties")

static GVariant *parse(const char *json, GError **error)
{
    g_autofree char *text = g_strdelimit(g_strdup(json), "'", '"');
    DioValue value;
    return dio_value_parse_json(dio_object_type.info->prototype, FIELD, text, NULL, &value, error)
               ? value.tree
               : NULL;
}

static char *spell(GVariant *tree)
{
    GString *text = g_string_new(NULL);
    dio_value_append_json(text, FIELD, &DIO_VALUE(TREE, .tree = tree), NULL);
    return g_strdelimit(g_string_free(text, FALSE), "\"", '\'');
}

static void test_spelling(void)
{
    /* As GVariant spells a node, and as a project does. */
    static const char *const cases[][2] = {
        {"()", "null"},
        {"true", "true"},
        {"0.1", "0.1"},
        {"-0.0", "-0.0"},
        {"1e300", "1e+300"},
        {"-inf", "{'$number': '-inf'}"},
        {"nan", "{'$number': 'nan'}"},
        {"-nan", "{'$number': 'fff8000000000000'}"},
        {"[1.0, 0.1, inf]", "[1, 0.1, {'$number': 'inf'}]"},
        {"b''", "''"},
        {"b'Tür\\n'", "'Tür\\n'"},
        {"b'T\\374r 5%'", "{'$bytes': 'T%FCr 5%25'}"},
        {"[byte 65, 0, 66, 0]", "{'$bytes': 'A%00B'}"},
        {"handle 3", "{'$object': 3}"},
        {"@av []", "[]"},
        {"[<1.0>]", "[1]"},
        {"[<1.0>, <nan>]", "{'$list': [1, {'$number': 'nan'}]}"},
        {"[<1.0>, <handle 0>]", "[1, {'$object': 0}]"},
        {"@a{sv} {}", "{}"},
        {"{'Z': <1.0>, 'A': <()>}", "{'Z': 1, 'A': null}"},
        {"{'A': <1.0>, 'A': <2.0>}", "{'$properties': [['A', 1], ['A', 2]]}"},
        {"{'$object': <1.0>}", "{'$properties': [['$object', 1]]}"},
        {"('int16', [byte 255, 255, 2, 0])", "{'$int16': [-1, 2]}"},
        {"('uint32', [byte 255, 255, 255, 255])", "{'$uint32': [4294967295]}"},
        {"('float', [byte 205, 204, 204, 61, 0, 0, 0, 128])", "{'$float': [0.1, -0.0]}"},
        {"('float', [byte 1, 0, 192, 127])", "{'$float': 'AQDAfw=='}"},
        {"('double', @ay [])", "{'$double': []}"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *source = g_strdup_printf("{'P': <%s>}", cases[i][0]),
                        *expected = g_strdup_printf("{'P': %s}", cases[i][1]);
        g_autoptr(GVariant) tree = g_variant_parse(NULL, source, NULL, NULL, NULL);
        g_autofree char *json = spell(tree);
        g_assert_cmpstr(json, ==, expected);
        g_autoptr(GVariant) back = parse(json, NULL);
        g_assert_cmpvariant(tree, back);
    }
}

static void test_refusals(void)
{
    static const char *const cases[] = {
        "[]",
        "null",
        "{'$object': 1}",
        "{'P': NaN}",
        "{'P': {'$number': '1'}}",
        "{'P': {'$number': 1}}",
        "{'P': {'$object': -1}}",
        "{'P': {'$int8': [128]}}",
        "{'P': {'$int8': [0.5]}}",
        "{'P': {'$float': [1e39]}}",
        "{'P': {'$float': 'AAAA'}}",
        "{'P': {'$bytes': '%G'}}",
        "{'P': {'$list': 1}}",
        "{'P': {'$what': []}}",
        "{'$a': 1, 'b': 2}",
        "{'$properties': [['A']]}",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(parse(cases[i], &error));
        assert_contains(error->message, "expected a tree");
    }
}

static void test_depth(void)
{
    g_autoptr(GString) json = g_string_new("{'$uint8': [1]}");
    for (int i = 0; i < DIO_MAX_TREE_DEPTH; i++)
        g_string_append(g_string_prepend(json, "{'$properties': [['$', "), "]]}");
    g_autoptr(GVariant) deepest = parse(json->str, NULL);
    g_autofree char *again = spell(deepest);
    g_assert_cmpstr(again, ==, json->str);

    g_assert_null(parse(g_string_append(g_string_prepend(json, "{'P': "), "}")->str, NULL));
    g_autoptr(GVariant) deeper = g_variant_ref_sink(g_variant_new_parsed("{'P': %v}", deepest));
    g_assert_false(dio_tree_is_valid(deeper));
}

static void test_equal_trees_are_shared(void)
{
    const guint count = 10000;
    g_autoptr(GString) objects = g_string_new("'world': {'type': 'Group'}");
    for (guint i = 0; i < count; i++)
        g_string_append_printf(
            objects, ",\n'g%u': {'type': 'Group', 'foreign-properties': {'B': %u, 'A': [1, 2]}}", i,
            i % 2);
    g_autoptr(DioDocument) document = common_open(objects->str, "");
    for (guint i = 0; i < count; i++) {
        g_autofree char *id = g_strdup_printf("g%u", i);
        g_assert_true(
            dio_object_get_foreign_properties(common_find(document, id)) ==
            dio_object_get_foreign_properties(common_find(document, i % 2 ? "g1" : "g0")));
    }
    g_autofree char *text = common_to_text(dio_document_get_scene(document));
    g_auto(GStrv) parts = g_strsplit(
        text, "\"foreign-properties\": {\n        \"B\": 1,\n        \"A\": [1, 2]\n      }\n", -1);
    g_assert_cmpuint(g_strv_length(parts), ==, count / 2 + 1);
}

static const char *write_project(const char *tree)
{
    g_autofree char *objects =
        g_strdup_printf("'world': {'type': 'Group', 'foreign-properties': %s}", tree);
    g_autofree char *text = common_project(objects, "");
    return common_write(common_new_folder(), "a.diorama", text);
}

static void test_merge_and_diff(void)
{
    const char *const paths[] = {write_project("{'A': 1, 'B': 2, 'C': 3, 'D': 4}"),
                                 write_project("{'A': 5, 'B': 2, 'D': 4}"),
                                 write_project("{'A': 1, 'B': null, 'C': 3, 'D': 4, 'E': 'e'}")};
    g_autoptr(GString) text = g_string_new(NULL), changes = g_string_new(NULL);
    g_autoptr(DioProblems) conflicts = dio_problems_new();
    g_assert_true(dio_project_merge(paths, text, conflicts, NULL));
    g_assert_cmpuint(dio_problems_count(conflicts), ==, 0);

    g_autoptr(DioScene) base = dio_scene_load(paths[0], NULL, NULL, NULL),
                        merged = dio_scene_load(
                            common_write(common_new_folder(), "a.diorama", text->str), NULL, NULL,
                            NULL);
    dio_scene_diff(base, merged, changes);
    g_assert_cmpstr(changes->str, ==,
                    "world.foreign-properties.A: 1 → 5\n"
                    "world.foreign-properties.B: 2 → null\n"
                    "world.foreign-properties.C: 3 → nothing\n"
                    "world.foreign-properties.E: nothing → \"e\"\n");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/trees/spelling", test_spelling);
    g_test_add_func("/trees/refusals", test_refusals);
    g_test_add_func("/trees/depth", test_depth);
    g_test_add_func("/trees/equal-trees-are-shared", test_equal_trees_are_shared);
    g_test_add_func("/trees/merge-and-diff", test_merge_and_diff);
    return common_run();
}
