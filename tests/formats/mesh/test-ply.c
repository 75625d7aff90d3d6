/* PLY, as text and binary. */
#include "meshes.h"

#define XYZ(type) "property " type " x\nproperty " type " y\nproperty " type " z\n"
#define RGB "property uchar red\nproperty uchar green\nproperty uchar blue\n"
#define TEXT "ply\nformat ascii 1.0\n"
#define FACES(count) "element face " count "\nproperty list uchar int vertex_indices\n"
#define SQUARE "end_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n"

static void test_point_cloud(void)
{
    g_autoptr(DioScene) scene =
        load_text("a.ply",
                  TEXT "element vertex 2\n" XYZ("float")
                      RGB FACES("0") "end_header\n0 0 0 255 0 51\n1 2 3 0 0 0\n",
                  NULL);
    const DioSurface *surface = get_only_surface(scene);

    g_assert_cmpuint(g_bytes_get_size(surface->points), ==, 2 * sizeof(guint32));
    assert_near(surface->box.max, dio_vec3(1, 2, 3));
    assert_near(dio_vec3_from_floats(g_bytes_get_data(surface->colors, NULL)), dio_vec3(1, 0, 0.2));
}

static void test_untidy(void)
{
    g_autoptr(DioScene) scene = load_text(
        "a.ply",
        "\xef\xbb\xbfPLY\r\nFORMAT ASCII 1.0\r\nCreated by Jos\xe9\r\n" FACES(
            "1") "ELEMENT VERTEX 3\r\n" XYZ("DOUBLE") "END_HEADER\r\n3 0 1 2\r\n\r\n500000.1 "
                                                      "5400000.1 7\r\n500000.2 5400000.1 7 "
                                                      "\r\n500000.1 5400000.3 7",
        NULL);

    assert_near(get_corner(get_only_surface(scene), 2), dio_vec3(500000.1, 5400000.3, 7));
}

static void test_face_attributes(void)
{
    const char *second = put_file("site scan.pgm", "P5 1 1 255 x");
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene = load_text(
        "a.ply",
        TEXT
        "comment TextureFile unused.png\ncomment TextureFile site scan.pgm\nelement vertex 4\n" XYZ(
            "float")
            FACES("2") "property list uchar float texcoord\nproperty int texnumber\n" RGB SQUARE
                       "3 0 1 2 6 0 0 1 0 1 1 1 255 0 0\n3 0 2 3 6 .5 .25 1 1 0 1 1 0 0 255\n",
        problems);
    const DioSurface *surface = get_only_surface(scene);

    assert_near(get_at_corner(surface, surface->colors, 4, 0), dio_vec3(1, 0, 0));
    assert_near(get_at_corner(surface, surface->colors, 4, 3), dio_vec3(0, 0, 1));
    assert_near(get_at_corner(surface, surface->uv_sets[0], 2, 3), dio_vec3(0.5, 0.25, 0));
    g_assert_cmpstr(((const DioTexture *) find_only(scene, &dio_texture_type))->file, ==, second);
    g_assert_cmpuint(dio_problems_count(problems), ==, 1);
    g_assert_nonnull(find_problem(problems, "unused.png"));
}

static void test_other_elements(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene = load_text(
        "a.ply",
        TEXT "element vertex 4\n" XYZ(
            "float") "element tristrips 1\nproperty list int int vertex_indices\n"
                     "element edge 1\nproperty int vertex1\nproperty int vertex2\nproperty float "
                     "crease\nelement camera 1\nproperty float focal\n" SQUARE
                     "8 0 1 3 2 -1 0 1 2\n0 2 1\n35\n1 2 3\n",
        problems);

    g_assert_cmpfloat(measure_area(get_only_surface(scene), dio_vec3(0, 0, 1)), ==, 1.5);
    g_assert_cmpuint(g_bytes_get_size(get_only_surface(scene)->lines), ==, 2 * sizeof(guint32));
    g_assert_cmpuint(find_problem(problems, "“crease” is left out")->line, ==, 12);
    g_assert_true(find_problem(problems, "“camera”") &&
                  find_problem(problems, "more than its header"));
}

typedef struct {
    const char *name;
    guint size;
    double full; /* of a colour; 1 for floating point */
} Type;

static void put(GString *out, const Type *type, gboolean is_big, double number)
{
    const float single = (float) number;
    guint64 bits = (guint64) (gint64) number;
    guint32 word;

    memcpy(&word, &single, sizeof word);
    if (type->full == 1 && type->size == 4)
        bits = word;
    else if (type->full == 1)
        memcpy(&bits, &number, sizeof bits);
    for (guint i = 0; i < type->size; i++)
        g_string_append_c(out, (char) (bits >> 8 * (is_big ? type->size - 1 - i : i)));
}

/* Every property of one type. With @has_list the vertices' rows are of no fixed size. */
static void try_binary(const Type *type, gboolean is_big, gboolean has_list)
{
    const double low = *type->name == 'u' ? 0 : -2;
    const double points[4][3] = {{low, 0, 5}, {100, 0, 5}, {100, 3, 5}, {low, 3, 5}};
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(DioProblems) problems = dio_problems_new();

    g_string_printf(out, "ply\r\nformat binary_%s_endian 1.0\r\nelement vertex 4\r\n",
                    is_big ? "big" : "little");
    for (const char *name = "xyzrgb"; *name; name++)
        g_string_append_printf(out, "property %s %c\r\n", type->name, *name);
    g_string_append_printf(out,
                           "property %s%s quality\r\nelement face 1\r\nproperty list %s %s "
                           "vertex_index\r\nend_header\r\n",
                           has_list ? "list uchar " : "", type->name, type->name, type->name);
    for (guint i = 0; i < 4; i++) {
        const double row[] = {
            points[i][0], points[i][1], points[i][2], type->full, 0, type->full, 9};

        for (gsize k = 0; k < G_N_ELEMENTS(row); k++) {
            if (has_list && k == 6)
                g_string_append_c(out, 1);
            put(out, type, is_big, row[k]);
        }
    }
    for (guint i = 0; i < 5; i++)
        put(out, type, is_big, (i + 4) % 5);

    g_autoptr(DioScene) scene = load_bytes("a.ply", out->str, out->len, problems);
    const DioSurface *surface = get_only_surface(scene);
    g_assert_cmpfloat(measure_area(surface, dio_vec3(0, 0, 1)), ==, 3 * (100 - low));
    assert_near(get_at_corner(surface, surface->colors, 4, 5), dio_vec3(1, 0, 1));
    g_assert_cmpfloat(((const float *) g_bytes_get_data(surface->colors, NULL))[15], ==, 1);
    g_assert_cmpuint(dio_problems_count(problems), ==, 1);

    g_autofree char *message =
        g_strdup_printf(": the file is cut short, at byte %zu", out->len - 1);
    assert_refused("b.ply", out->str, out->len - 1, message);
}

static const Type types[] = {{"float", 4, 1},      {"int", 4, 255},   {"float64", 8, 1},
                             {"char", 1, 127},     {"uint8", 1, 255}, {"int16", 2, 32767},
                             {"ushort", 2, 65535}, {"uint", 4, 255},  {"int64", 8, 255},
                             {"uint64", 8, 255}};

static void test_binary_types(void)
{
    for (gsize i = 0; i < 4 * G_N_ELEMENTS(types); i++)
        try_binary(&types[i / 4], (i & 1) != 0, (i & 2) != 0);
}

/* A ribbon in many slices, with a quad now and then among its triangles. */
static void test_large(void)
{
    const guint count = 400000, period = 100000;
    g_autoptr(GString) out = g_string_new(NULL);

    g_string_printf(out,
                    "ply\nformat binary_little_endian 1.0\nelement vertex %u\n" XYZ("float")
                        FACES("%u") "end_header\n",
                    2 * count + 2, count);
    for (guint i = 0; i <= count; i++)
        for (guint k = 0; k < 6; k++)
            put(out, &types[0], FALSE, k % 3 == 0 ? i : k == 4);
    for (guint i = 0; i < count; i++) {
        const guint corners[] = {2 * i, 2 * i + 2, 2 * i + 3, 2 * i + 1},
                    length = i % period ? 3 : 4;

        g_string_append_c(out, (char) length);
        for (guint k = 0; k < length; k++)
            put(out, &types[1], FALSE, corners[k]);
    }

    g_autoptr(DioScene) scene = load_bytes("a.ply", out->str, out->len, NULL);
    g_assert_cmpfloat(measure_area(get_only_surface(scene), dio_vec3(0, 0, 1)), ==,
                      (count + 4) / 2.0);
    out->str[out->len - 1] = 1;
    assert_refused("a.ply", out->str, out->len, ": there is no vertex 17577217");
}

static void test_refused(void)
{
    static const char *const cases[][2] = {
        {TEXT "elem", ": not a whole PLY file: it has no “end_header”"},
        {TEXT "element vertex 20000000\n" XYZ("float") SQUARE,
         ": the file is cut short, at byte 131"},
        {TEXT "element vertex 4\n" XYZ("real") SQUARE,
         ":4: “property real x” is not understood in the header"},
        {TEXT "element vertex 4\n" XYZ("float") RGB SQUARE, ":11: the line has too few numbers"},
        {TEXT "element vertex 4\n" XYZ("float") FACES("1") SQUARE "3 0 1 4\n",
         ":14: there is no vertex 4"},
        {TEXT "element vertex 4\n" XYZ("float") FACES("1") SQUARE "3 0 1 two\n",
         ":14: “two” is not a number"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused("a.ply", cases[i][0], strlen(cases[i][0]), cases[i][1]);
}

static void test_comments(void)
{
    g_autoptr(DioScene) scene =
        load_text("a.ply",
                  "ply\nformat ascii 1.0\ncomment VCGLIB generated\ncomment crs EPSG:32632\n"
                  "comment\nobj_info Copyright Ann #1\nelement vertex 1\nproperty float x\n"
                  "property float y\nproperty float z\nend_header\n1 2 3\n",
                  NULL);
    gpointer shape = find_only(scene, dio_type_find("Shape"));
    DioValue value;
    gsize count;

    dio_object_peek(shape, dio_object_find_field(shape, "descriptions"), &value);
    const char *const *notes = dio_bytes_elements(value.array, sizeof *notes, &count);
    g_assert_cmpuint(count, ==, 2);
    g_assert_cmpstr(notes[0], ==, "crs EPSG:32632");
    g_assert_cmpstr(notes[1], ==, "Copyright Ann #1");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/point-cloud", test_point_cloud);
    g_test_add_func("/untidy", test_untidy);
    g_test_add_func("/face-attributes", test_face_attributes);
    g_test_add_func("/other-elements", test_other_elements);
    g_test_add_func("/binary-types", test_binary_types);
    g_test_add_func("/large", test_large);
    g_test_add_func("/refused", test_refused);
    g_test_add_func("/comments", test_comments);
    return g_test_run();
}
