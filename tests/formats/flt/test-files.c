/* External references, what is left out, and files that are damaged. */
#include "core/limits.h"
#include "flight.h"
#include "formats/left-out.h"
#include "scene/nodes/proxy.h"
#include "tests/memory-files.h"

#define PART START "{ 4/28 4:s=Wing { " PLAIN "} 4/28 4:s=Tail { " PLAIN PLAIN "} }"
#define EXTERNAL(name, flags) "63/216 4:s=" name " 208:i=" #flags " "
#define YELLOW "32/136 132:i=0xff00ffff "

static void test_proxies(void)
{
    put_flight("part.flt", PART);

    /* Its own palettes, and then others that are the same. */
    g_autoptr(DioScene) own =
        load_flight(HEADER YELLOW "{ " EXTERNAL("d:\\db\\PART.flt", -1) MATRIX(3) "}", NULL);
    g_autoptr(DioScene) alike = load_flight(START "{ " EXTERNAL("part.flt", 0) "}", NULL);

    g_assert_true(
        g_str_has_suffix(((DioProxy *) find_only(own, &dio_proxy_type))->file, "/part.flt"));
    assert_near(measure(own, 0).max, dio_vec3(4, 0, 1));
    g_assert_cmpuint(count_objects(alike, &dio_proxy_type), ==, 1);
    g_assert_cmpuint(count_triangles(alike), ==, 6);
}

static void test_inherited_palettes(void)
{
    put_flight("part.flt", PART);
    put_flight("middle.flt", START "{ " EXTERNAL("part.flt", 0) "}");

    g_autoptr(DioScene) scene = load_flight(
        HEADER YELLOW "{ " EXTERNAL("middle.flt", 0) EXTERNAL("middle.flt", 0) "}", NULL);
    g_autofree char *text = describe(scene);

    g_assert_cmpuint(count_objects(scene, &dio_proxy_type), ==, 0);
    g_assert_cmpuint(count_objects(scene, &dio_mesh_type), ==, 2);
    g_assert_cmpuint(count_triangles(scene), ==, 12);
    assert_says(text, "{ 1 1 0 1 }");
    assert_says(text, "Name \"external\" Value \"middle.flt\"");
}

static void test_one_node(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();

    put_flight("part.flt", PART);

    g_autoptr(DioScene) scene =
        load_flight(HEADER "{ " EXTERNAL("part.flt<Tail>", -1) EXTERNAL("part.flt<Fin>", -1)
                        EXTERNAL("gone.flt<Fin>", -1) "}",
                    problems);
    g_assert_cmpuint(count_triangles(scene), ==, 4);
    g_assert_nonnull(find_problem(problems, "part.flt<Fin>: the file has no such node"));
    g_assert_nonnull(find_problem(problems, "gone.flt"));
}

static void test_loops(void)
{
    static const char *const references[] = {EXTERNAL("other.flt", -1), EXTERNAL("other.flt", 0),
                                             EXTERNAL("model.FLT<Loop>", -1)};

    put_flight("other.flt", START "{ " PLAIN EXTERNAL("model.FLT", 0) "}");
    for (gsize i = 0; i < G_N_ELEMENTS(references); i++) {
        g_autofree char *text =
            g_strconcat(HEADER YELLOW "{ 2/44 4:s=Loop { ", references[i], "} }", NULL);
        g_autoptr(DioProblems) problems = dio_problems_new();
        g_autoptr(DioScene) scene = load_flight(text, problems);

        g_assert_nonnull(find_problem(problems, "itself"));
        g_assert_cmpuint(count_triangles(scene), <=, 4);
    }
}

static void test_left_out(void)
{
    static const char *const lost[] = {"sounds",          "opcode 999",  "extensions",
                                       "not in the file", "no instance", "without their matrix"};
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene =
        load_flight(START "{ 91/88 4:s=Horn { " PLAIN "} 999/8 999/8 21/24 100/24 { } 22/24 " FACE
                          "{ 72/16 4:i=8,72,9 } 62/8 { } 2/44 78/56 }",
                    problems);
    gsize n_lines;

    dio_scene_get_left_out(scene, &n_lines);
    g_assert_cmpuint(n_lines, ==, G_N_ELEMENTS(lost));
    for (gsize i = 0; i < G_N_ELEMENTS(lost); i++)
        g_assert_true(find_problem(problems, lost[i])->is_notice);
    g_assert_nonnull(find(scene, "Horn"));
    g_assert_cmpuint(count_triangles(scene), ==, 2);
}

static void test_quirks(void)
{
    g_autoptr(DioScene) swapped = load_flight(START "{ " PLAIN "2816/4 2:h=0x400", NULL);
    g_autoptr(DioScene) padded = load_flight(START "{ " PLAIN "} 0/64 2:h=0", NULL);
    g_autoptr(DioScene) empty = load_flight(HEADER, NULL);

    g_assert_cmpuint(count_triangles(swapped), ==, 2);
    g_assert_cmpuint(count_triangles(padded), ==, 2);
    g_assert_cmpuint(count_triangles(empty), ==, 0);
}

static void test_refusals(void)
{
    g_autoptr(GString) deep = g_string_new(HEADER "{ "), chain = g_string_new(HEADER "{ ");
    g_autoptr(GString) masks = g_string_new(HEADER "{ 96/65532 20:i=16000,1 { ");

    assert_flight_refused("2/44", "it is not an OpenFlight file");
    assert_flight_refused(START "{ " PLAIN, "the file is cut short");
    assert_flight_refused(HEADER "67/8 4:i=0x7fffffff { }", "at byte 324: the file is cut short");
    assert_flight_refused(HEADER "{ 2/44 2:h=0 }", "at byte 328: a record has no length");
    assert_flight_refused(HEADER "}", "a level ends that has not begun");
    for (int i = 0; i < 2 * DIO_MAX_DEPTH; i++) {
        g_string_append(deep, "2/4 { ");
        g_string_append_printf(chain, "62/8 6:h=%d { 61/8 6:h=%d } ", i, i + 1);
        g_string_append(masks, "2/4 ");
    }
    assert_flight_refused(deep->str, "nested more than");
    assert_flight_refused(g_string_append(chain, "61/8 }")->str, "nested more than");
    assert_flight_refused(g_string_append(masks, "} }")->str, "far more than a file of its size");
}

static gboolean opens(const guint8 *data, gsize size)
{
    g_autoptr(MemoryFiles) none = memory_files_new();
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(DioSource) source = dio_source_new("/a.flt", bytes, &none->resolver);
    g_autoptr(GError) error = NULL;
    g_autoptr(DioScene) scene =
        dio_format_read(dio_format_for_path("a.flt", NULL), source, NULL, NULL, NULL, &error);

    g_assert_true(scene || g_str_has_prefix(error->message, "/a.flt: "));
    return scene != NULL;
}

static void test_every_truncation(void)
{
    g_autoptr(GByteArray) start = assemble(START), file = assemble(PART);

    g_assert_true(opens(file->data, file->len));
    /* One zero after the palettes is padding. */
    for (gsize size = start->len + 2; size < file->len; size++)
        g_assert_false(opens(file->data, size));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/proxies", test_proxies);
    g_test_add_func("/inherited-palettes", test_inherited_palettes);
    g_test_add_func("/one-node", test_one_node);
    g_test_add_func("/loops", test_loops);
    g_test_add_func("/left-out", test_left_out);
    g_test_add_func("/quirks", test_quirks);
    g_test_add_func("/refusals", test_refusals);
    g_test_add_func("/every-truncation", test_every_truncation);
    return g_test_run();
}
