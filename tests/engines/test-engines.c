#include "bench.h"
#include "engines/aim.h"
#include "scene/geometry/mesh.h"

static void set_vec3(gpointer object, const char *field, double x, double y, double z)
{
    dio_object_set_named(object, field, &DIO_VALUE(VEC3, .vec3 = {x, y, z}));
}

static void check_outputs(DioObject *engine)
{
    static const double times[] = {0, 0.37, -5, 1e9, 1e300};

    for (const DioField *field = engine->type->fields; field->name; field++) {
        for (gsize i = 0; i < G_N_ELEMENTS(times) && field->flags & DIO_FIELD_OUTPUT; i++) {
            const DioValue value = bench_get(engine, field->name, times[i]);
            g_assert_cmpint(value.kind, ==, dio_object_get_kind(engine, field));
            g_assert_true(dio_value_is_finite(&value));
        }
    }
}

/* At its defaults, and with every number zero, which is where divisions go wrong. */
static void test_every_engine_in_every_type(void)
{
    guint n_types;
    const DioType *const *types = dio_type_list(&n_types);

    for (guint i = 0; i < n_types; i++) {
        for (guint value_type = 0;
             dio_type_is_a(types[i], &dio_engine_type) && !(types[i]->flags & DIO_TYPE_ABSTRACT) &&
             value_type < dio_choices_count(dio_value_type_choices);
             value_type++) {
            DioObject *engine = bench_make(types[i], value_type);
            check_outputs(engine);
            g_assert_cmpuint(bench_count_problems(engine), ==, 0);

            for (const DioField *field = types[i]->fields; field->name; field++)
                if (field->kind == DIO_KIND_DOUBLE && dio_field_is_authored(field) &&
                    !(field->flags & DIO_FIELD_MULTI))
                    bench_set(engine, field->name, 0);
            check_outputs(engine);
        }
    }
}

static void test_linear_and_one_shot(void)
{
    DioObject *fade = bench_make(&dio_linear_type, DIO_VALUE_TYPE_VEC3),
              *shot = bench_make(&dio_one_shot_type, DIO_VALUE_TYPE_STRING);

    set_vec3(fade, "to", 2, 4, 6);
    bench_set(fade, "start", 1);
    bench_set(fade, "duration", 2);
    assert_at(bench_get(fade, "value", 0).vec3, 0, 0, 0);
    assert_at(bench_get(fade, "value", 2).vec3, 1, 2, 3);
    assert_at(bench_get(fade, "value", 9).vec3, 2, 4, 6);
    bench_set(fade, "loop", DIO_LOOP_SWING);
    assert_at(bench_get(fade, "value", 4).vec3, 1, 2, 3);

    bench_set_text(shot, "before", "wait");
    bench_set_text(shot, "after", "go");
    g_assert_cmpstr(bench_text(shot, 1), ==, "go");
    g_assert_cmpstr(bench_text(shot, 0.99), ==, "wait");
}

static void test_type_writer(void)
{
    DioObject *writer = bench_make(&dio_type_writer_type, 0);

    bench_set_text(writer, "text", "e\u0301🇯🇵👩\u200d🚀世");
    g_assert_cmpstr(bench_text(writer, 0.05), ==, "");
    g_assert_cmpstr(bench_text(writer, 0.1), ==, "e\u0301");
    g_assert_cmpstr(bench_text(writer, 0.2), ==, "e\u0301🇯🇵");
    g_assert_cmpstr(bench_text(writer, 0.3), ==, "e\u0301🇯🇵👩\u200d🚀");
    bench_set_text(writer, "text", "ab");
    g_assert_cmpstr(bench_text(writer, 9), ==, "ab");
    bench_set(writer, "loop", DIO_LOOP_LOOP);
    g_assert_cmpstr(bench_text(writer, 1.1), ==, "ab");
    g_assert_cmpstr(bench_text(writer, 1.35), ==, "a");
}

static void test_date_time(void)
{
    DioObject *clock = bench_make(&dio_date_time_type, 0);
    g_autoptr(GDateTime) start = g_date_time_new_utc(2031, 5, 6, 7, 29, 0);

    dio_graph_set_epoch(bench_graph(), g_date_time_to_unix(start) * G_USEC_PER_SEC);
    g_assert_cmpstr(bench_text(clock, 61), ==, "2031-05-06 07:30:01");
    assert_near(bench_get(clock, "hours", 60).number, 7.5);
    bench_set_text(clock, "zone", "+09:00");
    g_assert_cmpstr(bench_text(clock, 61), ==, "2031-05-06 16:30:01");

    bench_set_text(clock, "zone", "../Nowhere");
    bench_set_text(clock, "format", "%Q");
    g_assert_cmpstr(bench_text(clock, 0), ==, "");
    g_assert_cmpuint(bench_count_problems(clock), ==, 2);
}

static void test_expression(void)
{
    DioObject *sum = bench_make(&dio_expression_type, DIO_VALUE_TYPE_VEC3);

    bench_set(sum, "a", 3);
    assert_at(bench_get(sum, "value", 0).vec3, 3, 3, 3);
    bench_set_text(sum, "expression", "a * t, 1 / b");
    assert_at(bench_get(sum, "value", 2).vec3, 6, 0, 0);
    bench_set_text(sum, "expression", "a +");
    assert_at(bench_get(sum, "value", 2).vec3, 0, 0, 0);
    g_assert_cmpuint(bench_count_problems(sum), ==, 1);
}

static void test_remap_and_oscillator(void)
{
    static const double heights[][2] = {{0.5, 1}, {0.5, 1}, {0, 1}, {0.25, 0.5}};
    DioObject *remap = bench_make(&dio_remap_type, DIO_VALUE_TYPE_DOUBLE),
              *wave = bench_make(&dio_oscillator_type, DIO_VALUE_TYPE_DOUBLE);

    bench_set(remap, "input-from", 10);
    bench_set(remap, "input-to", 20);
    bench_set(remap, "input", 25);
    assert_near(bench_number(remap, 0), 1);
    bench_set(remap, "clamp", FALSE);
    assert_near(bench_number(remap, 0), 1.5);

    for (int shape = 0; shape < 4; shape++) {
        bench_set(wave, "wave", shape);
        assert_near(bench_number(wave, 2.5), heights[shape][0]);
        assert_near(bench_number(wave, 1), heights[shape][1]);
    }
    bench_set(wave, "phase", 90);
    assert_near(bench_number(wave, 0), 0.25);
}

static void test_noise(void)
{
    DioObject *noises[3];
    double lowest = 1, highest = 0;

    for (int i = 0; i < 3; i++) {
        noises[i] = bench_make(&dio_noise_type, DIO_VALUE_TYPE_VEC3);
        bench_set(noises[i], "seed", i == 2);
    }
    for (int i = -100; i < 100; i++) {
        const DioVec3 here = bench_get(noises[0], "value", i * 0.37).vec3;
        g_assert_cmpfloat(here.x, ==, bench_number(noises[1], i * 0.37));
        g_assert_cmpfloat(here.x, !=, bench_number(noises[2], i * 0.37));
        g_assert_cmpfloat(here.x, !=, here.y);
        g_assert_cmpfloat(fabs(bench_number(noises[0], i * 0.37 + 0.001) - here.x), <, 0.002);
        lowest = MIN(lowest, here.x);
        highest = MAX(highest, here.x);
    }
    g_assert_true(lowest >= 0 && lowest < 0.2 && highest > 0.8 && highest <= 1);
}

static void test_compare_and_select(void)
{
    static const gboolean when_less[] = {FALSE, FALSE, TRUE, TRUE, FALSE, TRUE},
                          when_equal[] = {FALSE, TRUE, FALSE, TRUE, TRUE, FALSE};
    DioObject *compare = bench_make(&dio_compare_type, DIO_VALUE_TYPE_DOUBLE),
              *select = bench_make(&dio_select_type, DIO_VALUE_TYPE_STRING);

    bench_set(compare, "a", -2);
    for (int test = 0; test < 6; test++) {
        bench_set(compare, "test", test);
        bench_set(compare, "tolerance", 0);
        assert_near(bench_number(compare, 0), when_less[test]);
        bench_set(compare, "tolerance", 2);
        assert_near(bench_number(compare, 0), when_equal[test]);
    }

    bench_set_text(select, "a", "same");
    bench_set_text(select, "b", "different");
    bench_wire(compare, "value", select, "index");
    g_assert_cmpstr(bench_text(select, 0), ==, "same");
    bench_set(compare, "tolerance", 0);
    g_assert_cmpstr(bench_text(select, 0), ==, "different");
}

static void test_format(void)
{
    DioObject *format = bench_make(&dio_format_text_type, DIO_VALUE_TYPE_DOUBLE);

    bench_set_text(format, "pattern", "%s {} km/h");
    bench_set(format, "input", -3.14159);
    bench_set(format, "digits", 3);
    g_assert_cmpstr(bench_text(format, 0), ==, "%s -003.14 km/h");
    bench_set(format, "input", -0.001);
    g_assert_cmpstr(bench_text(format, 0), ==, "%s 000.00 km/h");
    bench_set(format, "input", 1e308);
    g_assert_true(g_str_has_suffix(bench_text(format, 0), ".00 km/h"));
}

static void test_compose_and_split(void)
{
    DioObject *compose = bench_make(&dio_compose_type, DIO_VALUE_TYPE_VEC3),
              *split = bench_make(&dio_split_type, DIO_VALUE_TYPE_VEC3);

    bench_set(compose, "x", 3);
    bench_set(compose, "z", 4);
    bench_wire(compose, "value", split, "input");
    assert_near(bench_get(split, "z", 0).number, 4);
    assert_near(bench_get(split, "length", 0).number, 5);
}

static void test_look_at(void)
{
    DioObject *look = bench_make(&dio_look_at_type, 0);

    set_vec3(look, "position", 1, 1, 0);
    set_vec3(look, "target", 4, 5, 0);
    for (int front = DIO_FRONT_X; front <= DIO_FRONT_MINUS_Z; front++) {
        const double sign = front < DIO_FRONT_MINUS_X ? 1 : -1;
        bench_set(look, "front", front);

        const DioQuat turn = dio_rotation_to_quat(bench_get(look, "value", 0).rotation);
        assert_at(dio_quat_rotate(
                      turn, dio_vec3_scale(dio_vec3(front % 3 == 0, front % 3 == 1, front % 3 == 2),
                                           sign)),
                  0.6, 0.8, 0);
        assert_at(dio_quat_rotate(turn, dio_vec3(0, front % 3 == 2, front % 3 != 2)), 0, 0, 1);
    }
    set_vec3(look, "target", 1, 1, 7);
    assert_at(dio_quat_rotate(dio_rotation_to_quat(bench_get(look, "value", 0).rotation),
                              dio_vec3(0, 0, -1)),
              0, 0, 1);
}

static void test_follow_path(void)
{
    const DioVec3 corners[] = {{0, 0, 0}, {3, 0, 0}, {3, 1, 0}, {0, 1, 0}};
    g_auto(DioValue) points = DIO_VALUE_ARRAY(VEC3, g_bytes_new(corners, sizeof corners));
    DioObject *path = bench_make(&dio_follow_path_type, 0);
    double shortest = HUGE_VAL, longest = 0;

    dio_object_set_named(path, "points", &points);
    for (int i = 0; i < 200; i++) {
        const DioVec3 here = bench_get(path, "value", i * 0.02).vec3;
        const double step = dio_vec3_distance(here, bench_get(path, "value", (i + 1) * 0.02).vec3);
        shortest = MIN(shortest, step);
        longest = MAX(longest, step);
    }
    g_assert_cmpfloat(longest / shortest, <, 1.05);

    bench_set(path, "smooth", FALSE);
    assert_at(bench_get(path, "value", 1).vec3, 2, 0, 0);
    assert_at(bench_get(path, "value", 5.75).vec3, 3, 0.5, 0);
    assert_at(dio_quat_rotate(dio_rotation_to_quat(bench_get(path, "rotation", 1.75).rotation),
                              dio_vec3(1, 0, 0)),
              0, 1, 0);
    bench_set(path, "closed", FALSE);
    bench_set(path, "loop", DIO_LOOP_ONCE);
    assert_at(bench_get(path, "value", 9).vec3, 0, 1, 0);
}

static DioObject *make_triangle(float size, gsize n_vertices)
{
    DioObject *mesh = bench_make(&dio_mesh_type, 0);
    g_auto(DioValue) positions =
        DIO_VALUE_ARRAY(VEC3F, g_bytes_new((float[]){0, 0, 0, size, 0, 0, 0, size, 0},
                                           n_vertices * 3 * sizeof(float)));
    dio_object_set_named(mesh, "positions", &positions);
    return mesh;
}

static void test_morph(void)
{
    DioObject *morph = bench_make(&dio_morph_type, 0), *shown = make_triangle(9, 3);

    bench_wire(make_triangle(1, 3), "positions", morph, "from-positions");
    bench_wire(make_triangle(3, 3), "positions", morph, "to-positions");
    bench_wire(morph, "positions", shown, "positions");
    bench_set(morph, "weight", 0.25);
    dio_graph_evaluate(bench_graph());
    assert_at(dio_geometry_get_surface(DIO_GEOMETRY(shown))->box.max, 1.5, 1.5, 0);

    dio_wire_disconnect(dio_wire_find(dio_port(morph, "to-positions")));
    bench_wire(make_triangle(3, 2), "positions", morph, "to-positions");
    dio_graph_evaluate(bench_graph());
    assert_at(dio_geometry_get_surface(DIO_GEOMETRY(shown))->box.max, 1, 1, 0);
    g_assert_cmpuint(bench_count_problems(morph), ==, 1);
}

static void test_which_run_by_themselves(void)
{
    static const char *const running[] = {"Linear",     "OneShot",    "Oscillator",  "Noise",
                                          "FollowPath", "TypeWriter", "ElapsedTime", "Expression"};
    static const char *const still[] = {"Keyframes", "DateTime", "Sync",     "Toggle",   "Counter",
                                        "Gate",      "Fade",     "SetValue", "TypeText", "Remap"};

    for (gsize i = 0; i < G_N_ELEMENTS(running); i++)
        g_assert_true(dio_engine_type_runs_by_itself(dio_type_find(running[i])));
    for (gsize i = 0; i < G_N_ELEMENTS(still); i++)
        g_assert_false(dio_engine_type_runs_by_itself(dio_type_find(still[i])));
}

int main(int argc, char **argv)
{
    bench_init(&argc, &argv);
    bench_add("/engines/every-type", test_every_engine_in_every_type);
    bench_add("/engines/linear-and-one-shot", test_linear_and_one_shot);
    bench_add("/engines/type-writer", test_type_writer);
    bench_add("/engines/date-time", test_date_time);
    bench_add("/engines/expression", test_expression);
    bench_add("/engines/remap-and-oscillator", test_remap_and_oscillator);
    bench_add("/engines/noise", test_noise);
    bench_add("/engines/compare-and-select", test_compare_and_select);
    bench_add("/engines/format", test_format);
    bench_add("/engines/compose-and-split", test_compose_and_split);
    bench_add("/engines/look-at", test_look_at);
    bench_add("/engines/follow-path", test_follow_path);
    bench_add("/engines/morph", test_morph);
    g_test_add_func("/engines/which-run-by-themselves", test_which_run_by_themselves);
    return g_test_run();
}
