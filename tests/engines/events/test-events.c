#include "edit/animation/wiring.h"
#include "engines/engines.h"
#include "engines/events/rest.h"
#include "engines/extent.h"
#include "theatre.h"

#include <sys/wait.h>

#define BUTTONS                                                                                    \
    "'world': {'type': 'Group', 'children': ['a', 'b', 'mover', 'sign']},"                         \
    "'a': {'type': 'TouchSensor'}, 'b': {'type': 'TouchSensor'},"                                  \
    "'mover': {'type': 'Transform'}, 'sign': {'type': 'Text'},"

static double rest_at(double time)
{
    dio_document_set_time(document, time);
    return dio_scene_get_next_change(dio_document_get_scene(document));
}

static void test_timed_engines_wait(void)
{
    static const char *const engines[] = {
        "'type': 'Linear'",
        "'type': 'Linear', 'loop': 'loop'",
        "'type': 'OneShot', 'delay': 0.25",
        "'type': 'Oscillator'",
        "'type': 'Keyframes', 'times': [0, 1], 'values': [0, 1], 'loop': 'loop'",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(engines); i++) {
        g_autofree char *objects = g_strdup_printf(BUTTONS "'timed': {%s}", engines[i]);
        theatre_open(objects,
                     "'timed.start': 'a.click-time', 'mover.translation.x': 'timed.value'");
        assert_at("mover.translation.x", 0.5, 0);
        assert_at("mover.translation.x", 1000.5, 0);
        assert_near(dio_animation_get_length(dio_document_get_graph(document)), 0);
        g_assert_true(isinf(rest_at(1)));

        theatre_click("a", 5);
        assert_at("mover.translation.x", 4.5, 0);
        g_assert_cmpfloat(theatre_number_at("mover.translation.x", 5.5), >, 0.49);
    }
}

static void test_toggle_and_counter(void)
{
    theatre_open(BUTTONS "'toggle': {'type': 'Toggle'},"
                         "'pages': {'type': 'Counter', 'maximum': 2}, 'all': {'type': 'Counter'}",
                 "'toggle.trigger': 'a.click-time', 'toggle.turn-off': 'b.clicks',"
                 "'pages.trigger': 'a.pressed', 'pages.back': 'b.click-time',"
                 "'all.trigger': 'toggle.on-time'");
    for (int time = 0; time < 5; time++)
        theatre_click("a", time);
    theatre_click("b", 6);
    theatre_click("b", 7);
    theatre_click("b", 7);

    assert_at("toggle.value", 0, TRUE);
    assert_at("toggle.value", 1.5, FALSE);
    assert_at("toggle.on-time", 3.5, 2);
    assert_at("toggle.off-time", 9, 6);
    assert_at("all.value", 9, 3);
    assert_at("pages.value", 2.5, 0);
    assert_at("pages.value", 5, 2);
    assert_at("pages.value", 9, 2);
    theatre_set("pages.wrap", FALSE);
    assert_at("pages.value", 2.5, 2);
    assert_at("pages.value", 9, 0);
    theatre_set("all.reset", 3);
    assert_at("all.value", 9, 1);
}

static void test_gate(void)
{
    theatre_open(BUTTONS "'lock': {'type': 'Toggle', 'initial': true}, 'gate': {'type': 'Gate'},"
                         "'clock': {'type': 'ElapsedTime'}",
                 "'lock.trigger': 'b.click-time', 'gate.open': 'lock.value',"
                 "'gate.trigger': 'a.click-time', 'gate.input': 'clock.value'");
    theatre_click("a", 1);
    theatre_click("b", 2);
    theatre_click("a", 3);
    theatre_click("b", 4);

    assert_at("gate.value", 1.5, 1.5);
    assert_at("gate.value", 3.5, 2);
    assert_at("gate.value", 4.5, 4.5);
    /* The click that found it shut does not pass when it opens. */
    assert_at("gate.pass-time", 9, 1);
    assert_at("gate.pass-time", 0.5, DIO_NEVER);
}

static void test_the_time_itself_triggers(void)
{
    theatre_open(BUTTONS "'wave': {'type': 'Oscillator', 'wave': 'square'},"
                         "'count': {'type': 'Counter'}, 'ramp': {'type': 'ElapsedTime'},"
                         "'busy': {'type': 'Counter'}",
                 "'count.trigger': 'wave.value', 'busy.trigger': 'ramp.value'");
    assert_at("count.value", 100.5, 50);
    assert_at("count.value", 1.5, 1);

    /* More states than are kept. */
    const double early = theatre_number_at("busy.value", 1);
    assert_at("busy.value", 301, early + 300 * DIO_CELLS_A_SECOND);
    assert_at("busy.value", 1, early);
}

static void test_effects_take_turns(void)
{
    DioPort height = {NULL};

    theatre_open(BUTTONS "'spare': {'type': 'Toggle'}", "");
    g_assert_true(
        dio_port_parse(dio_document_get_graph(document), "mover.translation.z", &height, NULL));
    DioObject *up = dio_edit_drive(document, height, &dio_fade_type, NULL),
              *down = dio_edit_drive(document, height, &dio_fade_type, NULL);
    g_assert_cmpuint(dio_problems_count(dio_document_get_problems(document)), ==, 2);
    dio_edit_connect(document, dio_port(common_find(document, "a"), "click-time"),
                     dio_port(up, "trigger"), NULL);
    g_assert_cmpuint(dio_problems_count(dio_document_get_problems(document)), ==, 1);
    dio_edit_connect(document, dio_port(common_find(document, "b"), "click-time"),
                     dio_port(down, "trigger"), NULL);
    theatre_set("Fade.to", 4);
    theatre_set("Fade 2.to", 0);
    g_autofree char *before = common_to_text(dio_document_get_scene(document));
    const guint steps = dio_document_get_n_steps(document);

    theatre_click("a", 1);
    theatre_click("b", 1.5);
    theatre_click("a", 2);
    assert_at("mover.translation.z", 1.5, 2);
    assert_at("mover.translation.z", 2, 1);
    assert_at("mover.translation.z", 2.5, 2.5);
    assert_at("Fade.running", 2.5, TRUE);
    assert_at("mover.translation.z", 60, 4);
    assert_at("Fade.running", 60, FALSE);
    assert_at("Fade.end-time", 60, 3);
    g_assert_true(isinf(rest_at(60)));
    assert_at("mover.translation.z", 0.5, 0);

    g_autofree char *after = common_to_text(dio_document_get_scene(document));
    g_assert_cmpstr(after, ==, before);
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, steps);

    g_assert_true(dio_edit_remove_from_wiring(document, down, NULL));
    assert_at("mover.translation.z", 1.75, 3);
    dio_playback_stop(dio_playback_get(document));
    assert_at("mover.translation.z", 60, 0);
}

static void test_an_event_wired_to_a_field_changes_it(void)
{
    theatre_open(BUTTONS "'pick': {'type': 'Select'}", "");

    const DioPort click = dio_port(common_find(document, "a"), "click-time");
    const DioPort targets[] = {
        dio_port(common_find(document, "mover"), "scale"),
        {common_find(document, "mover"), dio_type_find_field(&dio_transform_type, "rotation"), 2},
        dio_port(common_find(document, "b"), "enabled"),
        dio_port(common_find(document, "pick"), "index"),
        dio_port(common_find(document, "pick"), "a")};
    for (gsize i = 0; i < G_N_ELEMENTS(targets); i++)
        g_assert_true(dio_edit_wire(document, click, targets[i], NULL));
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, G_N_ELEMENTS(targets));

    theatre_click("a", 3);
    assert_at("mover.scale.z", 2, 1);
    assert_at("mover.scale.z", 3.5, 1.5);
    assert_at("mover.rotation.z", 4, 90);
    assert_at("b.enabled", 2, TRUE);
    assert_at("b.enabled", 4, FALSE);
    assert_at("pick.index", 4, 1);
    assert_at("pick.a", 4, 3);
}

static void test_pages_go_round(void)
{
    theatre_open("'world': {'type': 'Group', 'children': ['a', 'pages']},"
                 "'a': {'type': 'KeySensor'}, 'one': {'type': 'Group'}, 'two': {'type': 'Group'},"
                 "'pages': {'type': 'Switch', 'children': ['one', 'two']}",
                 "");
    dio_edit_wire(document, dio_port(common_find(document, "a"), "press-time"),
                  dio_port(common_find(document, "pages"), "only"), NULL);
    for (int i = 0; i < 4; i++) {
        assert_at("pages.only", i, i % 2);
        theatre_click("a", i + 0.5);
    }
}

static void test_typing_and_delays(void)
{
    theatre_open(BUTTONS "'greet': {'type': 'TypeText', 'before': 'Touch', 'text': 'Grüße'},"
                         "'idle': {'type': 'SetValue', 'value-type': 'string', 'to': 'Again',"
                         "'delay': 3}",
                 "'greet.trigger': 'a.click-time', 'idle.trigger': 'a.click-time',"
                 "'idle.before': 'greet.value', 'sign.text': 'idle.value'");
    theatre_click("a", 1);
    theatre_click("a", 3);

    g_assert_cmpstr(theatre_text_at("sign.text", 0.5), ==, "Touch");
    g_assert_cmpstr(theatre_text_at("sign.text", 1.35), ==, "Grü");
    g_assert_cmpstr(theatre_text_at("sign.text", 5), ==, "Grüße");
    assert_near(rest_at(3.2), 3.2);
    assert_near(rest_at(5), 6);
    g_assert_cmpstr(theatre_text_at("sign.text", 6), ==, "Again");
    g_assert_cmpstr(theatre_text_at("sign.text", 0.5), ==, "Touch");
}

static void test_a_new_event_cuts_the_future(void)
{
    theatre_open(BUTTONS "'count': {'type': 'Counter'}", "'count.trigger': 'a.click-time'");
    theatre_click("a", 1);
    theatre_click("a", 5);
    assert_at("count.value", 9, 2);
    theatre_click("b", 3);
    assert_at("count.value", 9, 1);

    /* Stop reaches a sensor that is deleted meanwhile. */
    g_assert_true(dio_edit_delete(document, common_find(document, "a"), NULL));
    dio_playback_stop(dio_playback_get(document));
    dio_document_undo(document);
    assert_at("count.value", 9, 0);
}

static void open_machine(void)
{
    theatre_open(BUTTONS "'toggle': {'type': 'Toggle'}, 'clock': {'type': 'ElapsedTime'},"
                         "'up': {'type': 'Fade', 'duration': 0.7},"
                         "'down': {'type': 'Fade', 'to': 0, 'delay': 0.3},"
                         "'high': {'type': 'Compare', 'b': 0.5}, 'count': {'type': 'Counter'},"
                         "'gate': {'type': 'Gate'}",
                 "'toggle.trigger': 'a.click-time', 'clock.paused': 'toggle.value',"
                 "'up.trigger': 'toggle.on-time', 'down.trigger': 'b.click-time',"
                 "'down.before': 'up.value', 'high.a': 'down.value', 'count.trigger': 'high.value',"
                 "'gate.open': 'toggle.value', 'gate.input': 'down.value',"
                 "'mover.translation.x': 'clock.value', 'mover.translation.y': 'count.value',"
                 "'mover.translation.z': 'gate.value'");
}

/* Played live, scrubbed, or folded as it goes, a scene is what its log makes it. */
static void test_the_log_decides(void)
{
    enum { N_STEPS = 400, FRAMES_A_SECOND = 30 };
    static const char *const sensors[] = {"a", "b"};
    const char *clicked[N_STEPS];
    DioVec3 expected[N_STEPS];

    open_machine();
    for (int i = 0; i < N_STEPS; i++) {
        const int draw = g_rand_int_range(common_random(), 0, 24);
        clicked[i] = draw < 2 ? sensors[draw] : NULL;
        if (clicked[i])
            theatre_click(clicked[i], (double) i / FRAMES_A_SECOND);
    }
    for (int i = N_STEPS; i-- > 0;) {
        dio_document_set_time(document, (double) i / FRAMES_A_SECOND);
        expected[i] = theatre_get("mover.translation").vec3;
    }
    g_assert_cmpfloat(expected[N_STEPS - 1].y, >, 2);

    for (int folds = FALSE; folds <= TRUE; folds++) {
        open_machine();
        for (int i = 0; i < N_STEPS; i++) {
            dio_document_set_time(document, (double) i / FRAMES_A_SECOND);
            if (clicked[i])
                theatre_click(clicked[i], (double) i / FRAMES_A_SECOND);
            if (folds && i % 7 == 0)
                dio_event_log_fold(live->log);
            dio_document_update(document);
            assert_near(dio_vec3_distance(theatre_get("mover.translation").vec3, expected[i]), 0);
        }
        const DioSensor *sensor = common_find(document, "a");
        g_assert_cmpint(sensor->log->len <= 3, ==, folds);
    }
}

static void test_a_clock_rests_until_the_next_second(void)
{
    theatre_open(BUTTONS "'clock': {'type': 'DateTime'}, 'twice': {'type': 'Expression',"
                         "'expression': 'a * 2'}",
                 "'sign.text': 'clock.value', 'mover.scale.x': 'twice.value'");
    dio_graph_set_epoch(dio_document_get_graph(document), 250000);
    assert_near(rest_at(1), 1.75);

    dio_edit_connect(document, dio_port(common_find(document, "clock"), "seconds"),
                     dio_port(common_find(document, "twice"), "a"), NULL);
    assert_near(rest_at(1), 1);
}

static void test_a_finished_animation_rests(void)
{
    theatre_open(BUTTONS "'slow': {'type': 'ElapsedTime', 'speed': 0.5},"
                         "'rise': {'type': 'Linear', 'start': 1}",
                 "'rise.time': 'slow.value', 'mover.scale.x': 'rise.value'");
    assert_near(rest_at(1), 2);
    assert_near(rest_at(3), 3);
    g_assert_true(isinf(rest_at(4)));
}

static void test_playback_settings_are_saved(void)
{
    const char *path = common_write(common_new_folder(), "loop.diorama", "");

    theatre_take(dio_document_new());
    DioPlayback *playback = dio_playback_get(document);
    playback->to = 3;
    playback->speed = 0.5;
    dio_playback_changed(playback);
    g_assert_true(dio_document_get_modified(document));
    g_assert_true(dio_document_save(document, path, NULL));
    dio_document_undo(document);
    assert_near(playback->speed, 1);

    theatre_take(dio_document_open(path, NULL, NULL));
    assert_near(dio_playback_get(document)->to, 3);
    assert_near(dio_playback_get(document)->speed, 0.5);
}

static int ask_tool(const char *click, char **answer)
{
    const char *words[] = {g_getenv("DIORAMA_TOOL"),
                           "get",
                           dio_document_get_path(document),
                           "a.clicks",
                           "--time=2",
                           "--click=9:a",
                           "--click=2:a",
                           click,
                           NULL};
    int status;

    g_assert_true(g_spawn_sync(NULL, (char **) words, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                               answer, NULL, &status, NULL));
    return WEXITSTATUS(status);
}

static void test_the_tool_clicks(void)
{
    static const struct {
        const char *option, *answer;
        int status;
    } cases[] = {{"--click=0:a", "2\n", 0},
                 {"--click=1:mover", "", 1},
                 {"--click=1:nobody", "", 1},
                 {"--click=-1:a", "", 2},
                 {"--click=a", "", 2}};

    theatre_open(BUTTONS "'spare': {'type': 'Toggle'}", "");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *answer = NULL;
        g_assert_cmpint(ask_tool(cases[i].option, &answer), ==, cases[i].status);
        g_assert_cmpstr(answer, ==, cases[i].answer);
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    theatre_add("/events/timed-engines-wait", test_timed_engines_wait);
    theatre_add("/events/toggle-and-counter", test_toggle_and_counter);
    theatre_add("/events/gate", test_gate);
    theatre_add("/events/the-time-itself-triggers", test_the_time_itself_triggers);
    theatre_add("/events/effects-take-turns", test_effects_take_turns);
    theatre_add("/events/an-event-wired-to-a-field", test_an_event_wired_to_a_field_changes_it);
    theatre_add("/events/pages-go-round", test_pages_go_round);
    theatre_add("/events/typing-and-delays", test_typing_and_delays);
    theatre_add("/events/a-new-event-cuts-the-future", test_a_new_event_cuts_the_future);
    theatre_add("/events/the-log-decides", test_the_log_decides);
    theatre_add("/events/a-clock-rests", test_a_clock_rests_until_the_next_second);
    theatre_add("/events/a-finished-animation-rests", test_a_finished_animation_rests);
    theatre_add("/events/playback-settings-are-saved", test_playback_settings_are_saved);
    theatre_add("/events/the-tool-clicks", test_the_tool_clicks);
    return common_run();
}
