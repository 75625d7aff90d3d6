#include "edit/animation/motion-path.h"
#include "edit/animation/playback.h"
#include "edit/animation/scope.h"
#include "studio.h"

#define NOON ((gint64) 1900000000 * G_USEC_PER_SEC)

static void test_play_scrub_and_save_gives_the_same_bytes(void)
{
    DioPlayback *playback = dio_playback_get(document);

    studio_animate();
    dio_edit_drive(document, dio_port(poser, "scale"), &dio_noise_type, NULL);
    dio_edit_drive(document, (DioPort){poser, dio_object_find_field(poser, "rotation"), 2},
                   &dio_oscillator_type, NULL);

    g_autofree char *before = studio_save();
    const guint steps = dio_document_get_n_steps(document);
    dio_playback_set_playing(playback, TRUE, NOON);
    for (int i = 0; i < 100; i++)
        dio_playback_advance(playback, 1 / 60.0, NOON);
    dio_document_set_time(document, 0.7);
    g_assert_false(dio_document_get_modified(document));
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, steps);

    g_autofree char *after = studio_save();
    g_assert_cmpstr(after, ==, before);
}

static void test_range(void)
{
    DioPlayback *playback = dio_playback_get(document);
    double from, to;

    g_assert_false(dio_playback_get_range(playback, &from, &to));
    studio_animate();
    g_assert_true(dio_playback_get_range(playback, &from, &to));
    assert_near(to, 2);

    /* From the end, Play starts over. */
    dio_playback_set_playing(playback, TRUE, NOON);
    playback->speed = 2;
    dio_playback_advance(playback, 1.25, NOON);
    assert_near(dio_document_get_time(document), 0.5);

    playback->from = 1;
    playback->to = 1.5;
    dio_playback_advance(playback, 0.6, NOON);
    assert_near(dio_document_get_time(document), 1.2);
    playback->looping = FALSE;
    dio_playback_advance(playback, 1, NOON);
    assert_near(dio_document_get_time(document), 3.2);
    dio_playback_stop(playback);
    g_assert_false(playback->playing);
    assert_near(dio_document_get_time(document), 1);
}

static void test_clocks_stay_live_through_a_loop(void)
{
    DioPlayback *playback = dio_playback_get(document);
    const DioGraph *graph = dio_document_get_graph(document);

    studio_animate();
    dio_playback_set_playing(playback, TRUE, NOON);
    for (int second = 1; second < 5; second++) {
        dio_playback_advance(playback, 1, NOON + second * G_USEC_PER_SEC);
        g_assert_cmpint(graph->epoch + (gint64) graph->time * G_USEC_PER_SEC, ==,
                        NOON + second * G_USEC_PER_SEC);
    }
}

static void test_step_and_jump(void)
{
    DioPlayback *playback = dio_playback_get(document);
    studio_animate();
    g_autoptr(GPtrArray) tracks = dio_document_list_tracks(document, FALSE, NULL);

    g_assert_false(dio_playback_jump_to_key(playback, tracks, TRUE));
    g_assert_true(dio_playback_jump_to_key(playback, tracks, FALSE));
    assert_near(dio_document_get_time(document), 1);
    dio_playback_step(playback, 3);
    assert_near(dio_document_get_time(document), 1.1);
    g_assert_true(dio_playback_jump_to_key(playback, tracks, TRUE));
    assert_near(dio_document_get_time(document), 2);
}

static void test_motion_path(void)
{
    DioPath *path = dio_selection_get_primary(dio_document_get_selection(document));
    g_autoptr(DioPath) shape =
        dio_path_new_child(path, dio_links_at(dio_node_get_children(DIO_NODE(poser)), 0));

    g_assert_null(dio_motion_path_new(path, 0, 2));
    dio_edit_drive(document, dio_port(poser, "rotation"), &dio_linear_type, NULL);
    g_assert_null(dio_motion_path_new(path, 0, 2));

    studio_animate();
    dio_document_set_time(document, 0.5);
    g_autoptr(GArray) points = dio_motion_path_new(shape, 0, 2);
    assert_at(g_array_index(points, DioVec3, points->len / 2), 10, 0, 0);
    assert_at(((DioTransform *) poser)->translation, 5, 0, 0);
}

int main(int argc, char **argv)
{
    studio_init(&argc, &argv);
    studio_add("/playback/same-bytes", test_play_scrub_and_save_gives_the_same_bytes);
    studio_add("/playback/range", test_range);
    studio_add("/playback/wall-clock", test_clocks_stay_live_through_a_loop);
    studio_add("/playback/step-and-jump", test_step_and_jump);
    studio_add("/playback/motion-path", test_motion_path);
    return g_test_run();
}
