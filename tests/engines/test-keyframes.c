#include "bench.h"
#include "engines/clip.h"
#include "engines/extent.h"
#include "scene/nodes/transform.h"

static DioKeyframes *make_ramp(void)
{
    return bench_track(DIO_VALUE_TYPE_DOUBLE, (double[]){1, 3}, (double[]){0, 10}, 2);
}

static void test_loops(void)
{
    DioKeyframes *track = make_ramp();

    assert_near(bench_number(track, 0), 0);
    assert_near(bench_number(track, 1.5), 2.5);
    assert_near(bench_number(track, 9), 10);
    bench_set(track, "loop", DIO_LOOP_LOOP);
    assert_near(bench_number(track, 3.5), 2.5);
    assert_near(bench_number(track, 0.5), 7.5);
    bench_set(track, "loop", DIO_LOOP_SWING);
    assert_near(bench_number(track, 3), 10);
    assert_near(bench_number(track, 3.5), 7.5);
    assert_near(bench_number(track, 5.5), 2.5);
}

static void test_start_and_speed(void)
{
    DioKeyframes *track =
        bench_track(DIO_VALUE_TYPE_DOUBLE, (double[]){0, 2}, (double[]){0, 10}, 2);

    bench_set(track, "loop", DIO_LOOP_LOOP);
    bench_set(track, "start", 5);
    bench_set(track, "speed", 2);
    assert_near(bench_number(track, 4.5), 0);
    assert_near(bench_number(track, 5.25), 2.5);

    assert_near(dio_animation_get_length(bench_graph()), 0);
    bench_wire(track, "value", bench_make(&dio_transform_type, 0), "scale");
    assert_near(dio_animation_get_length(bench_graph()), 6);

    DioObject *clock = bench_make(&dio_elapsed_time_type, 0);
    bench_set(clock, "speed", 0.5);
    bench_wire(clock, "value", track, "time");
    assert_near(dio_animation_get_length(bench_graph()), 12);
}

static void test_jump(void)
{
    DioKeyframes *track =
        bench_track(DIO_VALUE_TYPE_DOUBLE, (double[]){0, 1, 1, 2}, (double[]){0, 1, 5, 6}, 4);

    for (int how = DIO_INTERPOLATION_LINEAR; how < DIO_N_INTERPOLATIONS; how++) {
        bench_set(track, "interpolation", how);
        g_assert_cmpfloat_with_epsilon(bench_number(track, 1 - 1e-9), 1, 1e-6);
        assert_near(bench_number(track, 1), 5);
        g_assert_cmpfloat_with_epsilon(bench_number(track, 1 + 1e-9), 5, 1e-6);
    }
}

static void test_easings_are_continuous(void)
{
    for (int how = DIO_INTERPOLATION_LINEAR; how < DIO_N_INTERPOLATIONS; how++)
        for (int i = 0; i < 1000; i++)
            g_assert_cmpfloat(fabs(dio_ease(how, (i + 1) / 1000.0) - dio_ease(how, i / 1000.0)), <,
                              0.02);
    g_assert_cmpfloat(dio_ease(DIO_INTERPOLATION_EASE_IN, 0.5), <, 0.5);
    g_assert_cmpfloat(dio_ease(DIO_INTERPOLATION_OVERSHOOT, 0.7), >, 1);
}

/* Keys from 0° to 360° pass through 180°. */
static void test_typed_angles_go_the_whole_way(void)
{
    const DioRotation turn[] = {dio_rotation_from_angles(dio_vec3(0, 0, 0)),
                                dio_rotation_from_angles(dio_vec3(0, 0, 360))};
    DioKeyframes *track = bench_track(DIO_VALUE_TYPE_ROTATION, (double[]){0, 4}, turn, 2);

    for (int how = DIO_INTERPOLATION_LINEAR; how <= DIO_INTERPOLATION_EASED; how++) {
        bench_set(track, "interpolation", how);
        assert_at(dio_rotation_to_angles(bench_get(track, "value", 2).rotation), 0, 0, 180);
    }
}

static void test_quaternions_go_the_short_way(void)
{
    const DioVec3 up = {0, 0, 1};
    const DioRotation turn[] = {dio_rotation_from_quat(dio_quat_from_axis(up, 10)),
                                dio_rotation_from_quat(dio_quat_from_axis(up, 350))};
    DioKeyframes *track = bench_track(DIO_VALUE_TYPE_ROTATION, (double[]){0, 4}, turn, 2);

    for (int how = DIO_INTERPOLATION_LINEAR; how <= DIO_INTERPOLATION_EASED; how++) {
        bench_set(track, "interpolation", how);
        assert_at(dio_quat_rotate(dio_rotation_to_quat(bench_get(track, "value", 2).rotation),
                                  dio_vec3(1, 0, 0)),
                  1, 0, 0);
    }
}

static void test_matrices_keep_their_size(void)
{
    DioMat4 ends[2] = {dio_mat4_identity};
    dio_mat4_compose(dio_vec3(2, 0, 0), dio_quat_from_axis(dio_vec3(0, 0, 1), 120),
                     dio_vec3(1, 1, 1), &ends[1]);

    const DioMat4 middle =
        bench_get(bench_track(DIO_VALUE_TYPE_MATRIX, (double[]){0, 1}, ends, 2), "value", 0.5)
            .matrix;
    assert_at(dio_mat4_transform_point(&middle, dio_vec3(1, 0, 0)), 1.5, sqrt(0.75), 0);
}

static void test_what_cannot_blend_steps(void)
{
    DioKeyframes *flags =
        bench_track(DIO_VALUE_TYPE_BOOL, (double[]){0, 1}, (gboolean[]){FALSE, TRUE}, 2);
    DioKeyframes *counts = bench_track(DIO_VALUE_TYPE_INT, (double[]){0, 1}, (gint32[]){0, 10}, 2);
    DioKeyframes *words = bench_track(DIO_VALUE_TYPE_INT, (double[]){0, 1}, (gint32[]){7, 8}, 2);

    bench_set(words, "value-type", DIO_VALUE_TYPE_STRING);
    assert_near(bench_number(flags, 0.99), FALSE);
    assert_near(bench_number(flags, 1), TRUE);
    assert_near(bench_number(counts, 0.26), 3);
    g_assert_cmpstr(bench_text(words, 0.99), ==, "7");
    g_assert_cmpstr(bench_text(words, 1), ==, "8");
}

static void test_given_tangents(void)
{
    /* t³ between 1 and 3, which a cubic holds exactly. */
    DioKeyframes *track =
        bench_track(DIO_VALUE_TYPE_DOUBLE, (double[]){1, 3}, (double[]){1, 27}, 2);
    g_auto(DioValue) slopes =
        DIO_VALUE_ARRAY(DOUBLE, g_bytes_new((double[]){3, 27}, 2 * sizeof(double)));

    bench_set(track, "interpolation", DIO_INTERPOLATION_CUBIC);
    dio_object_set_named(track, "in-tangents", &slopes);
    dio_object_set_named(track, "out-tangents", &slopes);
    assert_near(bench_number(track, 1.5), 3.375);
    assert_near(bench_number(track, 2.5), 15.625);
}

static void test_smooth_tangents_never_overshoot(void)
{
    enum { N = 40 };
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    double times[N], values[N];

    for (int i = 0; i < N; i++) {
        times[i] = (i ? times[i - 1] : 0) + g_rand_double_range(random, 0.01, 2);
        values[i] = g_rand_double_range(random, -1, 1) + i * 0.3;
    }

    DioKeyframes *track = bench_track(DIO_VALUE_TYPE_DOUBLE, times, values, N);
    bench_set(track, "interpolation", DIO_INTERPOLATION_CUBIC);
    for (int i = 0; i + 1 < N; i++) {
        for (int step = 0; step < 20; step++) {
            const double value =
                bench_number(track, times[i] + (times[i + 1] - times[i]) * step / 20);
            g_assert_cmpfloat(value, >=, MIN(values[i], values[i + 1]) - 1e-9);
            g_assert_cmpfloat(value, <=, MAX(values[i], values[i + 1]) + 1e-9);
        }
    }
}

static void test_bad_keys_are_problems(void)
{
    DioKeyframes *backwards =
                     bench_track(DIO_VALUE_TYPE_DOUBLE, (double[]){2, 1}, (double[]){4, 4}, 2),
                 *uneven = make_ramp();
    g_auto(DioValue) one = DIO_VALUE_ARRAY(DOUBLE, g_bytes_new((double[]){7}, sizeof(double)));

    g_assert_cmpuint(bench_count_problems(uneven), ==, 0);
    assert_near(bench_number(uneven, 2), 5);
    dio_object_set_named(uneven, "values", &one);
    g_assert_cmpuint(bench_count_problems(uneven), ==, 1);
    assert_near(bench_number(uneven, 2), 7);
    g_assert_cmpuint(bench_count_problems(backwards), ==, 1);
    assert_near(bench_number(backwards, 1.5), 4);
}

static void test_clips(void)
{
    DioObject *mover = bench_make(&dio_transform_type, 0);
    DioClip *walk = bench_make(&dio_clip_type, 0), *jump = bench_make(&dio_clip_type, 0);
    g_autoptr(GError) error = NULL;

    bench_set_text(jump, "name", "Jump");
    bench_set(mover, "translation", 1);
    dio_clip_add_track(walk, make_ramp(),
                       (DioPort){mover, dio_object_find_field(mover, "translation"), 0});
    dio_clip_add_track(jump, make_ramp(),
                       (DioPort){mover, dio_object_find_field(mover, "translation"), 2});

    for (int round = 0; round < 2; round++) {
        g_assert_true(dio_clip_select(bench_graph(), "0", NULL));
        assert_at(bench_get(mover, "translation", 2).vec3, 5, 1, 1);
        g_assert_true(dio_clip_select(bench_graph(), "Jump", NULL));
        assert_at(bench_get(mover, "translation", 2).vec3, 1, 1, 5);
    }
    g_assert_false(dio_clip_select(bench_graph(), "2", &error));
    g_assert_cmpstr(error->message, ==, "There is no clip “2”: the scene has 2 clips");
}

static DioKeyframes *make_random_track(GRand *random, DioValueType type)
{
    enum { N_KEYS = 5 };
    double times[N_KEYS], values[4 * N_KEYS];
    for (int i = 0; i < N_KEYS; i++)
        times[i] = (i ? times[i - 1] : -0.5) + g_rand_int_range(random, 0, 4) * 0.3;
    for (int i = 0; i < 4 * N_KEYS; i++)
        values[i] = g_rand_double_range(random, -1, 1);

    DioKeyframes *track = bench_track(type, times, values, g_rand_int_range(random, 1, N_KEYS + 1));
    bench_set(track, "loop", g_rand_int_range(random, 0, 3));
    bench_set(track, "interpolation", g_rand_int_range(random, 0, 4));
    bench_set(track, "start", g_rand_int_range(random, -2, 3) * 0.7);
    bench_set(track, "speed", g_rand_int_range(random, -2, 5) * 0.5);
    return track;
}

/* Playing reuses ramps. Whatever came before, a time gives the very same bits, and the value that
 * the keys say. */
static void test_playing_agrees_with_the_keys(void)
{
    enum { N_MOVERS = 200 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    DioTransform *movers[N_MOVERS];
    DioKeyframes *tracks[N_MOVERS];
    for (int i = 0; i < N_MOVERS; i++) {
        movers[i] = dio_graph_create(bench_graph(), &dio_transform_type);
        tracks[i] =
            make_random_track(random, i % 2 ? DIO_VALUE_TYPE_ROTATION : DIO_VALUE_TYPE_VEC3);
        bench_wire(tracks[i], "value", movers[i], i % 2 ? "rotation" : "translation");
    }

    for (int frame = 0; frame < 600; frame++) {
        /* Even frames fall on keys, where rounding decides which side of a jump is meant. */
        const double time = (frame < 400 ? frame : 800 - frame) / 60.0 - 1 + frame % 2 * 1e-4;
        dio_graph_advance(bench_graph(), time);
        for (int i = 0; i < N_MOVERS; i++) {
            const DioKind kind = dio_keyframes_get_kind(tracks[i]);
            const double *played = i % 2 ? &movers[i]->rotation.x : &movers[i]->translation.x;
            DioValue asked, sampled;
            dio_object_peek(tracks[i], dio_object_find_field(tracks[i], "value"), &asked);
            dio_value_init(&sampled, kind, FALSE);
            dio_keyframes_sample(tracks[i], dio_keyframes_get_key_time(tracks[i], time), &sampled);
            if (i % 2) {
                asked.rotation = dio_rotation_from_quat(dio_rotation_to_quat(asked.rotation));
                sampled.rotation = dio_rotation_from_quat(dio_rotation_to_quat(sampled.rotation));
            }
            for (gsize j = 0; frame % 2 && j < dio_kind_size(kind) / sizeof(double); j++)
                assert_near(asked.numbers[j], sampled.numbers[j]);
            asked = bench_get(tracks[i], "value", time);
            for (gsize j = 0; j < dio_kind_size(kind) / sizeof(double); j++)
                g_assert_cmpfloat(played[j], ==, asked.numbers[j]);
        }
    }
}

int main(int argc, char **argv)
{
    bench_init(&argc, &argv);
    bench_add("/keyframes/loops", test_loops);
    bench_add("/keyframes/start-and-speed", test_start_and_speed);
    bench_add("/keyframes/jump", test_jump);
    bench_add("/keyframes/easings", test_easings_are_continuous);
    bench_add("/keyframes/typed-angles", test_typed_angles_go_the_whole_way);
    bench_add("/keyframes/quaternions", test_quaternions_go_the_short_way);
    bench_add("/keyframes/matrices", test_matrices_keep_their_size);
    bench_add("/keyframes/steps", test_what_cannot_blend_steps);
    bench_add("/keyframes/given-tangents", test_given_tangents);
    bench_add("/keyframes/smooth-tangents", test_smooth_tangents_never_overshoot);
    bench_add("/keyframes/problems", test_bad_keys_are_problems);
    bench_add("/keyframes/clips", test_clips);
    bench_add("/keyframes/playing", test_playing_agrees_with_the_keys);
    return g_test_run();
}
