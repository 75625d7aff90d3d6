#include "scene/pick/pick.h"
#include "scene/sim/light-private.h"
#include "scene/walk/box.h"
#include "tests/common.h"

static DioDocument *open_lights(const char *fields)
{
    g_autofree char *objects = g_strdup_printf(
        "'world': {'type': 'Group', 'children': ['lights', 'holder']},"
        "'holder': {'type': 'Transform', 'translation': [0, 0, 1], 'children': ['line']},"
        "'line': {'type': 'Path', 'smooth': false, 'points': [[0, 0, 0], [0, 10, 0]]},"
        "'lights': {'type': 'LightPoints', %s}",
        fields);
    return common_open(objects, "");
}

static DioView look_from(DioVec3 eye)
{
    DioView view;

    dio_view_init(&view, eye, dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 40, 400, 400);
    return view;
}

/* The size of light @index in x, and its alpha in y. */
static DioVec2 see(DioDocument *document, double time, DioVec3 eye, gsize index)
{
    const DioView view = look_from(eye);
    DioParts i;

    dio_scene_update(dio_document_get_scene(document), time);
    dio_parts_init(&i, common_find(document, "lights"), &view, &dio_mat4_identity);
    g_assert_true(dio_parts_next(&i));

    const float *sizes = dio_bytes_elements(i.part.surface->normals, 1, NULL);
    const float *colors = dio_bytes_elements(i.part.surface->colors, 1, NULL);
    return (DioVec2){sizes[3 * index], colors[4 * index + 3]};
}

static void test_size(void)
{
    g_autoptr(DioDocument) document =
        open_lights("'positions': [[0, 0, 0], [0, 0, 0]], 'each-intensity': [1, 4],"
                    "'min-size': 2, 'max-size': 25, 'distance': 1000");
    const double near = see(document, 0, dio_vec3(0, -20, 0), 0).x;

    g_assert_cmpfloat_with_epsilon(see(document, 0, dio_vec3(0, -40, 0), 0).x, near / 2, 1e-5);
    g_assert_cmpfloat_with_epsilon(see(document, 0, dio_vec3(0, -20, 0), 1).x, near * 2, 1e-5);
    g_assert_cmpfloat(see(document, 0, dio_vec3(0, -1, 0), 0).x, ==, 25);
    g_assert_cmpfloat(see(document, 0, dio_vec3(0, -900, 0), 0).x, ==, 2);
    g_assert_cmpfloat(see(document, 0, dio_vec3(0, -900, 0), 0).y, <, 0.3);
    g_assert_cmpfloat(see(document, 0, dio_vec3(0, -1001, 0), 0).x, ==, 0);
}

static DioVec3 towards(double azimuth, double elevation)
{
    const double a = DIO_RADIANS(azimuth), e = DIO_RADIANS(elevation);
    return dio_vec3(sin(a) * cos(e), cos(a) * cos(e), sin(e));
}

static void test_sectors(void)
{
    static const struct {
        DioSectorShape shape;
        double azimuth, elevation, least, most;
    } cases[] = {
        {DIO_SECTOR_AZIMUTH, 90, -60, 1, 1},          {DIO_SECTOR_AZIMUTH, 125, 0, 0.4, 0.6},
        {DIO_SECTOR_AZIMUTH, -90, 10, 0, 0},          {DIO_SECTOR_ELEVATION, -90, 10, 1, 1},
        {DIO_SECTOR_ELEVATION, 0, 25, 0.4, 0.6},      {DIO_SECTOR_ELEVATION, 0, -11, 0, 0},
        {DIO_SECTOR_AZIMUTH_ELEVATION, 90, 10, 1, 1}, {DIO_SECTOR_AZIMUTH_ELEVATION, 90, 40, 0, 0},
        {DIO_SECTOR_AZIMUTH_ELEVATION, 0, 10, 0, 0},  {DIO_SECTOR_CONE, 90, 29, 1, 1},
        {DIO_SECTOR_CONE, 55, 0, 0.4, 0.6},           {DIO_SECTOR_CONE, 90, -41, 0, 0},
        {DIO_SECTOR_DIRECTIONAL, 130, 0, 1, 1},       {DIO_SECTOR_DIRECTIONAL, 90, 20, 0.4, 0.6},
        {DIO_SECTOR_DIRECTIONAL, 90, 26, 0, 0},       {DIO_SECTOR_DIRECTIONAL, -90, 0, 0, 0},
    };
    DioBeam beam = {0};

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        const DioSector sector = {{60, 120, 10}, {0, 20, 10},     {2, 0, 0},
                                  {30, 10},      {90, 30, 0, 10}, cases[i].shape};
        const double seen =
            dio_beam_measure(&beam, &sector, towards(cases[i].azimuth, cases[i].elevation));

        g_assert_cmpfloat(seen, >=, cases[i].least);
        g_assert_cmpfloat(seen, <=, cases[i].most);
    }
}

static void test_rabbit(void)
{
    g_autoptr(DioDocument) document =
        open_lights("'path': 'line', 'spacing': 2.5, 'pulse-times': [0.2, 0.8], 'phase-step': 0.2");

    for (int step = 12; step >= 0; step--)
        for (gsize i = 0; i < 5; i++)
            g_assert_cmpint(see(document, 0.1 + 0.2 * step, dio_vec3(0, -9, 5), i).y > 0, ==,
                            (int) i == step % 5);
}

static void test_follows_path(void)
{
    g_autoptr(DioDocument) document =
        open_lights("'positions': [[7, 7, 7]], 'path': 'line', 'spacing': 5, 'offset': [2, 0.5]");
    DioLightPoints *lights = common_find(document, "lights");
    gsize count;

    dio_scene_update(dio_document_get_scene(document), 0);
    assert_vec3(dio_light_points_get_places(lights, &count)[3], 2, 10, 1.5);
    g_assert_cmpuint(count, ==, 4);
    dio_object_set_named(common_find(document, "holder"), "translation",
                         &DIO_VALUE(VEC3, .vec3 = {100, 0, 0}));
    dio_scene_update(dio_document_get_scene(document), 0);
    assert_vec3(dio_light_points_get_places(lights, &count)[1], 102, 0, 0.5);
    g_assert_cmpfloat(lights->node.bound.center.x, >, 50);
}

/* A dark light too, or one that blinks could hardly be clicked. */
static void test_picked_and_framed(void)
{
    g_autoptr(DioDocument) document =
        open_lights("'positions': [[0, 0, 0], [3, 0, 0]], 'on': false");
    const DioView view = look_from(dio_vec3(0, -20, 0));
    const DioStage stage = {dio_document_get_scene(document), .view = &view};
    g_autoptr(DioPath) path = common_path(document, "0");

    dio_scene_update(stage.scene, 0);
    const DioAabb box = dio_stage_get_box(&stage, path, TRUE);
    assert_vec3(box.max, 3, 0, 0);

    g_autoptr(GArray) hits = dio_pick(&stage, NULL, (DioVec2){201, 199}, 0, NULL);
    g_autoptr(GArray) misses = dio_pick(&stage, NULL, (DioVec2){240, 200}, 0, NULL);
    g_assert_cmpuint(hits->len, ==, 1);
    g_assert_true(dio_path_equal(g_array_index(hits, DioHit, 0).path, path));
    g_assert_cmpuint(misses->len, ==, 0);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/size", test_size);
    g_test_add_func("/sectors", test_sectors);
    g_test_add_func("/rabbit", test_rabbit);
    g_test_add_func("/follows-path", test_follows_path);
    g_test_add_func("/picked-and-framed", test_picked_and_framed);
    return common_run();
}
