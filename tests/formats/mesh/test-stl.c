/* STL, as text and binary. */
#include "meshes.h"

#define FACET                                                                                      \
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 "                      \
    "0\nendloop\nendfacet\n"

static void test_solids(void)
{
    g_autoptr(DioScene) scene =
        load_text("a.stl",
                  "\xef\xbb\xbfsolid Left Fl\xfcgel\r\n" FACET FACET
                  "endsolid Left Fl\xfcgel\r\nsolid empty\nendsolid\n"
                  " SOLID Far FACET NORMAL nan nan nan OUTER LOOP VERTEX 500000.1 5400000.1 7 "
                  "VERTEX 500000.2 5400000.1 7 "
                  "VERTEX 5.000001E+005 5400000.3 7 END LOOP END FACET ENDSOLID",
                  NULL);
    const DioSurface *left = get_surface_of(scene, "Left Fl\xfcgel", 0);

    g_assert_cmpfloat(measure_area(left, dio_vec3(0, 0, 1)), ==, 2);
    g_assert_cmpuint(left->n_vertices, ==, 3);
    g_assert_null(left->normals);
    assert_near(get_corner(get_surface_of(scene, "Far", 0), 2), dio_vec3(500000.1, 5400000.3, 7));
}

static void put_word(GString *out, guint32 word, guint size)
{
    for (guint i = 0; i < size; i++)
        g_string_append_c(out, (char) (word >> 8 * i));
}

/* A ribbon of @count triangles, of which the second has the @attribute. */
static GString *make_binary(const char *title, guint32 stated, guint count, guint16 attribute)
{
    GString *out = g_string_new(NULL);

    g_string_printf(out, "%-80s", title);
    put_word(out, stated, 4);
    for (guint i = 0; i < count; i++) {
        const float x = (float) i, numbers[] = {0, 0, 1, x, 0, 0, x + 1, 0, 0, x, 2, 0};
        guint32 words[G_N_ELEMENTS(numbers)];

        memcpy(words, numbers, sizeof words);
        for (gsize k = 0; k < G_N_ELEMENTS(words); k++)
            put_word(out, words[k], 4);
        put_word(out, i == 1 ? attribute : 0, 2);
    }
    return out;
}

static void test_binary(void)
{
    const guint count = 30000;

    for (int i = 0; i < 3; i++) {
        g_autoptr(GString) file = make_binary("solid part", i == 1 ? 0 : count, count, 0);
        g_autoptr(DioScene) scene = load_bytes("a.stl", file->str, file->len + (i == 2), NULL);
        const DioSurface *surface = get_only_surface(scene);

        g_assert_cmpfloat(measure_area(surface, dio_vec3(0, 0, 1)), ==, count);
        g_assert_cmpuint(surface->n_vertices, ==, 2 * count + 1);
        g_assert_null(surface->colors);
    }
}

static void test_colors(void)
{
    g_autoptr(GString) viscam = make_binary("", 2, 2, 0x8000 | 31);
    g_autoptr(GString) magics = make_binary("COLOR=\x33\xff\x33\xff", 3, 3, 0x8000);

    magics->str[magics->len - 2] = 31;
    g_autoptr(DioScene) first = load_bytes("a.stl", viscam->str, viscam->len, NULL);
    g_autoptr(DioScene) second = load_bytes("b.stl", magics->str, magics->len, NULL);
    const DioSurface *a = get_only_surface(first), *b = get_only_surface(second);

    assert_near(get_at_corner(a, a->colors, 4, 1), dio_vec3(1, 1, 1));
    assert_near(get_at_corner(a, a->colors, 4, 3), dio_vec3(0, 0, 1));
    assert_near(get_at_corner(b, b->colors, 4, 3), dio_vec3(0.2, 1, 0.2));
    assert_near(get_at_corner(b, b->colors, 4, 6), dio_vec3(1, 0, 0));
}

static void test_damaged(void)
{
    static const char *const cases[][2] = {
        {"not an STL file", ": it holds no model"},
        {"solid\n" FACET "facet normal 0 0 1\nouter loop\nvertex 0 0 0\n",
         ": the file is cut short, at byte 135"},
        {"solid\nouter loop\nvertex 0 0 0\nendloop\n", ":4: a facet has too few vertices"},
        {"solid\nvertex 0 0 zero\n", ":2: “zero” is not a number"},
    };
    g_autoptr(GString) cut = make_binary("solid", 1000000, 2, 0), longer = make_binary("", 1, 2, 0);
    g_autoptr(DioProblems) problems = dio_problems_new();

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused("a.stl", cases[i][0], strlen(cases[i][0]), cases[i][1]);
    assert_refused("a.stl", cut->str, cut->len, ": the file is cut short, at byte 184");

    g_autoptr(DioScene) open = load_text("b.stl", "solid\ncolor 1 0 0\n" FACET, problems);
    g_autoptr(DioScene) first = load_bytes("c.stl", longer->str, longer->len, problems);
    g_assert_true(count_triangles(open) == 1 && count_triangles(first) == 1);
    g_assert_true(find_problem(problems, "cut short") && find_problem(problems, "“color”") &&
                  find_problem(problems, "more than its header"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/solids", test_solids);
    g_test_add_func("/binary", test_binary);
    g_test_add_func("/colors", test_colors);
    g_test_add_func("/damaged", test_damaged);
    return g_test_run();
}
