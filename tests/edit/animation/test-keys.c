#include "studio.h"

static DioKeySet *select_span(DioKeyframes *track, double from, double to)
{
    DioKeySet *set = dio_key_set_new();
    dio_key_set_add_span(set, track, from, to);
    return set;
}

static void move(DioKeySet *set, DioKeyMove how)
{
    g_autoptr(DioKeySnapshot) from = dio_key_snapshot_new(set);
    g_assert_true(dio_edit_move_keys(document, set, from, &how, NULL));
}

static void assert_times(DioKeyframes *track, const double *times, guint n_keys)
{
    g_assert_cmpmem(dio_keyframes_get_times(track), dio_keyframes_count(track) * sizeof(double),
                    times, n_keys * sizeof(double));
}

static void test_a_drag_is_one_step(void)
{
    DioKeyframes *track = studio_animate();
    g_autoptr(DioKeySet) set = select_span(track, 1, 1);
    g_autoptr(DioKeySnapshot) from = dio_key_snapshot_new(set);
    const guint steps = dio_document_get_n_steps(document);

    /* Over the next key, which must survive being passed. */
    dio_document_begin(document, "Move Keys");
    for (int i = 1; i <= 4; i++) {
        g_assert_true(dio_edit_move_keys(document, set, from, &(DioKeyMove){0, 1, i * 0.5}, NULL));
        dio_document_preview(document);
    }
    dio_document_commit(document);

    assert_times(track, (double[]){0, 2, 3}, 3);
    assert_at(studio_position(3), 10, 0, 0);
    g_assert_true(dio_key_set_contains(set, track, 2));
    g_assert_false(dio_key_set_contains(set, track, 1));
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, steps + 1);
}

static void test_scale_reverse_and_raise(void)
{
    DioKeyframes *track = studio_animate();
    g_autoptr(DioKeySet) set = select_span(track, 0, 2);

    move(set, (DioKeyMove){0, 2});
    assert_times(track, (double[]){0, 2, 4}, 3);
    move(set, (DioKeyMove){2, -1});
    assert_at(studio_position(0), 30, 0, 0);
    move(set, (DioKeyMove){0, 1, .curve = 2, .rise = 5});
    assert_at(studio_position(2), 10, 0, 5);
}

static void test_moves_are_on_the_timeline(void)
{
    DioKeyframes *track = studio_animate();

    dio_edit_set_named(document, track, "start", &DIO_VALUE(DOUBLE, .number = 10), NULL);
    dio_edit_set_named(document, track, "speed", &DIO_VALUE(DOUBLE, .number = 2), NULL);

    g_autoptr(DioKeySet) set = select_span(track, 11, 11);
    move(set, (DioKeyMove){0, 1, 1, .copy = TRUE});
    assert_times(track, (double[]){0, 1, 2, 4}, 4);
    assert_near(dio_key_set_summarize(set).from, 12);
}

static void test_copy_paste_and_delete(void)
{
    DioKeyframes *track = studio_animate();
    g_autoptr(DioKeySet) set = select_span(track, 0, 1);
    g_autoptr(DioKeySnapshot) copied = dio_key_snapshot_new(set);

    g_assert_true(dio_edit_paste_keys(document, set, copied, NULL, 2, NULL));
    assert_times(track, (double[]){0, 1, 2, 3}, 4);
    assert_at(studio_position(2.5), 5, 0, 0);
    g_assert_true(dio_edit_delete_keys(document, set, NULL));
    assert_times(track, (double[]){0, 1}, 2);

    DioKeyframes *turns =
        dio_edit_drive(document, dio_port(poser, "rotation"), &dio_keyframes_type, NULL);
    g_assert_true(dio_edit_paste_keys(document, set, copied, turns, 0, NULL));
    dio_document_set_time(document, 0.5);
    assert_at(dio_rotation_to_angles(((DioTransform *) poser)->rotation), 5, 0, 0);

    g_assert_true(dio_edit_delete(document, track, NULL));
    g_assert_false(dio_edit_paste_keys(document, set, copied, NULL, 0, NULL));
}

static void test_easing_belongs_to_its_key(void)
{
    DioKeyframes *track = studio_animate();
    g_autoptr(DioKeySet) set = select_span(track, 1, 1);

    g_assert_true(dio_edit_ease_keys(document, set, DIO_INTERPOLATION_EASE_IN, NULL));
    studio_move(0.5, 1, 0, 0, NULL);
    dio_key_set_clear(set);
    dio_key_set_add_span(set, track, 0, 2);
    g_assert_true(dio_edit_ease_keys(document, set, DIO_INTERPOLATION_STEP, NULL));
    g_assert_true(track->interpolation == DIO_INTERPOLATION_STEP &&
                  dio_object_is_default(track, dio_object_find_field(track, "easings")));
    dio_document_undo(document);

    studio_reopen();
    assert_at(studio_position(0.25), 0.5, 0, 0);
    assert_at(studio_position(1.5), 15, 0, 0);
}

static double measure_slope(double time, double step)
{
    const double here = studio_position(time).x;
    return (studio_position(time + step).x - here) / step;
}

static void test_tangents(void)
{
    DioKeyframes *track = studio_animate();
    g_autoptr(DioKeySet) set = select_span(track, 1, 1);

    g_assert_true(dio_edit_set_tangent(document, track, 1, 0, DIO_SIDE_REACHING | DIO_SIDE_LEAVING,
                                       -4, NULL));
    g_assert_true(dio_edit_set_tangent(document, track, 1, 0, DIO_SIDE_LEAVING, 7, NULL));
    g_assert_cmpfloat_with_epsilon(measure_slope(1, -1e-6), -4, 1e-3);
    g_assert_cmpfloat_with_epsilon(measure_slope(1, 1e-6), 7, 1e-3);

    g_assert_true(dio_edit_reset_tangents(document, set, DIO_TANGENTS_FLAT, NULL));
    g_assert_cmpfloat_with_epsilon(measure_slope(1, 1e-6), 0, 1e-3);
    g_assert_true(dio_edit_reset_tangents(document, set, DIO_TANGENTS_AUTOMATIC, NULL));
    g_assert_cmpfloat_with_epsilon(measure_slope(1, 1e-6), 15, 1e-3);
    g_assert_true(dio_object_is_default(track, dio_object_find_field(track, "in-tangents")));
}

int main(int argc, char **argv)
{
    studio_init(&argc, &argv);
    studio_add("/keys/drag", test_a_drag_is_one_step);
    studio_add("/keys/scale", test_scale_reverse_and_raise);
    studio_add("/keys/timeline", test_moves_are_on_the_timeline);
    studio_add("/keys/clipboard", test_copy_paste_and_delete);
    studio_add("/keys/easing", test_easing_belongs_to_its_key);
    studio_add("/keys/tangents", test_tangents);
    return g_test_run();
}
