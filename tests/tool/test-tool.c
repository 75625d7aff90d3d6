/* diorama-tool as scripts use it. */
#include "edit/operations/registry.h"
#include "tests/common.h"

#include <json.h>
#include <unistd.h>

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

static void test_bytes_that_are_not_utf8(void)
{
    const char *path = common_write(common_new_folder(), "caf\xe9/\xb3\xb5.diorama", "");
    check(TOOL("convert", copy_first(), path), 0, "");
    check(TOOL("set", path, "mover.name", "{\"$bytes\": \"T%FCr\"}"), 0, "");
    check(TOOL("get", path, "T\xfcr.name"), 0, "{\"$bytes\": \"T%FCr\"}\n");
    check(TOOL("explain", path, "T\xfcr"), 0, "T\uFFFDr");
    check(TOOL("diff", copy_first(), path), 0,
          "T\uFFFDr.name: \"Mover\" → {\"$bytes\": \"T%FCr\"}");
    check(TOOL("get", path, "T\xf6r.name"), 1,
          "caf\uFFFD/\uFFFD\uFFFD.diorama: no object has the id or name “T\uFFFDr”");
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

#define TRIANGLE                                                                                   \
    "Geode { Geometry { PrimitiveSets 1 { DrawArrays TRIANGLES 0 3 } VertexArray Vec3Array 3 { 0 " \
    "0 0 1 0 0 0 1 0 } } }"

static void test_strict_writes_nothing_lossy(void)
{
    const char *folder = common_new_folder(), *project = copy_first();
    g_autofree char *obj = g_build_filename(folder, "out.obj", NULL),
                    *osg = g_build_filename(folder, "out.osg", NULL);
    const char *damaged = common_write(common_new_folder(), "a.osg", TRIANGLE " }");

    check(TOOL("convert", "--strict", project, obj), 1, "Nothing moves");
    check(TOOL("convert", "--strict", damaged, osg), 1, "not written");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_assert_null(g_dir_read_name(listing));

    check(TOOL("convert", "--strict", common_write(folder, "a.osg", TRIANGLE), osg), 0, "");
    check(TOOL("convert", project, obj), 0, "");
}

#define SOLID(name)                                                                                \
    "solid " name "\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"   \
    "endloop\nendfacet\nendsolid\n"

static void test_strict_minds_only_losses(void)
{
    const char *folder = common_new_folder();
    const char *flat =
        common_write(folder, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no a\nf 1 2 3\no b\nf 3 2 1\n");
    const char *lit = common_write(
        folder, "a.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"extensions\": "
        "{\"KHR_lights_punctual\": {\"lights\": [{\"type\": \"point\"}]}}, \"nodes\": [{\"name\": "
        "\"Lamp\", \"extensions\": {\"KHR_lights_punctual\": {\"light\": 0}}}]}");
    g_auto(Result) advised = TOOL("convert", "--strict", lit, lit);

    assert_contains(advised.err, "Programs differ");
    g_assert_cmpint(advised.status, ==, 0);
    check(TOOL("convert", "--strict", flat, flat), 0, "");

    const char *nested =
        common_write(folder, "a.osg", "Group { Group { " TRIANGLE TRIANGLE "} " TRIANGLE "}");
    check(TOOL("convert", "--strict", nested, flat), 1, "Groups are not kept");
}

static void test_endless_sequence_is_one_loop(void)
{
    const char *folder = common_new_folder();
    const char *source = common_write(folder, "a.osg",
                                      "Sequence { frameTime { 1 1 }\n interval LOOP 0 -1\n"
                                      "duration 1 1000000\n mode START\n" TRIANGLE TRIANGLE "}");
    const char *target = common_write(folder, "a.gltf", "");
    g_auto(Result) result = TOOL("convert", source, target);
    g_autofree char *text = common_read(target);

    assert_contains(result.err, "Repeats");
    assert_contains(text, "\"max\":[2]");
}

static void test_lossy_result_spares_its_source(void)
{
    const char *folder = common_new_folder(),
               *source = common_write(folder, "a.osg", TRIANGLE " }");
    g_autofree char *spelt = g_build_filename(folder, "nowhere", "..", "a.osg", NULL),
                    *soft = g_build_filename(folder, "soft.osg", NULL),
                    *hard = g_build_filename(folder, "hard.osg", NULL),
                    *stl = g_build_filename(folder, "a.stl", NULL);
    const char *const targets[] = {source, spelt, soft, hard};

    g_assert_cmpint(symlink(source, soft) | link(source, hard), ==, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(targets); i++)
        check(TOOL("convert", source, targets[i]), 1, "not overwritten");
    g_autofree char *after = common_read(source);
    g_assert_cmpstr(after, ==, TRIANGLE " }");

    check(TOOL("convert", source, stl), 0, "");
    common_write(folder, "a.stl", SOLID("roof") SOLID("wall"));
    check(TOOL("convert", stl, stl), 1, "not overwritten");

    const char *notice = common_write(folder, "a.gltf",
                                      "{\"asset\": {\"version\": \"2.0\"}, "
                                      "\"meshes\": [{\"primitives\": [{\"attributes\": {}}]}]}");
    check(TOOL("convert", notice, notice), 1, "not overwritten");

    /* The name of a missing file is written back. */
    const char *missing =
        common_write(folder, "b.osg", "ProxyNode { FileNameList 1 { gone.osg } }");
    check(TOOL("convert", "--strict", missing, missing), 0, "");
}

static GSocket *listen_here(GSocketType type, guint *port)
{
    GSocket *socket = g_socket_new(G_SOCKET_FAMILY_IPV4, type, G_SOCKET_PROTOCOL_DEFAULT, NULL);
    g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);

    g_assert_true(g_socket_bind(socket, any, FALSE, NULL));
    g_assert_true(type != G_SOCKET_TYPE_STREAM || g_socket_listen(socket, NULL));
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(socket, NULL);
    *port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
    return socket;
}

static void test_opening_makes_no_connection(void)
{
    guint web_port, sync_port;
    g_autoptr(GSocket) web = listen_here(G_SOCKET_TYPE_STREAM, &web_port),
                       sync = listen_here(G_SOCKET_TYPE_DATAGRAM, &sync_port);
    g_autofree char *url = g_strdup_printf("http://127.0.0.1:%u/a", web_port);
    g_autofree char *objects =
        g_strdup_printf("'world': {'type': 'Group', 'children': ['far', 'sound']}, 'far': {'type': "
                        "'Proxy', 'file': '%s.osg'},"
                        "'sound': {'type': 'Sound', 'file': '%s.wav'}, 'map': {'type': 'Texture', "
                        "'file': '%s.png'},"
                        "'sync': {'type': 'Sync', 'mode': 'send', 'address': '/a', 'hosts': "
                        "'127.0.0.1', 'port': %u}",
                        url, url, url, sync_port);
    g_autofree char *project = common_project(objects, ""),
                    *gltf = g_strdup_printf(
                        "{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"uri\": \"%s.bin\", "
                        "\"byteLength\": 4}], \"scenes\": [{}]}",
                        url),
                    *obj =
                        g_strdup_printf("mtllib %s.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", url);
    const char *folder = common_new_folder(), *picture = common_write(folder, "out.png", "");
    const char *const paths[] = {common_write(folder, "a.diorama", project),
                                 common_write(folder, "a.gltf", gltf),
                                 common_write(folder, "a.obj", obj)};

    check(TOOL("validate", paths[0]), 1, url);
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        result_clear((Result[]){TOOL("info", paths[i])});
        result_clear((Result[]){TOOL("render", paths[i], "--size", "8x8", "-o", picture)});
    }
    g_assert_cmpint(g_socket_condition_check(web, G_IO_IN), ==, 0);
    g_assert_cmpint(g_socket_condition_check(sync, G_IO_IN), ==, 0);
}

static void test_info_skims_embedded_pictures(void)
{
    /* The header of a PNG picture, without its pixels; and no picture at all. */
    g_autofree char *text = common_project(
        "'world': {'type': 'Group'}, 'a': {'type': 'Texture', 'name': 'Cut', 'data': {'base64': "
        "'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAAAUlEQVR4duaE5g=='}}, 'b': {'type': "
        "'Texture', 'name': 'Junk', 'data': {'base64': 'anVuaw=='}}",
        "");
    const char *path = common_write(common_new_folder(), "a.diorama", text);
    g_auto(Result) result = TOOL("info", path);

    assert_contains(result.err, "Junk: not a readable");
    g_assert_null(strstr(result.err, "Cut"));
    check(TOOL("validate", path), 1, "Cut: the picture is damaged");
}

static void test_sets_at_once(void)
{
    g_autoptr(GString) objects = g_string_new("'world': {'type': 'Group'}");
    GSubprocess *commands[8];

    for (guint i = 0; i < 2000; i++)
        g_string_append_printf(objects, ", 't%u': {'type': 'Transform'}", i);
    g_autofree char *text = common_project(objects->str, "");
    const char *path = common_write(common_new_folder(), "a.diorama", text);

    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *port = g_strdup_printf("t%u.name", i);
        commands[i] = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, g_getenv("DIORAMA_TOOL"),
                                       "set", path, port, "\"Set\"", NULL);
    }
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_assert_true(g_subprocess_wait_check(commands[i], NULL, NULL));
        g_object_unref(commands[i]);
    }
    g_autofree char *saved = common_read(path);
    g_auto(GStrv) pieces = g_strsplit(saved, "\"Set\"", -1);
    g_assert_cmpuint(g_strv_length(pieces), ==, G_N_ELEMENTS(commands) + 1);
}

static void test_left_out_stays_listed(void)
{
    const char *folder = common_new_folder();
    const char *model = common_write(folder, "cut.osg", "Group { } }");
    g_autofree char *project = g_build_filename(folder, "a.diorama", NULL);
    g_autofree char *copy = g_build_filename(folder, "b.diorama", NULL);
    g_autofree char *exported = g_build_filename(folder, "a.osgt", NULL);

    check(TOOL("convert", model, project), 0, "");
    check(TOOL("convert", "--strict", project, copy), 0, "");
    check(TOOL("validate", copy), 1, "b.diorama: Not imported from cut.osg:1: ");
    check(TOOL("convert", "--strict", copy, exported), 1, "a.osgt: Not imported from cut.osg:1: ");
    g_assert_false(g_file_test(exported, G_FILE_TEST_EXISTS));
}

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *text = common_read(path);
    g_assert_cmpstr(text, ==, expected);
}

static void test_do(void)
{
    const char *path = copy_first(), *other = common_write(common_new_folder(), "b.diorama", "");
    g_autofree char *before = common_read(path);

    check(TOOL("do", path, "type:Transform", "rename", "pattern=T ###", "-o", other), 0, "");
    check(TOOL("get", other, "twin.name"), 0, "\"T 002\"");
    check(TOOL("do", path, "twin", "explode"), 2, "no operation “explode”");
    check(TOOL("do", path, "twin"), 2, "Usage");
    check(TOOL("do", path, "twin", "rename"), 2, "pattern=VALUE must be given");
    check(TOOL("do", path, "twin", "repeat", "count-x=0"), 2, "repeat: count-x: 0 is below");
    check(TOOL("do", path, "ghost*", "delete"), 1, "no object matches “ghost*”");
    check(TOOL("do", path, "twin", "align"), 1, "align: It takes at least 2");
    check(TOOL("do", path, "type:Group", "delete", "-o", "out.txt"), 1, "does not end in");
    assert_holds(path, before);

    check(TOOL("do", path, "twin", "repeat", "count-x=2", "spacing-x=-4"), 0, "");
    check(TOOL("info", path, "--json"), 0, "\"triangles\": 36, \"bounds\": {\"min\": [-7.5,");
    check(TOOL("do", path, "twin", "add-key", "--time", "2"), 0, "");
    check(TOOL("set", path, "type:Box.size", "[1, 1, 5]"), 0, "");
    check(TOOL("get", path, "box.size"), 0, "[1, 1, 5]");
    check(TOOL("validate", path), 0, "");
}

static void test_operations_lists_the_registry(void)
{
    g_auto(Result) result = TOOL("operations", "--json");
    json_object *list = json_tokener_parse(result.out);
    guint count = 0;

    for (const DioOperation *const *each = dio_operation_list(); *each; each++) {
        json_object *item = json_object_array_get_idx(list, count++);
        g_assert_cmpstr(json_object_get_string(json_object_object_get(item, "name")), ==,
                        (*each)->name);
    }
    g_assert_cmpuint(json_object_array_length(list), ==, count);
    json_object_put(list);
    assert_contains(result.out, "\"default\": 3, \"min\": 1, \"max\": 10000");
    check(TOOL("operations"), 0, "\n  pattern  ");
}

/* The group that editing puts above such a root is neither matched nor written. */
static void test_edits_keep_a_root_that_is_no_group(void)
{
    const char *folder = common_new_folder();
    g_autofree char *text = common_project("'world': {'type': 'Shape', 'name': 'World'}", "");
    const char *project = common_write(folder, "a.diorama", text);
    const char *model = common_write(folder, "a.osg", "MatrixTransform { name \"World\" }");

    check(TOOL("set", project, "World.name", "\"Alone\""), 0, "");
    check(TOOL("info", project, "--json"), 0, "\"nodes\": 1,");
    check(TOOL("do", model, "*", "rename", "pattern=N##"), 0, "");
    check(TOOL("set", model, "N01.translation.z", "2"), 0, "");
    check(TOOL("get", model, "N01.translation"), 0, "[0, 0, 2]");
    check(TOOL("info", model, "--json"), 0, "\"nodes\": 1,");
}

static void test_lossy_edit_spares_its_source(void)
{
    static const char whole[] = "Group { name \"top\" }", cut[] = "Group { name \"top\" Group {";
    const char *folder = common_new_folder(), *project = copy_first();
    const char *model = common_write(folder, "a.osg", whole),
               *broken = common_write(folder, "b.osg", cut);
    g_autofree char *part = g_build_filename(folder, "part.stl", NULL),
                    *before = common_read(project);
    g_autofree char *to_part = g_strconcat("file=", part, NULL),
                    *to_model = g_strconcat("file=", model, NULL);

    check(TOOL("do", model, "top", "add", "type=KeySensor"), 1, "not overwritten");
    check(TOOL("do", model, "top", "add", "type=KeySensor", "-o", model), 1, "not overwritten");
    check(TOOL("do", model, "top", "extract", to_model, "replace=true"), 1, "own file");
    check(TOOL("do", project, "twin", "extract", to_model), 1, "“a.osg” exists");
    assert_holds(model, whole);
    check(TOOL("set", broken, "top.name", "\"new\""), 1, "not overwritten");
    assert_holds(broken, cut);
    check(TOOL("do", project, "twin", "extract", to_part), 1, "not overwritten");
    assert_holds(project, before);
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
    g_test_add_func("/tool/strict-writes-nothing-lossy", test_strict_writes_nothing_lossy);
    g_test_add_func("/tool/strict-minds-only-losses", test_strict_minds_only_losses);
    g_test_add_func("/tool/endless-sequence-is-one-loop", test_endless_sequence_is_one_loop);
    g_test_add_func("/tool/lossy-result-spares-its-source", test_lossy_result_spares_its_source);
    g_test_add_func("/tool/opening-makes-no-connection", test_opening_makes_no_connection);
    g_test_add_func("/tool/info-skims-embedded-pictures", test_info_skims_embedded_pictures);
    g_test_add_func("/tool/bytes-that-are-not-utf8", test_bytes_that_are_not_utf8);
    g_test_add_func("/tool/sets-at-once", test_sets_at_once);
    g_test_add_func("/tool/left-out-stays-listed", test_left_out_stays_listed);
    g_test_add_func("/tool/do", test_do);
    g_test_add_func("/tool/operations-lists-the-registry", test_operations_lists_the_registry);
    g_test_add_func("/tool/edits-keep-a-root-that-is-no-group",
                    test_edits_keep_a_root_that_is_no_group);
    g_test_add_func("/tool/lossy-edit-spares-its-source", test_lossy_edit_spares_its_source);
    return common_run();
}
