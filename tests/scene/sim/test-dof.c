#include "scene/sim/dof.h"
#include "tests/common.h"

static const char door[] =
    "'world': {'type': 'Group', 'children': ['door']}, 'clock': {'type': 'ElapsedTime', 'speed': "
    "10},"
    "'door': {'type': 'DOFTransform', 'origin': [1, 0, 0], 'limit-rotation': 'z',"
    " 'min-rotation': [0, 0, -10], 'max-rotation': [0, 0, 90], 'children': ['leaf']},"
    "'leaf': {'type': 'Shape', 'geometry': ['ball']}, 'ball': {'type': 'Sphere', 'center': [3, 0, "
    "0]}";

static DioVec3 find_leaf(DioDocument *document, double time)
{
    dio_scene_update(dio_document_get_scene(document), time);
    return DIO_NODE(common_find(document, "door"))->bound.center;
}

static void test_limits_hold_for_wires_and_edits(void)
{
    g_autoptr(DioDocument) driven = common_open(door, "'door.rotation.z': 'clock.value'");
    g_autoptr(DioDocument) set = common_open(door, "");

    assert_vec3(find_leaf(driven, 0), 3, 0, 0);
    assert_vec3(find_leaf(driven, 3), 1 + sqrt(3), 1, 0);
    assert_vec3(find_leaf(driven, 100), 1, 2, 0);
    dio_object_set_named(common_find(set, "door"), "rotation",
                         &DIO_VALUE(VEC3, .vec3 = {0, 0, 180}));
    assert_vec3(find_leaf(set, 0), 1, 2, 0);
}

/* The closed form against small steps that turn round at the limits. */
static void test_animation_bounces(void)
{
    for (guint round = 0; round < 200; round++) {
        const DioVec3 random = common_random_vec3(3);
        const double rate = g_rand_double_range(common_random(), -2, 5), step = 1e-4;
        const DioFreedom freedom = {{random.x},
                                    {MIN(random.y, random.z) - 0.5},
                                    {MAX(random.y, random.z)},
                                    {rate},
                                    .limited = round % 4 != 0};
        const DioRange range = dio_freedom_get_range(&freedom, 0);
        double value = CLAMP(random.x, range.min, range.max), way = 1;

        for (guint i = 0; i < 30000; i++) {
            value += way * rate * step;
            way = value < range.min ? 1 : value > range.max ? -1 : way;
            value = CLAMP(value, range.min, range.max);
        }
        g_assert_cmpfloat_with_epsilon(dio_freedom_advance(&freedom, 0, 3), value, 0.02);
    }
}

static void test_animation_follows_the_time(void)
{
    g_autoptr(DioDocument) document = common_open(door, "");
    gpointer dof = common_find(document, "door");

    dio_object_set_named(dof, "rotation-rate", &DIO_VALUE(VEC3, .vec3 = {0, 0, 30}));
    assert_vec3(find_leaf(document, 3), 3, 0, 0);
    dio_object_set_named(dof, "animated", &DIO_VALUE(BOOL, .boolean = TRUE));
    assert_vec3(find_leaf(document, 3), 1, 2, 0);
    assert_vec3(find_leaf(document, 5), 1 + sqrt(3), 1, 0);
    assert_vec3(find_leaf(document, 6), 3, 0, 0);
    assert_vec3(find_leaf(document, 1), 1 + sqrt(3), 1, 0);
}

static void test_order(void)
{
    g_autoptr(DioObject) object = dio_object_new(&dio_dof_type);
    DioDof *dof = (DioDof *) object;

    dio_object_set_named(dof, "rotation", &DIO_VALUE(VEC3, .vec3 = {90, 0, 90}));
    assert_vec3(dio_quat_rotate(dio_dof_get_turn(dof), dio_vec3(1, 0, 0)), 0, 0, 1);
    assert_vec3(dio_dof_get_gimbal(dof, 2), 0, -1, 0);
    dof->order = DIO_DOF_HPR;
    assert_vec3(dio_quat_rotate(dio_dof_get_turn(dof), dio_vec3(1, 0, 0)), 0, 1, 0);
    assert_vec3(dio_dof_get_gimbal(dof, 2), 0, 0, 1);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/limits-hold-for-wires-and-edits", test_limits_hold_for_wires_and_edits);
    g_test_add_func("/animation-bounces", test_animation_bounces);
    g_test_add_func("/animation-follows-the-time", test_animation_follows_the_time);
    g_test_add_func("/order", test_order);
    return common_run();
}
