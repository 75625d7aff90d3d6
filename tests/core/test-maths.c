#include "tests/common.h"

#define ROUNDS 2000

static void test_inverse(void)
{
    for (int i = 0; i < ROUNDS; i++) {
        DioMat4 matrix = common_random_matrix(), inverse;
        matrix.m[3] = i % 2 ? 0.01 : 0;
        g_assert_true(dio_mat4_invert(&matrix, &inverse));
        dio_mat4_multiply(&matrix, &inverse, &inverse);
        g_assert_true(dio_mat4_near(&inverse, &dio_mat4_identity, 1e-10));
    }
    DioMat4 flat = dio_mat4_identity;
    flat.m[10] = 0;
    g_assert_false(dio_mat4_invert(&flat, &flat));
}

static void test_decompose(void)
{
    static const DioVec3 scales[] = {{1, 2, 3}, {-1, 1, 1}, {2, -3, 1},  {0, 1, 1},
                                     {0, 0, 5}, {0, 0, 0},  {-1, -1, -1}};
    for (guint i = 0; i < ROUNDS; i++) {
        const DioQuat turn =
            dio_rotation_to_quat(dio_rotation_from_angles(common_random_vec3(180)));
        DioMat4 matrix, again;
        DioVec3 translation, scale;
        DioQuat rotation;
        dio_mat4_compose(common_random_vec3(10), turn, scales[i % G_N_ELEMENTS(scales)], &matrix);
        dio_mat4_decompose(&matrix, &translation, &rotation, &scale);
        dio_mat4_compose(translation, rotation, scale, &again);
        g_assert_true(dio_mat4_near(&matrix, &again, 1e-12));
    }
}

static void test_angles_survive_quaternions(void)
{
    for (int i = 0; i < ROUNDS; i++) {
        DioVec3 angles = common_random_vec3(360);
        if (i % 3 == 0)
            angles.y = i % 2 ? 90 : -90;
        const DioQuat turn = dio_rotation_to_quat(dio_rotation_from_angles(angles));
        const DioQuat again = dio_rotation_to_quat(
            dio_rotation_from_angles(dio_rotation_to_angles(dio_rotation_from_quat(turn))));
        const DioVec3 v = common_random_vec3(1);
        g_assert_cmpfloat(dio_vec3_distance(dio_quat_rotate(turn, v), dio_quat_rotate(again, v)), <,
                          1e-12);
    }
}

static void test_angles_turn_about_x_first(void)
{
    DioMat4 matrix;
    dio_mat4_compose(dio_vec3(0, 0, 0),
                     dio_rotation_to_quat(dio_rotation_from_angles(dio_vec3(90, 0, 90))),
                     dio_vec3(1, 1, 1), &matrix);
    assert_vec3(dio_mat4_column(&matrix, 0), 0, 1, 0);
    assert_vec3(dio_mat4_column(&matrix, 1), 0, 0, 1);
}

static void test_bounds_hold_their_points(void)
{
    for (int i = 0; i < ROUNDS; i++) {
        DioMat4 sheared = common_random_matrix();
        const DioMat4 second = common_random_matrix();
        dio_mat4_multiply(&sheared, &second, &sheared);
        const DioBound ball = {common_random_vec3(5), 2};
        const DioVec3 point =
            dio_vec3_add(ball.center, dio_vec3_scale(dio_vec3_normalize(common_random_vec3(1)), 2));
        const DioBound around = dio_bound_union(dio_bound_transform(ball, &sheared),
                                                (DioBound){common_random_vec3(20), 1});
        g_assert_cmpfloat(
            dio_vec3_distance(dio_mat4_transform_point(&sheared, point), around.center), <=,
            around.radius + 1e-9);
    }
}

static void test_boxes_reach_their_corners(void)
{
    for (int i = 0; i < ROUNDS; i++) {
        const DioMat4 matrix = common_random_matrix();
        DioAabb box = DIO_AABB_EMPTY, corners = DIO_AABB_EMPTY;

        const DioAabb nothing = dio_aabb_transform(&box, &matrix);
        g_assert_true(dio_aabb_is_empty(&nothing));

        dio_aabb_add_point(&box, common_random_vec3(10));
        dio_aabb_add_point(&box, common_random_vec3(10));
        for (int corner = 0; corner < 8; corner++) {
            const DioVec3 point = {corner & 1 ? box.max.x : box.min.x,
                                   corner & 2 ? box.max.y : box.min.y,
                                   corner & 4 ? box.max.z : box.min.z};
            dio_aabb_add_point(&corners, dio_mat4_transform_point(&matrix, point));
        }

        const DioAabb placed = dio_aabb_transform(&box, &matrix);
        g_assert_cmpfloat(dio_vec3_distance(placed.min, corners.min), <, 1e-12);
        g_assert_cmpfloat(dio_vec3_distance(placed.max, corners.max), <, 1e-12);
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/maths/inverse", test_inverse);
    g_test_add_func("/maths/decompose", test_decompose);
    g_test_add_func("/maths/angles-survive-quaternions", test_angles_survive_quaternions);
    g_test_add_func("/maths/angles-turn-about-x-first", test_angles_turn_about_x_first);
    g_test_add_func("/maths/bounds-hold-their-points", test_bounds_hold_their_points);
    g_test_add_func("/maths/boxes-reach-their-corners", test_boxes_reach_their_corners);
    return common_run();
}
