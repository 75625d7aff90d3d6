#include "edit/edit.h"
#include "scene/sim/light-points.h"
#include "support.h"

static void test_rows_along_a_path(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Group', 'children': ['line']},"
                    "'line': {'type': 'Path', 'points': [[0, 0, 0], [0, 90, 0]]}",
                    "");

    run_operation(document, "place-lights", "line", "spacing=10 width=30");
    run_operation(document, "blink", "type:LightPoints", "period=2 flash=0.25 runs=true");

    const GPtrArray *rows = dio_document_get_selected(document);
    g_assert_cmpuint(rows->len, ==, 2);
    for (guint i = 0; i < rows->len; i++) {
        DioLightPoints *lights = (DioLightPoints *) dio_path_get_node(rows->pdata[i]);
        gsize count;
        const DioVec3 *places = dio_light_points_get_places(lights, &count);

        g_assert_cmpuint(count, ==, 10);
        assert_vec3(places[9], i == 0 ? 15 : -15, 90, 0);
        g_assert_cmpfloat(lights->phase_step, ==, 0.2);
    }
    g_assert_false(try_operation(document, "blink", "type:LightPoints", "flash=3", NULL));

    gsize count;
    DioLightPoints *left = (DioLightPoints *) dio_path_get_node(rows->pdata[0]);
    run_operation(document, "delete", "line", "");
    dio_light_points_get_places(left, &count);
    g_assert_cmpuint(count, ==, 0);
}

/* Each light's radius is the X that it started with. */
static void test_each_value_stays_with_its_light(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Group', 'children': ['lights']}, 'lights': {'type':"
                    "'LightPoints', 'positions': [[1, 0, 0], [2, 0, 0], [3, 0, 0], [4, 0, 0]],"
                    "'each-radius': [1, 2, 3, 4]}",
                    "");
    DioLightPoints *lights = common_find(document, "lights");
    const DioField *field = dio_object_find_field(lights, "positions");

    for (guint round = 0; round < 200; round++) {
        DioValue before;
        g_auto(DioValue) after = {0};
        DioLightPoint point;

        dio_object_peek(lights, field, &before);
        const gint32 length = (gint32) dio_value_get_length(&before);
        const gboolean adds = length < 3 || g_rand_boolean(common_random());
        const gsize at = (gsize) g_rand_int_range(common_random(), 0, length);
        const DioVec3 *places = g_bytes_get_data(before.array, NULL);

        dio_value_splice(&before, at + adds, !adds,
                         &DIO_VALUE(VEC3, .vec3 = {places[at].x, round + 1, 0}), adds, &after);
        g_assert_true(dio_edit_set(document, lights, field, &after, NULL));
        if (round % 3 == 0)
            g_assert_true(dio_document_undo(document));

        gsize count;
        places = dio_light_points_get_places(lights, &count);
        for (gsize i = 0; i < count; i++) {
            dio_light_points_get(lights, i, &point);
            g_assert_cmpfloat(point.radius, ==, places[i].x);
        }
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/rows-along-a-path", test_rows_along_a_path);
    g_test_add_func("/each-value-stays-with-its-light", test_each_value_stays_with_its_light);
    return common_run();
}
