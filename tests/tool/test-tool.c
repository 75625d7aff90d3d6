/* diorama-tool as scripts use it. */
#include "tests/common.h"

#include <json.h>

typedef struct {
    int status;
    char *out, *err;
} Result;

static void result_clear(Result *self)
{
    g_free(self->out);
    g_free(self->err);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Result, result_clear)

#define TOOL(...) run((const char *[]){g_getenv("DIORAMA_TOOL"), __VA_ARGS__, NULL})

static Result run(const char *const *words)
{
    Result result;
    g_assert_true(g_spawn_sync(NULL, (char **) words, NULL, G_SPAWN_DEFAULT, NULL, NULL,
                               &result.out, &result.err, &result.status, NULL));
    g_assert_true(WIFEXITED(result.status));
    result.status = WEXITSTATUS(result.status);
    return result;
}

/* @expected is part of what it prints: its output on success, and its message otherwise. */
static void check(Result result, int status, const char *expected)
{
    assert_contains(status == 0 ? result.out : result.err, expected);
    g_assert_cmpint(result.status, ==, status);
    result_clear(&result);
}

static const char *copy_first(void)
{
    const char *path = common_write(common_new_folder(), "città 1.diorama", "");
    check(TOOL("convert",
               g_test_get_filename(G_TEST_DIST, "formats", "fixtures", "first.diorama", NULL),
               path),
          0, "");
    return path;
}

static void test_get_and_info(void)
{
    const char *path = copy_first();
    check(TOOL("get", path, "Mover.translation", "--time", "2.5"), 0, "[0.5, 1, 0]\n");
    check(TOOL("get", path, "twin.translation.x"), 0, "-3\n");
    check(TOOL("get", path, "world.children"), 0, "[\"mover\", \"twin\"]\n");
    check(TOOL("info", path, "--json", "--time", "1"), 0,
          "\"triangles\": 24, \"bounds\": {\"min\": [-3.5, -1, -0.5], \"max\": [2, 1, 0.5]}");
    check(TOOL("validate", path), 0, "");
}

static void test_one_edit_changes_one_line(void)
{
    const char *path = copy_first();
    g_autofree char *before = common_read(path);
    g_autoptr(GString) expected = g_string_new(before);
    g_assert_cmpuint(g_string_replace(expected, "[-3, 0, 0]", "[6712345.678, -0.1, 0]", 0), ==, 1);
    check(TOOL("set", path, "twin.translation", "[6712345.678, 0, 0]"), 0, "");
    check(TOOL("set", path, "twin.translation.y", "-0.1"), 0, "");
    g_autofree char *after = common_read(path);
    g_assert_cmpstr(after, ==, expected->str);
}

static void test_failures_change_nothing(void)
{
    const char *path = copy_first();
    g_autofree char *before = common_read(path);
    check(TOOL("set", path, "box.size", "\"big\""), 1, "box.size: expected a list of 3 numbers");
    check(TOOL("set", path, "twin.children", "[\"world\"]"), 1, "would contain itself");
    check(TOOL("set", path, "path.value", "[1, 2, 3]"), 1, "computed");
    check(TOOL("set", path, "path.value-type", "\"matrix\""), 1, "does not fit");
    check(TOOL("get", path, "ghost.size"), 1, "“ghost”");
    check(TOOL("convert", path, "out.txt"), 1, "does not end in");
    check(TOOL("get", path), 2, "Usage");
    check(TOOL("info", path, "--time", "soon"), 2, "takes a number");
    check(TOOL("info", path, "--jsn"), 2, "--jsn");
    check(TOOL("frobnicate"), 2, "no command");
    g_autofree char *after = common_read(path);
    g_assert_cmpstr(before, ==, after);
}

static void test_problems_fail_only_validate(void)
{
    g_autofree char *text = common_project("'world': {'type': 'Proxy', 'file': 'me.diorama'}", "");
    const char *path = common_write(common_new_folder(), "me.diorama", text);
    check(TOOL("validate", path), 1, "me.diorama would include itself");
    check(TOOL("info", path, "--json"), 0, "\"bounds\": null");
}

static void test_explain(void)
{
    const char *path = copy_first();
    check(TOOL("explain", path, "Mover"), 0, "Drawn in this view");
    check(TOOL("explain", path, "Mover"), 0, "protected");
    check(TOOL("explain", path, "Mover", "--eye", "0,-9,0", "--center", "0,-20,0"), 0,
          "outside the view");
    check(TOOL("explain", path, "nobody"), 1, "nobody");
}

static void test_types_lists_the_registry(void)
{
    g_auto(Result) result = TOOL("types", "--json");
    json_object *types = json_tokener_parse(result.out);
    guint count;
    dio_type_list(&count);
    g_assert_cmpuint(json_object_array_length(types), ==, count);
    json_object_put(types);
    assert_contains(result.out, "\"name\": \"scale\", \"kind\": \"vec3\"");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/tool/get-and-info", test_get_and_info);
    g_test_add_func("/tool/one-edit-changes-one-line", test_one_edit_changes_one_line);
    g_test_add_func("/tool/failures-change-nothing", test_failures_change_nothing);
    g_test_add_func("/tool/problems-fail-only-validate", test_problems_fail_only_validate);
    g_test_add_func("/tool/types-lists-the-registry", test_types_lists_the_registry);
    g_test_add_func("/tool/explain", test_explain);
    return common_run();
}
