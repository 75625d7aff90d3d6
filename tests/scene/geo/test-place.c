/* The expected figures are pyproj's. */
#include "scene/geo/coordinates.h"
#include "tests/common.h"

#define MUNICH dio_vec3(691000, 5334000, 520)
#define SURVEY_FOOT 0.3048006096012192

#define assert_within(a, b, metres) g_assert_cmpfloat(dio_vec3_distance((a), (b)), <, (metres))

static DioPlace *open_place(const char *crs, DioVec3 origin)
{
    g_autoptr(GError) error = NULL;
    DioPlace *place = dio_place_new(crs, origin, &error);

    g_assert_no_error(error);
    return place;
}

static void assert_at(const DioPlace *place, DioVec3 world, DioGeodetic expected)
{
    DioGeodetic at;

    g_assert_true(dio_place_to_geodetic(place, world, &at));
    assert_within(dio_earth_from_geodetic(at), dio_earth_from_geodetic(expected), 0.001);
}

static gboolean is_proj_loaded(void)
{
    g_autofree char *maps = common_read("/proc/self/maps");
    return strstr(maps, "libproj") != NULL;
}

/* It runs first. */
static void test_enu_and_local_need_no_proj(void)
{
    g_autoptr(DioPlace) place = open_place("enu: 48.1, 11.5", dio_vec3(0, 0, 500));
    g_autoptr(DioPlace) local = open_place("LOCAL_CS[\"Site\"]", dio_vec3(10, 20, 30));
    DioVec3 point;

    assert_at(place, dio_vec3(0, 0, 7), (DioGeodetic){11.5, 48.1, 507});
    g_assert_false(dio_place_is_on_earth(local));
    g_assert_false(dio_place_to_earth(local, dio_vec3(0, 0, 0), &point));
    g_assert_true(dio_place_to_system(local, dio_vec3(1, 2, 3), &point));
    assert_vec3(point, 11, 22, 33);
    g_assert_false(is_proj_loaded());

    g_autoptr(DioPlace) projected = open_place("EPSG:32632", MUNICH);
    g_assert_true(dio_place_is_on_earth(projected) && is_proj_loaded());
}

static void test_known_points(void)
{
    g_autoptr(DioPlace) utm = open_place("epsg:32632", MUNICH);
    g_autoptr(DioPlace) feet = open_place("EPSG:2263", dio_vec3(988000, 211000, 100));
    /* Its authority puts the northing first. */
    g_autoptr(DioPlace) china = open_place("EPSG:4547", dio_vec3(500000, 3380000, 0));
    g_autoptr(DioPlace) degrees = open_place("EPSG:4326", dio_vec3(11.5, 48.1, 500));
    DioVec3 earth;

    g_assert_cmpstr(dio_place_get_name(utm), ==, "WGS 84 / UTM zone 32N");
    g_assert_null(dio_place_get_caveat(utm));
    g_assert_true(dio_place_to_earth(utm, dio_vec3(100, 200, 10), &earth));
    assert_within(earth, dio_vec3(4178481.8698, 855324.2544, 4727104.5498), 0.001);
    assert_at(china, dio_vec3(100, 0, 0), (DioGeodetic){114.0010421072664, 30.540214831803972, 0});
    assert_at(degrees, dio_vec3(0, 0, 1), (DioGeodetic){11.5, 48.1, 501});

    /* Versions of PROJ differ by a metre over this datum. */
    g_assert_true(dio_place_to_earth(feet, dio_vec3(100, 0, 0), &earth));
    assert_within(
        earth, dio_earth_from_geodetic((DioGeodetic){-73.9852825, 40.7458219, 100 * SURVEY_FOOT}),
        2);
}

static void test_a_geoid_is_used_or_missed_aloud(void)
{
    g_autoptr(DioPlace) place = open_place("EPSG:32632+5773", MUNICH);
    DioGeodetic at;

    g_assert_true(dio_place_to_geodetic(place, dio_vec3(0, 0, 0), &at));
    g_assert_cmpfloat_with_epsilon(at.height, dio_place_get_caveat(place) ? 520 : 565.537, 0.01);
}

/* The server is the test's own, and EGM2008 is a grid that PROJ would ask it for. */
static void test_no_grid_is_fetched(void)
{
    g_autoptr(GSocket) server =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
    g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);

    g_assert_true(g_socket_bind(server, any, FALSE, NULL) && g_socket_listen(server, NULL));
    g_autoptr(GSocketAddress) own = g_socket_get_local_address(server, NULL);
    g_autofree char *address = g_strdup_printf(
        "http://127.0.0.1:%u", g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(own)));
    g_setenv("PROJ_NETWORK_ENDPOINT", address, TRUE);
    g_setenv("PROJ_NETWORK", "ON", TRUE);

    g_autoptr(DioPlace) place = open_place("EPSG:32632+3855", MUNICH);
    g_assert_true(dio_place_to_earth(place, dio_vec3(0, 0, 0), &(DioVec3){0}));
    g_assert_cmpint(g_socket_condition_check(server, G_IO_IN), ==, 0);
    g_unsetenv("PROJ_NETWORK");
}

static const struct {
    const char *crs;
    DioVec3 origin;
} systems[] = {
    {"EPSG:32632", {691000, 5334000, 520}},
    {"EPSG:32633", {244500, 5336500, 0}},
    {"EPSG:4979", {11.57, 48.13, 500}},
    {"EPSG:4978", {4178481, 855324, 4727104}},
    {"ENU:48.13,11.57", {30, -40, 500}},
    {"+proj=utm +zone=32 +datum=WGS84 +units=ft", {2267000, 17500000, 1700}},
};

static void test_ways_back_and_frames(void)
{
    for (guint i = 0; i < 20 * G_N_ELEMENTS(systems); i++) {
        const guint own = i % G_N_ELEMENTS(systems), other = i / 20;
        g_autoptr(DioPlace) place = open_place(systems[own].crs, systems[own].origin);
        g_autoptr(DioPlace) second = open_place(systems[other].crs, systems[other].origin);
        const DioVec3 point = common_random_vec3(2000);
        const DioVec3 near = dio_vec3_add(point, common_random_vec3(50));
        DioVec3 there, back = {0}, earth;
        DioMat4 matrix;

        g_assert_true(dio_place_to_system(place, point, &there) &&
                      dio_place_from_system(place, there, &back));
        assert_within(back, point, 1e-4);
        g_assert_true(dio_place_to_earth(place, near, &earth) &&
                      dio_place_from_earth(place, earth, &back));
        assert_within(back, near, 1e-4);

        g_assert_true(dio_place_get_frame(place, point, &matrix));
        assert_within(dio_mat4_transform_point(&matrix, near), earth, 0.002);
        g_assert_true(dio_place_get_move(place, second, point, &matrix) &&
                      dio_place_to_earth(second, dio_mat4_transform_point(&matrix, near), &there));
        assert_within(there, earth, 0.004);
    }
}

static void test_a_map_grid_names_its_own_system(void)
{
    for (guint i = 0; i < G_N_ELEMENTS(systems); i++) {
        g_autoptr(DioPlace) place = open_place(systems[i].crs, systems[i].origin);
        DioGeodetic at, on_map;
        DioMapGrid grid;

        g_assert_true(dio_place_get_map_grid(place, &grid));
        g_autofree char *wkt = grid.wkt;
        g_autoptr(DioPlace) map = open_place(wkt, dio_vec3(grid.origin.x, grid.origin.y, 0));
        g_assert_true(dio_place_to_geodetic(place, dio_vec3(100, 200, 0), &at) &&
                      dio_place_to_geodetic(map, dio_vec3(100, 200, 0), &on_map));
        on_map.height = at.height;
        assert_within(dio_earth_from_geodetic(on_map), dio_earth_from_geodetic(at), 0.03);
    }
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"EPSG:999999", "knows no such system"},
        {"EPSG:5773", "knows no such system"},
        {"Amersfoort", "none of EPSG"},
        {"ENU:95,11", "a latitude and then"},
        {"ENU:48", "a latitude and then"},
        {"PROJCS[\"cut", "knows no such system"},
        {"+proj=utm +zone=32 +nadgrids=/srv/own.gsb", "names a file"},
        {"EPSG:4326", "origin is outside"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DioScene) scene = dio_scene_new(NULL);
        g_autoptr(DioProblems) problems = dio_problems_new();

        dio_context_set_place(dio_scene_get_context(scene), cases[i][0], MUNICH);
        dio_scene_check(scene, problems);
        g_assert_cmpuint(dio_problems_count(problems), ==, 1);
        assert_contains(dio_problems_get(problems, 0)->message, cases[i][1]);
    }
}

static DioVec3 parse(const DioPlace *place, const char *text, DioCoordinatesKind kind)
{
    g_autoptr(GError) error = NULL;
    DioVec3 world = {0, 0, 10};
    gboolean has_height;

    dio_place_parse(place, text, kind, &world, &has_height, &error);
    g_assert_no_error(error);
    return world;
}

static void test_pasted_coordinates(void)
{
    static const char *const same[] = {
        "691100, 5334200",
        "691100\t5334200\t530",
        "(691100.0; 5334200.0; 530 m)",
        "691100,00 5334200,00",
        "N 5334200 E 691100",
        "48.13233799, 11.56848518",
        "48,13233799 11,56848518",
        "11.56848518E 48.13233799N",
        "48°07'56.4168\"N 11°34'06.5467\"E",
        "N 48° 7.94028′ E 11° 34.109111′",
        "48.13233799° N, 11.56848518° E, 530",
        "geo:48.13233799,11.56848518?z=17",
        "https://maps.example/@48.13233799,11.56848518,17z",
    };
    static const char *const bad[] = {"",       "12",        "1 2 3 4", "here",    "1N 2S",
                                      "95° 1°", "1° 70' 2°", "1.2.3 4", "nan nan", "\xff 1 2"};
    g_autoptr(DioPlace) place = open_place("EPSG:32632", MUNICH);

    for (guint i = 0; i < G_N_ELEMENTS(same); i++) {
        g_test_message("%s", same[i]);
        assert_within(parse(place, same[i], 0), dio_vec3(100, 200, 10), 0.005);
    }
    for (guint i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(dio_place_parse(place, bad[i], 0, &(DioVec3){0}, &(gboolean){0}, NULL));
}

static void test_what_is_shown_reads_back(void)
{
    g_autoptr(DioPlace) south = open_place("ENU:-0.5,-70.6", dio_vec3(0, 0, 0));

    assert_vec3(parse(south, "20, 30", 0), 20, 30, 10);
    assert_vec3(parse(south, "-0.5, -70.6", DIO_COORDINATES_SYSTEM), -0.5, -70.6, 10);
    assert_within(parse(south, "−0.5, −70.6", 0), dio_vec3(0, 0, 10), 1e-6);
    assert_within(parse(south, "-0°30' 70°36'W", 0), dio_vec3(0, 0, 10), 1e-6);
    for (guint i = 0; i < G_N_ELEMENTS(systems); i++) {
        g_autoptr(DioPlace) place = open_place(systems[i].crs, systems[i].origin);
        const DioVec3 point = {12.3, -45.6, 10};
        g_autofree char *system = dio_place_format_system(place, point);
        g_autofree char *degrees = dio_place_format_degrees(place, point);

        assert_within(parse(place, system, 0), point, 0.02);
        assert_within(parse(place, degrees, 0), point, 0.02);
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/place/enu-and-local-need-no-proj", test_enu_and_local_need_no_proj);
    g_test_add_func("/place/known-points", test_known_points);
    g_test_add_func("/place/a-geoid-is-used-or-missed-aloud", test_a_geoid_is_used_or_missed_aloud);
    g_test_add_func("/place/no-grid-is-fetched", test_no_grid_is_fetched);
    g_test_add_func("/place/ways-back-and-frames", test_ways_back_and_frames);
    g_test_add_func("/place/a-map-grid-names-its-own-system", test_a_map_grid_names_its_own_system);
    g_test_add_func("/place/refusals", test_refusals);
    g_test_add_func("/place/pasted-coordinates", test_pasted_coordinates);
    g_test_add_func("/place/what-is-shown-reads-back", test_what_is_shown_reads_back);
    return common_run();
}
