/* What holds for any region and any surface. */
#include "../../common.h"

#include "scene/crop/cut.h"

#define SIDE 7
#define ROUNDS 120

static double random_in(double low, double high)
{
    return g_rand_double_range(common_random(), low, high);
}

/* In a box from -4 to 4. On whole numbers, corners and sides meet the grid's vertices and edges. */
static DioCropping *make_cropping(guint seed, gboolean is_whole, gboolean keeps_outside,
                                  const DioMat4 *world)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    const guint count = 3 + seed % 9;
    DioVec2 corners[12];

    for (guint i = 0; i < count; i++) {
        corners[i] =
            (DioVec2){g_rand_double_range(random, -4, 4), g_rand_double_range(random, -4, 4)};
        if (is_whole)
            corners[i] = (DioVec2){round(2 * corners[i].x) / 2, round(corners[i].y)};
    }

    g_autoptr(DioRegion) region = dio_region_new(corners, count, seed % 3 ? -HUGE_VAL : -0.5,
                                                 seed % 2 ? HUGE_VAL : 1, keeps_outside);
    return dio_cropping_new(NULL, region, world);
}

/* Each attribute is a linear function of the position. */
static GBytes *derive(const DioSurface *surface, guint width)
{
    const float *xyz = g_bytes_get_data(surface->positions, NULL);
    float *values = g_new(float, (gsize) surface->n_vertices *width);

    for (gsize i = 0; i < (gsize) surface->n_vertices * width; i++)
        values[i] = xyz[i / width * 3 + i % width % 3] * 2 + (float) (i % width);
    return g_bytes_new_take(values, sizeof(float) * surface->n_vertices * width);
}

/* A rough grid from -3 to 3, with a line along each diagonal and a point at each vertex. With
 * @has_walls, every other row stands over the one before. */
static DioCutSurface *make_grid(gboolean has_walls)
{
    DioSurface *surface = g_new0(DioSurface, 1);
    GArray *lists[3];
    float xyz[SIDE * SIDE][3];

    for (guint kind = 0; kind < 3; kind++)
        lists[kind] = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 i = 0; i < SIDE * SIDE; i++) {
        const guint32 column = i % SIDE, row = i / SIDE, over = i + SIDE + 1;

        xyz[i][0] = (float) column - 3;
        xyz[i][1] = (float) (has_walls ? row - row % 2 : row) - 3;
        xyz[i][2] = has_walls ? (float) (row % 2) * 2 - 1 : (float) round(random_in(-3, 3)) / 2;
        g_array_append_val(lists[0], i);
        if (column + 1 < SIDE && row + 1 < SIDE) {
            g_array_append_vals(lists[1], (guint32[]){i, over}, 2);
            g_array_append_vals(lists[2], (guint32[]){i, i + 1, over, i, over, over - 1}, 6);
        }
    }
    *surface = (DioSurface){SIDE * SIDE,
                            2,
                            g_bytes_new(xyz, sizeof xyz),
                            .uv_sets = g_new0(GBytes *, 2),
                            .points = dio_bytes_take_array(lists[0]),
                            .lines = dio_bytes_take_array(lists[1]),
                            .triangles = dio_bytes_take_array(lists[2])};
    surface->colors = derive(surface, 4);
    surface->uv_sets[1] = derive(surface, 2);
    dio_surface_measure(surface);
    return surface;
}

static DioVec3 get_place(const DioSurface *surface, guint32 vertex)
{
    g_assert_cmpuint(vertex, <, surface->n_vertices);
    return dio_vec3_from_floats((const float *) g_bytes_get_data(surface->positions, NULL) +
                                3 * (gsize) vertex);
}

/* The number of points, the length of the lines, the area, and that as seen from above. */
static DioVec4 add_up(const DioSurface *surface)
{
    DioVec4 sum = {0};
    gsize count;

    if (!surface)
        return sum;
    dio_bytes_elements(surface->points, sizeof(guint32), &count);
    sum.x = (double) count;

    const guint32 *at = dio_bytes_elements(surface->lines, sizeof *at, &count);
    for (gsize i = 0; i < count; i += 2)
        sum.y += dio_vec3_distance(get_place(surface, at[i]), get_place(surface, at[i + 1]));
    at = dio_bytes_elements(surface->triangles, sizeof *at, &count);
    for (gsize i = 0; i < count; i += 3) {
        const DioVec3 first = get_place(surface, at[i]);
        const DioVec3 twice = dio_vec3_cross(dio_vec3_sub(get_place(surface, at[i + 1]), first),
                                             dio_vec3_sub(get_place(surface, at[i + 2]), first));

        sum.z += dio_vec3_length(twice) / 2;
        sum.w += twice.z / 2;
        g_assert_cmpfloat(twice.z, >, -1e-5);
    }
    return sum;
}

static void check_attribute(const DioSurface *surface, GBytes *array, guint width)
{
    g_autoptr(GBytes) expected = derive(surface, width);
    const float *wanted = g_bytes_get_data(expected, NULL), *found = g_bytes_get_data(array, NULL);

    g_assert_cmpuint(g_bytes_get_size(array), ==, g_bytes_get_size(expected));
    for (gsize i = 0; i < (gsize) surface->n_vertices * width; i++)
        g_assert_cmpfloat_with_epsilon(found[i], wanted[i], 1e-5);
}

static gboolean is_mixed(const DioCropping *cropping, DioVec3 point)
{
    return dio_cropping_classify_bound(cropping, (DioBound){point, 1e-5}) == DIO_REGION_ACROSS;
}

/* All of each triangle is kept. An edge that no other triangle has lies on the cut or the rim: a
 * crack would be one that does not. */
static void check_triangles(const DioSurface *cut, const DioCropping *cropping)
{
    g_autoptr(GHashTable) edges = g_hash_table_new(NULL, NULL);
    gsize count;
    const guint32 *at = dio_bytes_elements(cut->triangles, sizeof *at, &count);

    for (gsize i = 0; i < count; i++)
        g_assert_true(
            g_hash_table_add(edges, GUINT_TO_POINTER(at[i] << 16 | at[i - i % 3 + (i + 1) % 3])));
    for (gsize i = 0; i < count; i++) {
        const guint32 next = at[i - i % 3 + (i + 1) % 3];
        const DioVec3 middle =
            dio_vec3_scale(dio_vec3_add(get_place(cut, at[i]), get_place(cut, next)), 0.5);
        const DioVec3 inner =
            dio_vec3_add(dio_vec3_scale(middle, 0.1),
                         dio_vec3_scale(get_place(cut, at[i - i % 3 + (i + 2) % 3]), 0.9));

        if (!dio_cropping_keeps(cropping, inner))
            g_assert_true(is_mixed(cropping, inner));
        if (!g_hash_table_contains(edges, GUINT_TO_POINTER(next << 16 | at[i])) &&
            fabs(middle.x) != 3 && fabs(middle.y) != 3)
            g_assert_true(is_mixed(cropping, middle));
    }
}

static DioVec4 cut_and_check(const DioSurface *surface, const DioCropping *cropping)
{
    g_autoptr(DioCutSurface) cut = NULL;
    const DioRegionSide side = dio_cropping_cut(cropping, surface, &dio_mat4_identity, &cut);

    g_assert_cmpint(side == DIO_REGION_ACROSS, ==, cut != NULL);
    if (side == DIO_REGION_CUT)
        return add_up(NULL);
    check_triangles(cut ? cut : surface, cropping);
    if (cut) {
        check_attribute(cut, cut->colors, 4);
        check_attribute(cut, cut->uv_sets[1], 2);
        g_assert_null(cut->uv_sets[0]);
    }
    return add_up(cut ? cut : surface);
}

static void test_both_sides_make_the_whole(void)
{
    for (guint round = 0; round < ROUNDS; round++) {
        g_autoptr(DioCutSurface) grid = make_grid(round % 5 < 2);
        const gboolean is_whole = round % 7 < 4;
        DioMat4 world = dio_mat4_identity;

        if (round % 7 == 6)
            dio_mat4_compose(common_random_vec3(1), dio_quat_from_angles(common_random_vec3(90)),
                             dio_vec3(1, -0.7, 1.3), &world);

        g_autoptr(DioCropping) inside = make_cropping(round, is_whole, FALSE, &world);
        g_autoptr(DioCropping) outside = make_cropping(round, is_whole, TRUE, &world);
        const DioVec4 whole = add_up(grid), kept = cut_and_check(grid, inside),
                      rest = cut_and_check(grid, outside);

        g_assert_cmpfloat(kept.x + rest.x, ==, whole.x);
        g_assert_cmpfloat_with_epsilon(kept.y + rest.y, whole.y, 1e-4);
        g_assert_cmpfloat_with_epsilon(kept.z + rest.z, whole.z, 1e-4);
    }
}

/* A star with as many corners as may be, a million metres out, within few triangles. */
static void test_keeps_the_polygons_area(void)
{
    g_autoptr(DioCutSurface) grid = make_grid(FALSE);
    g_autoptr(DioCutSurface) cut = NULL;
    const guint count = DIO_MAX_REGION_CORNERS;
    DioVec2 corners[DIO_MAX_REGION_CORNERS];
    DioMat4 world;

    grid->origin = dio_vec3(1e6, 0, 0);
    dio_mat4_from_translation(dio_vec3(0, 5e6, 0), &world);
    for (guint i = 0; i < count; i++) {
        const double radius = i % 2 ? 2.5 : 2, angle = -2 * G_PI * i / count;
        corners[i] = (DioVec2){1e6 + radius * cos(angle), 5e6 + radius * sin(angle)};
    }

    g_autoptr(DioRegion) region = dio_region_new(corners, count, -HUGE_VAL, HUGE_VAL, FALSE);
    g_autoptr(DioCropping) cropping = dio_cropping_new(NULL, region, &dio_mat4_identity);
    g_assert_cmpint(dio_cropping_cut(cropping, grid, &world, &cut), ==, DIO_REGION_ACROSS);
    g_assert_cmpfloat_with_epsilon(add_up(cut).w, count * 2.5 * sin(2 * G_PI / count), 1e-4);
    assert_vec3(cut->origin, 1e6, 0, 0);
}

static void test_nested(void)
{
    const DioVec2 square[] = {{-0.25, -0.25}, {2.25, -0.25}, {2.25, 2.25}, {-0.25, 2.25}};
    g_autoptr(DioRegion) region = dio_region_new(square, 4, -9, 9, FALSE);
    g_autoptr(DioCutSurface) grid = make_grid(FALSE);
    DioMat4 turned;

    dio_mat4_compose(dio_vec3(0, 0, 0), dio_quat_from_axis(dio_vec3(0, 0, 1), 90),
                     dio_vec3(1, 1, 1), &turned);

    g_autoptr(DioCropping) outer = dio_cropping_new(NULL, region, &dio_mat4_identity);
    g_autoptr(DioCropping) both = dio_cropping_new(outer, region, &turned);
    g_assert_cmpfloat_with_epsilon(cut_and_check(grid, both).w, 0.5 * 2.5, 1e-5);
}

/* No point of a box or a sphere gainsays the answer, and most answers are sure. */
static void test_classifying(void)
{
    guint n_sure = 0;

    for (guint round = 0; round < 10 * ROUNDS; round++) {
        g_autoptr(DioCropping) cropping =
            make_cropping(round, FALSE, round % 5 == 0, &dio_mat4_identity);
        const DioAabb box = {{-0.1, -0.3, -0.2}, {0.3, 0.1, 0.2}};
        DioMat4 world;

        dio_mat4_compose(common_random_vec3(3), dio_quat_from_angles(common_random_vec3(180)),
                         dio_vec3(1, 2, -1), &world);

        const DioRegionSide sides[] = {
            dio_cropping_classify_box(cropping, &box, &world),
            dio_cropping_classify_bound(cropping,
                                        dio_bound_transform(dio_aabb_to_bound(&box), &world))};
        const DioAabb left = dio_cropping_trim_box(cropping, dio_aabb_transform(&box, &world));
        n_sure += sides[0] != DIO_REGION_ACROSS;
        for (guint i = 0; i < 20; i++) {
            const DioVec3 point = dio_mat4_transform_point(
                &world, dio_vec3(random_in(-0.1, 0.3), random_in(-0.3, 0.1), random_in(-0.2, 0.2)));
            const gboolean is_kept = dio_cropping_keeps(cropping, point);
            DioAabb wider = left;

            for (guint k = 0; k < 2; k++)
                g_assert_cmpint(sides[k], !=, is_kept ? DIO_REGION_CUT : DIO_REGION_KEPT);
            dio_aabb_add_point(&wider, point);
            if (is_kept)
                g_assert_cmpmem(&wider, sizeof wider, &left, sizeof left);
        }
    }
    g_assert_cmpuint(n_sure, >, 5 * ROUNDS);
}

static void test_bad_regions(void)
{
    DioVec2 corners[DIO_MAX_REGION_CORNERS + 1] = {{0, 0}, {1, 0}, {0, 1}};

    g_assert_null(dio_region_new(corners, 2, 0, 1, FALSE));
    g_assert_null(dio_region_new(corners, G_N_ELEMENTS(corners), 0, 1, FALSE));
    corners[1].y = NAN;
    g_assert_null(dio_region_new(corners, 3, 0, 1, FALSE));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/cut/both-sides-make-the-whole", test_both_sides_make_the_whole);
    g_test_add_func("/cut/keeps-the-polygons-area", test_keeps_the_polygons_area);
    g_test_add_func("/cut/nested", test_nested);
    g_test_add_func("/cut/classifying", test_classifying);
    g_test_add_func("/cut/bad-regions", test_bad_regions);
    return common_run();
}
