#include "formats/diff.h"
#include "formats/formats.h"
#include "formats/project/merge.h"
#include "tests/common.h"

#define BASE                                                                                       \
    "'world': {'type': 'Group', 'children': ['arm', 'lod', 'box']},"                               \
    "'arm': {'type': 'Transform', 'name': 'Arm', 'translation': [0, 0, 1], 'state': 'set'},"       \
    "'lod': {'type': 'LOD', 'children': [{'use': 'leaf', 'range': [0, 5]}]}, 'leaf': {'type': "    \
    "'Group'},"                                                                                    \
    "'box': {'type': 'Group'}, 'set': {'type': 'StateSet', 'modes': {'fog': 'on'}, 'attributes': " \
    "['image']},"                                                                                  \
    "'glsl': {'type': 'Shader', 'source': 'one\\ntwo\\nthree\\nfour\\nfive\\n'},"                  \
    "'image': {'type': 'Texture', 'file': '../up/a.png'}"

/* Pairs of what to replace in BASE, and by what. */
typedef const char *Edits[7];

static const char *write_version(const Edits edits, const char *connections)
{
    g_autoptr(GString) objects = g_string_new(BASE);
    for (guint i = 0; edits[i]; i += 2)
        g_assert_cmpuint(g_string_replace(objects, edits[i], edits[i + 1], 1), ==, 1);
    g_autofree char *text = common_project(objects->str, connections ? connections : "");
    return common_write(common_new_folder(), "a.diorama", text);
}

typedef struct {
    Edits ours, theirs;
    const char *result;   /* part of the merged text, without its white space */
    const char *conflict; /* part of the first message */
    const char *their_connections;
} Case;

static void check_merge(const Case *test)
{
    const char *const paths[] = {write_version((Edits){NULL}, NULL),
                                 write_version(test->ours, NULL),
                                 write_version(test->theirs, test->their_connections)};
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(DioProblems) conflicts = dio_problems_new(), problems = dio_problems_new();
    g_assert_true(dio_project_merge(paths, text, conflicts, NULL));
    const char *first =
        dio_problems_count(conflicts) ? dio_problems_get(conflicts, 0)->message : "";
    if (test->conflict)
        assert_contains(first, test->conflict);
    else
        g_assert_cmpstr(first, ==, "");

    /* Conflict or not, the result opens whole. */
    g_autoptr(DioScene) scene = dio_scene_read(
        common_write(common_new_folder(), "m.diorama", text->str), NULL, problems, NULL, NULL);
    g_assert_false(scene->incomplete);
    for (guint i = 0; i < dio_problems_count(problems); i++)
        assert_contains(dio_problems_get(problems, i)->message, "acme");
    assert_contains(text->str, "\"../up/a.png\"");
    g_string_replace(text, " ", "", 0);
    g_string_replace(text, "\n", "", 0);
    assert_contains(g_strdelimit(text->str, "\"", '\''), test->result);
}

static void test_separate_edits_join(void)
{
    static const Case cases[] = {
        {{"[0, 0, 1]", "[0, 0, 2]"},
         {"'Arm'", "'Leg'"},
         "'name':'Leg','state':'set','translation':[0,0,2]"},
        {{"[0, 0, 1]", "[0, 0, 0]"}, {"'Arm'", "'Leg'"}, "'name':'Leg','state':'set'}"},
        {{"'box']}", "'box', 'a']}, 'a': {'type': 'Group'}"},
         {"'box']}", "'box', 'b']}, 'b': {'type': 'Group'}"},
         "['arm','lod','box','a','b']"},
        {{"'arm', 'lod', 'box'", "'box', 'arm', 'lod'"},
         {"'arm', 'lod', 'box'", "'arm', 'leaf', 'lod', 'box'"},
         "['box','arm','leaf','lod']"},
        {{", 'box']", "]", "'box': {'type': 'Group'},", ""},
         {"'arm', 'lod'", "'lod', 'arm'"},
         "['lod','arm']"},
        {{"[0, 5]", "[0, 9]"}, {"5]}]", "5]}, 'box']"}, "[{'use':'leaf','range':[0,9]},'box']"},
        {{"'fog': 'on'", "'blend': 'on'"},
         {"'fog': 'on'", "'fog': 'on', 'light1': 'off'"},
         "{'blend':'on','light1':'off'}"},
        {{"'Arm'", "'Arm', 'acme': [1]"},
         {"'Arm'", "'Leg'"},
         "'arm.scale':'arm.pivot'",
         NULL,
         "'arm.scale': 'arm.pivot'"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
        check_merge(&cases[i]);
}

static void test_true_conflicts_are_named(void)
{
    static const Case cases[] = {
        {{"[0, 0, 1]", "[0, 0, 2]"},
         {"[0, 0, 1]", "[0, 0, 3]", "'Arm'", "'Leg'"},
         "'Leg','state':'set','translation':[0,0,2]",
         "Arm.translation: ours has [0,0,2], theirs has [0,0,3]"},
        {{", 'box']", "]", "'box': {'type': 'Group'},", ""},
         {"'box': {", "'box': {'name': 'Kept', "},
         "'name':'Kept'",
         "Kept: ours has deleted it"},
        {{", 'box']", "]", "'box': {'type': 'Group'},", ""},
         {"5]}]", "5]}, 'box']"},
         "'box':{'type':'Group'}",
         "box: one side has deleted it"},
        {{", 'box']", "]", "'box': {'type': 'Group'},", ""},
         {NULL},
         "'box.mask':'arm.mask'",
         "box: one side has deleted it",
         "'box.mask': 'arm.mask'"},
        {{"'box': {", "'box': {'children': ['arm'], "},
         {"'arm': {", "'arm': {'children': ['box'], "},
         "'children':['box']",
         "would contain itself"},
        {{", 'box']", "]", "'arm': {", "'arm': {'children': ['box'], "},
         {", 'box']", "]", "5]}]", "5]}, 'box']"},
         "['arm','lod']",
         "box: each side has moved it"},
        {{"'arm', 'lod', 'box'", "'box', 'arm', 'lod'"},
         {"'arm', 'lod'", "'lod', 'arm'"},
         "['box','arm','lod']",
         "another order"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
        check_merge(&cases[i]);
}

static void test_differences(void)
{
    static const struct {
        Edits edits;
        const char *lines, *connections;
    } cases[] = {
        {{"'name': 'Arm',", "'scale': [1, 1, 1], 'name': 'Arm',"}, ""},
        {{"[0, 0, 1]", "[0, 0, 2]"}, "Arm.translation: [0, 0, 1] → [0, 0, 2]\n"},
        {{"[0, 5]", "[0, 9]"}, "lod.children[leaf].range: [0, 5] → [0, 9]\n"},
        {{", 'box']", "]", "'box': {'type': 'Group'},", ""},
         "- box (Group)\nworld.children: - box\n"},
        {{"'box']}", "'box', 'a']}, 'a': {'type': 'Group', 'mask': 1}"},
         "+ a (Group)\na.mask: 4294967295 → 1\nworld.children: + a\n"},
        {{"'arm', 'lod'", "'lod', 'arm'"}, "world.children: in another order\n"},
        {{", 'state': 'set'", ", 'acme': 1"}, "Arm.state: set → nothing\nArm.acme: nothing → 1\n"},
        {{NULL}, "Arm.scale.z: driven by nothing → box.mask\n", "'arm.scale.z': 'box.mask'"},
    };
    g_autoptr(DioScene) before =
        dio_scene_read(write_version((Edits){NULL}, NULL), NULL, NULL, NULL, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DioScene) after = dio_scene_read(
            write_version(cases[i].edits, cases[i].connections), NULL, NULL, NULL, NULL);
        g_autoptr(GString) text = g_string_new(NULL);
        dio_scene_diff(before, after, text);
        g_assert_cmpstr(text->str, ==, cases[i].lines);
    }
}

static void test_sources_go_by_line(void)
{
    static const Case cases[] = {
        {{"one", "ONE", "five", "five\\nsix"},
         {"three\\n", ""},
         "'ONE\\ntwo\\nfour\\nfive\\nsix\\n'"},
        {{"two", "2", "five", "5"}, {"two", "2"}, "'one\\n2\\nthree\\nfour\\n5\\n'"},
        {{"four", "4"}, {"one", "1", "four", "IV"}, "'one\\ntwo\\nthree\\n4\\n", "at line 4"},
        {{"two", "2"}, {"three", "3"}, "'one\\n2\\nthree", "at line 3"},
    };
    g_autoptr(DioScene) before =
        dio_scene_read(write_version((Edits){NULL}, NULL), NULL, NULL, NULL, NULL);
    g_autoptr(DioScene) after = dio_scene_read(
        write_version((Edits){"one\\n", "", "four", "4\\nIV"}, NULL), NULL, NULL, NULL, NULL);
    g_autoptr(GString) text = g_string_new(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        check_merge(&cases[i]);
    dio_scene_diff(before, after, text);
    g_assert_cmpstr(text->str, ==,
                    "glsl.source:1: - one\nglsl.source:4: - four\n"
                    "glsl.source:3: + 4\nglsl.source:4: + IV\n");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/merge/separate-edits-join", test_separate_edits_join);
    g_test_add_func("/merge/true-conflicts-are-named", test_true_conflicts_are_named);
    g_test_add_func("/merge/differences", test_differences);
    g_test_add_func("/merge/sources-go-by-line", test_sources_go_by_line);
    return common_run();
}
