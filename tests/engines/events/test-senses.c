#include "edit/animation/keying.h"
#include "edit/play/companions.h"
#include "edit/play/vantage.h"
#include "edit/structure.h"
#include "theatre.h"

#define CUBE "'cube': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}"

static DioView view;
static DioStage stage;
static double now;

/* From the front, with 100 pixels to the metre and the origin in the middle. */
static void look_from(double distance)
{
    dio_view_init(&view, dio_vec3(0, -distance, 0), dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 40, 1000,
                  1000);
    dio_view_set_orthographic(&view, 10);
    stage = (DioStage){dio_document_get_scene(document), &view};
}

static DioVec2 at(double x, double z)
{
    return (DioVec2){500 + 100 * x, 500 - 100 * z};
}

static void next_frame(void)
{
    dio_document_set_time(document, now += 0.1);
}

static void drag(DioVec2 from, DioVec2 to)
{
    dio_senses_press(live->senses, &stage, from, now);
    dio_senses_move(live->senses, &stage, (DioVec2){to.x, from.y}, now);
    next_frame();
    dio_senses_release(live->senses, &stage, to, now);
    next_frame();
}

static void test_touch(void)
{
    theatre_open("'world': {'type': 'Group', 'children': ['outer', 'left', 'right']},"
                 "'left': {'type': 'Transform', 'translation': [-2, 0, 0],"
                 "'children': ['cube', 'inner']},"
                 "'right': {'type': 'Transform', 'translation': [2, 0, 0], 'children': ['cube']},"
                 "'outer': {'type': 'TouchSensor'}, 'inner': {'type': 'TouchSensor'}," CUBE,
                 "");
    look_from(10);
    g_assert_true(dio_senses_press(live->senses, &stage, at(-2, 0), now));
    next_frame();
    g_assert_true(theatre_get("inner.over").boolean && theatre_get("inner.pressed").boolean);
    g_assert_false(theatre_get("outer.over").boolean);

    /* Letting go elsewhere is no click, for either. */
    dio_senses_release(live->senses, &stage, at(2, 0), now);
    next_frame();
    assert_near(theatre_number("inner.clicks") + theatre_number("outer.clicks"), 0);
    g_assert_false(theatre_get("inner.pressed").boolean);

    drag(at(-2, 0), at(-2.2, 0));
    drag(at(2, 0), at(2, 0));
    assert_near(theatre_number("inner.clicks"), 1);
    assert_near(theatre_number("outer.clicks"), 1);
    theatre_set("inner.enabled", FALSE);
    drag(at(-2, 0), at(-2, 0));
    assert_near(theatre_number("outer.clicks"), 2);
    g_assert_false(dio_senses_press(live->senses, &stage, at(0, 0), now));
}

static void test_sensors_in_a_proxy(void)
{
    g_autofree char *part = common_project("'world': {'type': 'Group', 'children': ['cube', 't']},"
                                           "'t': {'type': 'TouchSensor'}," CUBE,
                                           "");
    g_autofree char *objects =
        g_strdup_printf("'world': {'type': 'Group', 'children': ['part']},"
                        "'part': {'type': 'Proxy', 'file': '%s'}",
                        common_write(common_new_folder(), "part.diorama", part));

    theatre_open(objects, "");
    look_from(10);
    drag(at(0, 0), at(0, 0));

    const GPtrArray *sensors = dio_event_log_get_roster(live->log)->sensors;
    g_assert_cmpuint(sensors->len, ==, 1);
    g_assert_cmpint(((DioSensor *) dio_path_get_node(sensors->pdata[0]))->now.count, ==, 1);
}

/* As from the window: with the shape of a placed cube selected. */
static void add_to_cube(const DioType *type, const char *transform)
{
    g_autofree char *objects =
        g_strdup_printf("'world': {'type': 'Group', 'children': ['thing']},"
                        "'thing': {'type': 'Transform', 'children': ['cube'], %s}," CUBE,
                        transform);
    theatre_open(objects, "");

    g_autoptr(DioPath) path = common_path(document, "0/0");
    dio_selection_set(dio_document_get_selection(document), &path, 1);
    g_assert_true(dio_edit_add(document, dio_document_get_primary(document), type, NULL, NULL));
    look_from(10);
}

static void test_plane(void)
{
    add_to_cube(&dio_plane_sensor_type, "'translation': [1, 0, 0], 'scale': [2, 2, 2]");
    theatre_set("Plane Sensor.axes", 1);
    drag(at(1.2, 0), at(2.2, 0.5));
    assert_vec3(theatre_get("thing.translation").vec3, 2, 0, 0.5);
    drag(at(2, 0.5), at(3, 0));
    assert_vec3(theatre_get("thing.translation").vec3, 3, 0, 0);

    /* Along X only, and at most a metre from where it began. */
    theatre_set("Plane Sensor.axes", 3);
    theatre_set("Plane Sensor.limited", TRUE);
    drag(at(2, 0), at(1.5, 2));
    assert_vec3(theatre_get("thing.translation").vec3, 1.5, 0, 0);
    drag(at(1.5, 0), at(-4, 0));
    assert_vec3(theatre_get("thing.translation").vec3, 0, 0, 0);

    dio_playback_stop(dio_playback_get(document));
    assert_vec3(theatre_get("thing.translation").vec3, 1, 0, 0);

    /* Placing it, as a gizmo does, moves where it starts. */
    const DioPort place = dio_port(common_find(document, "thing"), "translation");
    g_assert_true(dio_edit_set_shown(document, place.object, place.field,
                                     &DIO_VALUE(VEC3, .vec3 = {1, 0, 4}), NULL));
    assert_vec3(theatre_get("Plane Sensor.offset").vec3, 1, 0, 4);
    assert_vec3(theatre_get("thing.translation").vec3, 1, 0, 4);
}

static void test_sphere(void)
{
    add_to_cube(&dio_sphere_sensor_type, "'translation': [1, 0, 0]");
    drag(at(1, 0), at(1.25, 0));
    assert_near(theatre_number("thing.rotation.z"), 30);

    add_to_cube(&dio_sphere_sensor_type, "'translation': [1, 0, 0]");
    theatre_set("Sphere Sensor.axis", 2);
    drag(at(1, 0.4), at(3, 2));
    assert_near(theatre_number("Sphere Sensor.angle"), 45);
    assert_near(theatre_number("thing.rotation.y"), 45);
}

static void test_proximity(void)
{
    static const double distances[] = {10, 4, 3, 6};

    add_to_cube(&dio_proximity_sensor_type, "'name': 'Cube'");
    for (gsize i = 0; i < G_N_ELEMENTS(distances); i++) {
        look_from(distances[i]);
        g_assert_true(dio_senses_follow_eye(live->senses, &stage, (double) i));
        g_assert_false(dio_senses_follow_eye(live->senses, &stage, (double) i));
    }
    assert_at("Cube Proximity Sensor.near", 0.5, FALSE);
    assert_at("Cube Proximity Sensor.near", 2.5, TRUE);
    assert_at("Cube Proximity Sensor.distance", 2.5, 3);
    assert_at("Cube Proximity Sensor.enter-time", 9, 1);
    assert_at("Cube Proximity Sensor.exit-time", 9, 3);
}

static void test_keys(void)
{
    theatre_open("'world': {'type': 'Group', 'children': ['enter', 'any', 'pages']},"
                 "'pages': {'type': 'Switch', 'only': 0, 'children': ['cube', 'hidden']},"
                 "'enter': {'type': 'KeySensor', 'key': 'enter'}, 'any': {'type': 'KeySensor'},"
                 "'hidden': {'type': 'KeySensor'}," CUBE,
                 "");
    look_from(10);
    for (int repeat = 0; repeat < 3; repeat++)
        g_assert_true(dio_senses_press_key(live->senses, &stage, 36, "Return", "\r", now));
    dio_senses_press_key(live->senses, &stage, 38, "a", "a", now);
    dio_senses_release_key(live->senses, 36, now);
    next_frame();

    assert_near(theatre_number("enter.presses"), 1);
    assert_near(theatre_number("any.presses"), 2);
    assert_near(theatre_number("hidden.presses"), 0);
    g_assert_true(theatre_get("any.pressed").boolean && !theatre_get("enter.pressed").boolean);
    dio_senses_let_go(live->senses, now);
    next_frame();
    g_assert_false(theatre_get("any.pressed").boolean);

    DioSensor *sensor = common_find(document, "enter");
    dio_edit_set_named(document, sensor, "key", &DIO_VALUE_STRING("Right Arrow"), NULL);
    g_assert_true(dio_key_sensor_matches(sensor, "Right", ""));
    g_assert_false(dio_key_sensor_matches(sensor, "Left", ""));
    g_assert_false(dio_document_has_problem(document, sensor));
    dio_edit_set_named(document, sensor, "key", &DIO_VALUE_STRING("Rihgt"), NULL);
    g_assert_true(dio_document_has_problem(document, sensor));

    g_autoptr(GArray) events = dio_list_events(document);
    g_assert_cmpuint(events->len, ==, 6);
}

static void test_a_switch_chooses_the_camera(void)
{
    theatre_open("'world': {'type': 'Switch', 'only': 1, 'children': ['near', 'far']},"
                 "'near': {'type': 'Camera', 'name': 'Near'}, 'lens': {'type': 'Camera'},"
                 "'far': {'type': 'Transform', 'translation': [0, 0, 9], 'children': ['lens']}",
                 "");
    for (int named = FALSE; named <= TRUE; named++) {
        DioVantage *vantage =
            dio_vantage_new(dio_document_get_scene(document), named ? "Near" : NULL, NULL);
        dio_vantage_get_view(vantage, 160, 90, NULL, &view);
        assert_vec3(dio_view_get_eye(&view), 0, 0, named ? 0 : 9);
        dio_vantage_free(vantage);
    }
    g_assert_null(dio_vantage_new(dio_document_get_scene(document), "Nowhere", NULL));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    theatre_add("/senses/touch", test_touch);
    theatre_add("/senses/sensors-in-a-proxy", test_sensors_in_a_proxy);
    theatre_add("/senses/plane", test_plane);
    theatre_add("/senses/sphere", test_sphere);
    theatre_add("/senses/proximity", test_proximity);
    theatre_add("/senses/keys", test_keys);
    theatre_add("/senses/a-switch-chooses-the-camera", test_a_switch_chooses_the_camera);
    return common_run();
}
