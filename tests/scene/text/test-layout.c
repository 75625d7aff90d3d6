#include "scene/scene.h"
#include "scene/text/text.h"

static DioText *make_text(const char *words)
{
    DioText *text = dio_object_new(&dio_text_type);

    dio_object_set_named(text, "text", &DIO_VALUE_STRING(words));
    dio_object_set_named(text, "plane", &DIO_VALUE(ENUM, .integer = DIO_TEXT_XY));
    return text;
}

static void set_number(DioText *text, const char *name, double number)
{
    dio_object_set_named(text, name, &DIO_VALUE(DOUBLE, .number = number));
}

static void get_corners(DioText *text, const DioView *view, DioVec3 corners[4])
{
    DioParts i;

    dio_parts_init(&i, &text->node, view, &dio_mat4_identity);
    g_assert_true(dio_parts_next(&i) && i.part.shows);
    dio_part_get_corners(&i.part, corners);
}

static DioAabb measure(DioText *text)
{
    DioVec3 corners[4];

    get_corners(text, NULL, corners);
    return (DioAabb){corners[0], corners[2]};
}

static guint count_glyphs(const char *words)
{
    DioText *text = make_text(words);
    const guint count = dio_text_get_surface(text)->n_vertices / 4;

    dio_object_unref(text);
    return count ? count - 1 : 0;
}

static void test_shaping(void)
{
    g_assert_cmpuint(count_glyphs(""), ==, 0);
    g_assert_cmpuint(count_glyphs(" \n\t"), ==, 0);
    g_assert_cmpuint(count_glyphs("<b>&amp;</b>"), ==, 12);
    g_assert_cmpuint(count_glyphs("e\xcc\x81"), ==, 1);
    g_assert_cmpuint(count_glyphs("שלום"), ==, 4);
}

static void test_alignment(void)
{
    DioText *text = make_text("Hello");
    const DioAabb plain = measure(text);

    g_assert_cmpfloat(plain.min.x, ==, 0);
    g_assert_cmpfloat(plain.min.y, <, 0);
    g_assert_cmpfloat(plain.max.y, >, 0.7);

    dio_object_set_named(text, "align", &DIO_VALUE(ENUM, .integer = DIO_TEXT_RIGHT));
    dio_object_set_named(text, "anchor", &DIO_VALUE(ENUM, .integer = DIO_TEXT_TOP));
    set_number(text, "size", 2);
    g_assert_cmpfloat_with_epsilon(measure(text).min.x, -2 * plain.max.x, 1e-9);
    g_assert_cmpfloat_with_epsilon(measure(text).max.y, 0, 1e-9);
    dio_object_unref(text);
}

static void test_lines(void)
{
    DioText *text = make_text("mm mm mm");
    const DioAabb one = measure(text);
    const double height = one.max.y - one.min.y;

    set_number(text, "wrap-width", one.max.x * 0.4);
    g_assert_cmpfloat(measure(text).max.x, <=, one.max.x * 0.4);
    g_assert_cmpfloat_with_epsilon(measure(text).min.y, one.min.y - 2 * height, 1e-6);
    set_number(text, "line-spacing", 2);
    g_assert_cmpfloat_with_epsilon(measure(text).min.y, one.min.y - 4 * height, 1e-6);
    set_number(text, "size", 0.25);
    g_assert_cmpfloat_with_epsilon(measure(text).min.y, one.min.y / 4, 1e-6);
    dio_object_unref(text);
}

static void test_long_line(void)
{
    g_autofree char *words = g_strnfill(30000, 'm');
    DioText *many = make_text(words), *one = make_text("m");

    g_assert_cmpfloat_with_epsilon(measure(many).max.x / measure(one).max.x, 30000, 1);
    dio_object_unref(many);
    dio_object_unref(one);
}

static void test_bound(void)
{
    DioText *text = make_text("Two\nlines");
    DioVec3 corners[4];
    DioView view;

    dio_object_set_named(text, "position", &DIO_VALUE(VEC3, .vec3 = {5, 6, 7}));
    dio_object_set_named(text, "rotation", &DIO_VALUE(VEC3, .vec3 = {10, 20, 30}));
    dio_view_init(&view, dio_vec3(-9, 4, 2), dio_vec3(5, 6, 7), dio_vec3(0, 0, 1), 40, 100, 100);
    for (int placement = DIO_TEXT_WORLD; placement <= DIO_TEXT_SCREEN; placement++) {
        dio_object_set_named(text, "placement", &DIO_VALUE(ENUM, .integer = placement));
        const DioBound bound = dio_node_get_bound(&text->node);
        const gboolean unbounded = (text->node.traits & DIO_TRAIT_UNBOUNDED) != 0;

        g_assert_cmpint(unbounded, ==, placement >= DIO_TEXT_LABEL);
        get_corners(text, &view, corners);
        for (guint i = 0; i < 4 && !unbounded; i++)
            g_assert_cmpfloat(dio_vec3_distance(corners[i], bound.center), <=, bound.radius + 1e-9);
    }
    dio_object_unref(text);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    dio_scene_register_types();
    g_test_add_func("/text/shaping", test_shaping);
    g_test_add_func("/text/alignment", test_alignment);
    g_test_add_func("/text/lines", test_lines);
    g_test_add_func("/text/long-line", test_long_line);
    g_test_add_func("/text/bound", test_bound);
    return g_test_run();
}
